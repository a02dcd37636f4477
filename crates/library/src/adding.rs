//! Storing documents.

use rusqlite::{Connection, params};
use rustc_hash::FxHashSet;
use taleweft_document::{Document, Fields};

use crate::file::next_revision;
use crate::filter::day_number;
use crate::origin::{Incoming, Match};
use crate::sql::{Statements, to_json};
use crate::{
    DocumentKey, Edits, Entry, Library, LibraryError, Origin, Result, collections, entities, removing, reprints, search,
};

/// One run of adding, over any number of transactions.
#[derive(Debug, Default)]
pub struct Run {
    collections: Vec<String>,
    rewrites: bool,
    /// A run never replaces its own documents, so a file that uses one id twice loses nothing.
    met: FxHashSet<DocumentKey>,
}

impl Run {
    /// A run that puts its documents in `collections`. If it `rewrites`, it stores even those that have not changed.
    pub fn new(collections: &[String], rewrites: bool) -> Result<Self> {
        collections::check_names(collections)?;
        Ok(Self { collections: collections.to_vec(), rewrites, met: FxHashSet::default() })
    }
}

/// What became of a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is new.
    Added {
        /// Its key.
        key: DocumentKey,
        /// Whether another document had its id, so that it got a longer one.
        is_renamed: bool,
        /// Whether it repeats another document.
        is_reprint: bool,
    },
    /// It took the place of an earlier version.
    Replaced(DocumentKey),
    /// The library had it already.
    Unchanged(DocumentKey),
}

/// What a library has of a document that has not been read yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// Whether it has the very document, so that [`Library::keep`] is all there is to do.
    pub is_unchanged: bool,
    /// A user's corrections of the document that it would replace, or of one with its id that was removed.
    pub edits: Edits,
    /// The fields that it will have, with those that the same text came with before.
    pub fields: Fields,
    /// A document with the same text, whose reading can be used again.
    pub twin: Option<DocumentKey>,
}

impl Library {
    /// Looks for a document before it is read, since that may then be needless.
    pub fn known(&self, document: &Document, origin: &Origin) -> Result<Known> {
        let incoming = Incoming::of(document, origin);
        let found = incoming.find(&self.connection, &FxHashSet::default())?;
        let query = "SELECT key FROM documents WHERE text_hash = ?1";
        let twin = self.connection.first(query, [incoming.text_hash], |row| row.get(0))?;
        Ok(match found {
            Some(Match { is_unchanged, id, fields, .. }) => {
                Known { is_unchanged, edits: self.edits(&id)?, fields, twin }
            }
            None => {
                let edits = self.edits(&incoming.free_id(&self.connection)?)?;
                Known { is_unchanged: false, edits, fields: document.fields.clone(), twin }
            }
        })
    }

    /// Notes that a run has met documents that are unchanged.
    ///
    /// One that has changed since [`Library::known`] gets no outcome, and must be put.
    pub fn keep(&mut self, kept: &[(Document, Origin)], run: &mut Run) -> Result<Vec<Option<Outcome>>> {
        self.revise(|connection| {
            let keep = |(document, origin): &(Document, Origin)| {
                let found = Incoming::of(document, origin).find(connection, &run.met)?;
                found.filter(|found| found.is_unchanged).map(|it| keep(connection, &it, &[], run)).transpose()
            };
            kept.iter().map(keep).collect()
        })
    }

    /// Stores documents in one transaction. Call [`Library::settle`] after the last of a run.
    pub fn put(&mut self, entries: &[Entry], run: &mut Run) -> Result<Vec<Outcome>> {
        self.revise(|connection| entries.iter().map(|entry| put(connection, entry, run)).collect())
    }

    /// Stores a document with its edits applied, and those, unless it has changed since its `revision`.
    ///
    /// Gives its new revision.
    pub fn save_edited(&mut self, key: DocumentKey, revision: i64, entry: &Entry, edits: &Edits) -> Result<i64> {
        let revision = self.revise(|connection| {
            let query = "SELECT 1 FROM documents WHERE key = ?1 AND revision = ?2";
            if connection.first(query, [key, revision], |_| Ok(()))?.is_none() {
                return Err(LibraryError::Stale(entry.id.clone()));
            }
            connection.run("INSERT OR REPLACE INTO edits VALUES (?, ?)", [&entry.id, &to_json(edits)])?;
            put(connection, entry, &mut Run::new(&[], true)?)?;
            next_revision(connection)
        })?;
        self.settle()?;
        Ok(revision)
    }
}

fn keep(connection: &Connection, found: &Match, collections: &[String], run: &mut Run) -> Result<Outcome> {
    collections::extend(connection, found.key, &found.collections, &[collections, &run.collections].concat())?;
    run.met.insert(found.key);
    Ok(Outcome::Unchanged(found.key))
}

fn put(connection: &Connection, entry: &Entry, run: &mut Run) -> Result<Outcome> {
    let &Entry { ref id, ref origin, text_hash, ref fields, may_replace, .. } = entry;
    let incoming = Incoming { id, origin, text_hash, fields, may_replace };
    let found = incoming.find(connection, &run.met)?;
    let (id, origin, fields, collections) = match &found {
        Some(found) if found.is_unchanged && !run.rewrites => return keep(connection, found, &entry.collections, run),
        Some(found) => {
            removing::erase(connection, found.key)?;
            (found.id.clone(), &found.origin, &found.fields, &found.collections[..])
        }
        None => (incoming.free_id(connection)?, &entry.origin, &entry.fields, &[][..]),
    };
    let head = Document { fields: fields.clone(), ..Document::default() };
    let (title, date) = (head.field("title"), head.date());
    let original = reprints::original(connection, &entry.sketch)?;
    connection.run(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            found.as_ref().map(|found| found.key),
            id,
            title,
            date.map(|date| date.to_string()),
            date.map(|date| day_number(date.first_day())),
            date.map(|date| day_number(date.last_day())),
            entry.words,
            entry.sentences.len(),
            collections::column(collections.iter().chain(&entry.collections).chain(&run.collections)),
            original,
            next_revision(connection)?,
            origin.source,
            origin.slot,
            entry.text_hash,
            entry.reader,
            to_json(fields),
        ],
    )?;
    let key = connection.last_insert_rowid();
    for (insert, bytes) in [
        ("INSERT INTO texts VALUES (?, ?)", entry.packed_text.as_deref().unwrap_or(entry.text.as_bytes())),
        ("INSERT INTO sentences VALUES (?, ?)", &entry.spans),
        ("INSERT INTO analyses VALUES (?, ?)", &entry.analysis),
        ("INSERT INTO sentence_vectors VALUES (?, ?)", &entry.sentence_vectors),
        ("INSERT INTO document_vectors VALUES (?, ?)", &entry.document_vector),
    ] {
        connection.run(insert, params![key, bytes])?;
    }
    reprints::insert(connection, key, &entry.sketch, original.is_none())?;
    search::insert(connection, key, title, &entry.text, &entry.sentences)?;
    entities::insert(connection, key, &entry.appearances)?;
    run.met.insert(key);
    Ok(match found {
        Some(_) => Outcome::Replaced(key),
        None => Outcome::Added { key, is_renamed: id != entry.id, is_reprint: original.is_some() },
    })
}
