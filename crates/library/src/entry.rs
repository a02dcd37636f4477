//! A document made ready for storing. Any thread can do that, so that the one that writes has little to do.

use std::mem;

use taleweft_document::{Document, Fields, Vector};

use crate::entities::{self, NewAppearance};
use crate::reprints::Sketch;
use crate::search::Indexed;
use crate::vectors::{narrowed, widened};
use crate::{Provenance, packing};

/// A document made ready for [`Library::put`](crate::Library::put).
pub struct Entry {
    pub(crate) fields: Fields,
    pub(crate) provenance: Provenance,
    pub(crate) text: String,
    pub(crate) packed_text: Option<Vec<u8>>,
    pub(crate) text_hash: i64,
    pub(crate) words: usize,
    pub(crate) spans: Vec<u8>,
    pub(crate) sentences: usize,
    pub(crate) indexed: Indexed,
    pub(crate) analysis: Vec<u8>,
    pub(crate) sentence_vectors: Vec<u8>,
    pub(crate) document_vector: Vec<u8>,
    pub(crate) sketch: Sketch,
    pub(crate) appearances: Vec<NewAppearance>,
}

impl Entry {
    /// Prepares a valid document that has been read.
    pub fn new(mut document: Document, provenance: Provenance) -> Self {
        let appearances = entities::appearances(&document);
        let vectors = mem::take(&mut document.vectors);
        let sentence_vectors = narrowed(&vectors);
        let text = document.text.as_str();
        Self {
            fields: document.fields.clone(),
            provenance,
            text: text.into(),
            packed_text: packing::pack_text(text),
            text_hash: packing::hash(text.as_bytes()),
            words: document.words.len(),
            spans: packing::pack_spans(&document.sentences),
            sentences: document.sentences.len(),
            indexed: Indexed::of(&document),
            // The mean is that of the stored vectors, so that an export gives the same.
            document_vector: bytemuck::cast_slice(&Vector::mean(&widened(&sentence_vectors, vectors.len())).0).to_vec(),
            sentence_vectors,
            // Two photos with one caption are still two.
            sketch: Sketch::of(if crate::picture_id(&document.fields).is_some() { "" } else { text }),
            appearances,
            analysis: packing::pack(document),
        }
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        self.text.len() * 4 + self.analysis.len() + self.sentence_vectors.len()
    }
}
