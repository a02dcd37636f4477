//! What a reader asks of a generated story.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::Tone;

use crate::{Place, StoryKind};

/// A reader's choices. Only the topic is needed, and a tour may have a place instead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StoryRequest {
    /// A name, a keyword, a claim or a question.
    pub topic: String,
    /// The kind of story. With none, a person gets a biography, a place a tour, and anything else its news.
    pub kind: Option<StoryKind>,
    /// The reader's time, for reading and travel together. By default 3, and 90 for a tour.
    pub minutes: Option<f64>,
    /// Where the reader is. A tour starts here, and other stories prefer what happened nearby.
    pub near: Option<Place>,
    /// How the reader gets from one stop of a tour to the next.
    pub travel: Travel,
    /// How fast the reader reads and moves.
    pub pace: Pace,
    /// The tone to prefer.
    pub tone: Option<Tone>,
    /// The only collection to draw on.
    pub collection: Option<String>,
}

/// A way to get around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Travel {
    /// On foot.
    #[default]
    Walk,
    /// By bicycle.
    Cycle,
    /// By bus, tram or train.
    Transit,
    /// By car.
    Drive,
}

/// How fast a reader reads and moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Three quarters of the usual speed.
    Slow,
    /// The usual speed.
    #[default]
    Normal,
    /// A quarter more than the usual speed.
    Fast,
}

print_and_parse_by_name!(Travel, Pace);

impl Pace {
    /// The share of the usual speed.
    pub(crate) fn factor(self) -> f64 {
        match self {
            Self::Slow => 0.75,
            Self::Normal => 1.0,
            Self::Fast => 1.25,
        }
    }

    /// The minutes that some words take to read on a phone.
    pub fn minutes_to_read(self, words: usize) -> f64 {
        words as f64 / (180.0 * self.factor())
    }
}
