//! What a collection is about, and the course of one of its topics.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::document::Date;
use taleweft::library::{self, Filter, Heading, LibraryEntity};
use taleweft::stories::{self, Chronology, Query, without_folders};

use crate::api::{Api, Call, File};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/storylines", "Groups documents into running stories, the largest first", storylines);
    api.get("/api/storylines.csv", "Gives all running stories as a table", storylines_table);
    api.get("/api/timeline", "Lists the developments of a topic or a name, with their sources", chronology);
    api.get("/api/timeline.csv", "Gives all those developments as a table", chronology_table);
}

#[derive(Deserialize, JsonSchema)]
struct WhichStorylines {
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    top: usize,
}

#[derive(Serialize, JsonSchema)]
struct Overview {
    /// The largest storylines.
    items: Vec<Storyline>,
    /// The number of all storylines.
    total: usize,
    /// The number of documents that were grouped.
    documents: usize,
    /// How many of those are in no storyline.
    alone: usize,
}

#[derive(Serialize, JsonSchema)]
struct Storyline {
    title: String,
    since: Option<Date>,
    until: Option<Date>,
    actors: Vec<LibraryEntity>,
    /// By date.
    documents: Vec<Heading>,
    /// A topic that leads to its story or its chronology.
    topic: String,
}

fn storylines(call: &Call, WhichStorylines { collection, since, until, top }: WhichStorylines) -> Result<Overview> {
    let filter = Filter { since, until, ..Filter::collection(&collection) };
    let library::Overview { storylines, total, documents, alone } = &*call.app.storylines(&filter)?;
    let shown = |library::Storyline { title, since, until, actors, topic, documents }| Storyline {
        title,
        since,
        until,
        actors,
        documents: documents.iter().map(Heading::from).collect(),
        topic,
    };
    let items = storylines.iter().take(top).cloned().map(shown).collect();
    Ok(Overview { items, total: *total, documents: *documents, alone: *alone })
}

#[derive(Deserialize, JsonSchema)]
struct WhoseStorylines {
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    /// Whether to start with a byte order mark, by which Excel knows UTF-8.
    #[serde(default)]
    excel: bool,
}

fn storylines_table(call: &Call, WhoseStorylines { collection, since, until, excel }: WhoseStorylines) -> Result<File> {
    let filter = Filter { since, until, ..Filter::collection(&collection) };
    let mut overview = library::Overview::clone(&*call.app.storylines(&filter)?);
    let documents = overview.storylines.iter_mut().flat_map(|storyline| &mut storyline.documents);
    documents.for_each(|document| document.id = without_folders(&document.id));
    File::table("storylines", excel, |destination| Ok(library::write_storylines(&overview, destination)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhichDevelopments {
    /// A topic, a name, or # and an entity's key.
    topic: String,
    /// Only what this entity is part of too.
    with: Option<String>,
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    /// Only so many of the weightiest.
    top: Option<usize>,
    /// Whether a table starts with a byte order mark, by which Excel knows UTF-8.
    #[serde(default)]
    excel: bool,
}

fn chronology(call: &Call, which: WhichDevelopments) -> Result<Chronology> {
    let WhichDevelopments { topic, with, collection, since, until, top, .. } = which;
    let filter = Filter { since, until, ..Filter::collection(&collection) };
    let query = Query { top: top.unwrap_or(usize::MAX), ..Query::new(topic) }.among(filter, Vec::new());
    call.app.library(|library| {
        let with =
            with.as_ref().filter(|name| !name.is_empty()).map(|name| library.entities_meant(name)).transpose()?;
        Ok(call.app.finder.chronology(library, &query, with.map(|entities| entities[0].key))?)
    })
}

fn chronology_table(call: &Call, which: WhichDevelopments) -> Result<File> {
    let (name, excel) = (format!("{} - timeline", which.topic), which.excel);
    let mut chronology = chronology(call, which)?;
    for development in &mut chronology.items {
        let claims = development.disagreements.iter_mut().flat_map(|it| &mut it.versions);
        let sources = claims.map(|claim| &mut claim.source).chain(&mut development.sources);
        sources.for_each(|source| source.document = without_folders(&source.document));
    }
    File::table(&name, excel, |destination| Ok(stories::write_chronology(&chronology, destination)?))
}
