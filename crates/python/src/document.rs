//! A document, whose lists cross to Python one by one, when they are asked for.

use std::sync::Arc;

use pyo3::prelude::*;
use taleweft::events::{Notation, Pairs};

use crate::crossing::to_json;
use crate::failure::{Result, bad_input, wrong_call};
use crate::job::{Job, Pipeline};

/// A document that has been read.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Document(pub Arc<taleweft::Document>);

/// One of a document's fields, by its name in JSON.
pub fn part(document: &taleweft::Document, name: &str) -> Option<String> {
    Some(match name {
        "fields" => to_json(&document.fields),
        "sentences" => to_json(&document.sentences),
        "chapters" => to_json(&document.text.chapters()),
        "words" => to_json(&document.words),
        "entities" => to_json(&document.entities),
        "times" => to_json(&document.times),
        "events" => to_json(&document.events),
        "chains" => to_json(&document.chains),
        "quotes" => to_json(&document.quotes),
        "reported_speech" => to_json(&document.reported_speech),
        _ => return None,
    })
}

#[pymethods]
impl Document {
    #[new]
    fn new(py: Python, json: &str) -> Result<Self> {
        py.detach(|| {
            let document: taleweft::Document = serde_json::from_str(json).map_err(bad_input)?;
            document.validate().map_err(bad_input)?;
            Ok(Self(document.into()))
        })
    }

    #[staticmethod]
    fn read(pipeline: &Pipeline) -> Result<Job> {
        Job::stream(pipeline, |document| Self(document.into()))
    }

    /// The JSON Schema of a document.
    #[staticmethod]
    fn schema() -> String {
        to_json(&schemars::schema_for!(taleweft::Document))
    }

    fn id(&self) -> &str {
        &self.0.id
    }

    fn text(&self) -> &str {
        self.0.text.as_str()
    }

    fn part(&self, py: Python, name: &str) -> Result<String> {
        py.detach(|| part(&self.0, name)).ok_or_else(|| wrong_call(format!("a document has no {name}")))
    }

    /// The slots of each chain.
    fn slots(&self) -> Vec<Vec<String>> {
        Pairs.write(&self.0, &self.0.chains)
    }

    fn sentence_of(&self, word: usize) -> usize {
        self.0.sentence_of(word)
    }

    fn to_json(&self, py: Python) -> String {
        py.detach(|| to_json(&*self.0))
    }

    fn to_conllu(&self, py: Python) -> String {
        py.detach(|| self.0.to_conllu())
    }
}
