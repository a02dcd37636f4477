//! The ways to write a chain's steps.

mod details;
mod roles;
mod supersenses;

pub use details::Details;
pub use roles::{Roles, RolesError};
pub use supersenses::Supersenses;
use taleweft_document::{Argument, Chain, Document, Role, SmolStr, Step, Upos};

use crate::Slot;
use crate::slot::token;
use crate::triple::is_personal_pronoun;

/// A way to write the steps of chains.
///
/// ```
/// use taleweft_document::{Chain, Document, Step};
/// use taleweft_events::Notation;
///
/// /// Each verb as the text has it.
/// struct Written;
///
/// impl Notation for Written {
///     fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
///         let verb = |step: &Step| document.form(document.events[step.event].word).to_owned();
///         chains.iter().map(|chain| chain.steps.iter().map(verb).collect()).collect()
///     }
/// }
/// ```
pub trait Notation: Send + Sync {
    /// For each of some chains of one document, a string for each step.
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>>;
}

/// Each step as its [`Slot`]: `take:dobj`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs;

impl Notation for Pairs {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        let slot = |step| Slot::of_step(document, step).to_string();
        chains.iter().map(|chain| chain.steps.iter().map(slot).collect()).collect()
    }
}

/// Each step with its subject, object and indirect object: `take:dobj(PRP,night_train,•)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arguments;

impl Notation for Arguments {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        write_tuples(document, chains, |argument| {
            let (word, written) = (&document.words[argument.word], document.form(argument.word));
            Some(match (word.upos, argument.text.strip_suffix(written)) {
                _ if is_personal_pronoun(document, argument.word) => "PRP".into(),
                (Upos::Propn, _) => token(&argument.text),
                (_, Some(compounds)) => token(&format!("{compounds}{}", word.lemma).to_lowercase()),
                (_, None) => token(&argument.text.to_lowercase()),
            })
        })
    }
}

/// Writes `verb:role(subject,object,indirect object)`, with a bullet where there is no argument or no label for it.
fn write_tuples(
    document: &Document,
    chains: &[Chain],
    mut label: impl FnMut(&Argument) -> Option<SmolStr>,
) -> Vec<Vec<String>> {
    let mut write = |entity: usize, step: &Step| {
        let event = &document.events[step.event];
        // Of joined arguments, the chain's own entity speaks for all.
        let filling = |role: Role| {
            let mut all = event.arguments.iter().filter(|argument| argument.role == role);
            all.clone().find(|argument| argument.entity == Some(entity)).or_else(|| all.next())
        };
        let object = filling(Role::Dobj).or_else(|| filling(Role::Complement).filter(|_| event.verb == "be"));
        let [subject, object, recipient] = [filling(Role::Subj), object, filling(Role::Iobj)]
            .map(|argument| argument.and_then(&mut label).unwrap_or(SmolStr::new_static("•")));
        format!("{}({subject},{object},{recipient})", Slot::of_step(document, step))
    };
    chains.iter().map(|chain| chain.steps.iter().map(|step| write(chain.entity, step)).collect()).collect()
}

/// Writes tuples in which all mentions of an entity have one label. An argument that is no entity is labelled alone.
///
/// `label` is given the entity, if any, and the head words to judge by.
fn write_labelled(
    document: &Document,
    chains: &[Chain],
    mut label: impl FnMut(Option<usize>, &[usize]) -> Option<SmolStr>,
) -> Vec<Vec<String>> {
    let mut labels = vec![None; document.entities.len()];
    write_tuples(document, chains, |argument| {
        let Some(entity) = argument.entity else { return label(None, &[argument.word]) };
        let known = labels[entity].get_or_insert_with(|| {
            let members = document.entities[entity].members.iter().copied();
            let mentions = [entity].into_iter().chain(members).flat_map(|it| &document.entities[it].mentions);
            label(Some(entity), &mentions.map(|mention| mention.head).collect::<Vec<_>>())
        });
        known.clone()
    })
}
