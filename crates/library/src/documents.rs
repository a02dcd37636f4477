//! Reading documents back: their summaries, their text alone, or all of them.

use rusqlite::{Row, params_from_iter};
use rustc_hash::FxHashSet;
use taleweft_document::{Date, Document, Fields, Span, Text};

use crate::collections::collection_names;
use crate::entities::Naming;
use crate::sql::{Fetched, Statements, decoded, from_json};
use crate::{DocumentKey, Filter, Given, Library, LibraryError, Provenance, Result, packing};

/// What a library knows of a document without opening it.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Its key.
    pub key: DocumentKey,
    /// Its id, which no other document of the library has.
    pub id: String,
    /// Its `title` field.
    pub title: Option<String>,
    /// Its `date` field, if that could be read.
    pub date: Option<Date>,
    /// The number of its words.
    pub words: usize,
    /// The number of its sentences.
    pub sentences: usize,
    /// The collections that it is in, sorted.
    pub collections: Vec<String>,
    /// The document that it is a reprint of.
    pub original: Option<DocumentKey>,
    /// The library's revision when it was last stored.
    pub revision: i64,
    /// Its fields as a JSON object.
    pub fields_json: String,
    /// The number of its versions, with the current one.
    pub versions: usize,
}

impl Summary {
    /// Its fields.
    pub fn fields(&self) -> Fields {
        serde_json::from_str(&self.fields_json).unwrap_or_default()
    }

    fn of(row: &Row) -> Fetched<Self> {
        Ok(Self {
            key: row.get(0)?,
            id: row.get(1)?,
            title: row.get(2)?,
            date: row.get_ref(3)?.as_str_or_null()?.and_then(|date| date.parse().ok()),
            words: row.get(4)?,
            sentences: row.get(5)?,
            collections: collection_names(row, 6)?,
            original: row.get(7)?,
            revision: row.get(8)?,
            fields_json: row.get(9)?,
            versions: row.get(10)?,
        })
    }
}

const SUMMARIES: &str = "SELECT key, id, title, date, words, sentences, collections, original, revision, fields,
                         (SELECT count(*) + 1 FROM versions WHERE document = key) FROM documents d";

/// A document's text with its sentences, which is far quicker to fetch than the whole.
#[derive(Clone, Debug, PartialEq)]
pub struct Prose {
    /// The text.
    pub text: Text,
    /// The sentences in order.
    pub sentences: Vec<Span>,
}

/// A stored document that is fetched but not decoded, which any thread can do.
pub struct Packed {
    /// Its id.
    pub id: String,
    /// The number of its words.
    pub words: usize,
    /// Where its reading comes from.
    pub provenance: Provenance,
    /// The collections that it is in.
    pub collections: Vec<String>,
    pub(crate) fields: Fields,
    pub(crate) prose: Prose,
    pub(crate) analysis: Vec<u8>,
    pub(crate) naming: Naming,
}

impl Packed {
    /// Its text.
    pub fn text(&self) -> &Text {
        &self.prose.text
    }

    /// Its sentences.
    pub fn sentences(&self) -> &[Span] {
        &self.prose.sentences
    }

    /// Its fields.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The same without the names and merges that users gave in the library, for storing it again.
    #[must_use]
    pub fn as_stored(self) -> Self {
        Self { naming: Naming::default(), ..self }
    }

    /// The document, without its vectors.
    pub fn unpack(self) -> Result<Document> {
        let mut document =
            packing::unpack(&self.analysis, self.id, self.fields, self.prose.text, self.prose.sentences)?;
        self.naming.apply(&mut document);
        Ok(document)
    }
}

impl Library {
    /// The key of the document with an id.
    pub fn key_of(&self, id: &str) -> Result<DocumentKey> {
        let key = self.connection.first("SELECT key FROM documents WHERE id = ?1", [id], |row| row.get(0))?;
        key.ok_or_else(|| LibraryError::unknown("document", id))
    }

