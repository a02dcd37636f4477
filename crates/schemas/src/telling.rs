//! A schema as documents tell it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One schema as a document tells it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Telling {
    /// The document's id.
    pub document: String,
    /// The schema's place among the schemas.
    pub schema: usize,
    /// The schema's seed.
    pub seed: String,
    /// The share of the schema's steps that are told.
    pub score: f64,
    /// Who plays the roles.
    pub roles: Vec<Player>,
    /// The steps that are told, in the schema's order.
    pub steps: Vec<ToldStep>,
    /// The verbs that are left out.
    pub missing: Vec<String>,
    /// The sentences of the steps, in the text's order.
    pub passages: Vec<Passage>,
}

/// Who plays a role in a document.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Player {
    /// The role's name.
    pub role: String,
    /// The entity's name, or the argument's text.
    pub name: String,
    /// The entity's index in the document, if it is one.
    pub entity: Option<usize>,
}

/// An event that tells a step of a schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ToldStep {
    /// The schema's verb.
    pub verb: String,
    /// The event's index in the document.
    pub event: usize,
    /// Where the event's word starts in the document's text.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// Whether the text tells it as having taken place, and not as planned, feared or alleged.
    pub happened: bool,
}

/// A sentence of a document.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ToldPassage")]
pub struct Passage {
    /// Where it starts in the document's text.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The text between.
    pub text: String,
}

/// Real passages that show a schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Example {
    /// The document's id.
    pub document: String,
    /// Its title.
    pub title: Option<String>,
    /// The steps that it tells, in the schema's order.
    pub steps: Vec<ToldStep>,
    /// Their sentences, in the text's order.
    pub passages: Vec<Passage>,
}
