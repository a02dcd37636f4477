//! Taking documents out of the library.

use rusqlite::Connection;

use crate::sql::Statements;
use crate::{DocumentKey, Library, Result, entities, reprints, search};

impl Library {
    /// Removes documents, all or none, and gives their space back to the disk. Corrections of them are kept.
    pub fn remove(&mut self, keys: &[DocumentKey]) -> Result<()> {
        self.revise(|connection| keys.iter().try_for_each(|&key| erase(connection, key)))?;
        self.settle()?;
        self.write(|connection| connection.all("PRAGMA incremental_vacuum", [], |_| Ok(())).map(drop))
    }
}

pub(crate) fn erase(connection: &Connection, key: DocumentKey) -> Result<()> {
    let query = "SELECT sentences FROM documents WHERE key = ?1";
    let Some(sentences) = connection.first(query, [key], |row| row.get(0))? else { return Ok(()) };
    search::delete(connection, key, sentences)?;
    reprints::delete(connection, key)?;
    entities::unsettle_document(connection, key)?;
    connection.run("DELETE FROM documents WHERE key = ?1", [key]).map(drop)
}
