//! What a search gives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{DateRange, Span};
use taleweft_story::{Credit, Passage, Place};

use crate::Related;

/// What a search found, and what its user should know of that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Results {
    /// The best first, or in an exact search in the library's order.
    pub hits: Vec<Hit>,
    /// In an exact search, how many passages or documents match in all.
    pub total: Option<usize>,
    /// For a question, whether an answer was found. If not, the hits are only related to it.
    pub answered: Option<bool>,
    /// The query with the library's spelling of a name that it lacks.
    pub did_you_mean: Option<String>,
    /// Anything else to know, such as that a title has the words.
    pub notice: Option<String>,
}

/// A passage that was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hit {
    /// The document's id.
    pub document: String,
    /// Where the passage starts in the document, in code points.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The page on which it starts, if the document has pages.
    pub page: Option<usize>,
    /// The chapter in which it starts, if the document has chapters.
    pub chapter: Option<usize>,
    /// The time at which it starts, if the document is a transcript: `00:01:23`.
    pub timecode: Option<String>,
    /// The document's words.
    pub text: String,
    /// What the results are ordered by: relevance with a little of importance, or for a question the chance that the
    /// passage gives the answer.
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
    /// In an exact search, where the query's terms stand in the document.
    pub matches: Vec<Span>,
    /// The words with names in brackets, where they speak of someone whose name lies outside them.
    pub clarified: Option<String>,
    /// When what it tells took place, if its document says.
    pub date: Option<DateRange>,
    /// A place that it names.
    pub place: Option<Place>,
    /// Where the words are from.
    pub credit: Credit,
    /// The id of the picture, if the document is a photo.
    pub picture: Option<String>,
}

impl Hit {
    /// The passage, to put in a step.
    pub fn passage(&self) -> Passage {
        let Self { document, start, end, text, clarified, credit, page, timecode, .. } = self.clone();
        Passage { document, start, end, text, clarified, credit, page, timecode }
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
    /// The chance that they are right.
    pub confidence: f64,
    /// The passages that were found to give this answer, starting with the hit's own.
    pub sources: Vec<Passage>,
}
