//! The library's documents and collections, and search.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::Portion;
use taleweft::document::Date;
use taleweft::library::{
    Collection, DocumentKey, Filter, Genre, Heading, LibraryEntity, Preview, QuotingStory, Removal, RereadOptions,
    heading, previews,
};
use taleweft::stories::{Hit, Query, Results, Tallies};

use crate::api::{Api, Call, Nothing};
use crate::fault::Result;
use crate::jobs::Job;

/// The most entities that a search offers beside its passages.
const ENTITIES: usize = 6;

pub(super) fn register(api: &mut Api) {
    api.get("/api/library", "Gives the library's size and its collections", contents);
    api.get("/api/documents", "Lists documents, the last added first", list);
    api.post("/api/documents/removal", "Tells what removing documents entails, and removes nothing", removal);
    api.post("/api/documents/remove", "Removes documents with their versions and corrections", remove);
    api.post("/api/library/reread", "Reads the documents again that another reader or release has read", reread);
    api.post("/api/collections/add", "Puts documents in a collection", |call, Shelving { collection, documents }| {
        call.app.library(|library| Ok(library.add_to(&collection, &documents)?))
    });
    api.post(
        "/api/collections/remove",
        "Takes documents out of a collection",
        |call, Shelving { collection, documents }| {
            call.app.library(|library| Ok(library.remove_from(&collection, &documents)?))
        },
    );
    api.post("/api/library/search", "Finds passages or documents, and entities by their names", search);
    api.post("/api/library/tallies", "Counts an exact query's matches by month, person and genre", tallies);
}

#[derive(Serialize, JsonSchema)]
struct Contents {
    documents: usize,
    collections: Vec<Collection>,
}

fn contents(call: &Call, Nothing {}: Nothing) -> Result<Contents> {
    call.app.library(|library| {
        Ok(Contents { documents: library.keys(&Filter::default())?.len(), collections: library.collections()? })
    })
}

#[derive(Deserialize, JsonSchema)]
struct Listing {
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    genre: Option<Genre>,
    /// Whether to list only photos.
    #[serde(default)]
    pictures: bool,
    /// How many to leave out at the start.
    #[serde(default)]
    skip: usize,
    top: usize,
}

fn list(
    call: &Call,
    Listing { collection, since, until, genre, pictures, skip, top }: Listing,
) -> Result<Portion<Preview>> {
    let filter = Filter { since, until, genre, pictures, ..Filter::collection(&collection) };
    call.app.library(|library| Ok(previews(library, &filter, skip, top)?))
}

#[derive(Deserialize, JsonSchema)]
struct Chosen {
    documents: Vec<DocumentKey>,
}

fn remove(call: &Call, Chosen { documents }: Chosen) -> Result<()> {
    call.app.library(|library| Ok(Removal::of_keys(library, documents)?.carry_out(library).map(drop)?))
}

#[derive(Serialize, JsonSchema)]
struct Consequences {
    /// The stories that quote the documents, and will keep those words.
    stories: Vec<QuotingStory>,
    /// The collections whose learned scripts go too. The whole library is the one without a name.
    scripts: Vec<String>,
}

fn removal(call: &Call, Chosen { documents }: Chosen) -> Result<Consequences> {
    let removal = call.app.library(|library| Ok(Removal::of_keys(library, documents)?))?;
    Ok(Consequences { scripts: removal.forgotten().into(), stories: removal.stories })
}

fn reread(call: &Call, Nothing {}: Nothing) -> Result<Job> {
    let app = call.app.clone();
    Ok(call.app.jobs.start("Reading the library again".into(), &[], move |watcher| {
        app.library(|library| {
            Ok(app.pipeline.reread(library, &Filter::default(), RereadOptions::default(), watcher)?.to_string())
        })
    }))
}

#[derive(Deserialize, JsonSchema)]
struct Shelving {
    collection: String,
    documents: Vec<DocumentKey>,
}

#[derive(Serialize, JsonSchema)]
struct SearchResults {
    entities: Vec<LibraryEntity>,
    passages: Vec<FoundPassage>,
    /// In an exact search, how many passages or documents match in all.
    total: Option<usize>,
    /// For a question, whether an answer was found. If not, the passages are only related to it.
    answered: Option<bool>,
    /// The query with the library's spelling of a name that it lacks.
    did_you_mean: Option<String>,
    /// Anything else to know, such as that a title has the words.
    notice: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct FoundPassage {
    document: Heading,
    hit: Hit,
}

fn search(call: &Call, query: Query) -> Result<SearchResults> {
    call.app.library(|library| {
        library.snapshot(|library| {
            let found =
                |hit: Hit| Ok(FoundPassage { document: heading(library, library.key_of(&hit.document)?)?, hit });
            let Results { hits, total, answered, did_you_mean, notice } = call.app.finder.search(library, &query)?;
            let passages = hits.into_iter().map(found).collect::<Result<_>>()?;
            let mut entities = library.entities_named(&query.topic)?;
            entities.truncate(ENTITIES);
            Ok(SearchResults { entities, passages, total, answered, did_you_mean, notice })
        })
    })
}

fn tallies(call: &Call, query: Query) -> Result<Tallies> {
    call.app.library(|library| Ok(call.app.finder.tallies(library, &query)?))
}
