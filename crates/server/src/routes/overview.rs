//! What a collection is about, and the course of one of its topics.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::document::Date;
use taleweft::library::{self, Filter, Heading, LibraryEntity};

use crate::api::{Api, Call, File};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/storylines", "Groups documents into running stories, the largest first", storylines);
    api.get("/api/storylines.csv", "Gives all running stories as a table", storylines_table);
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
    documents.for_each(|document| document.id = taleweft::stories::without_folders(&document.id));
    File::table("storylines", excel, |destination| Ok(library::write_storylines(&overview, destination)?))
}
