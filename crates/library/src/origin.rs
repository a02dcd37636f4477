//! Where a document was seen. That helps to recognise it and lets a user name it, and nothing hangs on it.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::sql::Statements;
use crate::{DocumentKey, Library, Result};

/// The slot of a row that has no id. Its number says nothing, since rows are sorted, inserted and deleted.
const ROW: &str = "#";

/// Where a document came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The file or address. It is empty for a stream or an upload.
    pub source: String,
    /// The document's name in there. It is empty if the source holds just one.
    pub slot: String,
}

impl Origin {
    /// A place in a source. The slot of a row without an id is `#` and its number.
    pub fn new(source: impl Into<String>, slot: &str) -> Self {
        let is_row = slot.strip_prefix(ROW).is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
        Self { source: source.into(), slot: if is_row { ROW } else { slot }.into() }
    }

    /// Whether it is a row that has no id.
    pub fn is_row(&self) -> bool {
        self.slot == ROW
    }

    /// Whether the source has a name of its own for the document.
    pub fn has_name(&self) -> bool {
        !self.slot.is_empty() && !self.is_row()
    }
}

/// An origin, with the hashes of what stood there when it was last read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    #[serde(flatten)]
    pub(crate) origin: Origin,
    pub(crate) text_hash: Option<i64>,
    pub(crate) fields_hash: Option<i64>,
}

impl Library {
    /// Each file or address that documents came from, with each of those.
    pub fn sources(&self) -> Result<Vec<(DocumentKey, String)>> {
        let query = "SELECT document, source FROM origins WHERE source != '' ORDER BY document";
        self.connection.all(query, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Where a document was seen, the earliest first.
    pub fn sightings(&self, key: DocumentKey) -> Result<Vec<Sighting>> {
        let query = "SELECT source, slot, text_hash, fields_hash FROM origins WHERE document = ?1 ORDER BY number";
        self.connection.all(query, [key], |row| {
            let origin = Origin { source: row.get(0)?, slot: row.get(1)? };
            Ok(Sighting { origin, text_hash: row.get(2)?, fields_hash: row.get(3)? })
        })
    }
}

/// The hashes of a document's text and fields as they last stood at an origin, if it was ever seen there.
pub(crate) fn last_seen(connection: &Connection, key: DocumentKey, origin: &Origin) -> Result<Option<[i64; 2]>> {
    let query = "SELECT text_hash, coalesce(fields_hash, 0) FROM origins
                 WHERE document = ?1 AND +source = ?2 AND +slot = ?3";
    connection.first(query, params![key, origin.source, origin.slot], |row| Ok([row.get(0)?, row.get(1)?]))
}

/// Notes the first origin of a new document, or another of an old one.
pub(crate) fn insert(connection: &Connection, key: DocumentKey, origin: &Origin, hashes: [i64; 2]) -> Result<()> {
    let values = params![key, origin.source, origin.slot, hashes[0], hashes[1]];
    connection.run("INSERT INTO origins VALUES (NULL, ?, ?, ?, ?, ?)", values).map(drop)
}

/// Notes what stands at an origin now. It writes nothing if that is known.
pub(crate) fn note(connection: &Connection, key: DocumentKey, origin: &Origin, hashes: [i64; 2]) -> Result<()> {
    match last_seen(connection, key, origin)? {
        None => insert(connection, key, origin, hashes),
        Some(seen) if seen == hashes => Ok(()),
        Some(_) => {
            let update = "UPDATE origins SET text_hash = ?4, fields_hash = ?5
                          WHERE document = ?1 AND +source = ?2 AND +slot = ?3";
            connection.run(update, params![key, origin.source, origin.slot, hashes[0], hashes[1]]).map(drop)
        }
    }
}
