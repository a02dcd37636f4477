//! Documents that are photos. Each names one of the library's pictures in a field.

use rusqlite::Connection;
use taleweft_document::Fields;

use crate::sql::Statements;
use crate::{AssetKind, DocumentKey, Library, Result, assets};

/// SQL that holds if `documents d` is a photo.
pub(crate) const IS_PHOTO: &str = "instr(d.fields, '\"picture_id\"') AND
    json_extract(d.fields, '$.picture_id') IN (SELECT name FROM assets WHERE kind = 'picture')";

/// The id of the picture that a document with these fields is.
pub fn picture_id(fields: &Fields) -> Option<&str> {
    fields.get("picture_id")?.as_str()
}

impl Library {
    /// The id of a document that is this picture.
    pub fn photo_of(&self, picture: &str) -> Result<Option<String>> {
        let query = "SELECT id FROM documents WHERE instr(fields, ?1) AND json_extract(fields, '$.picture_id') = ?1";
        self.connection.first(query, [picture], |row| row.get(0))
    }

    /// Whether a document is another photo than the one with these fields. Their names and captions may well agree.
    pub(crate) fn is_other_photo(&self, key: DocumentKey, fields: &Fields) -> Result<bool> {
        let Some(own) = picture_id(fields) else { return Ok(false) };
        Ok(picture_id(&self.summary(key)?.fields()).is_some_and(|other| other != own))
    }
}

/// Deletes the pictures of documents that are gone, unless another document or a story has them too.
pub(crate) fn forget(connection: &Connection, mut pictures: Vec<String>) -> Result<()> {
    if pictures.is_empty() {
        return Ok(());
    }
    let query = "SELECT json_extract(fields, '$.picture_id') AS picture FROM documents WHERE typeof(picture) = 'text'";
    let mut used: Vec<String> = connection.all(query, [], |row| row.get(0))?;
    used.sort_unstable();
    pictures.retain(|picture| used.binary_search(picture).is_err());
    for picture in pictures {
        let query = "SELECT revision FROM assets WHERE kind = 'picture' AND name = ?1 AND NOT EXISTS (
                         SELECT 1 FROM assets WHERE kind = 'story' AND instr(bytes, CAST(?1 AS BLOB)))";
        if let Some(revision) = connection.first(query, [&picture], |row| row.get(0))? {
            assets::delete(connection, AssetKind::Picture, &picture, Some(revision))?;
        }
    }
    connection.run("INSERT INTO asset_words (asset_words) VALUES ('optimize')", []).map(drop)
}
