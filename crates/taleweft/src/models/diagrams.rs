//! A collection's schemas, ready to be drawn.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_library::{Library, LibraryError};
use taleweft_schemas::{Example, Piece, Schema};

use super::LoadedModels;
use crate::library::{Heading, heading};
use crate::{Error, Portion};

/// A schema, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Diagram {
    /// Its place among its collection's schemas.
    pub number: usize,
    /// The schema.
    pub schema: Schema,
    /// Each verb with its roles, in the order of a sentence.
    pub steps: Vec<Vec<Piece>>,
}

impl Diagram {
    fn of(number: usize, schema: &Schema) -> Self {
        Self { number, schema: schema.clone(), steps: schema.verbs.iter().map(|verb| schema.step(verb)).collect() }
    }
}

impl LoadedModels {
    /// The schemas with a verb, role or filler that starts with each of `words`, the best first.
    pub fn diagrams(&self, words: &str, top: usize) -> Portion<Diagram> {
        let words = words.to_lowercase();
        let has = |schema: &Schema, word: &str| {
            let nouns = schema.roles.iter().flat_map(|role| role.fillers.iter().chain([&role.name]));
            schema.verbs.iter().chain(nouns).any(|own| own.to_lowercase().starts_with(word))
        };
        let all = self.schemas.schemas.iter().enumerate();
        let found = all.filter(|(_, schema)| words.split_whitespace().all(|word| has(schema, word))).collect();
        Portion::of(found, top, |(number, schema)| Diagram::of(number, schema))
    }

    /// One schema, and for each of its examples the document, if the library still has it.
    pub fn diagram(&self, library: &Library, number: usize) -> Result<(Diagram, Vec<Option<Heading>>), Error> {
        let schema = self.schemas.schemas.get(number).ok_or_else(|| LibraryError::unknown("schema", number))?;
        let source = |example: &Example| library.key_of(&example.document).and_then(|key| heading(library, key)).ok();
        Ok((Diagram::of(number, schema), schema.examples.iter().map(source).collect()))
    }
}
