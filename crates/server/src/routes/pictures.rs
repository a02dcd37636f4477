//! The library's pictures.

use std::collections::HashSet;

use taleweft::stories::pictures::{self, StoredPicture};
use taleweft::stories::{Picture, Query, stored};

use super::stories::{Named, Revision, StoryStep, Typed, audience};
use crate::api::{Api, Call, File, Nothing};
use crate::fault::Result;

/// The most photos that a search gives, and that are suggested for a step.
const FOUND: usize = 60;
const SUGGESTED: usize = 6;

pub(super) fn register(api: &mut Api) {
    api.get("/api/pictures", "Finds pictures by their words and by what they show, or lists all", find);
    api.post("/api/pictures/suggest", "Gives the photos that could illustrate a step", suggest);
    api.get("/api/pictures/file", "Gives a picture; for a visitor, one of a published story", file).public();
    api.upload("/api/pictures/add", "Keeps a picture", add);
    api.post("/api/pictures/describe", "Changes a picture's caption, credit and alternative text", describe);
    api.post("/api/pictures/delete", "Deletes a picture that no story shows", delete);
}

fn find(call: &Call, Typed { text }: Typed) -> Result<Vec<StoredPicture>> {
    call.app.library(|library| {
        let query = Query { pictures: true, top: FOUND, ..Query::new(&text) };
        let hits = if text.trim().is_empty() { Vec::new() } else { call.app.finder.find(library, &query)? };
        let mut found = pictures::with_ids(library, hits.iter().flat_map(|hit| &hit.picture))?;
        found.extend(pictures::find(library, &text)?);
        let mut met = HashSet::new();
        found.retain(|stored| met.insert(stored.picture.id.clone()));
        Ok(found)
    })
}

fn suggest(call: &Call, StoryStep { story, step }: StoryStep) -> Result<Vec<StoredPicture>> {
    call.app.library(|library| {
        let hits = call.app.finder.suggest_pictures(library, &story, &step, SUGGESTED)?;
        Ok(pictures::with_ids(library, hits.iter().flat_map(|hit| &hit.picture))?)
    })
}

fn file(call: &Call, Named { id }: Named) -> Result<File> {
    let (media_type, bytes) = call.app.library(|library| Ok(audience(call).picture(library, &id)?))?;
    Ok(File { media_type, name: None, bytes })
}

fn add(call: &Call, Nothing {}: Nothing) -> Result<StoredPicture> {
    call.app.library(|library| Ok(pictures::add(library, &call.body, &Picture::default())?))
}

fn describe(call: &Call, picture: StoredPicture) -> Result<StoredPicture> {
    call.app.library(|library| Ok(pictures::describe(library, picture)?))
}

fn delete(call: &Call, Revision { id, revision }: Revision) -> Result<()> {
    call.app.library(|library| Ok(stored::delete_picture(library, &id, revision)?))
}
