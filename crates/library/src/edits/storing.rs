//! Storing an edited document, and the reading that it had before.

use rusqlite::params;
use taleweft_document::Fields;

use super::Edits;
use crate::documents::prose_in;
use crate::journal::{self, Change};
use crate::sql::{Statements, from_json, to_json};
use crate::{DocumentKey, Entry, Library, LibraryError, Packed, Result};

impl Library {
    /// The edits of the document with an id.
    pub fn edits(&self, id: &str) -> Result<Edits> {
        let found =
            self.connection.first("SELECT edits FROM edits WHERE document = ?1", [id], |row| from_json(row, 0))?;
        Ok(found.unwrap_or_default())
    }

    /// Makes a version the current one, unless the document has changed since its `revision`. The `entry` has its
    /// edits and corrected fields applied, and `given` are the version's fields without those.
    ///
    /// Gives its new revision.
    pub fn save_restored(
        &mut self,
        key: DocumentKey,
        revision: i64,
        entry: &Entry,
        edits: &Edits,
        given: &Fields,
    ) -> Result<i64> {
        self.revise_library(|library| {
            let query = "SELECT 1 FROM documents WHERE key = ?1 AND text_hash = ?2";
            let is_current = library.connection.first(query, params![key, entry.text_hash], |_| Ok(()))?.is_some();
            library.store_edited(key, revision, entry, edits)?;
            // The current version is stored with the user's values, which must not pass for the input's.
            if is_current { Ok(()) } else { library.follow_input(key, given) }
        })?;
        self.settle()?;
        Ok(self.summary(key)?.revision)
    }

    /// Stores a document with its edits applied, and those, unless it has changed since its `revision`. The edits that
    /// are new are noted as one correction.
    ///
    /// Gives its new revision.
    pub fn save_corrected(
        &mut self,
        key: DocumentKey,
        revision: i64,
        entry: &Entry,
        edits: &Edits,
        description: &str,
    ) -> Result<i64> {
        self.revise_library(|library| {
            let (connection, earlier) = (&library.connection, library.edits(&library.summary(key)?.id)?.0.len());
            let change =
                Change { edits: edits.0.iter().skip(earlier).map(|it| it.hash()).collect(), ..Change::default() };
            journal::record(connection, description, Some(key), None, &change)?;
            if earlier == 0 {
                let copy = "INSERT OR REPLACE INTO unedited SELECT key, text_hash, reader, spans, packed FROM documents
                            JOIN sentences s ON s.document = key JOIN analyses a ON a.document = key WHERE key = ?1";
                connection.run(copy, [key])?;
            }
            library.store_edited(key, revision, entry, edits)
        })?;
        self.settle()?;
        Ok(self.summary(key)?.revision)
    }

    pub(crate) fn store_edited(&self, key: DocumentKey, revision: i64, entry: &Entry, edits: &Edits) -> Result<()> {
        let id = self.summary(key)?.id;
        if !self.has_revision(key, revision)? {
            return Err(LibraryError::Stale(id));
        }
        if edits.is_empty() {
            self.connection.run("DELETE FROM edits WHERE document = ?1", [&id])?;
        } else {
            self.connection.run("INSERT OR REPLACE INTO edits VALUES (?, ?)", params![id, to_json(edits)])?;
        }
        self.replace(key, entry)
    }

    /// A document as it was read, if that was kept before its first edit and it has not been read since.
    pub fn unedited(&self, key: DocumentKey) -> Result<Option<Packed>> {
        if !journal::is_kept(&self.connection)? {
            return Ok(None);
        }
        let query = "SELECT u.text_hash, text, spans, packed FROM unedited u JOIN texts t USING (document)
                     JOIN documents d ON key = u.document AND d.text_hash = u.text_hash AND d.reader = u.reader
                     WHERE key = ?1";
        let found = self.connection.first(query, [key], |row| Ok((prose_in(row)?, row.get(3)?)))?;
        found.map(|(prose, analysis)| Ok(Packed { prose, analysis, ..self.packed(key)?.as_stored() })).transpose()
    }
}
