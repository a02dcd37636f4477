//! Where a document came from, and so which stored one it stands for.

use rusqlite::{Connection, params};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use taleweft_document::{Document, Fields};

use crate::collections::collection_names;
use crate::sql::{Statements, from_json};
use crate::{DocumentKey, Result, packing};

/// Where a document came from. A later one from the same place replaces it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The file or address. It is empty for a stream, whose documents never replace any.
    pub source: String,
    /// The document's name in there. It is empty if the source holds just one.
    pub slot: String,
}

impl Origin {
    /// A place in a source.
    pub fn new(source: impl Into<String>, slot: impl Into<String>) -> Self {
        Self { source: source.into(), slot: slot.into() }
    }
}

/// A document on its way in.
pub(crate) struct Incoming<'a> {
    pub id: &'a str,
    pub origin: &'a Origin,
    pub text_hash: i64,
    pub fields: &'a Fields,
    pub may_replace: bool,
}

/// The stored document that an incoming one stands for.
pub(crate) struct Match {
    pub key: DocumentKey,
    pub id: String,
    pub origin: Origin,
    pub collections: Vec<String>,
    pub fields: Fields,
    pub is_unchanged: bool,
}

impl<'a> Incoming<'a> {
    pub fn of(document: &'a Document, origin: &'a Origin) -> Self {
        let text_hash = packing::hash(document.text.as_str().as_bytes());
        Self { id: &document.id, origin, text_hash, fields: &document.fields, may_replace: true }
    }

    /// The document with the same text under the same name, or else the one that stood in the same place.
    pub fn find(&self, connection: &Connection, met: &FxHashSet<DocumentKey>) -> Result<Option<Match>> {
        let Origin { source, slot } = self.origin;
        let same = "SELECT key FROM (
                        SELECT key, origin, slot FROM documents WHERE id = ?2 AND text_hash = ?1 UNION ALL
                        SELECT key, origin, slot FROM documents WHERE text_hash = ?1 AND slot IN (?2, ?4)
                            AND (slot = ?2 OR origin = ?3)
                    ) ORDER BY origin != ?3 OR slot != ?4";
        let same = connection.first(same, params![self.text_hash, self.id, source, slot], |row| row.get(0))?;
        let earlier = || -> Result<Option<DocumentKey>> {
            let query = "SELECT key FROM documents WHERE origin = ?1 AND slot = ?2 AND origin != '' ORDER BY key";
            let mut statement = connection.prepare_cached(query)?;
            let mut keys = statement.query_map([source, slot], |row| row.get(0))?;
            Ok(keys.find(|key| !key.as_ref().is_ok_and(|key| met.contains(key))).transpose()?)
        };
        let Some(key) = (if same.is_none() && self.may_replace { earlier()? } else { same }) else { return Ok(None) };
        let query = "SELECT id, origin, slot, collections, fields FROM documents WHERE key = ?1";
        connection.first(query, [key], |row| {
            let origin = Origin { source: row.get(1)?, slot: row.get(2)? };
            let stored: Fields = from_json(row, 4)?;
            // Only the source that a document came from may change its fields. Others add to them.
            let mut fields = if same.is_some() { stored.clone() } else { Fields::new() };
            for (name, value) in self.fields {
                if (self.may_replace && origin == *self.origin) || fields.get(name).is_none_or(|old| old.is_null()) {
                    fields.insert(name.clone(), value.clone());
                }
            }
            let is_unchanged = same.is_some() && fields == stored;
            Ok(Match { key, id: row.get(0)?, origin, collections: collection_names(row, 3)?, fields, is_unchanged })
        })
    }

    /// Its own id if that is free, and else one that also tells its source.
    pub fn free_id(&self, connection: &Connection) -> Result<String> {
        let Origin { source, slot } = self.origin;
        let longer = match slot.trim_start_matches('#') {
            _ if source.is_empty() => self.id.to_owned(),
            "" => source.clone(),
            slot => format!("{source}#{slot}"),
        };
        let hashed = (self.text_hash.cast_unsigned() >> 40..).map(|number| format!("{longer}~{number:06x}"));
        for id in [self.id.to_owned(), longer.clone()].into_iter().chain(hashed) {
            if connection.first("SELECT 1 FROM documents WHERE id = ?1", [&id], |_| Ok(()))?.is_none() {
                return Ok(id);
            }
        }
        unreachable!("there are more numbers than documents")
    }
}
