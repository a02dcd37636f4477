//! The texts that a document had before. Only removing it destroys them.

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Fields, Span, Text};

use crate::documents::prose_in;
use crate::sql::{Statements, from_json, to_json};
use crate::{DocumentKey, Given, Library, LibraryError, Packed, Provenance, Result, packing};

/// The most words of a passage by which its document is looked for.
const PHRASE: usize = 12;

/// The most documents with that phrase that are looked through.
const SEARCHED: usize = 32;

/// One of a document's texts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Version {
    /// Its number, from 1 in the order in which the texts came. It stays when the version is restored.
    pub number: usize,
    /// When another took its place, in UTC. The current one has no such time.
    pub replaced: Option<String>,
    /// The number of its words.
    pub words: usize,
}

/// Where the library has some quoted words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Quoted {
    /// The document.
    pub key: DocumentKey,
    /// The version that has them, if the current one does not.
    pub version: Option<usize>,
    /// Where they start in that text, in code points.
    pub start: usize,
    /// Where they end.
    pub end: usize,
}

impl Library {
    /// All versions of a document by their numbers, the current one too.
    pub fn versions(&self, key: DocumentKey) -> Result<Vec<Version>> {
        self.snapshot(|library| {
            let query = "SELECT number, replaced, words FROM versions WHERE document = ?1 ORDER BY number";
            let mut versions = library.connection.all(query, [key], |row| {
                Ok(Version { number: row.get(0)?, replaced: row.get(1)?, words: row.get(2)? })
            })?;
            let number = current_number(&library.connection, key)?;
            versions.insert(number - 1, Version { number, replaced: None, words: library.summary(key)?.words });
            Ok(versions)
        })
    }

    /// One version of a document, still to be decoded. An earlier one has no vectors, and so no space.
    pub fn version(&self, key: DocumentKey, number: usize) -> Result<Packed> {
        self.snapshot(|library| {
            let summary = library.summary(key)?;
            if number == current_number(&library.connection, key)? {
                return library.packed(key);
            }
            let query = "SELECT text_hash, text, spans, words, reader, given, fields, packed FROM versions
                         WHERE document = ?1 AND number = ?2";
            let found = library.connection.first(query, params![key, i64::try_from(number).unwrap_or(0)], |row| {
                Ok(Packed {
                    id: summary.id.clone(),
                    prose: prose_in(row)?,
                    words: row.get(3)?,
                    provenance: Provenance {
                        reader: row.get(4)?,
                        space: String::new(),
                        given: Given::in_column(row, 5)?,
                    },
                    collections: summary.collections.clone(),
                    fields: from_json(row, 6)?,
                    analysis: row.get(7)?,
                    naming: Default::default(),
                })
            })?;
            found.ok_or_else(|| LibraryError::Unknown {
                what: "version",
                name: number.to_string(),
                hint: format!(" of {:?}, which has {}", summary.id, summary.versions),
            })
        })
    }

    /// Where the words of a passage stand now. They were at `start` in the document with this id, which may since have
    /// been edited, or have come into this library under another id.
    pub fn quoted(&self, id: &str, start: usize, words: &str) -> Result<Option<Quoted>> {
        self.snapshot(|library| {
            let named = library.connection.first("SELECT key FROM documents WHERE id = ?1", [id], |row| row.get(0))?;
            if let Some(found) = named.map(|key| library.quoted_in(key, start, words)).transpose()?.flatten() {
                return Ok(Some(found));
            }
            let phrase = words.split_whitespace().take(PHRASE).collect::<Vec<_>>().join(" ");
            for key in library.documents_having(&[phrase])?.into_iter().take(SEARCHED) {
                // Anywhere else in another document, the same words may be someone else's.
                if let Some(found) = library.quoted_in(key, start, words)?.filter(|found| found.start == start) {
                    return Ok(Some(found));
                }
            }
            Ok(None)
        })
    }

