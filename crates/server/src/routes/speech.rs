//! What is said across the library, and who speaks to whom.

use schemars::JsonSchema;
use serde::Deserialize;
use taleweft::document::Date;
use taleweft::library::{DocumentKey, EntityKey, Filter, Saying, sayings, speech_network, write_sayings};
use taleweft::stories::without_folders;
use taleweft::{Network, Portion};

use crate::api::{Api, Call, File};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/quotes", "Lists quotes and reported speech, the latest document first", quotes);
    api.get("/api/quotes.csv", "Gives the same as a table", table);
    api.get("/api/speech-network", "Tells who speaks to whom in a document or a collection", network);
}

#[derive(Deserialize, JsonSchema)]
struct WhichSayings {
    /// Only what this entity says.
    speaker: Option<EntityKey>,
    #[serde(default)]
    collection: String,
    since: Option<Date>,
    until: Option<Date>,
    /// Only the speakers' own words.
    #[serde(default)]
    direct: bool,
    /// The most rows. Without it, all are given.
    top: Option<usize>,
    /// Whether a table starts with a byte order mark, by which Excel knows UTF-8.
    #[serde(default)]
    excel: bool,
}

fn quotes(call: &Call, which: WhichSayings) -> Result<Portion<Saying>> {
    let WhichSayings { speaker, collection, since, until, direct, top, .. } = which;
    let filter = Filter { since, until, without_reprints: true, ..Filter::collection(&collection) };
    call.app.library(|library| Ok(sayings(library, &filter, speaker, direct, top.unwrap_or(usize::MAX))?))
}

fn table(call: &Call, which: WhichSayings) -> Result<File> {
    let (excel, mut sayings) = (which.excel, quotes(call, which)?.items);
    sayings.iter_mut().for_each(|it| it.quote.document = without_folders(&it.quote.document));
    File::table("quotes", excel, |destination| Ok(write_sayings(sayings, destination)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhichNetwork {
    /// One document, in place of a collection's.
    key: Option<DocumentKey>,
    #[serde(default)]
    collection: String,
    /// Only edges with so many turns or more.
    #[serde(default)]
    min_weight: usize,
}

fn network(call: &Call, WhichNetwork { key, collection, min_weight }: WhichNetwork) -> Result<Network> {
    let filter = Filter { without_reprints: true, ..Filter::collection(&collection) };
    call.app.library(|library| {
        let documents = key.map_or_else(|| library.keys(&filter), |key| Ok(vec![key]))?;
        Ok(speech_network(library, &documents, min_weight)?)
    })
}
