//! Arguments as WordNet's broad classes.

use taleweft_document::{Chain, Document, EntityType, SmolStr, Upos, ranked};
use taleweft_lexicon::{Pos, senses};

use super::{Notation, write_labelled};

/// Each step with its arguments' supersenses, one for each entity: `take:dobj(PERSON,ARTIFACT,•)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supersenses;

impl Notation for Supersenses {
    fn write(&self, document: &Document, chains: &[Chain]) -> Vec<Vec<String>> {
        write_labelled(document, chains, |entity, heads| {
            let by_type = || class_of_type(document.entities[entity?].r#type);
            let classes = ranked(heads.iter().filter_map(|&head| class_of_word(document, head)));
            let class = classes.first().map(|&(class, _)| class).or_else(by_type)?;
            Some(SmolStr::from(class.to_uppercase()))
        })
    }
}

fn class_of_word(document: &Document, word: usize) -> Option<&str> {
    let word = &document.words[word];
    let commonest = || senses(&word.lemma, Pos::Noun).next().filter(|_| word.upos == Upos::Noun);
    let class = word.supersense.as_deref().or_else(|| Some(commonest()?.supersense()))?.strip_prefix("noun.")?;
    // The tops of all hierarchies share one file, which is no class. Most of them name their own.
    match (class, &*word.lemma) {
        ("Tops", "person" | "individual" | "someone" | "somebody" | "soul") => Some("person"),
        ("Tops", "animal" | "creature" | "beast") => Some("animal"),
        ("Tops", own @ ("act" | "event" | "food" | "group" | "location" | "object" | "plant" | "state")) => Some(own),
        ("Tops", _) => None,
        _ => Some(class),
    }
}

/// For an entity that only names and pronouns mention.
fn class_of_type(kind: EntityType) -> Option<&'static str> {
    match kind {
        EntityType::Place => Some("location"),
        EntityType::Organization => Some("group"),
        EntityType::Object => Some("artifact"),
        EntityType::Abstract => None,
        _ => Some(kind.as_str()),
    }
}
