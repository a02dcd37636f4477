//! Search, generated stories, suggestions and exports.
//!
//! ```
//! use std::sync::Arc;
//!
//! use taleweft::library::{AddOptions, Library};
//! use taleweft::stories::{Finder, Query};
//! use taleweft::{Document, Pipeline, Record};
//!
//! let folder = tempfile::tempdir()?;
//! let mut library = Library::open_or_create(&folder.path().join("library.taleweft"))?;
//! let pipeline = Arc::new(Pipeline::new()?);
//! let record = Record::from(Document::new("ferry", "Ada Orwin lived by the sea. She built the ferry in 1902."));
//! pipeline.add(&mut library, Box::new([Ok(record)].into_iter()), &AddOptions::default(), &mut Vec::new())?;
//!
//! let hits = Finder::new(pipeline).find(&library, &Query::new("Who built the ferry?"))?;
//! assert_eq!(hits[0].clarified.as_deref(), Some("She [Ada Orwin] built the ferry in 1902."));
//! assert_eq!(hits[0].answer.as_ref().unwrap().text, "Ada Orwin");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chronology;
mod hits;
mod steps;

use std::sync::Arc;

pub use chronology::{DevelopmentRow, write_chronology};
pub use hits::{HitRow, write_hits, write_suggestions};
pub use steps::{StepRow, write_stories, write_story};
pub use taleweft_curation::*;
use taleweft_document::{Document, Span};
pub use taleweft_document::{Tone, counted};
use taleweft_library::{DocumentKey, EntityKey, Library};
pub use taleweft_relations::{Direction, Relation};
pub use taleweft_search::{Answer, Hit, Query, Related, Results, SearchError, Tallies, Tally};
use taleweft_search::{Engine, Index};
pub use taleweft_story::*;
use taleweft_storylines::Teller;
pub use taleweft_storylines::{
    Chronology, Citation, Development, Disagreement, DisagreementKind, StoryError, Suggestions, Testimony,
};

use crate::Pipeline;

/// Searches a library and tells its stories.
///
/// Make one for a library and keep it: the first call loads an index, and later ones take in only what has changed.
/// Threads may share it, each with its own connection to the library.
pub struct Finder {
    pipeline: Arc<Pipeline>,
    index: Index,
}

impl Finder {
    /// A finder that reads topics with a pipeline's model and keeps to its threads.
    pub fn new(pipeline: Arc<Pipeline>) -> Self {
        Self { index: Index::new(pipeline.relater().clone(), pipeline.appraiser().clone()), pipeline }
    }

    /// Loads the models and brings the index up to date now, so that the next call need not.
    pub fn refresh(&self, library: &Library) -> Result<(), StoryError> {
        self.pipeline.vector("");
        self.with_engine(library, |_| Ok(()))
    }

    /// The best passages or documents on a topic. There are none if the library has nothing on it.
    pub fn find(&self, library: &Library, query: &Query) -> Result<Vec<Hit>, StoryError> {
        Ok(self.search(library, query)?.hits)
    }

    /// What [`Finder::find`] gives, with the total, whether a question was answered, and a better spelling.
    pub fn search(&self, library: &Library, query: &Query) -> Result<Results, StoryError> {
        self.with_engine(library, |engine| Ok(engine.find(query)?))
    }

    /// How all matches of an exact query are spread over months, people and genres.
    pub fn tallies(&self, library: &Library, query: &Query) -> Result<Tallies, StoryError> {
        self.with_engine(library, |engine| Ok(engine.tallies(query)?))
    }

    /// The whole sentences that a span of a document touches, with their credit.
    pub fn passage(&self, library: &Library, key: DocumentKey, span: Span) -> Result<Hit, StoryError> {
        self.with_engine(library, |engine| Ok(engine.passage(key, span)?))
    }

    /// A story of the sources' own words. One that is shorter than was asked for says so in its `notice`.
    pub fn story(&self, library: &Library, request: &StoryRequest) -> Result<Story, StoryError> {
        self.with_engine(library, |engine| Teller::new(engine).story(request)).map(Story::versioned)
    }

    /// The developments of a query's topic, which may be a name, and of those only the ones that someone is part of.
    ///
    /// The query's dates apply to the developments, and its `top` keeps the weightiest.
    pub fn chronology(
        &self,
        library: &Library,
        query: &Query,
        with: Option<EntityKey>,
    ) -> Result<Chronology, StoryError> {
        self.with_engine(library, |engine| Teller::new(engine).chronology(query, with))
    }

    /// Keeps a story as far as the step with this id, and plans the rest again. The request's minutes are those left.
    pub fn replan(
        &self,
        library: &Library,
        story: &Story,
        step: &str,
        request: &StoryRequest,
    ) -> Result<Story, StoryError> {
        let story = with_sources(library, story)?;
        self.with_engine(library, |engine| Teller::new(engine).replan(&story, step, request)).map(Story::versioned)
    }

    /// Up to `top` passages for each relation that could follow the step with this id.
    pub fn suggest(
        &self,
        library: &Library,
        story: &Story,
        step: &str,
        top: usize,
    ) -> Result<Vec<Suggestions>, StoryError> {
        let story = with_sources(library, story)?;
        self.with_engine(library, |engine| Teller::new(engine).suggest(&story, step, top))
    }

    /// Up to `top` photos that could illustrate the step with this id.
    pub fn suggest_pictures(
        &self,
        library: &Library,
        story: &Story,
        step: &str,
        top: usize,
    ) -> Result<Vec<Hit>, StoryError> {
        let step = story.step(step).ok_or_else(|| StoryError::Request(format!("the story has no step {step:?}")))?;
        let place = step.place.as_ref().map_or("", |place| &place.name);
        let own = [&step.title, place, &step.words().replace(['[', ']'], "")].join("\n\n");
        let Some(topic) = [&own, &story.topic, &story.title].into_iter().find(|text| !text.trim().is_empty()) else {
            return Ok(Vec::new());
        };
        let collections = story.request.iter().filter_map(|request| request.collection.clone()).collect();
        self.find(library, &Query { pictures: true, top, collections, ..Query::new(topic) })
    }

    fn with_engine<T>(
        &self,
        library: &Library,
        work: impl FnOnce(&Engine) -> Result<T, StoryError>,
    ) -> Result<T, StoryError> {
        let read = |text: &str| self.pipeline.read_any(Document::new("", text));
        library.require_space(self.pipeline.vector_space())?;
        library.snapshot(|library| work(&Engine::new(library, &self.index, &self.pipeline.pool, &read)?))
    }
}

/// A story from a file names its documents without their folders.
fn with_sources(library: &Library, story: &Story) -> Result<Story, StoryError> {
    let mut story = story.clone();
    if story.steps.iter().flat_map(|step| &step.passages).any(|passage| library.key_of(&passage.document).is_err()) {
        find_sources(library, &mut story)?;
    }
    Ok(story)
}
