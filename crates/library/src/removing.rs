//! Taking documents out of the library, so that nothing of them is left in its file.

use std::time::Duration;

use rusqlite::Connection;

use crate::sql::Statements;
use crate::{
    DocumentKey, Library, LibraryError, Result, entities, extracts, journal, omissions, photos, reprints, search,
};

impl Library {
    /// Removes documents, all or none, with their versions and corrections, and writes the file anew without them.
    ///
    /// Tells whether they are gone from the disk. They are not while another program still reads them, and go when
    /// the last one closes the library.
    pub fn remove(&mut self, keys: &[DocumentKey]) -> Result<bool> {
        if keys.is_empty() {
            return Ok(true);
        }
        self.revise_library(|library| {
            let connection = &library.connection;
            let mut forgetting = entities::Forgetting::new(connection)?;
            let (mut pictures, mut files) = (Vec::new(), Vec::new());
            for &key in keys {
                let id = match library.summary(key) {
                    Err(LibraryError::Unknown { .. }) => continue,
                    summary => summary?.id,
                };
                forgetting.note(library, key, &id)?;
                pictures.extend(extracts::forget(connection, key)?);
                files.extend(connection.all("SELECT source FROM origins WHERE document = ?1", [key], |it| it.get(0))?);
                // An upload has no origin, and its id starts with its name.
                files.extend(id.split('#').next().map(String::from));
                erase_reading(connection, key)?;
                journal::forget(connection, key)?;
                connection.run("DELETE FROM details WHERE document = ?1", [key])?;
                connection.run("DELETE FROM edits WHERE document = ?1", [&id])?;
                connection.run("DELETE FROM origins WHERE document = ?1", [key])?;
                connection.run("DELETE FROM versions WHERE document = ?1", [key])?;
            }
            photos::forget(connection, pictures)?;
            omissions::forget(connection, files)?;
            forgetting.finish(connection)?;
            entities::settle_for(connection, Duration::MAX)?;
            connection.run("UPDATE counters SET value = 1 WHERE name = 'unwiped'", []).map(drop)
        })?;
        self.wipe()
    }
}

/// Deletes a document's row and all that is made from its current text.
pub(crate) fn erase_reading(connection: &Connection, key: DocumentKey) -> Result<()> {
    let query = "SELECT sentences FROM documents WHERE key = ?1";
    let Some(sentences) = connection.first(query, [key], |row| row.get(0))? else { return Ok(()) };
    search::delete(connection, key, sentences)?;
    reprints::delete(connection, key)?;
    entities::unsettle_document(connection, key)?;
    connection.run("DELETE FROM documents WHERE key = ?1", [key]).map(drop)
}
