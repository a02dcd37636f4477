//! The library's pictures.

use taleweft::stories::pictures::{self, StoredPicture};
use taleweft::stories::{Picture, stored};

use super::stories::{Named, Revision, Typed, audience};
use crate::api::{Api, Call, File, Nothing};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/pictures", "Finds pictures by their words, or lists all", find);
    api.get("/api/pictures/file", "Gives a picture; for a visitor, one of a published story", file).public();
    api.upload("/api/pictures/add", "Keeps a picture", add);
    api.post("/api/pictures/describe", "Changes a picture's caption, credit and alternative text", describe);
    api.post("/api/pictures/delete", "Deletes a picture that no story shows", delete);
}

fn find(call: &Call, Typed { text }: Typed) -> Result<Vec<StoredPicture>> {
    call.app.library(|library| Ok(pictures::find(library, &text)?))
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
