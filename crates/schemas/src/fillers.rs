//! The words that stand for an entity among a role's fillers.

use taleweft_document::{Document, Entity, EntityType, SmolStr, Upos, Word, commonest};
use taleweft_lexicon::words::class_noun;
use taleweft_lexicon::{Pos, senses};

/// The paper's filler: the entity's most frequent head word, pronouns aside.
pub(crate) fn head_word(document: &Document, entity: &Entity) -> Option<SmolStr> {
    let heads = entity.mentions.iter().map(|mention| &document.words[mention.head]);
    commonest(
        heads.filter(|word| matches!(word.upos, Upos::Noun | Upos::Propn)).filter_map(|word| lowered(&word.lemma)),
    )
}

/// The entity's most frequent common noun.
pub(crate) fn noun(document: &Document, entity: &Entity) -> Option<SmolStr> {
    commonest(entity.mentions.iter().filter_map(|mention| noun_of_word(document, mention.head, Some(entity.r#type))))
}

/// A word as a common noun. The name of a body often ends in one: "the Supreme Court".
pub(crate) fn noun_of_word(document: &Document, word: usize, kind: Option<EntityType>) -> Option<SmolStr> {
    let word = &document.words[word];
    let is_group = |noun: &SmolStr| senses(noun, Pos::Noun).next().is_some_and(|it| it.supersense() == "noun.group");
    match word.upos {
        Upos::Noun => lowered(&word.lemma).filter(|noun| !is_vague(noun)),
        Upos::Propn if kind == Some(EntityType::Organization) => {
            lowered(&word.lemma).filter(|noun| noun.len() > 4 || noun == "army" || noun == "bank").filter(is_group)
        }
        _ => None,
    }
}

/// What an entity with no common noun counts as. Capitals set it apart from the nouns.
pub(crate) fn of_type(kind: EntityType) -> Option<SmolStr> {
    (kind != EntityType::Abstract).then(|| kind.as_str().to_uppercase().into())
}

/// The everyday word for the kind of an argument, by its supersense or else by its entity's type.
pub(crate) fn class(word: &Word, kind: Option<EntityType>) -> Option<SmolStr> {
    let own = word.supersense.as_deref().and_then(class_noun).filter(|_| kind != Some(EntityType::Person));
    own.or(kind.filter(|&kind| kind != EntityType::Abstract).map(|kind| kind.as_str())).map(Into::into)
}

/// Whether a filler stands for names and pronouns.
pub(crate) fn is_type(filler: &str) -> bool {
    filler.starts_with(|letter: char| letter.is_ascii_uppercase())
}

fn is_vague(noun: &str) -> bool {
    matches!(noun, "one" | "other" | "thing" | "number" | "lot" | "total" | "dozen" | "hundred" | "thousand" | "mr")
}

/// Counts' keys are set apart by spaces, so a filler has none.
fn lowered(lemma: &SmolStr) -> Option<SmolStr> {
    if !lemma.is_empty() && lemma.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Some(lemma.clone());
    }
    let is_word = lemma.starts_with(char::is_alphabetic) && lemma.chars().all(|it| it.is_alphanumeric() || it == '-');
    is_word.then(|| lemma.to_lowercase().into())
}
