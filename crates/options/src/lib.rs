//! The options that the interfaces share, each declared once with its default and its check.
//!
//! A struct here is a group of the command line's flags, the JSON in which Python's keywords arrive, and plain Rust.
//! A field's comment is its help. Each struct's method checks it, and gives what the stage itself takes.

mod chains;
mod details;
mod events;
mod input;
mod parsing;
mod quotes;
mod relations;
mod schemas;
mod scripts;
mod selection;

pub use chains::{Chains, NotationName};
pub use details::NewDetails;
pub use events::{Events, Network};
pub use input::{Input, encoding_named};
pub use parsing::one_of;
pub use quotes::Quotes;
pub use relations::Across;
pub use schemas::Schemas;
pub use scripts::{Cloze, Generate, Model, Predict};
pub use selection::Selection;
use taleweft_sources::InputError;

/// Why some options cannot be followed.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    /// They are out of range, or make no sense together.
    #[error("{0}")]
    Invalid(String),
    /// A file that one of them names cannot be read.
    #[error(transparent)]
    File(#[from] InputError),
}

fn require(holds: bool, rule: impl Into<String>) -> Result<(), OptionError> {
    if holds { Ok(()) } else { Err(OptionError::Invalid(rule.into())) }
}
