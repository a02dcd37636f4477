//! What usually happens, in a collection or in general: the schemas, and what comes next.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::library::Heading;
use taleweft::models::{Diagram, Forecast, LoadedModels, SavedModels};
use taleweft::schemas::svg;
use taleweft::scripts::{Ranking, read_start, slot_of};
use taleweft::{Error, Portion, options};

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
    api.post("/api/scripts/generate", "Makes up a chain that goes on from the start of a story", generate);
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
    /// Whether to ask the built-in scripts instead.
    #[serde(default)]
    general: bool,
    /// The starts of verbs or roles that a schema must have.
    #[serde(default)]
    words: String,
    top: usize,
}

fn schemas(call: &Call, WhichSchemas { collection, general, words, top }: WhichSchemas) -> Result<Portion<Diagram>> {
    Ok(call.app.models_or_general(&collection, general)?.diagrams(&words, top))
}

#[derive(Deserialize, JsonSchema)]
struct WhichSchema {
    #[serde(default)]
    collection: String,
    /// Whether to ask the built-in scripts instead.
    #[serde(default)]
    general: bool,
    number: usize,
}

#[derive(Serialize, JsonSchema)]
struct SourcedDiagram {
    diagram: Diagram,
    /// Each example's document, unless it has been removed.
    sources: Vec<Option<Heading>>,
}

fn schema(call: &Call, WhichSchema { collection, general, number }: WhichSchema) -> Result<SourcedDiagram> {
    let models = call.app.models_or_general(&collection, general)?;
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
    /// Whether to ask the built-in scripts instead.
    #[serde(default)]
    general: bool,
    /// Sentences, or slots such as `enter:subj order:subj`.
    text: String,
    /// Whose chain to follow.
    entity: Option<String>,
    #[serde(default)]
    rank: Ranking,
}

impl StoryStart {
    fn models(&self, call: &Call) -> Result<Arc<LoadedModels>> {
        if self.text.len() > LONGEST_START {
            return Err(Fault::bad_request("that start is too long; give its last few paragraphs"));
        }
        call.app.models_or_general(&self.collection, self.general)
    }
}

#[derive(Deserialize, JsonSchema)]
struct Predicting {
    #[serde(flatten)]
    start: StoryStart,
    top: usize,
}

fn predict(call: &Call, Predicting { start, top }: Predicting) -> Result<Forecast> {
    Ok(start.models(call)?.forecast(&call.app.prompt, &start.text, start.entity.as_deref(), start.rank, top)?)
}

#[derive(Deserialize, JsonSchema)]
struct Generating {
    #[serde(flatten)]
    start: StoryStart,
    /// How many steps to add.
    steps: usize,
    /// Draws the steps at random.
    seed: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct GeneratedChain {
    /// Whose chain was followed.
    entity: Option<String>,
    /// Its slots, and then those that were added.
    steps: Vec<String>,
}

fn generate(call: &Call, Generating { start, steps, seed }: Generating) -> Result<GeneratedChain> {
    let models = start.models(call)?;
    let told = read_start(&call.app.prompt, models.model(), &start.text, start.entity.as_deref())?;
    let options = options::Generate { steps, seed, rank: start.rank, ..Default::default() };
    let chain = options.chain(models.model(), &told.gap.before).map_err(Error::from)?;
    Ok(GeneratedChain { entity: told.entity, steps: chain.iter().map(|step| slot_of(step).into()).collect() })
}
