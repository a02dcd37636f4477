//! What usually happens in a collection: its schemas, and what comes next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::Portion;
use taleweft::library::Heading;
use taleweft::models::{Diagram, Forecast, SavedModels};
use taleweft::schemas::svg;

use crate::api::{Api, Call, File, Nothing};
use crate::fault::{Fault, Result};
use crate::jobs::Job;

/// The longest start of a story, in bytes.
const LONGEST_START: usize = 20_000;

pub(super) fn register(api: &mut Api) {
    api.get("/api/scripts", "Lists the collections that were learned from", |call, Nothing {}| {
        call.app.library(|library| Ok(SavedModels::all(library)?))
    });
    api.post("/api/scripts/learn", "Learns a collection's schemas and script model", learn);
    api.get("/api/scripts/schemas", "Lists a collection's schemas, the best first", schemas);
    api.get("/api/scripts/schema", "Gives a schema with its examples' documents", schema);
    api.get("/api/scripts/schema.svg", "Draws a schema", picture);
    api.post("/api/scripts/predict", "Tells what usually comes after the start of a story", predict);
}

#[derive(Deserialize, JsonSchema)]
struct Learning {
    /// Without one, the whole library.
    #[serde(default)]
    collection: String,
}

fn learn(call: &Call, Learning { collection }: Learning) -> Result<Job> {
    let title = format!("Learning from {}", if collection.is_empty() { "the library" } else { &collection });
    let app = call.app.clone();
    Ok(call.app.jobs.start(title, &[], move |watcher| {
        app.library(|library| Ok(app.pipeline.learn_models(library, &collection, watcher)?))?;
        Ok("The scripts are ready".into())
    }))
}

#[derive(Deserialize, JsonSchema)]
struct WhichSchemas {
    #[serde(default)]
    collection: String,
    /// The starts of verbs or roles that a schema must have.
    #[serde(default)]
    words: String,
    top: usize,
}

fn schemas(call: &Call, WhichSchemas { collection, words, top }: WhichSchemas) -> Result<Portion<Diagram>> {
    Ok(call.app.models(&collection)?.diagrams(&words, top))
}

#[derive(Deserialize, JsonSchema)]
struct WhichSchema {
    #[serde(default)]
    collection: String,
    number: usize,
}

#[derive(Serialize, JsonSchema)]
struct SourcedDiagram {
    diagram: Diagram,
    /// Each example's document, unless it has been removed.
    sources: Vec<Option<Heading>>,
}

fn schema(call: &Call, WhichSchema { collection, number }: WhichSchema) -> Result<SourcedDiagram> {
    let models = call.app.models(&collection)?;
    let (diagram, sources) = call.app.library(|library| Ok(models.diagram(library, number)?))?;
    Ok(SourcedDiagram { diagram, sources })
}

fn picture(call: &Call, which: WhichSchema) -> Result<File> {
    let schema = schema(call, which)?.diagram.schema;
    let name = Some(format!("{}.svg", schema.seed));
    Ok(File { media_type: "image/svg+xml".into(), name, bytes: svg(&[schema]).into_bytes() })
}

#[derive(Deserialize, JsonSchema)]
struct StoryStart {
    #[serde(default)]
    collection: String,
    /// Sentences, or slots such as `enter:subj order:subj`.
    text: String,
    /// Whose chain to follow.
    entity: Option<String>,
    top: usize,
}

fn predict(call: &Call, StoryStart { collection, text, entity, top }: StoryStart) -> Result<Forecast> {
    if text.len() > LONGEST_START {
        return Err(Fault::bad_request("that start is too long; give its last few paragraphs"));
    }
    Ok(call.app.models(&collection)?.forecast(&call.app.prompt, &text, entity.as_deref(), top)?)
}
