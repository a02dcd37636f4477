//! The finer senses that the model tells apart, and how they add up to a relation.

use crate::{Direction, Relation, Verdict};

pub(crate) struct Sense {
    pub name: &'static str,
    pub relation: Relation,
    pub direction: Option<Direction>,
}

const fn sense(name: &'static str, relation: Relation, direction: Option<Direction>) -> Sense {
    Sense { name, relation, direction }
}

/// In the order of the model's outputs.
pub(crate) const SENSES: [Sense; 15] = [
    sense("after", Relation::Temporal, Some(Direction::After)),
    sense("before", Relation::Temporal, Some(Direction::Before)),
    sense("meanwhile", Relation::Temporal, None),
    sense("result", Relation::Contingency, Some(Direction::Result)),
    sense("cause", Relation::Contingency, Some(Direction::Cause)),
    sense("condition", Relation::Contingency, None),
    sense("contrast", Relation::Comparison, None),
    sense("concession", Relation::Comparison, None),
    sense("addition", Relation::Expansion, None),
    sense("detail", Relation::Expansion, None),
    sense("example", Relation::Expansion, None),
    sense("restatement", Relation::Expansion, None),
    sense("same entity", Relation::None, None),
    sense("same text", Relation::None, None),
    sense("unrelated", Relation::None, None),
];

/// A weight for each sense. Only their ratios count.
#[derive(Clone, Copy)]
pub(crate) struct Probabilities([f32; SENSES.len()]);

impl Probabilities {
    pub fn of_scores(scores: [f32; SENSES.len()]) -> Self {
        let highest = scores.into_iter().fold(f32::MIN, f32::max);
        Self(scores.map(|score| (score - highest).max(-40.0).exp()))
    }

    /// The weight of the senses that pass a test.
    pub fn of(&self, test: impl Fn(&Sense) -> bool) -> f32 {
        SENSES.iter().zip(self.0).filter(|(sense, _)| test(sense)).map(|(_, weight)| weight).sum()
    }

    /// Multiplies the weight of the senses that pass a test.
    pub fn weigh(&mut self, factor: f32, test: impl Fn(&Sense) -> bool) {
        SENSES.iter().zip(&mut self.0).filter(|(sense, _)| test(sense)).for_each(|(_, weight)| *weight *= factor);
    }

    /// Gives the senses that pass a test `share` of the whole, on top of what they have of the rest.
    pub fn grant(&mut self, share: f32, test: impl Fn(&Sense) -> bool) {
        let added = self.of(|_| true) * share / (1.0 - share);
        self.weigh(1.0 + added / self.of(&test), test);
    }

    /// The likeliest relation, with the direction of its likeliest sense, and no grounds yet.
    pub fn verdict(&self) -> Verdict {
        let totals = Relation::ALL.map(|relation| (relation, self.of(|sense| sense.relation == relation)));
        let (relation, total) = totals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are five");
        let senses = SENSES.iter().zip(self.0).filter(|(sense, _)| sense.relation == relation);
        let direction = senses.max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|(sense, _)| sense.direction);
        Verdict { relation, direction, score: total / self.of(|_| true), grounds: Vec::new() }
    }
}
