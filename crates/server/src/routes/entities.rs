//! People, places and other named things across the library.

use schemars::JsonSchema;
use serde::Deserialize;
use taleweft::Portion;
use taleweft::document::{Date, EntityType};
use taleweft::library::{
    self, ClaimSide, DocumentKey, EntityKey, Episode, Filter, LibraryEntity, claims, episodes, profile,
    with_stated_dates, write_timeline_with,
};
use taleweft::stories::without_folders;

use crate::api::{Api, Call, File};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/entities", "Lists entities, those in most documents first", list);
    api.get("/api/entity", "Gives an entity with its documents and companions", |call, WhichEntity { key, top }| {
        call.app.library(|library| Ok(profile(library, key, top)?))
    });
    api.get("/api/entity/timeline", "Lists an entity's sentences in the order of time", timeline);
    api.get("/api/entity/timeline.csv", "Gives the events of an entity's timeline as a table", table);
    api.get("/api/entity/claims", "Lists what an entity claims, or what others claim of it", |call, which| {
        let WhichClaims { key, side, collection, since, until, top } = which;
        let filter = &Filter { since, until, ..Filter::collection(&collection) };
        call.app.library(|library| Ok(call.app.prompt.install(move || claims(library, key, side, filter, top))?))
    });
    api.post("/api/entity/rename", "Gives an entity another name", |call, Renaming { key, name }| {
        call.app.library(|library| Ok(library.rename_entity(key, &name)?))
    });
    api.post("/api/entity/merge", "Makes other entities part of one", |call, Merging { key, others }| {
        call.app.library(|library| Ok(library.merge_entities(key, &others)?))
    });
    api.post("/api/entity/split", "Gives some of an entity's documents to a namesake", split);
}

#[derive(Deserialize, JsonSchema)]
struct WhichEntities {
    #[serde(default)]
    name: String,
    r#type: Option<EntityType>,
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    top: usize,
}

fn list(call: &Call, which: WhichEntities) -> Result<Vec<LibraryEntity>> {
    let WhichEntities { name, r#type, collection, since, until, top } = which;
    let filter = Filter { since, until, ..Filter::collection(&collection) };
    call.app.library(|library| Ok(library.entities(&filter, &name, r#type, top)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhichEntity {
    key: EntityKey,
    /// The most documents.
    top: usize,
}

#[derive(Deserialize, JsonSchema)]
struct WhichClaims {
    key: EntityKey,
    side: ClaimSide,
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    top: usize,
}

#[derive(Deserialize, JsonSchema)]
struct WhichEpisodes {
    key: EntityKey,
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    /// Only sentences that state their date.
    #[serde(default)]
    dated: bool,
    top: usize,
}

fn timeline(call: &Call, which: WhichEpisodes) -> Result<Portion<Episode>> {
    let WhichEpisodes { key, collection, since, until, dated, top } = which;
    let filter = Filter { since, until, ..Filter::collection(&collection) };
    call.app.library(|library| Ok(episodes(library, key, &filter, dated, top)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhoseEvents {
    key: EntityKey,
    since: Option<Date>,
    until: Option<Date>,
    /// Only sentences that state their date.
    #[serde(default)]
    dated: bool,
    /// Whether to start with a byte order mark, by which Excel knows UTF-8.
    #[serde(default)]
    excel: bool,
}

fn table(call: &Call, WhoseEvents { key, since, until, dated, excel }: WhoseEvents) -> Result<File> {
    let filter = Filter { since, until, ..Filter::default() };
    call.app.library(|library| {
        let (entity, moments) = (library.entity(key)?, library::timeline(library, key, &filter)?);
        let moments = if dated { with_stated_dates(&moments) } else { moments };
        File::table(&format!("{} - timeline", entity.name), excel, |destination| {
            Ok(write_timeline_with(library, &entity, &moments, destination, without_folders)?)
        })
    })
}

#[derive(Deserialize, JsonSchema)]
struct Renaming {
    key: EntityKey,
    name: String,
}

#[derive(Deserialize, JsonSchema)]
struct Merging {
    key: EntityKey,
    others: Vec<EntityKey>,
}

#[derive(Deserialize, JsonSchema)]
struct Splitting {
    key: EntityKey,
    /// It is another in these documents,
    #[serde(default)]
    documents: Vec<DocumentKey>,
    /// and wherever it has one of these names.
    #[serde(default)]
    names: Vec<String>,
    name: String,
}

fn split(call: &Call, Splitting { key, documents, names, name }: Splitting) -> Result<LibraryEntity> {
    call.app.library(|library| Ok(library.split_entity(key, &documents, &names, Some(&name))?))
}
