//! Counts that merge by addition, and their form as plain rows.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use taleweft_document::SmolStr;

use crate::sparse_counts::SparseCounts;

/// A verb, a slot or a filler, by its number in some counts.
pub(crate) type Term = u32;

/// What is counted. Two terms with no order of their own stand in the alphabet's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Documents,
    Verb,
    Slot,
    Filler,
    /// The broad class of what fills a slot.
    Class,
    /// Two slots that one entity fills.
    Pair,
    /// The pairs that a slot is in. It is counted apart, so that rare pairs can be dropped.
    Paired,
    /// The paper's pair, and the same with its filler.
    Shared,
    Typed,
    /// Two verbs a few sentences apart, and how many such pairs a verb is in.
    Near,
    Neighbours,
    /// Votes for one verb coming before another.
    Before,
    /// A verb or a slot that shares a sentence or an entity with another verb, and the same with its filler.
    Beside,
    Cast,
}

/// Each kind in its order, with its name, its number of terms, and the least sum that matters.
const KINDS: [(Kind, &str, usize, u64); 14] = [
    (Kind::Documents, "documents", 0, 1),
    (Kind::Verb, "verb", 1, 1),
    (Kind::Slot, "slot", 1, 1),
    (Kind::Filler, "filler", 2, 2),
    (Kind::Class, "class", 2, 1),
    (Kind::Pair, "pair", 2, 2),
    (Kind::Paired, "paired", 1, 1),
    (Kind::Shared, "shared", 2, 1),
    (Kind::Typed, "typed", 3, 2),
    (Kind::Near, "near", 2, 3),
    (Kind::Neighbours, "neighbours", 1, 1),
    (Kind::Before, "before", 2, 2),
    (Kind::Beside, "beside", 2, 2),
    (Kind::Cast, "cast", 3, 2),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub kind: Kind,
    /// Those that the kind has no use for are 0.
    pub terms: [Term; 3],
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [first, second, third] = self.terms.map(u64::from);
        hasher.write_u64(first ^ second << 20 ^ third << 40 ^ (self.kind as u64) << 60);
    }
}

impl Key {
    pub fn new(kind: Kind, terms: &[Term]) -> Self {
        Self { kind, terms: std::array::from_fn(|at| terms.get(at).copied().unwrap_or(0)) }
    }

    pub fn used(&self) -> &[Term] {
        &self.terms[..KINDS[self.kind as usize].2]
    }

    pub fn renumbered(self, numbers: &[Term]) -> Self {
        Self { terms: std::array::from_fn(|at| self.used().get(at).map_or(0, |&term| numbers[term as usize])), ..self }
    }

    pub fn least(self) -> u64 {
        KINDS[self.kind as usize].3
    }
}

/// All that schemas are learned from, for one document or many.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub(crate) names: Vec<SmolStr>,
    numbers: FxHashMap<SmolStr, Term>,
    /// For each kind.
    sums: [SparseCounts; KINDS.len()],
}

/// Text that is no key of [`Counts::rows`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no key of a schema count, such as \"pair arrest:dobj charge:dobj\"")]
pub struct KeyError(String);

impl Counts {
    /// Adds other counts, which the same method must have made.
    pub fn merge(&mut self, other: &Self) {
        let numbers: Vec<Term> = other.names.iter().map(|name| self.term(name)).collect();
        for (sums, (kind, ..)) in other.sums.iter().zip(KINDS) {
            for &(terms, count) in sums.parts() {
                self.add(Key { kind, terms }.renumbered(&numbers), count.into());
            }
        }
    }

    /// The counts as rows, sorted by key. A key is a kind and its terms, with spaces between them.
    pub fn rows(&self) -> Vec<(String, u64)> {
        let written = |key: &Key| {
            let terms = key.used().iter().map(|&term| self.names[term as usize].as_str());
            [KINDS[key.kind as usize].1].into_iter().chain(terms).collect::<Vec<_>>().join(" ")
        };
        let mut rows: Vec<_> = self.totals().map(|(key, count)| (written(&key), count)).collect();
        rows.sort_unstable();
        rows
    }

    /// Adds one row, from a single document or summed over many.
    pub fn add_row(&mut self, key: &str, count: u64) -> Result<(), KeyError> {
        let mut words = key.split(' ');
        let (name, terms) = (words.next(), words.collect::<Vec<_>>());
        let kind = KINDS.iter().find(|&&(_, known, length, _)| Some(known) == name && length == terms.len());
        let &(kind, ..) = kind.ok_or_else(|| KeyError(key.into()))?;
        let terms: Vec<Term> = terms.into_iter().map(|name| self.term(name)).collect();
        self.add(Key::new(kind, &terms), count);
        Ok(())
    }

    /// For each first word of a key, the least sum that matters. Dropping rows below it changes no schema.
    pub fn thresholds() -> impl Iterator<Item = (&'static str, u64)> {
        KINDS.iter().map(|&(_, name, _, least)| (name, least))
    }

    pub(crate) fn term(&mut self, name: &str) -> Term {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let number = self.names.len() as Term;
            self.names.push(name.into());
            self.numbers.insert(name.into(), number);
            number
        })
    }

    pub(crate) fn add(&mut self, key: Key, count: u64) {
        self.sums[key.kind as usize].add(key.terms, count.try_into().unwrap_or(u32::MAX));
    }

    pub(crate) fn totals(&self) -> impl Iterator<Item = (Key, u64)> {
        let kinds = self.sums.iter().zip(KINDS);
        kinds.flat_map(|(sums, (kind, ..))| sums.totals().map(move |(terms, sum)| (Key { kind, terms }, sum.into())))
    }
}
