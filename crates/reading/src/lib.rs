//! A stored document as a reader meets it: in short parts with their events marked, with its actors and quotes.

mod actors;
mod chart;
mod lines;
mod parts;

use std::collections::HashSet;
use std::sync::OnceLock;

pub use actors::{Actor, ActorMention, Quotation};
pub use chart::{Chart, Presence, Stretch, Tie};
pub use lines::{Line, LineArgument, LineWord, LineWordKind, Wording};
pub use parts::{Extent, MarkedSentence, Part, Run};
use taleweft_document::{Document, Traits};
use taleweft_library::LibraryError;

/// A document that is cut into parts. Keep it while someone reads: then a part of a novel costs what a note does.
pub struct Reading {
    document: Document,
    extents: Vec<Extent>,
    /// For each word, the entity of the mention that it heads, or whose name it is part of.
    entities: Vec<Option<usize>>,
    /// The heads of the mentions whose entity is only a guess.
    doubted: HashSet<usize>,
    traits: OnceLock<Vec<Traits>>,
}

impl Reading {
    /// Cuts a document that has been read.
    pub fn new(document: Document) -> Self {
        let mut entities = document.entities_by_word();
        for (at, word) in document.words.iter().enumerate().filter(|(_, word)| word.base_relation() == "flat") {
            entities[at] = entities[at].or(word.head.and_then(|head| entities[head]));
        }
        let mentions = document.entities.iter().flat_map(|entity| &entity.mentions);
        let doubted = mentions.filter(|it| !document.is_evident(it)).map(|it| it.head).collect();
        Self { extents: parts::cut(&document), entities, doubted, traits: OnceLock::new(), document }
    }

    /// The document.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Where each part lies.
    pub fn extents(&self) -> &[Extent] {
        &self.extents
    }
}

fn unknown(what: &'static str, number: usize) -> LibraryError {
    LibraryError::Unknown { what, name: number.to_string(), hint: " in this document".into() }
}
