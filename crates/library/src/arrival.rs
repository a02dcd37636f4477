//! A document on its way into a library, and the run that brings it.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::Document;

use crate::sql::{Statements, to_json};
use crate::{DocumentKey, Library, Origin, Provenance, Result, Sighting, collections, packing};

/// When a text is a new version of another that stood at its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Succession {
    /// Never: a stream, an upload and a capture of a page have no place that could have been edited.
    Never,
    /// If the two have enough in common.
    IfAlike,
    /// Always, since a program has handed it over under that very id.
    Always,
}

/// A document as its input has it, with all that helps to tell whether a library has it already.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub(crate) document: Document,
    /// Whether it has been through every stage of reading.
    pub is_read: bool,
    /// Whether its id is its own, and not made from a path. Then a document with another id is another document.
    pub is_named: bool,
    /// When it is a new version.
    pub succession: Succession,
    pub(crate) origin: Origin,
    /// The hash of the input that it was cut from. Two records of one input are never the same document.
    pub(crate) input: i64,
    /// Those of its text and of its fields.
    pub(crate) hashes: [i64; 2],
    pub(crate) imported: Option<Imported>,
}

/// What another library knew of a document.
#[derive(Clone, Debug)]
pub(crate) struct Imported {
    pub sightings: Vec<Sighting>,
    pub provenance: Provenance,
    pub collections: Vec<String>,
}

impl Arrival {
    /// A document that was cut from the file, stream or address that the user calls `input`.
    pub fn new(document: Document, input: &str, origin: Origin) -> Self {
        let hashes = [document.text.as_str(), &to_json(&document.fields)].map(|it| packing::hash(it.as_bytes()));
        Self {
            document,
            is_read: false,
            is_named: origin.has_name(),
            succession: if origin.source.is_empty() { Succession::Never } else { Succession::IfAlike },
            origin,
            input: packing::hash(input.as_bytes()),
            hashes,
            imported: None,
        }
    }

    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Where its reading comes from, if it is from an export.
    pub fn provenance(&self) -> Option<&Provenance> {
        self.imported.as_ref().map(|imported| &imported.provenance)
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.document.text.as_str().len() + self.document.words.len() * 256
    }

    pub(crate) fn text_hash(&self) -> i64 {
        self.hashes[0]
    }

    /// The same for a record that one run meets twice, as when a file is named beside its folder.
    pub(crate) fn record(&self) -> u64 {
        digest((self.input, &self.document.id, self.hashes))
    }

    /// The same for all rows of one input that cannot be told apart.
    pub(crate) fn likeness(&self) -> u64 {
        digest((self.input, self.hashes))
    }
}

impl AsRef<Self> for Arrival {
    fn as_ref(&self) -> &Self {
        self
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// One run of adding, over any number of transactions.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) collections: Vec<String>,
    pub(crate) rewrites: bool,
    /// The number of the last origin from before the run, which never replaces its own documents.
    pub(crate) last_origin: i64,
    /// The document of each record that was met.
    pub(crate) records: FxHashMap<u64, DocumentKey>,
    /// Each input with the documents that stand for its records.
    pub(crate) taken: FxHashSet<(i64, DocumentKey)>,
    /// The last document of each row's likeness, so that a thousand equal rows need not look through one another.
    pub(crate) last_alike: FxHashMap<u64, DocumentKey>,
    /// The documents whose current text some input still has, so that no other text is an edit of them.
    pub(crate) present: FxHashSet<DocumentKey>,
    /// The documents that records follow as new versions, once all records have been met.
    pub(crate) predecessors: Option<FxHashMap<u64, DocumentKey>>,
    /// The documents by their ids in the export that they came in.
    pub(crate) imported: FxHashMap<String, DocumentKey>,
}

impl Run {
    /// A run that puts its documents in `collections`. If it `rewrites`, it stores even those that have not changed.
    pub fn new(library: &Library, collections: &[String], rewrites: bool) -> Result<Self> {
        collections::check_names(collections)?;
        let query = "SELECT coalesce(max(number), 0) FROM origins";
        let last_origin = library.connection.first(query, [], |row| row.get(0))?.unwrap_or(0);
        let (records, taken, last_alike, present, predecessors, imported) = Default::default();
        let collections = collections.into();
        Ok(Self { collections, rewrites, last_origin, records, taken, last_alike, present, predecessors, imported })
    }

    pub(crate) fn is_free(&self, arrival: &Arrival, key: DocumentKey) -> bool {
        !self.taken.contains(&(arrival.input, key))
    }

    /// Notes that an arrival is the document `key`, and whether it has that one's current text.
    pub(crate) fn meet(&mut self, arrival: &Arrival, key: DocumentKey, is_current: bool) {
        self.records.insert(arrival.record(), key);
        self.taken.insert((arrival.input, key));
        if arrival.origin.is_row() {
            self.last_alike.insert(arrival.likeness(), key);
        }
        if arrival.imported.is_some() {
            self.imported.insert(arrival.document.id.clone(), key);
        } else if is_current {
            self.present.insert(key);
        }
    }
}
