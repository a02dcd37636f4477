//! What a search is made with.

use std::ops::Range;
use std::sync::Arc;

use rayon::ThreadPool;
use rayon::prelude::*;
use taleweft_document::Document;
use taleweft_library::{DocumentKey, Library, LibraryError};
use taleweft_story::Passage;

use crate::error::Result;
use crate::{Catalog, Index, Source};

/// One library, as it is at one moment, with all that it takes to search it. Make one for each request.
pub struct Engine<'a> {
    /// What it searches.
    pub library: &'a Library,
    pub(crate) index: &'a Index,
    /// What ranking knows of each document.
    pub catalog: Arc<Catalog>,
    pub(crate) pool: &'a ThreadPool,
    pub(crate) read: &'a dyn Fn(&str) -> Document,
}

impl<'a> Engine<'a> {
    /// Brings the index up to date. `read` gives a topic its words, vectors and events.
    ///
    /// Call this and the engine's methods inside one [`Library::snapshot`].
    pub fn new(
        library: &'a Library,
        index: &'a Index,
        pool: &'a ThreadPool,
        read: &'a dyn Fn(&str) -> Document,
    ) -> Result<Self> {
        Ok(Self { library, index, catalog: index.catalog(library)?, pool, read })
    }

    /// One document, ready for quoting.
    pub fn source(&self, key: DocumentKey) -> Result<Arc<Source>> {
        Ok(self.sources(&[key])?.remove(0))
    }

    /// Some documents, ready for quoting. Those that were not used lately are decoded side by side.
    pub fn sources(&self, keys: &[DocumentKey]) -> Result<Vec<Arc<Source>>> {
        let mut sources: Vec<Arc<Source>> = Vec::new();
        let (mut missing, mut met) = (Vec::new(), rustc_hash::FxHashSet::default());
        for &key in keys.iter().filter(|&&key| met.insert(key)) {
            let library = self.library;
            match self.catalog.recall(key) {
                Some(source) => sources.push(source),
                None => {
                    missing.push((key, library.packed(key)?, library.vectors_of(key)?, library.appearances_in(key)?))
                }
            }
        }
        let appraiser = &self.index.appraiser;
        let decoded = missing.into_par_iter().map(|(key, packed, vectors, appearances)| {
            let provenance = packed.provenance.clone();
            Ok(Arc::new(Source::new(
                key,
                Document { vectors, ..packed.unpack()? },
                &provenance,
                appearances,
                appraiser,
            )))
        });
        for source in self.pool.install(|| decoded.collect::<Result<Vec<_>>>())? {
            self.catalog.remember(&source);
            sources.push(source);
        }
        sources.sort_by_key(|source| source.key);
        Ok(keys.iter().map(|&key| sources[sources.partition_point(|source| source.key < key)].clone()).collect())
    }

    /// The first of some documents, as many as have about so many words between them. One book may be among them, and
    /// takes no room from the others.
    pub fn within_words(&self, keys: impl IntoIterator<Item = DocumentKey>, words: usize) -> Vec<DocumentKey> {
        let (mut total, mut book) = (0, None);
        let has_room = |&key: &DocumentKey| match self.catalog.card(key) {
            _ if total >= words => false,
            Some(card) if card.is_book() => *book.get_or_insert(key) == key,
            card => {
                total += card.map_or(0, |card| card.words);
                true
            }
        };
        keys.into_iter().take_while(has_room).collect()
    }

    /// A passage's document and sentences, if the library still has its words there.
    pub fn locate(&self, passage: &Passage) -> Result<Option<(Arc<Source>, Range<usize>)>> {
        let source = match self.library.key_of(&passage.document) {
            Err(LibraryError::Unknown { .. }) => return Ok(None),
            key => self.source(key?)?,
        };
        let spans = &source.document.sentences;
        let sentences =
            spans.partition_point(|it| it.end <= passage.start)..spans.partition_point(|it| it.start < passage.end);
        Ok((!sentences.is_empty() && source.text(sentences.clone()).contains(&passage.text))
            .then_some((source, sentences)))
    }
}
