//! A document's versions, and the one that a story's passage quotes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::library::{DocumentKey, LibraryError, Quoted, Version};
use taleweft::stories::Passage;

use crate::api::{Api, Call};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/document/versions", "Lists the texts that a document has had", list);
    api.get("/api/document/version", "Gives the whole text of one version", text);
    api.post("/api/document/restore", "Makes a version the current one, and keeps the one that was", restore);
    api.post("/api/stories/quoted", "Finds the document, the version and the place that a passage quotes", quoted);
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct WhichDocument {
    pub key: DocumentKey,
}

fn list(call: &Call, WhichDocument { key }: WhichDocument) -> Result<Vec<Version>> {
    call.app.library(|library| Ok(library.versions(key)?))
}

#[derive(Deserialize, JsonSchema)]
struct WhichVersion {
    key: DocumentKey,
    version: usize,
}

#[derive(Serialize, JsonSchema)]
struct VersionText {
    text: String,
}

fn text(call: &Call, WhichVersion { key, version }: WhichVersion) -> Result<VersionText> {
    call.app.library(|library| Ok(VersionText { text: library.version(key, version)?.text().as_str().into() }))
}

fn restore(call: &Call, WhichVersion { key, version }: WhichVersion) -> Result<()> {
    call.app.library(|library| Ok(call.app.prompt.restore(library, key, Some(version)).map(drop)?))
}

fn quoted(call: &Call, Passage { document, start, text, .. }: Passage) -> Result<Quoted> {
    let found = call.app.library(|library| Ok(library.quoted(&document, start, &text)?))?;
    Ok(found.ok_or_else(|| LibraryError::unknown("document with these words under the id", document))?)
}
