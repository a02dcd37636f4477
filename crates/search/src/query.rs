//! What to search for, and what comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{Date, DateRange, Tone};
use taleweft_library::Filter;
use taleweft_story::{Credit, Passage, Place};

use crate::Related;

/// A search. It needs a `topic`, or a document to be `like`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// A keyword, a name, a claim, a question, a passage or a whole text.
    pub topic: String,
    /// The id of one of the library's documents, which is then the topic and is itself left out.
    pub like: Option<String>,
    /// The most results.
    pub top: usize,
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
    /// Only the first of documents that repeat one another.
    pub without_reprints: bool,
    /// Only passages with this tone.
    pub tone: Option<Tone>,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            topic: String::new(),
            like: None,
            top: 10,
            documents: false,
            collections: Vec::new(),
            entities: Vec::new(),
            place: None,
            near: None,
            kilometres: 10.0,
            since: None,
            until: None,
            fields: Vec::new(),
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

    /// The same search among the documents that pass a filter. It takes names in the place of the filter's entities.
    #[must_use]
    pub fn among(self, filter: Filter, entities: Vec<String>) -> Self {
        let Filter { collections, since, until, fields, without_reprints, entities: _ } = filter;
        Self { collections, entities, since, until, fields, without_reprints, ..self }
    }
}

/// A passage that was found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hit {
    /// The document's id.
    pub document: String,
    /// Where the passage starts in the document, in code points.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The document's words.
    pub text: String,
    /// What the results are ordered by: relevance, with a little of importance and a bonus for an answer.
    pub score: f64,
    /// How well the passage, or the document in a search for documents, fits the topic, from 0 to 1.
    pub relevance: f64,
    /// Its weight in its own document together with how central it is among the relevant passages, from 0 to 1.
    pub importance: f64,
    /// How it relates to the topic. Only the first 20 passages have this.
    pub relation: Option<Related>,
    /// From -1 for grim to 1 for glad.
    pub tone: f64,
    /// For a question, the answering words.
    pub answer: Option<Answer>,
    /// The words with names in brackets, where they speak of someone whose name lies outside them.
    pub clarified: Option<String>,
    /// When what it tells took place, if its document says.
    pub date: Option<DateRange>,
    /// A place that it names.
    pub place: Option<Place>,
    /// Where the words are from.
    pub credit: Credit,
}

impl Hit {
    /// The passage, to put in a step.
    pub fn passage(&self) -> Passage {
        let Self { document, start, end, text, clarified, credit, .. } = self.clone();
        Passage { document, start, end, text, clarified, credit }
    }
}

/// The words that answer a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// Where they start in the document, in code points.
    pub start: usize,
    /// Where they end.
    pub end: usize,
    /// The words, or the name behind them if they are a pronoun.
    pub text: String,
}
