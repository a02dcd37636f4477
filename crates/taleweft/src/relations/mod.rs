//! How passages are related: given pairs, or the sentences of similar documents.

mod across;
mod pairs;

pub use taleweft_relations::*;
pub use taleweft_reports::relations::{Across, FIRST};
