//! What a search keeps in memory between requests.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use taleweft_answers::Answerer;
use taleweft_appraisal::Appraiser;
use taleweft_document::Date;
use taleweft_library::{BinaryCode, DocumentKey, DocumentVectors, Filter, Library, LibraryError};
use taleweft_relations::Relater;

use crate::error::Result;
use crate::source::Source;

/// How many words of decoded documents are kept.
const REMEMBERED_WORDS: usize = 500_000;

/// What is kept of a library between searches. It follows the library's changes, and any threads may share it.
pub struct Index {
    catalog: Mutex<Option<Arc<Catalog>>>,
    relater: Arc<Relater>,
    pub(crate) appraiser: Arc<Appraiser>,
    answerer: OnceLock<Answerer>,
}

impl Index {
    /// An index that is still empty. The models must be those of the reader which reads the topics.
    pub fn new(relater: Arc<Relater>, appraiser: Arc<Appraiser>) -> Self {
        Self { catalog: Mutex::default(), relater, appraiser, answerer: OnceLock::new() }
    }

    pub(crate) fn relater(&self) -> &Relater {
        &self.relater
    }

    /// It is loaded when the first question comes.
    pub(crate) fn answerer(&self) -> &Answerer {
        self.answerer.get_or_init(Answerer::embedded)
    }

    pub(crate) fn catalog(&self, library: &Library) -> Result<Arc<Catalog>> {
        let mut held = lock(&self.catalog);
        let old = held.clone().filter(|old| old.path == library.path());
        let revision = library.revision()?;
        match old {
            Some(old) if old.revision == revision => Ok(old),
            _ => Ok(held.insert(Arc::new(Catalog::load(library, revision, old.as_deref())?)).clone()),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What ranking needs to know of a document.
pub struct Card {
    /// Its key.
    pub key: DocumentKey,
    /// Its title.
    pub title: Option<String>,
    /// Its date.
    pub date: Option<Date>,
    /// How many words it has.
    pub words: usize,
    /// How many sentences it has.
    pub sentences: usize,
    /// The document that it is a reprint of, or itself.
    pub original: DocumentKey,
    revision: i64,
    /// Those of its sentences. They are fetched when a search first goes by meaning, which one for a name never does.
    pub(crate) codes: OnceLock<Arc<[BinaryCode]>>,
}

impl Card {
    /// Whether it is longer than any article.
    pub fn is_book(&self) -> bool {
        self.words > 25_000
    }
}

/// One revision of a library.
pub struct Catalog {
    path: PathBuf,
    revision: i64,
    /// In the order of their keys.
    pub cards: Vec<Card>,
    /// Each document's mean vector.
    pub vectors: DocumentVectors,
    /// The mean length of a document.
    pub mean_words: f32,
    sources: Mutex<VecDeque<Arc<Source>>>,
}

impl Catalog {
    /// The documents that have not changed since the old catalog keep their codes.
    fn load(library: &Library, revision: i64, old: Option<&Self>) -> Result<Self> {
        let mut cards = Vec::new();
        library.each_summary(&Filter::default(), |summary| {
            let kept = old.and_then(|old| old.card(summary.key)).filter(|card| card.revision == summary.revision);
            cards.push(Card {
                key: summary.key,
                title: summary.title,
                date: summary.date,
                words: summary.words,
                sentences: summary.sentences,
                original: summary.original.unwrap_or(summary.key),
                revision: summary.revision,
                codes: kept.map(|card| card.codes.clone()).unwrap_or_default(),
            });
            Ok::<(), LibraryError>(())
        })?;
        let mean_words = cards.iter().map(|card| card.words).sum::<usize>().max(1) as f32 / cards.len().max(1) as f32;
        let (path, vectors) = (library.path().into(), library.document_vectors()?);
        Ok(Self { path, revision, cards, vectors, mean_words, sources: Mutex::default() })
    }

    /// A document's place among the cards.
    pub fn position(&self, key: DocumentKey) -> Option<usize> {
        // Keys count from 1 until a document is removed.
        let guess =
            usize::try_from(key.0 - 1).ok().filter(|&at| self.cards.get(at).is_some_and(|card| card.key == key));
        guess.or_else(|| self.cards.binary_search_by_key(&key, |card| card.key).ok())
    }

    /// One document's card.
    pub fn card(&self, key: DocumentKey) -> Option<&Card> {
        self.position(key).map(|at| &self.cards[at])
    }

    /// A document's place among the cards, if it is one of those that are `allowed`.
    pub fn position_among(&self, key: DocumentKey, allowed: &[bool]) -> Option<usize> {
        self.position(key).filter(|&card| allowed[card])
    }

    /// The inverse document frequency of a word that so many documents have.
    pub fn idf(&self, documents: usize) -> f32 {
        (1.0 + (self.cards.len().saturating_sub(documents) as f32 + 0.5) / (documents as f32 + 0.5)).ln()
    }

    pub(crate) fn recall(&self, key: DocumentKey) -> Option<Arc<Source>> {
        let mut sources = lock(&self.sources);
        let at = sources.iter().position(|source| source.key == key)?;
        let source = sources.remove(at)?;
        sources.push_front(source.clone());
        Some(source)
    }

    pub(crate) fn remember(&self, source: &Arc<Source>) {
        let (mut sources, mut words) = (lock(&self.sources), 0);
        sources.retain(|source| {
            words += source.document.words.len().max(100);
            words <= REMEMBERED_WORDS
        });
        sources.push_front(source.clone());
    }
}
