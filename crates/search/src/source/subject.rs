//! The person whose life a document tells.
//!
//! In a long life, coreference may split its subject in two or name them after a birth name. The title says better.

use taleweft_document::{Document, Entity, EntityType, Mention, Span, Upos};
use taleweft_library::fold;

/// A title without its note in brackets or after a comma.
pub fn short_title(title: &str) -> &str {
    title.split(['(', ',']).next().unwrap_or(title).trim()
}

/// The entities that are the person in a document's title, the most mentioned first. There are none unless its
/// `lead` says who that is.
pub(super) fn entities(document: &Document, lead: usize) -> Vec<usize> {
    let (Some(title), Some(&first)) = (document.field("title"), document.sentences.get(lead)) else {
        return Vec::new();
    };
    let (title, opening) = (fold(short_title(title)), document.words_in(first));
    let is_in_title =
        |word: usize| fold(document.form(word)).split(' ').all(|part| title.split(' ').any(|own| own == part));
    let says_who = document.words[opening.clone()].iter().any(|word| word.relation == "cop");
    let start = document.text.slice(Span { start: first.start, end: document.text.len().min(first.start + 500) });
    let has_life_dates = start.split('(').skip(1).any(|note| note.contains(" – ") || note.starts_with("born "));
    // A life that has lost its first sentence opens with "He was".
    let opens_with_pronoun = matches!(document.text.slice(first).split(' ').next(), Some("He" | "She"));
    let is_life = has_life_dates || says_who && (opens_with_pronoun || opening.take(12).any(is_in_title));
    if title.split(' ').count() > 5 || !is_life {
        return Vec::new();
    }
    let is_called_so = |entity: &Entity| {
        let proper = entity.mentions.iter().filter(|mention| document.words[mention.head].upos == Upos::Propn);
        let (fitting, others): (Vec<&Mention>, Vec<_>) = proper.partition(|mention| {
            let words = document.words_in(mention.span()).filter(|&word| document.words[word].upos == Upos::Propn);
            words.take(3).all(is_in_title)
        });
        entity.r#type == EntityType::Person && !entity.name.contains(" and ") && 2 * fitting.len() > others.len()
    };
    let mentions = |entity: usize| document.entities[entity].mentions.len();
    let mut all: Vec<usize> = (0..document.entities.len()).collect();
    all.sort_by_key(|&entity| std::cmp::Reverse(mentions(entity)));
    let Some(&first) = all.first() else { return all };
    let is_hero = has_life_dates && document.entities[first].r#type == EntityType::Person;
    let is_found = is_hero || is_called_so(&document.entities[first]);
    all.retain(|&entity| is_found && (entity == first || is_called_so(&document.entities[entity])));
    all
}
