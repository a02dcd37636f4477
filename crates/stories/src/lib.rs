//! Finds passages on a topic, weaves them into stories, and exports those.
//!
//! An [`Engine`] searches, tells and suggests. A [`Story`] is plain data, which [`export`] writes and [`shelf`] keeps.

#[macro_use]
mod enum_names;

pub mod atlas;
mod audience;
mod engine;
mod error;
mod export;
mod index;
pub mod pictures;
mod search;
pub mod shelf;
mod showing;
mod source;
mod story;
mod suggesting;
mod telling;

pub use audience::Audience;
pub use engine::Engine;
pub use error::StoryError;
pub use export::{ExportError, ExportFormat, export};
pub use index::Index;
pub use search::{Answer, Hit, Query, Related};
pub use showing::{ShownBranch, ShownPassage, ShownStep, ShownStory};
pub use story::{
    Branch, BranchKind, Credit, InvalidStory, Leg, Link, Pace, Passage, Picture, Place, Position, Step, Story,
    StoryKind, StoryRequest, Travel, counted, date_from_words, date_in_words,
};
pub use suggesting::Suggestions;
pub use taleweft_appraisal::Tone;
pub use taleweft_relations::{Direction, Relation};
