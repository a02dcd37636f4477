//! What a search keeps in memory between requests.

use std::collections::{BinaryHeap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use taleweft_answers::Answerer;
use taleweft_appraisal::Appraiser;
use taleweft_document::{Date, Vector};
use taleweft_library::{DocumentKey, DocumentVectors, Filter, Library, LibraryError, SentenceKey, Signs};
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
    signs: Arc<[Signs]>,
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
    /// Only documents that are newer than the old catalog have their sentences' vectors read.
    fn load(library: &Library, revision: i64, old: Option<&Self>) -> Result<Self> {
        let mut fresh: FxHashMap<_, _> =
            library.sentence_signs(old.map_or(0, |old| old.revision))?.into_iter().collect();
        let mut cards = Vec::new();
        library.each_summary(&Filter::default(), |summary| {
            let kept = old.and_then(|old| old.card(summary.key)).filter(|card| card.revision == summary.revision);
            let signs = match fresh.remove(&summary.key).or_else(|| Some(kept?.signs.clone())) {
                Some(signs) => signs,
                None => library.vectors_of(summary.key)?.iter().map(Signs::of).collect(),
            };
            cards.push(Card {
                key: summary.key,
                title: summary.title,
                date: summary.date,
                words: summary.words,
                sentences: summary.sentences,
                original: summary.original.unwrap_or(summary.key),
                revision: summary.revision,
                signs,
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

    /// About the `top` sentences nearest to a vector, of those in some cards that are `allowed`.
    pub fn nearest<'a>(
        cards: impl IntoIterator<Item = &'a Card>,
        vector: &Vector,
        top: usize,
        allowed: impl Fn(SentenceKey) -> bool,
    ) -> Vec<SentenceKey> {
        let (wanted, mut best, mut worst) = (Signs::of(vector), BinaryHeap::with_capacity(top + 1), u32::MAX);
        for card in cards {
            for (sentence, own) in card.signs.iter().enumerate() {
                let distance = own.distance(&wanted);
                if distance < worst && allowed(SentenceKey(card.key, sentence)) {
                    best.push((distance, card.key, sentence));
                    if best.len() > top {
                        worst = best.pop().map_or(worst, |(distance, ..)| distance);
                    }
                }
            }
        }
        best.into_iter().map(|(_, key, sentence)| SentenceKey(key, sentence)).collect()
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
