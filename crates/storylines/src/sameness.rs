//! How likely two sentences are to tell one development.

use rustc_hash::FxHashMap;
use taleweft_document::{Date, DateRange};

use crate::account::{Account, Term, shared};
use crate::scales::{Scales, Scorer, damped};

/// Among a few sentences every word would look common, so rarity is reckoned as if there were this many more.
const UNSEEN: f32 = 30.0;

/// How much each term tells some sentences apart. With no sentences, all tell the same.
#[derive(Default)]
pub(crate) struct Rarity(FxHashMap<Term, f32>);

impl Rarity {
    pub fn among(accounts: &[Account]) -> Self {
        let mut counts = FxHashMap::<Term, f32>::default();
        accounts.iter().flat_map(|account| &account.terms).for_each(|&term| *counts.entry(term).or_default() += 1.0);
        let all = accounts.len() as f32 + UNSEEN;
        counts.values_mut().for_each(|count| *count = (all / *count).ln() / all.ln());
        Self(counts)
    }

    /// From 0 for a term that all have to 1 for one that is had once.
    pub fn of(&self, term: Term) -> f32 {
        self.0.get(&term).copied().unwrap_or(1.0)
    }

    pub fn total(&self, terms: impl IntoIterator<Item = Term>) -> f32 {
        terms.into_iter().map(|term| self.of(term)).sum()
    }

    /// The share of some terms, by their rarity, that pass a test.
    pub fn share(&self, terms: &[Term], test: impl Fn(&Term) -> bool) -> f32 {
        self.total(terms.iter().copied().filter(test)) / self.total(terms.iter().copied()).max(1.0)
    }
}

pub(crate) fn sameness(scales: &Scales, rarity: &Rarity, a: &Account, b: &Account) -> f32 {
    let within = |terms: &[Term], other: &Account| rarity.share(terms, |term| other.terms.binary_search(term).is_ok());
    let either = |test: &dyn Fn(&Account, &Account) -> bool| f32::from(test(a, b) || test(b, a));
    let (own, theirs) = (within(&a.terms, b), within(&b.terms, a));
    let agree = a.date.zip(b.date).map(|(own, theirs)| own.overlaps(theirs));
    let days = a.reported().zip(b.reported()).map(|(own, theirs)| own.days_until(theirs).unsigned_abs() as usize);
    let is_one_source = a.source.key == b.source.key;
    // What happened after a report is not in it.
    let is_later = |date: Option<DateRange>, report: Option<Date>| {
        date.zip(report).is_some_and(|(date, report)| report.days_until(date.start()) > 1)
    };
    let features = [
        ("cosine", a.source.vector(a.sentence).cosine(&b.source.vector(b.sentence).0)),
        ("share of the shorter", own.max(theirs)),
        ("share of the longer", own.min(theirs)),
        ("shared words", rarity.total(shared(&a.terms, &b.terms)).ln_1p()),
        ("shared numbers", damped(shared(&a.numbers, &b.numbers).count())),
        (
            "other numbers",
            either(&|a, b| !a.numbers.is_empty() && !b.numbers.is_empty() && within(&a.numbers, b) == 0.0),
        ),
        ("shared verbs", damped(shared(&a.verbs, &b.verbs).count())),
        ("main verb", either(&|a, b| shared(&a.main_verbs, &b.terms).next().is_some())),
        ("headline", within(&a.headline, b).max(within(&b.headline, a))),
        ("dates agree", f32::from(agree == Some(true))),
        ("dates clash", f32::from(agree == Some(false))),
        ("after the report", either(&|a, b| is_later(a.date, b.reported()))),
        ("a later lead", either(&|a, b| a.is_lead() && is_later(a.reported().map(Into::into), b.reported()))),
        ("days between leads", days.filter(|_| a.is_lead() && b.is_lead()).map_or(0.0, damped)),
        ("one report", f32::from(is_one_source && days.is_some())),
        ("neighbours", f32::from(is_one_source && a.sentence.abs_diff(b.sentence) <= 3)),
        ("only one happened", f32::from(a.happened() != b.happened())),
    ];
    scales.chance(Scorer::Sameness, &[a.key(), b.key()], &features)
}
