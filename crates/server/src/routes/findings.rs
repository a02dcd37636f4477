//! The passages that are kept with notes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::document::Span;
use taleweft::library::{DocumentKey, Library, LibraryError};
use taleweft::stories::{Passage, Step, Story, findings, without_folders};

use crate::api::{Api, Call, Nothing};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/findings", "Lists the passages that are kept", |call, Nothing {}| call.app.library(|it| list(it)));
    api.post("/api/findings/keep", "Keeps the sentences that a span touches, unless they are kept", keep);
    api.post("/api/findings/annotate", "Replaces a finding's note", |call, Annotating { id, former, note }| {
        change(call, |library| Ok(findings::annotate(library, &id, &former, &note)?))
    });
    api.post("/api/findings/reorder", "Moves a finding before another", |call, Reordering { id, before }| {
        change(call, |library| Ok(findings::reorder(library, &id, before.as_deref())?))
    });
    api.post("/api/findings/remove", "Removes findings", |call, WhichFindings { ids }| {
        change(call, |library| Ok(findings::remove(library, &ids)?))
    });
}

#[derive(Serialize, JsonSchema)]
struct Findings {
    items: Vec<Finding>,
    /// The same, to export or to edit as a copy.
    story: Story,
}

#[derive(Serialize, JsonSchema)]
struct Finding {
    id: String,
    note: String,
    passage: Passage,
    /// Its document, unless that was removed.
    key: Option<DocumentKey>,
    /// The document's id without its folders.
    file: String,
    /// The passage's source in one line, with its address or its file.
    citation: String,
}

fn list(library: &Library) -> Result<Findings> {
    let (story, mut items) = (findings::load(library)?, Vec::new());
    for (step, passage) in story.steps.iter().filter_map(|step| Some((step, step.passages.first()?))) {
        let key = match library.key_of(&passage.document) {
            Err(LibraryError::Unknown { .. }) => None,
            found => Some(found?),
        };
        let (file, passage) = (without_folders(&passage.document), passage.for_readers());
        let (id, note, citation) = (step.id.clone(), step.text.clone(), passage.full_credit());
        items.push(Finding { id, note, passage: step.passages[0].clone(), key, file, citation });
    }
    Ok(Findings { items, story })
}

/// Each change is answered with the list as it then is.
fn change(call: &Call, work: impl FnOnce(&mut Library) -> Result<()>) -> Result<Findings> {
    call.app.library(|library| work(library).and_then(|()| list(library)))
}

#[derive(Deserialize, JsonSchema)]
struct Keeping {
    key: DocumentKey,
    start: usize,
    end: usize,
}

fn keep(call: &Call, Keeping { key, start, end }: Keeping) -> Result<Findings> {
    change(call, |library| {
        let hit = call.app.finder.passage(library, key, Span { start, end })?;
        let title = taleweft::library::heading(library, key)?.title;
        let step = Step { title, passages: vec![hit.passage()], date: hit.date, place: hit.place, ..Step::default() };
        Ok(findings::keep(library, &step).map(drop)?)
    })
}

#[derive(Deserialize, JsonSchema)]
struct Annotating {
    id: String,
    /// The note as it was loaded.
    former: String,
    note: String,
}

#[derive(Deserialize, JsonSchema)]
struct Reordering {
    id: String,
    /// With none, it goes to the end.
    before: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct WhichFindings {
    ids: Vec<String>,
}
