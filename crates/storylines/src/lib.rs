//! From a library's passages to generated stories, and to suggestions for an editor's own. A [`Teller`] makes both.

mod biography;
mod books;
mod branches;
mod error;
mod excerpt;
mod generation;
mod layout;
mod news;
mod overview;
mod portrait;
mod route;
mod selection;
mod suggestions;
mod tour;

pub use error::StoryError;
pub use overview::{Overview, Storyline, overview};
pub use suggestions::Suggestions;
use taleweft_search::Engine;

/// Tells stories from what a search engine finds.
pub struct Teller<'a> {
    engine: &'a Engine<'a>,
}

impl<'a> Teller<'a> {
    /// A teller for one request.
    pub fn new(engine: &'a Engine<'a>) -> Self {
        Self { engine }
    }
}
