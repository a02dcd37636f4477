//! One document: its parts, actors, quotes, chart and schemas, and corrections of its entities.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::document::{Chapter, Traits};
use taleweft::events::{Arguments, Order, Pairs, Roles, Supersenses};
use taleweft::library::{self, DocumentKey, Edit, EntityKey, Filter, Heading, neighbours};
use taleweft::models::SavedModels;
use taleweft::reading::{Actor, ActorMention, Chart, Extent, Line, Part, Quotation, Reading, Wording};
use taleweft::reports::Events;
use taleweft::schemas::Telling;
use taleweft::stories::without_folders;
use taleweft::{Portion, Report};

use crate::api::{Api, Call, File};
use crate::fault::{Fault, Result};

pub(super) fn register(api: &mut Api) {
    api.get("/api/document", "Describes a document, and where its parts lie", overview);
    api.get("/api/document/part", "Gives a few paragraphs with their events", part);
    api.get("/api/document/actors", "Lists a document's entities, the longest chain first", actors);
    api.get("/api/document/actor", "Gives one of a document's entities with its chain", actor);
    api.get("/api/document/mentions", "Lists an entity's mentions", mentions);
    api.get("/api/document/quotes", "Lists a document's quotes with their speakers", quotes);
    api.get("/api/document/chart", "Tells who appears where, and with whom", chart);
    api.get("/api/document/tellings", "Lists the learned schemas that a document tells", tellings);
    api.get("/api/document/events.csv", "Gives a document's events as a table", events);
    api.post("/api/document/edit", "Corrects a document's entities, or a quote's speaker", edit);
}

