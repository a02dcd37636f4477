//! The review of a cast, the word on an unsure link, and the list of corrections with their undoing.

use schemars::JsonSchema;
use serde::Deserialize;
use taleweft::Portion;
use taleweft::library::{self, Correction, DocumentKey, Doubt, EntityKey, Filter, Reviewed, Verdict};

use crate::api::{Api, Call};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/review", "Lists the likeliest wrong merges and splits of a document or a collection", review);
    api.post("/api/review/answer", "Accepts or rejects one of those", answer);
    api.post("/api/entity/judge", "Confirms or corrects an entity's unsure mentions in a sentence", judge);
    api.get("/api/corrections", "Lists the corrections that can be undone, the latest first", list);
    api.post("/api/corrections/undo", "Undoes a correction", |call, Undoing { number }| {
        call.app.library(|library| Ok(call.app.prompt.undo(library, number)?))
    });
}

fn reviewed(key: Option<DocumentKey>, collection: &str) -> Reviewed {
    key.map_or_else(|| Reviewed::Documents(Filter::collection(collection)), Reviewed::Document)
}

#[derive(Deserialize, JsonSchema)]
struct WhichDoubts {
    /// One document, in place of a collection's.
    key: Option<DocumentKey>,
    #[serde(default)]
    collection: String,
    top: usize,
}

fn review(call: &Call, WhichDoubts { key, collection, top }: WhichDoubts) -> Result<Portion<Doubt>> {
    call.app.library(|library| Ok(library::review(library, &reviewed(key, &collection), top)?))
}

#[derive(Deserialize, JsonSchema)]
struct Answering {
    key: Option<DocumentKey>,
    #[serde(default)]
    collection: String,
    id: String,
    /// Whether to make the merge or the split. If not, the question is not asked again.
    accept: bool,
}

fn answer(call: &Call, Answering { key, collection, id, accept }: Answering) -> Result<Correction> {
    call.app.library(|library| Ok(library::answer(library, &reviewed(key, &collection), &id, accept)?))
}

#[derive(Deserialize, JsonSchema)]
struct Judging {
    key: EntityKey,
    document: DocumentKey,
    /// Where the sentence starts.
    start: usize,
    /// Whether they mean the entity.
    right: bool,
    /// Whom they mean, if they do not.
    other: Option<EntityKey>,
}

fn judge(call: &Call, Judging { key, document, start, right, other }: Judging) -> Result<Correction> {
    let verdict = if right { Verdict::Right } else { Verdict::Wrong(other) };
    call.app.library(|library| Ok(library::judge(library, key, document, start, verdict)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhichCorrections {
    /// Only those inside this document.
    key: Option<DocumentKey>,
    top: usize,
}

fn list(call: &Call, WhichCorrections { key, top }: WhichCorrections) -> Result<Portion<Correction>> {
    let mut all = call.app.library(|library| Ok(library.corrections()?))?;
    all.retain(|it| key.is_none() || it.document == key);
    Ok(Portion::of(all, top, |it| it))
}

#[derive(Deserialize, JsonSchema)]
struct Undoing {
    /// By default the latest.
    number: Option<i64>,
}
