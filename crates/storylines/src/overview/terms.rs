//! A document as its most telling words and pairs of words.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use taleweft_document::Date;
use taleweft_lexicon::words::STOP_WORDS;

/// A report has told its story after so many words.
const WORDS_READ: usize = 600;
/// The words of the title and the lead, which count twice.
const OPENING: usize = 50;
const TERMS_KEPT: usize = 60;
/// Names tell one earthquake from another.
const NAME_WEIGHT: f32 = 1.7;
const PAIR_WEIGHT: f32 = 0.8;
/// A term that no other document has is often a slip or a detail.
const UNIQUE_WEIGHT: f32 = 0.5;
/// Frequencies are taken as if there were so many more documents, so that a word counts which all of a few have.
const UNSEEN_DOCUMENTS: f32 = 50.0;

/// The hash of a word, or of two in a row. Only a pair's is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term(u32);

impl Term {
    fn word(folded: &str) -> Self {
        let singular = folded.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s'));
        Self(FxBuildHasher.hash_one(singular.unwrap_or(folded)) as u32 & !1)
    }

    fn before(self, next: Self) -> Self {
        Self(FxBuildHasher.hash_one((self, next)) as u32 | 1)
    }

    fn is_pair(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The first words of a title and its text, each with its term if it says something.
pub(super) fn words<'a>(title: &'a str, text: &'a str) -> impl Iterator<Item = (&'a str, Option<Term>)> {
    let words = [title, text].into_iter().flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
    let mut folded = String::new();
    words.filter(|word| !word.is_empty()).take(WORDS_READ).map(move |word| {
        folded.clear();
        folded.extend(word.chars().flat_map(char::to_lowercase));
        (word, (folded.len() > 1 && !STOP_WORDS.has(&folded)).then(|| Term::word(&folded)))
    })
}

/// How often a document has each term, and whether always with a capital.
pub(super) type Counts = FxHashMap<Term, (u16, bool)>;

pub(super) fn counted(title: &str, text: &str) -> Counts {
    let (mut counts, mut last) = (Counts::with_capacity_and_hasher(WORDS_READ, FxBuildHasher), None::<Term>);
    for (at, (word, term)) in words(title, text).enumerate() {
        let pair = last.zip(term).map(|(last, term)| last.before(term));
        for term in term.into_iter().chain(pair) {
            let (count, is_name) = counts.entry(term).or_insert((0, true));
            *count += if at < OPENING { 2 } else { 1 };
            *is_name &= word.starts_with(char::is_uppercase);
        }
        last = term;
    }
    counts
}

/// What is compared of one document.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    /// A unit vector, without the terms that no other document has.
    pub terms: Vec<(Term, f32)>,
    pub date: Option<Date>,
}

/// The number of documents that have each term.
#[derive(Default)]
pub(super) struct Frequencies {
    documents: usize,
    having: FxHashMap<Term, u32>,
}

impl Frequencies {
    pub fn add(&mut self, counts: &Counts) {
        self.documents += 1;
        counts.keys().for_each(|&term| *self.having.entry(term).or_default() += 1);
    }

    /// The profile of a document that was added.
    pub fn profile(&self, counts: &Counts, date: Option<Date>) -> Profile {
        let weighed = counts.iter().map(|(&term, &(count, is_name))| {
            let having = self.having[&term];
            let kind = match (term.is_pair(), is_name) {
                (true, _) => PAIR_WEIGHT,
                (false, true) => NAME_WEIGHT,
                (false, false) => 1.0,
            };
            let rarity = ((self.documents as f32 + UNSEEN_DOCUMENTS) / having as f32).ln();
            let weight = (1.0 + f32::from(count).ln()) * kind * rarity * if having == 1 { UNIQUE_WEIGHT } else { 1.0 };
            (term, weight, having > 1)
        });
        let mut weighed: Vec<_> = weighed.collect();
        if weighed.len() > TERMS_KEPT {
            weighed.select_nth_unstable_by(TERMS_KEPT, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            weighed.truncate(TERMS_KEPT);
        }
        let length = weighed.iter().map(|(_, weight, _)| weight * weight).sum::<f32>().sqrt();
        let shared = weighed.iter().filter(|(.., is_shared)| *is_shared);
        Profile { terms: shared.map(|&(term, weight, _)| (term, weight / length)).collect(), date }
    }
}
