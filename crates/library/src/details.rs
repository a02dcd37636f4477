//! A user's corrections of a document's fields, kept beside what its input says, so that they outlive a new one.

use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use taleweft_document::Fields;

use crate::sql::{Statements, from_json, to_json};
use crate::{DocumentKey, Entry, Library, LibraryError, Result};

/// The fields of one document that a user has corrected. Null stands for a field that is not there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CorrectedFields {
    corrected: Fields,
    /// The input's values for the same names.
    given: Fields,
}

fn overlay(fields: &mut Fields, values: &Fields) {
    for (name, value) in values {
        if value.is_null() {
            fields.shift_remove(name);
        } else {
            fields.insert(name.clone(), value.clone());
        }
    }
}

impl CorrectedFields {
    /// Their names.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.corrected.keys()
    }

    /// Corrects a field of a document that has the earlier corrections.
    pub fn set(&mut self, fields: &mut Fields, name: &str, value: Value) {
        self.given.entry(name).or_insert_with(|| fields.get(name).cloned().unwrap_or_default());
        self.corrected.insert(name.into(), value);
        self.apply(fields);
    }

    /// Puts the user's values in the place of the input's.
    pub fn apply(&self, fields: &mut Fields) {
        overlay(fields, &self.corrected);
    }

    /// Puts the input's values back.
    pub fn withdraw(self, fields: &mut Fields) {
        overlay(fields, &self.given);
    }

    pub(crate) fn save(&self, connection: &Connection, key: DocumentKey) -> Result<()> {
        connection.run("DELETE FROM details WHERE document = ?1", [key])?;
        if !self.corrected.is_empty() {
            let values = params![key, to_json(&self.corrected), to_json(&self.given)];
            connection.run("INSERT INTO details VALUES (?, ?, ?)", values)?;
        }
        Ok(())
    }
}

impl Library {
    /// What a user has corrected of a document's fields.
    pub fn corrected_fields(&self, key: DocumentKey) -> Result<CorrectedFields> {
        let found = self.connection.first("SELECT corrected, given FROM details WHERE document = ?1", [key], |row| {
            Ok(CorrectedFields { corrected: from_json(row, 0)?, given: from_json(row, 1)? })
        });
        Ok(found?.unwrap_or_default())
    }

    /// Stores documents that have their corrections applied, and those: all, or none if one has changed since its
    /// revision.
    pub fn save_details(&mut self, documents: &[(DocumentKey, i64, Entry, CorrectedFields)]) -> Result<()> {
        self.revise_library(|library| {
            documents.iter().try_for_each(|(key, revision, entry, corrected)| {
                if !library.has_revision(*key, *revision)? {
                    return Err(LibraryError::Stale(library.summary(*key)?.id));
                }
                corrected.save(&library.connection, *key)?;
                library.replace(*key, entry)
            })
        })?;
        self.settle()
    }

    /// A stored document's fields as its input has them, by which that is recognised.
    pub(crate) fn given_fields(&self, key: DocumentKey, mut stored: Fields) -> Result<Fields> {
        self.corrected_fields(key)?.withdraw(&mut stored);
        Ok(stored)
    }

    /// Notes what a document's input now says in the fields that are corrected.
    pub(crate) fn follow_input(&self, key: DocumentKey, fields: &Fields) -> Result<()> {
        let mut own = self.corrected_fields(key)?;
        own.given.iter_mut().for_each(|(name, value)| *value = fields.get(name).cloned().unwrap_or_default());
        own.save(&self.connection, key)
    }
}
