//! What to search for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{Date, Tone};
use taleweft_library::{Filter, Genre};
use taleweft_story::Place;

/// A search. It needs a `topic`, or a document to be `like`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// A keyword, a name, a claim, a question, a passage or a whole text.
    pub topic: String,
    /// Whether the topic is an exact query: words, `"phrases"`, `AND`, `OR`, `NOT`, `NEAR`, `prefix*` and `misspelt~`.
    pub exact: bool,
    /// The id of one of the library's documents, which is then the topic and is itself left out.
    pub like: Option<String>,
    /// The most results.
    pub top: usize,
    /// How many results to leave out at the start.
    pub skip: usize,
    /// Whether to give each document once, with its best passage.
    pub documents: bool,
    /// Only documents in one of these collections.
    pub collections: Vec<String>,
    /// Only what mentions all of these people, places or things, by name or not.
    pub entities: Vec<String>,
    /// Only what mentions this place, or one that lies within `kilometres` of it.
    pub place: Option<String>,
    /// Only what mentions a place within `kilometres` of this point.
    pub near: Option<Place>,
    /// The reach of `place` and `near`.
    pub kilometres: f64,
    /// Only from this date on: the document's, or in a document without one, the passage's own.
    pub since: Option<Date>,
    /// Only up to this date.
    pub until: Option<Date>,
    /// Only documents in which each of these fields has this value.
    pub fields: Vec<(String, String)>,
    /// Only documents of this genre.
    pub genre: Option<Genre>,
    /// Only photos, each judged as a whole by its caption, people, place, keywords and what it shows.
    pub pictures: bool,
    /// Only the first of documents that repeat one another.
    pub without_reprints: bool,
    /// Only passages with this tone.
    pub tone: Option<Tone>,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            topic: String::new(),
            exact: false,
            like: None,
            top: 10,
            skip: 0,
            documents: false,
            collections: Vec::new(),
            entities: Vec::new(),
            place: None,
            near: None,
            kilometres: 10.0,
            since: None,
            until: None,
            fields: Vec::new(),
            genre: None,
            pictures: false,
            without_reprints: false,
            tone: None,
        }
    }
}

impl Query {
    /// The ten best passages on a topic.
    pub fn new(topic: impl Into<String>) -> Self {
        Self { topic: topic.into(), ..Self::default() }
    }

    /// Every match of an exact query.
    pub fn exact(query: impl Into<String>) -> Self {
        Self { exact: true, top: usize::MAX, ..Self::new(query) }
    }

    /// About how many sentences are looked at closely. The tone is only known of those.
    pub(crate) fn depth(&self) -> usize {
        if self.tone.is_some() { 2000 } else { 300 }.max(3 * self.top)
    }

    /// The same search among the documents that pass a filter. It takes names in the place of the filter's entities.
    #[must_use]
    pub fn among(self, filter: Filter, entities: Vec<String>) -> Self {
        let Filter { collections, since, until, fields, genre, pictures, without_reprints, entities: _ } = filter;
        Self { collections, entities, since, until, fields, genre, pictures, without_reprints, ..self }
    }
}
