//! A document's chains as the steps that a script model takes.

use taleweft_document::{Chain, Document, Role};
use taleweft_events::{self as events, Arguments, ChainOptions, Details, Order, Pairs, Roles, Selection, Supersenses};
use taleweft_scripts::{self as scripts, Notation, ScriptError, Writing, slot_of};

/// Writes documents' chains in the way that a model's settings ask for.
pub struct StepWriter {
    notations: Vec<Box<dyn events::Notation>>,
    pub(crate) selection: Selection,
    options: ChainOptions,
    bare: bool,
}

impl StepWriter {
    /// Fails on an unknown selection, or a list of roles that is missing or wrong.
    pub fn new(writing: &Writing) -> Result<Self, ScriptError> {
        Self::matching(writing, |roles| roles)
    }

    /// The same, with another way to match any roles.
    pub(crate) fn matching(writing: &Writing, way: fn(Roles) -> Roles) -> Result<Self, ScriptError> {
        let wrong = |fault: &dyn ToString| ScriptError::Settings(fault.to_string());
        let roles = || {
            let list = writing.roles.as_deref().ok_or_else(|| wrong(&"the notation roles needs a list of roles"))?;
            list.parse::<Roles>().map_err(|fault| wrong(&fault))
        };
        let mut notations = Vec::<Box<dyn events::Notation>>::new();
        for notation in &writing.notations {
            notations.push(match notation {
                Notation::Arguments => Box::new(Arguments),
                Notation::Details => Box::new(Details),
                Notation::Supersenses => Box::new(Supersenses),
                Notation::Roles => Box::new(way(roles()?)),
                Notation::Entities => Box::new(Entities),
            });
        }
        let order = if writing.by_time { Order::Time } else { Order::Text };
        let options = ChainOptions { nominal: writing.nominal, prepositions: writing.prepositions, order };
        let selection = writing.select.parse::<Selection>().map_err(|fault| wrong(&fault))?;
        Ok(Self { notations, selection, options, bare: writing.bare })
    }

    /// The chosen chains. Where verbs are to be bare, the document's events lose their particles and denials.
    pub fn chains(&self, document: &mut Document) -> Vec<scripts::Chain> {
        let chains = self.selection.select(&self.prepare(document));
        self.write(document, &chains)
    }

    /// All of a document's chains, before any is chosen.
    pub(crate) fn prepare(&self, document: &mut Document) -> Vec<Chain> {
        if self.bare {
            make_bare(document);
        }
        let is_usual = self.options == ChainOptions::default();
        if is_usual { document.chains.clone() } else { events::chains(document, self.options) }
    }

    pub(crate) fn write(&self, document: &Document, chains: &[Chain]) -> Vec<scripts::Chain> {
        let mut steps = events::Notation::write(&Pairs, document, chains);
        for notation in &self.notations {
            for (step, written) in steps.iter_mut().flatten().zip(notation.write(document, chains).iter().flatten()) {
                step.push_str(&written[slot_of(written).len()..]);
            }
        }
        steps.into_iter().map(|chain| chain.into_iter().map(Into::into).collect()).collect()
    }
}

pub(crate) fn make_bare(document: &mut Document) {
    document.events.iter_mut().for_each(|event| (event.particle, event.negated) = (None, false));
}

/// Only the tuples of [`Notation::Entities`].
struct Entities;

impl events::Notation for Entities {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        let tuple = |event: usize, own: &Role| {
            let places = [Role::Subj, Role::Dobj, Role::Iobj].map(|role| {
                match document.events[event].arguments.iter().find(|argument| argument.role == role) {
                    _ if role == *own => "x".into(),
                    Some(argument) => argument.entity.map_or("o".into(), |entity| format!("#{entity}")),
                    None => "•".into(),
                }
            });
            format!("({})", places.join(","))
        };
        chains.iter().map(|chain| chain.steps.iter().map(|step| tuple(step.event, &step.role)).collect()).collect()
    }
}
