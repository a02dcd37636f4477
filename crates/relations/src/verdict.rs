//! What is said of two passages.

use std::fmt;

use serde::{Serialize, Serializer};
use taleweft_document::{DateRange, named};

named! {
    /// The top level of the Penn Discourse Treebank's senses, and none.
    Relation, "relation" {
        /// One happens before, after or during the other.
        Temporal = "temporal",
        /// One is a cause or condition of the other.
        Contingency = "contingency",
        /// They contrast, or one goes against what the other suggests.
        Comparison = "comparison",
        /// The second adds to the first, details it, gives an example or says it again.
        Expansion = "expansion",
        /// They are unrelated, or have no more than someone or something in common.
        None = "none",
    }
}

named! {
    /// What the second passage is to the first.
    Direction, "direction" {
        /// The second happened before the first.
        Before = "before",
        /// The second happened after the first.
        After = "after",
        /// The second is the cause of the first.
        Cause = "cause",
        /// The second is the result of the first.
        Result = "result",
    }
}

/// Something that a relation rests on. It prints, and stands in JSON, as its kind with its words: `connective: but`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ground {
    /// The words that open the second passage.
    Connective(String),
    /// The model's reading of the two together.
    Model,
    /// The dates of the first and of the second.
    Dates(DateRange, DateRange),
    /// The names of those that both mention.
    Entities(Vec<String>),
    /// A verb of the first and one of the second, which are steps of one schema.
    Schema(String, String),
    /// The two say much the same.
    Likeness,
}

impl fmt::Display for Ground {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connective(words) => write!(formatter, "connective: {words}"),
            Self::Model => formatter.write_str("model"),
            Self::Dates(first, second) => write!(formatter, "dates: {first}, {second}"),
            Self::Entities(names) => write!(formatter, "entities: {}", names.join(", ")),
            Self::Schema(first, second) => write!(formatter, "schema: {first}, {second}"),
            Self::Likeness => formatter.write_str("likeness"),
        }
    }
}

impl Serialize for Ground {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a second passage is related to a first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Verdict {
    /// The likeliest relation.
    pub relation: Relation,
    /// Its direction, where it has one.
    pub direction: Option<Direction>,
    /// How sure it is, from 0 to 1.
    pub score: f32,
    /// What it rests on, the weightiest first.
    pub grounds: Vec<Ground>,
}

impl Verdict {
    pub(crate) fn none(score: f32) -> Self {
        Self { relation: Relation::None, direction: None, score, grounds: Vec::new() }
    }
}
