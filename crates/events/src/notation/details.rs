//! Steps with the words around their verbs, for a model that weighs each word by itself.

use taleweft_document::{Chain, Document, EntityType, Event, Role, SmolStr, Tree, Upos, commonest};

use super::{Arguments, Notation};
use crate::slot::token;

/// The most words that stand between a step's arguments and its entity.
const MOST_WORDS: usize = 9;

/// Each step with its [`Arguments`], then the other words that depend on its verb, and after `=` what the chain's
/// entity is: `take:dobj(PRP,train,•,then,to,coast,=train)`.
///
/// No other verb is among them, so a step never names the one that a cloze test hides beside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Details;

impl Notation for Details {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        let (tree, mut written) = (Tree::new(&document.words), Arguments.write(document, chains));
        let mut nouns = vec![None; document.entities.len()];
        let mut noun = |entity: usize| nouns[entity].get_or_insert_with(|| noun_of(document, entity)).clone();
        for (chain, written) in chains.iter().zip(&mut written) {
            let kind = noun(chain.entity).unwrap_or_else(|| document.entities[chain.entity].r#type.as_str().into());
            for (step, written) in chain.steps.iter().zip(written) {
                let event = &document.events[step.event];
                let pronouns = event.arguments.iter().filter(|it| document.words[it.word].upos == Upos::Pron);
                let meant = pronouns.filter_map(|it| noun(it.entity.filter(|&entity| entity != chain.entity)?));
                written.pop();
                for word in other_words(document, &tree, event).into_iter().chain(meant).take(MOST_WORDS) {
                    written.extend([",", word.as_str()]);
                }
                written.extend([",=", kind.as_str(), ")"]);
            }
        }
        written
    }
}

/// The last word of the entity's commonest noun, unless it is a person with a name.
fn noun_of(document: &Document, entity: usize) -> Option<SmolStr> {
    let entity = &document.entities[entity];
    let heads = entity.mentions.iter().map(|mention| &document.words[mention.head]);
    let noun = commonest(heads.filter(|word| word.upos == Upos::Noun).map(|word| word.lemma.clone()));
    let noun = noun.filter(|_| entity.r#type != EntityType::Person || !document.has_proper_name(entity))?;
    token(&noun.to_lowercase()).rsplit('_').next().map(Into::into)
}

/// As lemmas, in the text's order.
fn other_words(document: &Document, tree: &Tree, event: &Event) -> Vec<SmolStr> {
    let word = |at: usize| &document.words[at];
    // A copula's modifiers hang on its complement.
    let head = word(event.word).head.filter(|_| word(event.word).relation == "cop").unwrap_or(event.word);
    let is_modifier = |&child: &usize| {
        matches!(word(child).base_relation(), "mark" | "cc" | "advmod" | "aux")
            || word(child).relation == "compound:prt"
    };
    let mut words: Vec<usize> = tree.children(head).iter().copied().filter(is_modifier).collect();
    for argument in &event.arguments {
        let is_clause = tree.child_by(argument.word, "cop").is_some_and(|copula| copula != event.word);
        let is_written = argument.role.is_core() || argument.role == Role::Complement && event.verb == "be";
        if !is_written && !is_clause && matches!(word(argument.word).upos, Upos::Noun | Upos::Adj | Upos::Adv) {
            words.push(argument.word);
        }
        if matches!(argument.role, Role::Prep(_)) {
            words.extend(tree.child_by(argument.word, "case"));
        }
        // In "a cup of flour", the second noun says more.
        if argument.role == Role::Dobj {
            words.extend(tree.child_by(argument.word, "nmod").filter(|&noun| word(noun).upos == Upos::Noun));
        }
    }
    words.sort_unstable();
    words.dedup();
    let lemmas = words.into_iter().map(|at| token(&word(at).lemma.to_lowercase()));
    let ending = (word(event.word).xpos == "VBG").then(|| "-ing".into());
    ending.into_iter().chain(lemmas).collect()
}
