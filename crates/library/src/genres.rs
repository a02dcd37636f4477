//! Each document's genre. It is no field, since a guess must not pass for something that the input says.

use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;
use taleweft_document::Document;
use taleweft_genre::Genre;

use crate::sql::{Statements, parsed};
use crate::{DocumentKey, Library, Result, photos};

/// A photo's caption would pass for news.
pub(crate) fn of(document: &Document) -> Genre {
    let is_photo = photos::picture_id(&document.fields).is_some();
    if is_photo && document.field("genre").is_none() { Genre::Other } else { Genre::of(document) }
}

pub(crate) fn insert(connection: &Connection, key: DocumentKey, genre: Genre) -> Result<()> {
    connection.run("INSERT INTO genres VALUES (?, ?)", params![key, genre.as_str()]).map(drop)
}

impl Library {
    /// A document's genre.
    pub fn genre(&self, key: DocumentKey) -> Result<Genre> {
        self.require_search_tables()?;
        let found = self.connection.first("SELECT genre FROM genres WHERE document = ?1", [key], |it| parsed(it, 0))?;
        Ok(found.unwrap_or(Genre::Other))
    }

    /// Every document's genre.
    pub fn genres(&self) -> Result<FxHashMap<DocumentKey, Genre>> {
        self.require_search_tables()?;
        let rows = self.connection.all("SELECT document, genre FROM genres", [], |it| Ok((it.get(0)?, parsed(it, 1)?)));
        Ok(rows?.into_iter().collect())
    }
}
