//! Where a topic's words and names occur.

use rustc_hash::FxHashMap;
use taleweft_library::{DocumentKey, SentenceKey};

use crate::error::Result;
use crate::{Engine, Topic};

/// BM25's constants.
const SATURATION: f32 = 1.2;
const LENGTH: f32 = 0.6;
/// A word of a title counts as so many sentences.
const TITLE: f32 = 3.0;
/// What a name adds as a whole, beside its words.
const NAME: f32 = 0.3;
/// What a word in the title or a neighbouring sentence is worth to a sentence that lacks it.
const CONTEXT: f32 = 0.5;

/// The terms and then the names of a topic, each with a bit and a weight.
pub struct Matches {
    /// They add up to 1 over the terms.
    weights: Vec<f32>,
    terms: u32,
    pub(crate) sentences: FxHashMap<SentenceKey, u32>,
    titles: FxHashMap<DocumentKey, u32>,
    /// Each card's BM25. A word's frequency is that of its sentences, which also have the names behind pronouns.
    pub scores: Vec<f32>,
    /// The terms that each card has anywhere.
    pub anywhere: Vec<u32>,
}

/// BM25's weight for so many occurrences in a document of this length, as a share of the mean.
pub(crate) fn saturated(count: f32, length: f32) -> f32 {
    count * (SATURATION + 1.0) / (count + SATURATION * (1.0 - LENGTH + LENGTH * length))
}

impl Matches {
    /// The share of the topic that some terms are.
    pub fn share(&self, bits: u32) -> f32 {
        self.weight(bits & self.terms)
    }

    fn weight(&self, mut bits: u32) -> f32 {
        let mut sum = 0.0;
        while bits != 0 {
            sum += self.weights[bits.trailing_zeros() as usize];
            bits &= bits - 1;
        }
        sum
    }

    /// The terms and names that a sentence has.
    pub fn bits(&self, sentence: SentenceKey) -> u32 {
        self.sentences.get(&sentence).copied().unwrap_or(0)
    }

    /// The sentences that have every term, in the library's order.
    pub fn complete(&self) -> Vec<SentenceKey> {
        let complete = self.sentences.iter().filter(|(_, bits)| self.terms != 0 && *bits & self.terms == self.terms);
        let mut sentences = Vec::from_iter(complete.map(|(sentence, _)| *sentence));
        sentences.sort_unstable();
        sentences
    }

    /// The terms that a document's title has.
    pub fn title_bits(&self, key: DocumentKey) -> u32 {
        self.titles.get(&key).copied().unwrap_or(0)
    }

    /// The share of the topic in a sentence, and in part in its surroundings.
    pub fn coverage(&self, SentenceKey(key, number): SentenceKey) -> f32 {
        let own = self.bits(SentenceKey(key, number));
        let around = self.title_bits(key)
            | self.bits(SentenceKey(key, number.wrapping_sub(1)))
            | self.bits(SentenceKey(key, number + 1));
        self.share(own) + CONTEXT * self.share(around & !own)
    }

    /// The share of the topic's names that a sentence mentions as such, or 1 if there are none.
    pub fn naming(&self, sentence: SentenceKey) -> f32 {
        let all = self.weights[self.terms.count_ones() as usize..].iter().sum::<f32>();
        if all > 0.0 { self.weight(self.bits(sentence) & !self.terms) / all } else { 1.0 }
    }
}

impl Engine<'_> {
    /// Where a topic occurs in the cards that are `allowed`.
    pub fn matches(&self, topic: &Topic, allowed: &[bool]) -> Result<Matches> {
        let (catalog, count) = (&self.catalog, topic.terms.len());
        let mut lists =
            topic.terms.iter().map(|term| self.library.sentences_having(&term.forms)).collect::<Result<Vec<_>, _>>()?;
        for name in &topic.names {
            let mut sentences = Vec::new();
            for entity in &name.entities {
                for appearance in self.library.appearances_of(entity.key)? {
                    sentences.extend(
                        appearance.sentences.iter().map(|&sentence| SentenceKey(appearance.document, sentence)),
                    );
                }
            }
            sentences.sort_unstable();
            sentences.dedup();
            // "The CIA" has every word of "Central Intelligence Agency".
            for list in (0..count).filter(|term| name.terms >> term & 1 == 1) {
                lists[list].extend(&sentences);
                lists[list].sort();
                lists[list].dedup();
            }
            lists.push(sentences);
        }

        let mut matches = Matches {
            weights: Vec::new(),
            terms: (1 << count) - 1,
            sentences: FxHashMap::default(),
            titles: FxHashMap::default(),
            scores: vec![0.0; allowed.len()],
            anywhere: vec![0; allowed.len()],
        };
        for (at, list) in lists.iter().enumerate() {
            let term = topic.terms.get(at);
            let titles = term.map(|term| self.library.titles_having(&term.forms)).transpose()?.unwrap_or_default();
            let mut counts: Vec<(DocumentKey, f32)> =
                list.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.len() as f32)).collect();
            counts.extend(titles.iter().map(|&key| (key, TITLE)));
            counts.sort_by_key(|&(key, _)| key);
            let documents = || counts.chunk_by(|a, b| a.0 == b.0);
            // In a library of a few documents every word would look common.
            let weight = (catalog.idf(documents().count()) + 0.3) * term.map_or(NAME, |term| term.stress());
            matches.weights.push(weight);
            for run in documents() {
                let Some(card) = catalog.position_among(run[0].0, allowed) else { continue };
                let length = catalog.cards[card].words as f32 / catalog.mean_words;
                matches.scores[card] += weight * saturated(run.iter().map(|(_, count)| count).sum(), length);
                matches.anywhere[card] |= 1 << at;
            }
            titles.iter().for_each(|&key| *matches.titles.entry(key).or_default() |= 1 << at);
            for &sentence in
                list.iter().filter(|SentenceKey(key, _)| catalog.position(*key).is_some_and(|card| allowed[card]))
            {
                *matches.sentences.entry(sentence).or_default() |= 1 << at;
            }
        }
        let total: f32 = matches.weights[..count].iter().sum();
        matches.weights.iter_mut().for_each(|weight| *weight /= total);
        Ok(matches)
    }
}
