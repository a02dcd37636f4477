//! Which reader read a document, and so which vectors can be compared.

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};
use taleweft_document::Document;

use crate::sql::{Fetched, Statements};
use crate::{DocumentKey, Library, LibraryError, Result};

/// How much of a document's reading came with its input, and is not a reader's to replace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Given {
    /// Only the text.
    #[default]
    Text,
    /// The words and their trees too.
    Words,
    /// The entities as well.
    Entities,
}

impl Given {
    /// What an input's document has before it is read.
    pub fn of(document: &Document) -> Self {
        match (document.words.is_empty(), document.entities.is_empty()) {
            (true, _) => Self::Text,
            (false, true) => Self::Words,
            (false, false) => Self::Entities,
        }
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Words => "words",
            Self::Entities => "entities",
        }
    }

    pub(crate) fn in_column(row: &Row, column: usize) -> Fetched<Self> {
        let name = row.get_ref(column)?.as_str()?;
        Ok([Self::Text, Self::Words].into_iter().find(|given| given.as_str() == name).unwrap_or(Self::Entities))
    }
}

/// Where a document's reading comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The reader, with the release whose rules it was read by.
    pub reader: String,
    /// The space of its sentences' vectors.
    #[serde(default)]
    pub space: String,
    /// What the reader did not have to find.
    #[serde(default)]
    pub given: Given,
}

impl Provenance {
    /// Whether its mentions' confidences are probabilities. Those of release 0.1.0's own links were far too high.
    pub fn is_calibrated(&self) -> bool {
        self.given == Given::Entities || !self.reader.starts_with("0.1.0+")
    }
}

impl Library {
    /// Fails if any document's vectors lie in another space, where a distance to them would mean nothing.
    pub fn require_space(&self, space: &str) -> Result<()> {
        let query = "SELECT space FROM documents WHERE space < ?1 UNION ALL
                     SELECT space FROM documents WHERE space > ?1 LIMIT 1";
        match self.connection.first(query, [space], |row| row.get(0))? {
            Some(stored) => Err(LibraryError::OtherSpace { stored, wanted: space.into() }),
            None => Ok(()),
        }
    }

    /// The documents, in order, that another reader read or whose vectors lie in another space. With `from_text`, also
    /// those whose inputs gave more than that.
    pub fn outdated(&self, Provenance { reader, space, .. }: &Provenance, from_text: bool) -> Result<Vec<DocumentKey>> {
        let query =
            "SELECT key FROM documents WHERE reader != ?1 OR space != ?2 OR (?3 AND given != 'text') ORDER BY key";
        self.connection.all(query, params![reader, space, from_text], |row| row.get(0))
    }

    /// A document with this text whose reading another may share: one with this provenance that nobody has corrected.
    pub fn twin(&self, text: &str, provenance: &Provenance) -> Result<Option<DocumentKey>> {
        let query = "SELECT key FROM (SELECT * FROM documents WHERE text_hash = ?1 LIMIT 64)
                     WHERE reader = ?2 AND space = ?3 AND given = ?4 AND id NOT IN (SELECT document FROM edits)";
        let Provenance { reader, space, given } = provenance;
        let values = params![crate::packing::hash(text.as_bytes()), reader, space, given.as_str()];
        self.connection.first(query, values, |row| row.get(0))
    }
}
