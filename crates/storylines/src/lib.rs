//! From a library's passages to chronologies, generated stories and suggestions for an editor's own. A [`Teller`] makes them.

mod account;
mod article;
mod biography;
mod books;
mod branches;
mod chronology;
mod clarity;
mod dating;
mod developments;
mod disagreements;
mod error;
mod excerpt;
mod figures;
mod gathering;
mod generation;
mod layout;
mod material;
mod nearest;
mod news;
mod outline;
mod overview;
mod portrait;
mod report;
mod route;
mod sameness;
mod scales;
mod selection;
mod suggestions;
mod tour;

pub use chronology::{Chronology, Citation, Development, Disagreement, Testimony, named_by};
pub use disagreements::DisagreementKind;
pub use error::StoryError;
pub use overview::{Overview, Storyline, overview};
pub use scales::{Evidence, Scales, Scorer, Weights};
pub use suggestions::Suggestions;
use taleweft_search::Engine;

/// Tells stories from what a search engine finds.
pub struct Teller<'a> {
    engine: &'a Engine<'a>,
    scales: Scales<'a>,
}

impl<'a> Teller<'a> {
    /// A teller for one request.
    pub fn new(engine: &'a Engine<'a>) -> Self {
        Self::with_scales(engine, Scales::default())
    }

    /// A teller with other weights than the built-in ones, or one that is watched, for fitting them.
    pub fn with_scales(engine: &'a Engine<'a>, scales: Scales<'a>) -> Self {
        Self { engine, scales }
    }
}