    /// One document's summary.
    pub fn summary(&self, key: DocumentKey) -> Result<Summary> {
        self.connection
            .first(&format!("{SUMMARIES} WHERE key = ?1"), [key], Summary::of)?
            .ok_or_else(|| LibraryError::no_document(key))
    }

    /// The summaries of the documents that pass a filter, in the order in which they were added.
    pub fn summaries(&self, filter: &Filter) -> Result<Vec<Summary>> {
        let mut summaries = Vec::new();
        self.each_summary(filter, |summary| {
            summaries.push(summary);
            Ok::<(), LibraryError>(())
        })?;
        Ok(summaries)
    }

    /// Like [`Library::summaries`], one at a time.
    pub fn each_summary<E: From<LibraryError>>(
        &self,
        filter: &Filter,
        mut take: impl FnMut(Summary) -> Result<(), E>,
    ) -> Result<(), E> {
        let (condition, values) = self.condition(filter)?;
        let query = format!("{SUMMARIES} WHERE {condition} ORDER BY key");
        let mut statement = self.connection.prepare(&query).map_err(LibraryError::from)?;
        let mut met = FxHashSet::default();
        for summary in statement.query_map(params_from_iter(values), Summary::of).map_err(LibraryError::from)? {
            let summary = summary.map_err(LibraryError::from)?;
            if !filter.without_reprints || met.insert(summary.original.unwrap_or(summary.key)) {
                take(summary)?;
            }
        }
        Ok(())
    }

    /// A document's text and sentences.
    pub fn prose(&self, key: DocumentKey) -> Result<Prose> {
        let query = "SELECT text_hash, text, spans FROM documents JOIN texts t ON t.document = key
                     JOIN sentences s ON s.document = key WHERE key = ?1";
        let found = self.connection.first(query, [key], prose_in)?;
        found.ok_or_else(|| LibraryError::no_document(key))
    }

    /// A whole document, but for its vectors, which [`Library::vectors_of`] has.
    pub fn document(&self, key: DocumentKey) -> Result<Document> {
        self.packed(key)?.unpack()
    }

    /// A document that is still to be decoded.
    pub fn packed(&self, key: DocumentKey) -> Result<Packed> {
        let query = "SELECT id, words, reader, space, given, collections, fields, packed
                     FROM documents JOIN analyses ON document = key WHERE key = ?1";
        self.snapshot(|library| {
            let (prose, naming) = (library.prose(key)?, Naming::of(&library.connection, key)?);
            let found = library.connection.first(query, [key], |row| {
                Ok(Packed {
                    id: row.get(0)?,
                    words: row.get(1)?,
                    provenance: Provenance {
                        reader: row.get(2)?,
                        space: row.get(3)?,
                        given: Given::in_column(row, 4)?,
                    },
                    collections: collection_names(row, 5)?,
                    fields: from_json(row, 6)?,
                    prose,
                    analysis: row.get(7)?,
                    naming,
                })
            })?;
            found.ok_or_else(|| LibraryError::no_document(key))
        })
    }
}

/// The prose of a row that starts with a text's hash, the text and its sentences.
pub(crate) fn prose_in(row: &Row) -> Fetched<Prose> {
    let hash: i64 = row.get(0)?;
    let text: Text = decoded(row, 1, |bytes| {
        let bytes = packing::unpack_text(bytes).unwrap_or_default();
        let text = str::from_utf8(&bytes).ok().filter(|_| packing::hash(&bytes) == hash);
        text.map(Text::from).ok_or("a text does not fit its checksum")
    })?;
    let sentences = decoded(row, 2, |bytes| {
        let spans = packing::from_bytes::<Vec<Span>>(bytes).ok();
        let (length, fault) = (text.len(), "a sentence lies outside its text");
        spans.filter(|spans| spans.iter().all(|span| span.start <= span.end && span.end <= length)).ok_or(fault)
    })?;
    Ok(Prose { text, sentences })
}
