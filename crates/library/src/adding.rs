//! Storing documents.

use rusqlite::{Connection, params};
use taleweft_document::Document;

use crate::file::next_revision;
use crate::filter::day_number;
use crate::sql::{Statements, to_json};
use crate::{
    Arrival, DocumentKey, Entry, Library, Origin, Plan, Result, Run, collections, entities, origin, removing, reprints,
    search, versions,
};

/// What became of an arrival.
#[derive(Debug)]
pub enum Outcome {
    /// It is new.
    Added {
        /// Whether another document had its id, so that it got a longer one.
        is_renamed: bool,
        /// Whether it repeats another document.
        is_reprint: bool,
    },
    /// It gave a document a new version, other fields or a new reading.
    Replaced,
    /// The library had it already.
    Unchanged,
    /// Nothing yet. See [`Plan::Wait`].
    Waiting(Box<Arrival>),
}

/// An arrival, with the entry that was made for what then seemed to be its plan, if that needed one.
pub type Prepared = (Arrival, Option<(Plan, Entry)>);

impl Library {
    /// Stores arrivals in one transaction. Call [`Library::settle`] after the last of a run.
    ///
    /// Each is planned again, in the light of those before it. If its entry does not fit, `prepare` makes another.
    pub fn put(
        &mut self,
        arrivals: Vec<Prepared>,
        run: &mut Run,
        prepare: &dyn Fn(&Self, &Arrival, &Plan) -> Result<Entry>,
    ) -> Result<Vec<Outcome>> {
        self.revise_library(|library| {
            let put = |(arrival, prepared): Prepared| {
                let plan = library.plan(&arrival, run)?;
                let fitting = prepared.filter(|(guess, _)| *guess == plan).map(|(_, entry)| entry);
                let entry = || fitting.map_or_else(|| prepare(library, &arrival, &plan), Ok);
                let (key, is_current, outcome) = match plan {
                    Plan::Wait => return Ok(Outcome::Waiting(arrival.into())),
                    Plan::Keep { key, is_current } => (key, is_current, Outcome::Unchanged),
                    Plan::Update { key, ref fields, .. } => {
                        // The text that makes way needs what the input said before.
                        library.replace(key, &library.in_space(entry()?)?)?;
                        library.follow_input(key, fields)?;
                        (key, true, Outcome::Replaced)
                    }
                    Plan::Add => {
                        let id = free_id(&library.connection, &arrival)?;
                        let (key, is_reprint) =
                            insert(&library.connection, None, &id, &[], &library.in_space(entry()?)?)?;
                        (key, true, Outcome::Added { is_renamed: id != arrival.document.id, is_reprint })
                    }
                };
                note(&library.connection, key, &arrival, run)?;
                run.meet(&arrival, key, is_current);
                Ok(outcome)
            };
            arrivals.into_iter().map(put).collect()
        })
    }

    /// Gives documents other readings or versions in one transaction, each unless it has changed since its revision.
    /// Tells how many it stored. Call [`Library::settle`] after the last.
    pub fn put_again(&mut self, entries: &[(DocumentKey, i64, Entry)]) -> Result<usize> {
        self.revise_library(|library| {
            let mut stored = 0;
            for (key, revision, entry) in entries {
                if library.has_revision(*key, *revision)? {
                    library.replace(*key, entry)?;
                    stored += 1;
                }
            }
            Ok(stored)
        })
    }

    pub(crate) fn has_revision(&self, key: DocumentKey, revision: i64) -> Result<bool> {
        let query = "SELECT 1 FROM documents WHERE key = ?1 AND revision = ?2";
        Ok(self.connection.first(query, params![key, revision], |_| Ok(()))?.is_some())
    }

    fn in_space(&self, entry: Entry) -> Result<Entry> {
        self.require_space(&entry.provenance.space).map(|()| entry)
    }

    /// A document keeps its key, id, collections and corrections, and any other text that it had as a version.
    pub(crate) fn replace(&self, key: DocumentKey, entry: &Entry) -> Result<()> {
        let summary = self.summary(key)?;
        let given = self.given_fields(key, summary.fields())?;
        versions::make_way(&self.connection, key, entry.text_hash, &given)?;
        removing::erase_reading(&self.connection, key)?;
        insert(&self.connection, Some(key), &summary.id, &summary.collections, entry).map(drop)
    }
}

/// Notes where a document has come from, and puts it in the collections that come with it.
fn note(connection: &Connection, key: DocumentKey, arrival: &Arrival, run: &Run) -> Result<()> {
    let Some(imported) = &arrival.imported else {
        origin::note(connection, key, &arrival.origin, arrival.hashes)?;
        return collections::extend(connection, key, &run.collections);
    };
    for sighting in &imported.sightings {
        let origin = Origin::new(&sighting.origin.source, &sighting.origin.slot);
        if origin::last_seen(connection, key, &origin)?.is_none() {
            let [text_hash, fields_hash] = arrival.hashes;
            let hashes = [sighting.text_hash.unwrap_or(text_hash), sighting.fields_hash.unwrap_or(fields_hash)];
            origin::insert(connection, key, &origin, hashes)?;
        }
    }
    collections::extend(connection, key, &[&imported.collections[..], &run.collections].concat())
}

/// An arrival's own id if that is free, and else one that also tells its source, and if need be its text.
fn free_id(connection: &Connection, arrival: &Arrival) -> Result<String> {
    let (id, Origin { source, slot }) = (&arrival.document.id, &arrival.origin);
    let longer = match slot.trim_start_matches('#') {
        _ if source.is_empty() || source == id => id.clone(),
        _ if arrival.origin.is_row() => format!("{source}#{}", id.rsplit('#').next().unwrap_or_default()),
        "" => source.clone(),
        slot => format!("{source}#{slot}"),
    };
    let hashed = (arrival.text_hash().cast_unsigned() >> 40..).map(|number| format!("{longer}~{number:06x}"));
    for id in [id.clone(), longer.clone()].into_iter().chain(hashed) {
        if connection.first("SELECT 1 FROM documents WHERE id = ?1", [&id], |_| Ok(()))?.is_none() {
            return Ok(id);
        }
    }
    unreachable!("there are more numbers than documents")
}

/// Gives the key, and whether the document is a reprint.
fn insert(
    connection: &Connection,
    key: Option<DocumentKey>,
    id: &str,
    collections: &[String],
    entry: &Entry,
) -> Result<(DocumentKey, bool)> {
    let head = Document { fields: entry.fields.clone(), ..Document::default() };
    let (title, date) = (head.field("title"), head.date());
    let original = reprints::original(connection, &entry.sketch)?;
    connection.run(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            key,
            id,
            title,
            date.map(|date| date.to_string()),
            date.map(|date| day_number(date.first_day())),
            date.map(|date| day_number(date.last_day())),
            entry.words,
            entry.sentences,
            collections::column(collections),
            original,
            next_revision(connection)?,
            entry.text_hash,
            entry.provenance.reader,
            to_json(&entry.fields),
            entry.provenance.space,
            entry.provenance.given.as_str(),
        ],
    )?;
    let key = DocumentKey(connection.last_insert_rowid());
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
    search::insert(connection, key, title, &entry.text, &entry.indexed)?;
    entities::insert(connection, key, &entry.appearances)?;
    Ok((key, original.is_some()))
}
