//! Counts laid out for look-up, in a form that does not depend on how they were added up.

use rustc_hash::FxHashMap;
use taleweft_document::SmolStr;

use crate::Counts;
use crate::counts::{Key, Kind, Term};

/// The counts that reach their thresholds. Terms are numbered in the alphabet's order, which breaks all ties.
pub(crate) struct CountIndex {
    names: Vec<SmolStr>,
    /// Sorted by key.
    rows: Vec<(Key, u64)>,
    sums: FxHashMap<Key, u64>,
    totals: FxHashMap<Kind, f64>,
    verb_of: FxHashMap<Term, Term>,
    slots_of: Vec<Vec<Term>>,
}

impl CountIndex {
    pub fn new(counts: &Counts) -> Self {
        let mut order: Vec<usize> = (0..counts.names.len()).collect();
        order.sort_unstable_by_key(|&term| &counts.names[term]);
        let mut numbers = vec![0; order.len()];
        order.iter().enumerate().for_each(|(number, &term)| numbers[term] = number as Term);
        let kept = counts.totals().filter(|&(key, sum)| sum >= key.least());
        let mut rows: Vec<_> = kept.map(|(key, sum)| (key.renumbered(&numbers), sum)).collect();
        rows.sort_unstable();
        let total = |run: &[(Key, u64)]| (run[0].0.kind, run.iter().map(|row| row.1 as f64).sum());
        let mut index = Self {
            names: order.iter().map(|&term| counts.names[term].clone()).collect(),
            sums: rows.iter().copied().collect(),
            totals: rows.chunk_by(|a, b| a.0.kind == b.0.kind).map(total).collect(),
            rows,
            verb_of: FxHashMap::default(),
            slots_of: vec![Vec::new(); order.len()],
        };
        for slot in index.rows(Kind::Slot, &[]).map(|([slot, ..], _)| slot).collect::<Vec<_>>() {
            if let Some(verb) = index.name(slot).split_once(':').and_then(|(verb, _)| index.verb(verb)) {
                index.verb_of.insert(slot, verb);
                index.slots_of[verb as usize].push(slot);
            }
        }
        index
    }

    /// Takes in details that were counted later. Their kinds sort after those of the bonds.
    pub fn add_details(&mut self, details: &Counts) {
        let numbers: Vec<Term> = details.names.iter().map(|name| self.term(name).unwrap_or(Term::MAX)).collect();
        let kept = details.totals().filter(|&(key, sum)| sum >= key.least());
        let first = self.rows.len();
        self.rows.extend(kept.map(|(key, sum)| (key.renumbered(&numbers), sum)));
        self.rows[first..].sort_unstable();
        self.sums.extend(self.rows[first..].iter().copied());
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, term: Term) -> &SmolStr {
        &self.names[term as usize]
    }

    pub fn term(&self, name: &str) -> Option<Term> {
        self.names.binary_search_by(|known| known.as_str().cmp(name)).ok().map(|at| at as Term)
    }

    /// The term of this name, if it was counted as a verb.
    pub fn verb(&self, name: &str) -> Option<Term> {
        self.term(name).filter(|&verb| self.count(Kind::Verb, &[verb]) > 0.0)
    }

    pub fn count(&self, kind: Kind, terms: &[Term]) -> f64 {
        self.sums.get(&Key::new(kind, terms)).map_or(0.0, |&sum| sum as f64)
    }

    pub fn total(&self, kind: Kind) -> f64 {
        self.totals.get(&kind).copied().unwrap_or(0.0)
    }

    /// The rows of a kind whose terms start with these, in order.
    pub fn rows(&self, kind: Kind, start: &[Term]) -> impl Iterator<Item = ([Term; 3], f64)> + use<'_> {
        let (first, length) = (Key::new(kind, start), start.len());
        let rest = self.rows[self.rows.partition_point(|row| row.0 < first)..].iter();
        let rows = rest.take_while(move |(key, _)| key.kind == kind && key.terms[..length] == first.terms[..length]);
        rows.map(|&(key, sum)| (key.terms, sum as f64))
    }

    pub fn verb_of(&self, slot: Term) -> Option<Term> {
        self.verb_of.get(&slot).copied()
    }

    pub fn slots_of(&self, verb: Term) -> &[Term] {
        &self.slots_of[verb as usize]
    }

    /// What follows the verb in a slot: `subj`, `prep:with`.
    pub fn role_of(&self, slot: Term) -> &str {
        self.name(slot).split_once(':').map_or("", |(_, role)| role)
    }
}

/// A schema before it has words.
pub(crate) struct Draft {
    /// The seed first.
    pub verbs: Vec<Term>,
    /// Each role's slots. The default method finds them later, from the details.
    pub roles: Vec<Vec<Term>>,
    pub score: f64,
}

/// The item with the highest score, and of equals the first.
pub(crate) fn best<T>(scored: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    scored.into_iter().reduce(|best, next| if next.1 > best.1 { next } else { best })
}
