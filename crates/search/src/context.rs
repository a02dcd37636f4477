//! The documents around a search's results. Of a long one only the sentences near them are decoded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use taleweft_appraisal::Appraiser;
use taleweft_document::{Document, Vector};
use taleweft_library::{Abridged, Appearance, DocumentKey, Packed, SentenceKey};

use crate::error::Result;
use crate::{Engine, Source};

/// A result is judged among so many sentences on each side, and as many from its document's start.
const CONTEXT: usize = 25;

/// What an abridged source is made from, by any thread.
struct Fetched {
    key: DocumentKey,
    packed: Packed,
    sentences: Vec<usize>,
    vectors: Vec<Vector>,
    named: Vec<Appearance>,
}

impl Fetched {
    fn decode(self, appraiser: &Arc<Appraiser>) -> Result<Source> {
        let provenance = self.packed.provenance.clone();
        let Abridged { document, entities } = self.packed.abridge(&self.sentences)?;
        let kept =
            |named: Appearance| Some(Appearance { number: entities.binary_search(&named.number).ok()?, ..named });
        let named = self.named.into_iter().filter_map(kept).collect();
        Ok(Source::new(self.key, Document { vectors: self.vectors, ..document }, &provenance, named, appraiser))
    }
}

impl Engine<'_> {
    /// For each sentence a source that has it, and its number there.
    pub(crate) fn quotable(&self, sentences: &[SentenceKey]) -> Result<Vec<(Arc<Source>, usize)>> {
        let (mut short, mut long) = (Vec::new(), BTreeMap::<DocumentKey, BTreeSet<usize>>::new());
        for &SentenceKey(key, sentence) in sentences {
            match self.catalog.card(key).filter(|card| card.is_book()) {
                Some(card) => {
                    let near = (0..CONTEXT).chain(sentence.saturating_sub(CONTEXT)..=sentence + CONTEXT);
                    long.entry(key).or_default().extend(near.filter(|&near| near < card.sentences));
                }
                None => short.push(key),
            }
        }
        let long: BTreeMap<_, Vec<usize>> = long.into_iter().map(|(key, kept)| (key, Vec::from_iter(kept))).collect();
        let fetched = long.iter().map(|(&key, kept)| self.fetch(key, kept)).collect::<Result<Vec<_>>>()?;
        let appraiser = &self.index.appraiser;
        let decoded = fetched.into_par_iter().map(|fetched| fetched.decode(appraiser).map(Arc::new));
        let abridged = self.pool.install(|| decoded.collect::<Result<Vec<_>>>())?;
        let sources: BTreeMap<_, _> =
            self.sources(&short)?.into_iter().chain(abridged).map(|it| (it.key, it)).collect();
        let number = |key, sentence| long.get(&key).map_or(sentence, |kept| kept.partition_point(|&it| it < sentence));
        Ok(sentences.iter().map(|&SentenceKey(key, sentence)| (sources[&key].clone(), number(key, sentence))).collect())
    }

    fn fetch(&self, key: DocumentKey, sentences: &[usize]) -> Result<Fetched> {
        let places: Vec<SentenceKey> = sentences.iter().map(|&sentence| SentenceKey(key, sentence)).collect();
        Ok(Fetched {
            vectors: self.library.vectors_at(&places, self.catalog.vectors.width)?,
            named: self.library.appearances_in(key)?,
            key,
            packed: self.library.packed(key)?,
            sentences: sentences.to_vec(),
        })
    }
}
