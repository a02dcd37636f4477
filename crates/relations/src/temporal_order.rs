//! Which of two passages is the earlier, by their dates or by a schema.

use taleweft_schemas::Schemas;

use crate::senses::{Probabilities, Sense};
use crate::{Direction, Ground, Passage, Relation};

/// The share of the verdict that each kind of evidence takes from the model.
const STATED_SHARE: f32 = 0.65;
const INFERRED_SHARE: f32 = 0.3;
const SCHEMA_SHARE: f32 = 0.5;

/// Evidence of which passage is the earlier.
pub(crate) struct Order {
    direction: Direction,
    share: f32,
    ground: Ground,
}

impl Order {
    pub fn of_dates(first: &Passage, second: &Passage) -> Option<Self> {
        let (one, other) = (first.date?, second.date?);
        (!one.when.overlaps(other.when)).then(|| Self {
            direction: if one.when.precedes(other.when) { Direction::After } else { Direction::Before },
            share: if one.inferred || other.inferred { INFERRED_SHARE } else { STATED_SHARE },
            ground: Ground::Dates(one.when, other.when),
        })
    }

    /// The usual order of two verbs, if the passages have no verb of that schema in common: they would tell one step.
    pub fn of_schemas(first: &Passage, second: &Passage, schemas: &Schemas) -> Option<Self> {
        schemas.schemas.iter().find_map(|schema| {
            let place = |passage: &Passage| passage.verbs.iter().find_map(|verb| schema.place(verb));
            let (one, other) = (place(first)?, place(second)?);
            let is_shared = |verb: &String| [first, second].iter().all(|own| own.verbs.iter().any(|it| it == verb));
            (!schema.verbs.iter().any(is_shared)).then(|| Self {
                direction: if one < other { Direction::After } else { Direction::Before },
                share: SCHEMA_SHARE,
                ground: Ground::Schema(schema.verbs[one].clone(), schema.verbs[other].clone()),
            })
        })
    }

    /// Both, unless they disagree. Then the dates hold, since a schema tells only what is usual.
    pub fn joined(dates: Option<Self>, schema: Option<Self>) -> Vec<Self> {
        let schema = schema.filter(|schema| dates.as_ref().is_none_or(|dates| dates.direction == schema.direction));
        dates.into_iter().chain(schema).collect()
    }

    /// Favours its own direction, and rules out what it contradicts: no result comes before its cause.
    pub fn weigh(&self, probabilities: &mut Probabilities) {
        let is_contradicted = |sense: &Sense| match (self.direction, sense.direction) {
            (_, None) => sense.relation == Relation::Temporal,
            (Direction::After, Some(own)) => matches!(own, Direction::Before | Direction::Cause),
            (_, Some(own)) => matches!(own, Direction::After | Direction::Result),
        };
        probabilities.weigh(1e-3, is_contradicted);
        probabilities.grant(self.share, |sense| sense.direction == Some(self.direction));
    }

    pub fn into_ground(self) -> Ground {
        self.ground
    }

    pub fn is_firm(&self) -> bool {
        self.share >= SCHEMA_SHARE
    }
}
