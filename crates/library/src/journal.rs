//! The list of a user's corrections, each with what it takes to undo it.

use rusqlite::{Connection, Row, params};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::entities::{self, Rule};
use crate::sql::{Fetched, Statements, from_json, to_json};
use crate::{DocumentKey, Edits, Entry, Library, LibraryError, Result, packing};

/// Something that a user has told the library about who is who.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Correction {
    /// Its number, which is never used for another.
    pub number: i64,
    /// When it was made, in UTC.
    pub made: String,
    /// What it does.
    pub description: String,
    /// The document, if it holds only inside one.
    pub document: Option<DocumentKey>,
    #[serde(skip)]
    pub(crate) change: Change,
}

/// What a correction did to the tables `corrections` and `edits`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub added: Vec<Rule>,
    pub removed: Vec<Rule>,
    /// The handles of the entities that its description names.
    pub handles: Vec<String>,
    /// The name that the first of them had, if it got another.
    pub former_name: Option<String>,
    /// The hashes of what it added to a document's edits.
    pub edits: Vec<i64>,
}

impl Correction {
    fn of(row: &Row) -> Fetched<Self> {
        let (number, made, description, document) = (row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?);
        Ok(Self { number, made, description, document, change: from_json(row, 4)? })
    }

    /// The document that must be stored anew to undo it.
    pub fn edited(&self) -> Option<DocumentKey> {
        self.document.filter(|_| !self.change.edits.is_empty())
    }

    fn blocked_by(&self, later: &Self) -> LibraryError {
        let (own, Self { number, description, .. }) = (self.number, later);
        LibraryError::Invalid(format!("correction {number} ({description}) builds on {own}; undo it first"))
    }
}

/// A short id for the question about a subject, which does not give the subject away.
pub fn question_id(subject: &str) -> String {
    format!("{:08x}", packing::hash(subject.as_bytes()) as u32)
}

fn open(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(include_str!("journal.sql"))?)
}

pub(crate) fn is_kept(connection: &Connection) -> Result<bool> {
    // `table_exists` would go by the connection's cached schema, and miss a table that another has made since.
    Ok(connection.first("SELECT 1 FROM sqlite_schema WHERE name = 'journal'", [], |_| Ok(()))?.is_some())
}

pub(crate) fn record(
    connection: &Connection,
    description: &str,
    document: Option<DocumentKey>,
    question: Option<&str>,
    change: &Change,
) -> Result<()> {
    open(connection)?;
    let insert = "INSERT INTO journal VALUES (NULL, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?, ?)";
    connection.run(insert, params![description, document, question, to_json(change)]).map(drop)
}

pub(crate) fn all(connection: &Connection) -> Result<Vec<Correction>> {
    let query = "SELECT number, made, description, document, change FROM journal ORDER BY number DESC";
    if is_kept(connection)? { connection.all(query, [], Correction::of) } else { Ok(Vec::new()) }
}

pub(crate) fn delete(connection: &Connection, correction: &Correction) -> Result<()> {
    match connection.run("DELETE FROM journal WHERE number = ?1", [correction.number])? {
        0 => Err(LibraryError::unknown("correction", correction.number)),
        _ => Ok(()),
    }
}

/// Deletes what the journal has of a document that is removed.
pub(crate) fn forget(connection: &Connection, document: DocumentKey) -> Result<()> {
    if is_kept(connection)? {
        connection.run("DELETE FROM journal WHERE document = ?1", [document])?;
        connection.run("DELETE FROM unedited WHERE document = ?1", [document])?;
    }
    Ok(())
}

impl Library {
    /// The corrections that can be undone, the latest first.
    pub fn corrections(&self) -> Result<Vec<Correction>> {
        all(&self.connection)
    }

