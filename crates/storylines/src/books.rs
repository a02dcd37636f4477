//! Which long documents a story can do without.

use rustc_hash::FxHashMap;
use taleweft_library::{DocumentKey, fold};
use taleweft_search::{Card, Scope, Topic};

use crate::Teller;
use crate::error::Result;

/// A main source has at least one in so many of the topic's mentions.
const MAIN_SHARE: usize = 4;

impl Teller<'_> {
    /// A scope less those of its books that are no main source of the topic, if it has any such.
    pub(crate) fn without_books(&self, scope: &Scope, name: &str, topic: Option<&Topic>) -> Result<Option<Scope>> {
        let cards = self.engine.catalog.cards.iter().enumerate();
        let mut books: Vec<(usize, &Card)> = cards.filter(|(at, card)| scope.allowed[*at] && card.is_book()).collect();
        if books.is_empty() {
            return Ok(None);
        }
        let mut mentions = FxHashMap::<DocumentKey, usize>::default();
        for entity in topic.map_or(&[][..], Topic::entities) {
            for appearance in self.engine.library.appearances_of(entity.key)? {
                if self.engine.catalog.position_among(appearance.document, &scope.allowed).is_some() {
                    *mentions.entry(appearance.document).or_default() += appearance.mentions;
                }
            }
        }
        let (total, words) = (mentions.values().sum::<usize>(), format!(" {} ", fold(name)));
        let is_main = |card: &Card| {
            card.title.as_ref().is_some_and(|title| format!(" {} ", fold(title)).contains(&words))
                || mentions.get(&card.key).is_some_and(|count| count * MAIN_SHARE >= total)
        };
        books.retain(|(_, card)| !is_main(card));
        let mut narrow = scope.clone();
        books.iter().for_each(|&(at, _)| narrow.allowed[at] = false);
        Ok((!books.is_empty()).then_some(narrow))
    }
}
