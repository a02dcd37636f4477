//! The sentences that are nearest to a vector, by the Hamming distance of their binary codes.

use std::collections::BinaryHeap;

use taleweft_document::Vector;
use taleweft_library::{BinaryCode, SentenceKey};
use taleweft_neural::vectorized;

use crate::error::Result;
use crate::{Card, Engine};

impl Engine<'_> {
    /// About the `top` sentences nearest to a vector, of those in some cards that are `allowed`.
    pub fn nearest_sentences<'a>(
        &self,
        cards: impl IntoIterator<Item = &'a Card>,
        vector: &Vector,
        top: usize,
        allowed: impl Fn(SentenceKey) -> bool,
    ) -> Result<Vec<SentenceKey>> {
        let cards = Vec::from_iter(cards);
        self.fetch_codes(&cards)?;
        let (wanted, mut best, mut worst) = (BinaryCode::of(vector), BinaryHeap::with_capacity(top + 1), u32::MAX);
        let mut distances = Vec::new();
        for (key, codes) in cards.iter().filter_map(|card| Some((card.key, card.codes.get()?))) {
            distances.resize(codes.len(), 0);
            vectorized(
                #[inline(always)]
                || {
                    for (distance, own) in distances.iter_mut().zip(codes.iter()) {
                        *distance = own.distance(&wanted);
                    }
                },
            );
            for (sentence, &distance) in distances.iter().enumerate() {
                if distance < worst && allowed(SentenceKey(key, sentence)) {
                    best.push((distance, key, sentence));
                    if best.len() > top {
                        worst = best.pop().map_or(worst, |(distance, ..)| distance);
                    }
                }
            }
        }
        Ok(best.into_iter().map(|(_, key, sentence)| SentenceKey(key, sentence)).collect())
    }

    fn fetch_codes(&self, cards: &[&Card]) -> Result<()> {
        let missing = Vec::from_iter(cards.iter().filter(|card| card.codes.get().is_none()));
        let keys = Vec::from_iter(missing.iter().map(|card| card.key));
        for (card, codes) in missing.iter().zip(self.library.binary_codes(&keys, self.catalog.vectors.width)?) {
            card.codes.get_or_init(|| codes);
        }
        Ok(())
    }
}
