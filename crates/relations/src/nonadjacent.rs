//! Passages that do not stand side by side.
//!
//! The model learned from neighbours, and takes most other pairs for unrelated. So meaning and names decide whether
//! there is a relation, and the model, the dates and a schema which one.

use crate::senses::Probabilities;
use crate::temporal_order::Order;
use crate::{Ground, Relation, Verdict};

/// Passages are as likely related as not at this cosine.
const EVEN_LIKENESS: f32 = 0.5;
const STEEPNESS: f32 = 14.0;
/// What counts as so much more cosine: a first and a second shared name, and then stated dates or a schema.
const NAME_WORTH: [f32; 3] = [0.0, 0.17, 0.24];
const ORDER_WORTH: f32 = 0.12;
/// From this cosine on, two passages tell the same thing, whenever each was written.
const SAME_LIKENESS: f32 = 0.78;
/// No author has set these two side by side, so a cause or a contrast needs more to go on than between neighbours.
const EXPANSION_ODDS: f32 = 2.0;
/// The share of the verdict that such sameness takes from the model.
const SAME_SHARE: f32 = 0.7;

/// The cosine, with what shared names add.
pub(crate) fn likeness(cosine: f32, names: usize) -> f32 {
    cosine + NAME_WORTH[names.min(2)]
}

/// The model is asked only about passages that may be related.
pub(crate) fn relate(
    names: Vec<String>,
    cosine: f32,
    orders: Vec<Order>,
    model: impl FnOnce() -> Probabilities,
) -> Verdict {
    let is_ordered = !names.is_empty() && orders.iter().any(Order::is_firm);
    let likeness = likeness(cosine, names.len()) + if is_ordered { ORDER_WORTH } else { 0.0 };
    let related = 1.0 / (1.0 + (STEEPNESS * (EVEN_LIKENESS - likeness)).exp());
    if related < 0.5 {
        return Verdict::none(1.0 - related);
    }
    let mut probabilities = model();
    probabilities.weigh(0.0, |sense| sense.relation == Relation::None);
    probabilities.weigh(EXPANSION_ODDS, |sense| sense.relation == Relation::Expansion);
    let is_same = cosine >= SAME_LIKENESS && !orders.iter().any(Order::is_firm);
    if is_same || orders.is_empty() {
        // The model takes the order of telling for that of time, and these two were told in no order.
        probabilities.weigh(0.0, |sense| sense.relation == Relation::Temporal);
    }
    let by_model = probabilities.verdict().relation;
    if is_same {
        probabilities.grant(SAME_SHARE, |sense| sense.name == "restatement");
    } else {
        orders.iter().for_each(|order| order.weigh(&mut probabilities));
    }
    let mut verdict = probabilities.verdict();
    if verdict.direction.is_some() {
        verdict.grounds.extend(orders.into_iter().map(Order::into_ground));
    }
    verdict.grounds.extend((by_model == verdict.relation).then_some(Ground::Model));
    verdict.grounds.extend((!names.is_empty()).then_some(Ground::Entities(names)));
    verdict.grounds.extend((cosine >= EVEN_LIKENESS).then_some(Ground::Likeness));
    Verdict { score: related * verdict.score, ..verdict }
}
