//! Where each page or cue starts, kept apart so that citing a sentence decodes no document.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use taleweft_document::{Document, SmolStr};

use crate::sql::{Statements, decoded};
use crate::{DocumentKey, Library, Result, packing};

/// The starts of one document's pages or cues.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Citations(Vec<(usize, Option<usize>, Option<SmolStr>)>);

impl Citations {
    pub(crate) fn of(document: &Document) -> Self {
        Self(document.locators.iter().map(|it| (it.start, it.page, it.timecode.clone())).collect())
    }

    /// The page that an offset is on, and its time in a recording.
    pub fn at(&self, offset: usize) -> (Option<usize>, Option<&str>) {
        let before = &self.0[..self.0.partition_point(|(start, ..)| *start <= offset)];
        before.last().map_or((None, None), |(_, page, timecode)| (*page, timecode.as_deref()))
    }

    pub(crate) fn insert(&self, connection: &Connection, key: DocumentKey) -> Result<()> {
        if !self.0.is_empty() {
            connection.run("INSERT INTO citations VALUES (?, ?)", params![key, packing::to_bytes(self)])?;
        }
        Ok(())
    }
}

impl Library {
    /// A document's pages or cues. Most documents have none.
    pub fn citations(&self, key: DocumentKey) -> Result<Citations> {
        // Version 1 kept none, so a file that was not migrated need not be indexed to tell that.
        if !self.connection.table_exists(None, "citations")? {
            return Ok(Citations::default());
        }
        let query = "SELECT starts FROM citations WHERE document = ?1";
        Ok(self.connection.first(query, [key], |row| decoded(row, 0, packing::from_bytes))?.unwrap_or_default())
    }
}