fn open(call: &Call, key: DocumentKey) -> Result<Arc<Reading>> {
    call.app.library(|library| {
        library.snapshot(|library| {
            call.app.readings.get((key, library.summary(key)?.revision), || Ok(Reading::new(library.document(key)?)))
        })
    })
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum NotationName {
    #[default]
    Plain,
    Pairs,
    Arguments,
    Supersenses,
    Roles,
}

impl NotationName {
    fn wording(self, roles: &str) -> Result<Wording> {
        Ok(Wording::Steps(match self {
            Self::Plain => return Ok(Wording::Plain),
            Self::Pairs => Box::new(Pairs),
            Self::Arguments => Box::new(Arguments),
            Self::Supersenses => Box::new(Supersenses),
            Self::Roles => Box::new(roles.parse::<Roles>().map_err(Fault::bad_request)?),
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
struct Opening {
    key: DocumentKey,
    /// The collection in which its neighbours are.
    #[serde(default)]
    collection: String,
}

#[derive(Serialize, JsonSchema)]
struct Overview {
    heading: Heading,
    id: String,
    author: Option<String>,
    source: Option<String>,
    /// What an edit must name.
    revision: i64,
    words: usize,
    parts: Vec<Extent>,
    chapters: Vec<Chapter>,
    previous: Option<Heading>,
    next: Option<Heading>,
}

fn overview(call: &Call, Opening { key, collection }: Opening) -> Result<Overview> {
    let (summary, [previous, next]) = call
        .app
        .library(|library| Ok((library.summary(key)?, neighbours(library, &Filter::collection(&collection), key)?)))?;
    let reading = open(call, key)?;
    let [author, source] = ["author", "source"].map(|name| reading.document().field(name).map(String::from));
    let (heading, parts) = (Heading::from(&summary), reading.extents().into());
    let (id, revision, words) = (summary.id, summary.revision, summary.words);
    let chapters = reading.document().text.chapters().into();
    Ok(Overview { heading, id, author, source, revision, words, parts, chapters, previous, next })
}

#[derive(Deserialize, JsonSchema)]
struct WhichPart {
    key: DocumentKey,
    part: usize,
    #[serde(default)]
    notation: NotationName,
    /// For the notation `roles`, a line for each: `staff: driver, conductor`.
    #[serde(default)]
    roles: String,
}

fn part(call: &Call, WhichPart { key, part, notation, roles }: WhichPart) -> Result<Part> {
    Ok(open(call, key)?.part(part, &notation.wording(&roles)?)?)
}

#[derive(Deserialize, JsonSchema)]
struct WhichActors {
    key: DocumentKey,
    #[serde(default)]
    name: String,
    top: usize,
}

fn actors(call: &Call, WhichActors { key, name, top }: WhichActors) -> Result<Portion<Actor>> {
    Ok(open(call, key)?.actors(&name, top))
}

#[derive(Deserialize, JsonSchema)]
struct WhichActor {
    key: DocumentKey,
    entity: usize,
    /// Whether the chain is in the order of time, and not the text's.
    #[serde(default)]
    by_time: bool,
    #[serde(default)]
    notation: NotationName,
    #[serde(default)]
    roles: String,
    top: usize,
}

#[derive(Serialize, JsonSchema)]
struct ActorChain {
    actor: Actor,
    /// Its key across the library, if it has a proper name.
    library_entity: Option<EntityKey>,
    chain: Portion<Line>,
    /// What it does, undergoes, has and is called.
    #[serde(flatten)]
    traits: Traits,
}

fn actor(call: &Call, WhichActor { key, entity, by_time, notation, roles, top }: WhichActor) -> Result<ActorChain> {
    let (reading, order) = (open(call, key)?, if by_time { Order::Time } else { Order::Text });
    let named = call.app.library(|library| Ok(library.appearances_in(key)?))?;
    Ok(ActorChain {
        actor: reading.actor(entity)?,
        library_entity: named.iter().find(|it| it.number == entity).map(|it| it.entity),
        traits: reading.traits(entity)?,
        chain: reading.chain(entity, order, &notation.wording(&roles)?, top)?,
    })
}

#[derive(Deserialize, JsonSchema)]
struct WhichMentions {
    key: DocumentKey,
    entity: usize,
    #[serde(default)]
    words: String,
    top: usize,
}

fn mentions(call: &Call, WhichMentions { key, entity, words, top }: WhichMentions) -> Result<Portion<ActorMention>> {
    Ok(open(call, key)?.mentions(entity, &words, top)?)
}

#[derive(Deserialize, JsonSchema)]
struct WhichQuotes {
    key: DocumentKey,
    speaker: Option<usize>,
    top: usize,
}

fn quotes(call: &Call, WhichQuotes { key, speaker, top }: WhichQuotes) -> Result<Portion<Quotation>> {
    Ok(open(call, key)?.quotes(speaker, top))
}

#[derive(Deserialize, JsonSchema)]
struct WhichDocument {
    key: DocumentKey,
}

#[derive(Deserialize, JsonSchema)]
struct WhichTable {
    key: DocumentKey,
    /// Whether to start with a byte order mark, by which Excel knows UTF-8.
    #[serde(default)]
    excel: bool,
}

fn events(call: &Call, WhichTable { key, excel }: WhichTable) -> Result<File> {
    let title = call.app.library(|library| Ok(library::heading(library, key)?))?.title;
    File::table(&format!("{title} - events"), excel, |destination| {
        // A saved table is handed on, and the folders of this machine are nobody else's business.
        let mut document = open(call, key)?.document().clone();
        document.id = without_folders(&document.id);
        Ok(Events::default().write(&document, destination)?)
    })
}

fn chart(call: &Call, WhichDocument { key }: WhichDocument) -> Result<Chart> {
    Ok(open(call, key)?.chart())
}

#[derive(Deserialize, JsonSchema)]
struct WhichTellings {
    key: DocumentKey,
    top: usize,
}

#[derive(Serialize, JsonSchema)]
struct Told {
    /// Whose schemas they are.
    #[serde(rename = "lesson")]
    saved: SavedModels,
    tellings: Portion<Telling>,
}

/// There is none if nothing was learned from the document's collections or the whole library.
fn tellings(call: &Call, WhichTellings { key, top }: WhichTellings) -> Result<Option<Told>> {
    let saved = call.app.library(|library| Ok(SavedModels::covering(library, &library.summary(key)?.collections)?))?;
    let Some(saved) = saved else { return Ok(None) };
    let tellings = call.app.models(&saved.collection)?.tellings(open(call, key)?.document(), top);
    Ok(Some(Told { saved, tellings }))
}

#[derive(Deserialize, JsonSchema)]
struct Editing {
    key: DocumentKey,
    /// That of the document as the user saw it. If it has changed since, the answer is 409.
    revision: i64,
    edit: Edit,
}

fn edit(call: &Call, Editing { key, revision, edit }: Editing) -> Result<i64> {
    let (document, revision) = call.app.library(|library| Ok(library::edit(library, key, revision, &edit)?))?;
    call.app.readings.get((key, revision), || Ok(Reading::new(document)))?;
    Ok(revision)
}
