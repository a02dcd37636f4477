//! How strongly two slots, or two verbs, go together.

use crate::count_index::CountIndex;
use crate::counts::{Kind, Term};

/// The counts that are added to what was seen and what was expected, for pairs of slots and for near verbs.
const PAIR_PRIOR: f64 = 1.5;
const NEAR_PRIOR: f64 = 3.0;

/// How much more often two things meet than chance would have it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Association {
    /// PMI, shrunk towards 0 where the counts are small.
    pub strength: f64,
    /// The log-likelihood ratio against chance.
    pub surprise: f64,
}

impl Association {
    fn of(index: &CountIndex, kind: Kind, margin: Kind, [a, b]: [Term; 2]) -> Self {
        let count = index.count(kind, &[a.min(b), a.max(b)]);
        if count == 0.0 {
            return Self::default();
        }
        let expected = index.count(margin, &[a]) * index.count(margin, &[b]) / index.total(margin);
        // Each pair that is looked at was picked for having been seen, so one sighting proves nothing.
        let count = count - 1.0;
        if !(count > expected && expected > 0.0) {
            return Self::default();
        }
        let prior = if kind == Kind::Pair { PAIR_PRIOR } else { NEAR_PRIOR };
        Self {
            strength: ((count + prior) / (expected + prior)).ln(),
            surprise: count * (count / expected).ln() - (count - expected),
        }
    }

    /// Of two verbs that stand near each other.
    pub fn of_neighbours(index: &CountIndex, a: Term, b: Term) -> Self {
        Self::of(index, Kind::Near, Kind::Neighbours, [a, b])
    }

    /// Of two slots that one entity fills.
    pub fn of_slots(index: &CountIndex, a: Term, b: Term) -> Self {
        Self::of(index, Kind::Pair, Kind::Paired, [a, b])
    }
}
