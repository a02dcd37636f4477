//! The story format and its exports. A [`Story`] is plain data, which [`export`] writes.

#[macro_use]
mod enum_names;

mod addresses;
mod edition;
mod export;
mod place;
mod request;
mod step;
mod story;
mod travel;
mod truncation;
mod validate;
mod view;
mod wording;

pub use addresses::without_folders;
pub use edition::Titles;
pub use export::{ExportError, ExportFormat, export, export_file};
pub use place::Place;
pub use request::{Pace, StoryRequest, Travel};
pub use step::{Branch, BranchKind, Credit, Leg, Link, Passage, Picture, Position, Step};
pub use story::{MINUTES_TO_LOOK, Story, StoryKind};
pub use validate::{InvalidStory, PICTURE_TYPES};
pub use view::{ShownBranch, ShownPassage, ShownStep, ShownStory};
pub use wording::{date_from_words, date_in_words, durations};