    /// The correction with a number, or else the latest.
    pub fn correction(&self, number: Option<i64>) -> Result<Correction> {
        let found = self.corrections()?.into_iter().find(|it| number.is_none_or(|number| it.number == number));
        found.ok_or_else(|| match number {
            Some(number) => LibraryError::unknown("correction", number),
            None => LibraryError::Invalid("the library has no correction to undo".into()),
        })
    }

    /// The ids of the review's questions to which the user has said no.
    pub fn rejected(&self) -> Result<FxHashSet<String>> {
        if !is_kept(&self.connection)? {
            return Ok(FxHashSet::default());
        }
        let query = "SELECT question FROM journal WHERE question IS NOT NULL";
        Ok(self.connection.all(query, [], |row| row.get(0))?.into_iter().collect())
    }

    /// Remembers that the user has said no to a question about a document, or about some of the library's entities.
    pub fn reject(
        &mut self,
        question: &str,
        description: &str,
        document: Option<DocumentKey>,
        about: &[crate::EntityKey],
    ) -> Result<()> {
        self.write(|connection| {
            let handles = about.iter().map(|&key| entities::handle_of(connection, key)).collect::<Result<_>>()?;
            record(connection, description, document, Some(question), &Change { handles, ..Change::default() })
        })
    }

    /// Undoes a correction that has [edited](Correction::edited) no document.
    pub fn withdraw(&mut self, correction: &Correction) -> Result<()> {
        let keys = |it: &Correction| -> FxHashSet<(String, String)> {
            let rules = it.change.added.iter().chain(&it.change.removed);
            rules.map(|rule| (rule.handle.clone(), rule.document.clone())).collect()
        };
        self.revise(|connection| {
            let (own, mut later) = (keys(correction), all(connection)?.into_iter());
            if let Some(later) = later.find(|it| it.number > correction.number && !keys(it).is_disjoint(&own)) {
                return Err(correction.blocked_by(&later));
            }
            delete(connection, correction)?;
            entities::revert(connection, &correction.change)
        })
    }

    /// A document's edits without those of a correction.
    pub fn edits_without(&self, document: DocumentKey, correction: &Correction) -> Result<Edits> {
        self.edits(&self.summary(document)?.id)?.without(&correction.change.edits).or_else(|later| {
            let is_later = |it: &Correction| it.document == Some(document) && it.change.edits.contains(&later);
            Err(match self.corrections()?.into_iter().find(is_later) {
                Some(later) => correction.blocked_by(&later),
                None => LibraryError::Invalid("a later edit of the document builds on it".into()),
            })
        })
    }

    /// Stores a document as it is without a correction, with the edits that remain, unless it has changed since its
    /// `revision`. `unedited` is a new reading with none of them.
    pub fn withdraw_edit(
        &mut self,
        correction: &Correction,
        (key, revision): (DocumentKey, i64),
        entry: &Entry,
        edits: &Edits,
        unedited: Option<&Entry>,
    ) -> Result<()> {
        self.revise_library(|library| {
            let connection = &library.connection;
            delete(connection, correction)?;
            library.store_edited(key, revision, entry, edits)?;
            if let Some(Entry { text_hash, provenance, spans, analysis, .. }) = unedited {
                let values = params![key, text_hash, provenance.reader, spans, analysis];
                connection.run("INSERT OR REPLACE INTO unedited VALUES (?, ?, ?, ?, ?)", values)?;
            }
            if edits.is_empty() {
                connection.run("DELETE FROM unedited WHERE document = ?1", [key])?;
            }
            Ok(())
        })?;
        self.settle()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_correction_shows_on_a_connection_that_was_open_before() {
        let folder = tempfile::tempdir().unwrap();
        let mut library = Library::open_or_create(&folder.path().join("library.taleweft")).unwrap();
        let other = library.reopen().unwrap();
        assert_eq!(other.corrections().unwrap(), []);
        library.reject("question", "Keep Ada apart from Bo", None, &[]).unwrap();
        assert_eq!((other.corrections().unwrap().len(), other.rejected().unwrap().len()), (1, 1));
    }
}
