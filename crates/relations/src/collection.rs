//! The sentence pairs of a collection that are worth relating.

use std::ops::Range;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, SmolStr, Upos, Word};

use crate::tf_idf::{Terms, best, similar};
use crate::{Passage, nonadjacent};

/// A longer document is compared in parts, so that the work on two parts has a bound.
const SENTENCES_PER_PART: usize = 100;
/// Shorter sentences are left out, as in Rehm and others (2020).
const LEAST_WORDS: usize = 5;

/// A document, or a stretch of a long one.
pub struct Part {
    /// The document's date and id, and the part's first sentence.
    key: (SmolStr, SmolStr, usize),
    terms: Terms,
    passages: Vec<Passage>,
}

/// How far the search for pairs goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// Each document is compared with so many of those most like it.
    pub documents: usize,
    /// Two sentences pair if each is among so many of the other's likest in the two documents.
    pub sentences: usize,
}

impl Default for Reach {
    fn default() -> Self {
        Self { documents: 5, sentences: 2 }
    }
}

impl Part {
    /// The parts of a read document, which must have its vectors.
    pub fn all_of(document: &Document) -> Vec<Self> {
        let words = |sentence: usize| &document.words[document.words_in(document.sentences[sentence])];
        let is_long =
            |&sentence: &usize| words(sentence).iter().filter(|word| word.upos != Upos::Punct).count() >= LEAST_WORDS;
        let sentences: Vec<usize> = (0..document.sentences.len()).filter(is_long).collect();
        let alone = |&sentence: &usize| -> Range<usize> { sentence..sentence + 1 };
        let mut passages = Passage::many(document, sentences.iter().map(alone)).into_iter();
        let part = |sentences: &[usize]| Self {
            key: (document.field("date").unwrap_or_default().into(), document.id.as_str().into(), sentences[0]),
            terms: terms(sentences.iter().flat_map(|&sentence| words(sentence))),
            passages: passages.by_ref().take(sentences.len()).collect(),
        };
        sentences.chunks(SENTENCES_PER_PART).map(part).collect()
    }
}

fn terms<'a>(words: impl Iterator<Item = &'a Word>) -> Terms {
    let mut counts = FxHashMap::<SmolStr, u32>::default();
    for word in words.filter(|word| word.upos.is_content()) {
        *counts.entry(word.lemma.to_lowercase().into()).or_default() += 1;
    }
    let mut terms: Terms = counts.into_iter().collect();
    terms.sort_unstable();
    terms
}

/// Documents, paired with those most like them. Nothing depends on the order in which they came.
pub struct Collection {
    parts: Vec<Part>,
    similar: Vec<[usize; 2]>,
    reach: Reach,
}

impl Collection {
    /// Finds the similar documents, on the threads of the current rayon pool.
    pub fn new(mut parts: Vec<Part>, reach: Reach) -> Self {
        parts.sort_by(|a, b| (&a.key, &a.terms).cmp(&(&b.key, &b.terms)));
        let terms: Vec<_> = parts.iter().map(|part| &part.terms).collect();
        let similar = similar(&terms, reach.documents, |a, b| parts[a].key.1 != parts[b].key.1);
        Self { parts, similar, reach }
    }

    /// How many pairs of similar documents there are. Each part of a long one counts.
    pub fn matches(&self) -> usize {
        self.similar.len()
    }

    /// The sentences that may be related in one of the [`Collection::matches`]. The first is of the older document.
    pub fn pairs(&self, number: usize) -> Vec<(&Passage, &Passage)> {
        let [firsts, seconds] = self.similar[number].map(|part| &self.parts[part].passages);
        let likeness = |first: &Passage, second: &Passage| {
            nonadjacent::likeness(first.vector.cosine(&second.vector.0), first.shared_names(second).len())
        };
        let table: Vec<Vec<f32>> =
            firsts.iter().map(|first| seconds.iter().map(|second| likeness(first, second)).collect()).collect();
        let likest = |scores: &mut dyn Iterator<Item = f32>| best(scores.enumerate().collect(), self.reach.sentences);
        let of_seconds: Vec<_> =
            (0..seconds.len()).map(|second| likest(&mut table.iter().map(|row| row[second]))).collect();
        let mut pairs = Vec::new();
        for (first, row) in table.iter().enumerate() {
            for (second, _) in likest(&mut row.iter().copied()) {
                let is_mutual = of_seconds[second].iter().any(|&(other, _)| other == first);
                // A reprinted sentence tells nothing new.
                if is_mutual && firsts[first].text != seconds[second].text {
                    pairs.push((&firsts[first], &seconds[second]));
                }
            }
        }
        pairs
    }
}