    fn quoted_in(&self, key: DocumentKey, start: usize, words: &str) -> Result<Option<Quoted>> {
        let quoted = |version, text: &Text| {
            nearest(text, start, words).map(|Span { start, end }| Quoted { key, version, start, end })
        };
        if let Some(found) = quoted(None, &self.prose(key)?.text) {
            return Ok(Some(found));
        }
        for Version { number, .. } in self.versions(key)?.into_iter().rev().filter(|it| it.replaced.is_some()) {
            if let Some(found) = quoted(Some(number), self.version(key, number)?.text()) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// The occurrence of some words that is nearest to an offset.
fn nearest(text: &Text, offset: usize, words: &str) -> Option<Span> {
    let wanted = text.byte_of_offset(offset.min(text.len()));
    let (byte, _) = text.as_str().match_indices(words).min_by_key(|(byte, _)| byte.abs_diff(wanted))?;
    let start = text.as_str()[..byte].chars().count();
    (!words.is_empty()).then(|| Span { start, end: start + words.chars().count() })
}

fn current_number(connection: &Connection, key: DocumentKey) -> Result<usize> {
    let query = "SELECT number FROM versions WHERE document = ?1 ORDER BY number";
    let numbers: Vec<usize> = connection.all(query, [key], |row| row.get(0))?;
    Ok(1 + numbers.into_iter().zip(1..).take_while(|(number, expected)| number == expected).count())
}

/// Keeps a document's current text as a version, unless it is the one with `text_hash`, which takes its place.
///
/// `fields` are those that its input gave, since a user's corrections belong to the document and may be withdrawn.
pub(crate) fn make_way(connection: &Connection, key: DocumentKey, text_hash: i64, fields: &Fields) -> Result<()> {
    let insert = "INSERT INTO versions
                  SELECT key, ?3, text_hash, strftime('%Y-%m-%dT%H:%M:%fZ'), words, reader, given, ?4, text, spans, packed
                  FROM documents JOIN texts t ON t.document = key JOIN sentences s ON s.document = key
                  JOIN analyses a ON a.document = key WHERE key = ?1 AND text_hash != ?2";
    if connection.run(insert, params![key, text_hash, current_number(connection, key)?, to_json(fields)])? > 0 {
        connection.run("DELETE FROM versions WHERE document = ?1 AND text_hash = ?2", params![key, text_hash])?;
    }
    Ok(())
}

/// An earlier version as an export has it.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct ExportedVersion {
    pub(crate) number: usize,
    pub(crate) replaced: String,
    pub(crate) reader: String,
    pub(crate) given: Given,
    pub(crate) document: Document,
}

/// Gives a document an earlier version from an export, unless it has that text.
pub(crate) fn import(connection: &Connection, key: DocumentKey, version: &ExportedVersion) -> Result<()> {
    let ExportedVersion { number, replaced, reader, given, document } = version;
    let (text, fields): (&str, &Fields) = (document.text.as_str(), &document.fields);
    let text_hash = packing::hash(text.as_bytes());
    let query = "SELECT 1 FROM documents WHERE key = ?1 AND text_hash = ?2 UNION ALL
                 SELECT 1 FROM versions WHERE document = ?1 AND text_hash = ?2";
    if connection.first(query, params![key, text_hash], |_| Ok(()))?.is_some() {
        return Ok(());
    }
    // An export has them in order, so the next number is the current one's or the one after all.
    let query = "SELECT count(*) FROM versions WHERE document = ?1";
    let count: usize = connection.first(query, [key], |row| row.get(0))?.unwrap_or(0);
    let number = if *number == count + 1 && *number == current_number(connection, key)? { *number } else { count + 2 };
    connection.run(
        "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            key,
            number,
            text_hash,
            replaced,
            document.words.len(),
            reader,
            given.as_str(),
            to_json(fields),
            packing::pack_text(text).as_deref().unwrap_or(text.as_bytes()),
            packing::pack_spans(&document.sentences),
            packing::pack(document.clone()),
        ],
    )?;
    Ok(())
}
