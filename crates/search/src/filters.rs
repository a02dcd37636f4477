//! The ranked sentences that have the tone that was asked for, without repeats.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use taleweft_appraisal::Tone;
use taleweft_document::Vector;
use taleweft_library::{SentenceKey, fold};

use crate::error::Result;
use crate::{Engine, Query, Ranking, Scope, Scored, Topic, keep_best};

impl Engine<'_> {
    pub(crate) fn has_tone(&self, query: &Query, vector: &Vector) -> bool {
        query.tone.is_none_or(|wanted| Tone::of(self.index.appraiser.tone(vector)) == wanted)
    }

    /// The first `count` results: sentences, or each document's best.
    pub(crate) fn filter(
        &self,
        topic: &Topic,
        ranking: &Ranking,
        scope: &Scope,
        query: &Query,
        count: usize,
    ) -> Result<Vec<Scored>> {
        if !query.documents {
            return self.first_passing(&ranking.sentences, query, count);
        }
        let mut chosen = Vec::new();
        for &(key, relevance) in &ranking.documents {
            if chosen.len() == count {
                break;
            }
            let vectors = self
                .library
                .vectors_of(key)?
                .into_iter()
                .enumerate()
                .filter(|(at, _)| scope.has(SentenceKey(key, *at)));
            let mut own: Vec<Scored> =
                vectors.map(|(at, vector)| ranking.score(topic, SentenceKey(key, at), vector, 0.0)).collect();
            keep_best(&mut own, 10, |scored| scored.relevance);
            let best = own.into_iter().find(|scored| self.has_tone(query, &scored.vector));
            chosen.extend(best.map(|best| Scored { relevance, ..best }));
        }
        Ok(chosen)
    }

    /// A sentence that repeats an earlier one word for word is only noted as a copy of that.
    pub(crate) fn first_passing(&self, ranked: &[Scored], query: &Query, count: usize) -> Result<Vec<Scored>> {
        let (mut texts, mut told, mut chosen) = (FxHashMap::default(), FxHashMap::default(), Vec::<Scored>::new());
        for scored in ranked.iter().filter(|scored| self.has_tone(query, &scored.vector)) {
            if chosen.len() == count {
                break;
            }
            let SentenceKey(key, number) = scored.sentence;
            let prose = match texts.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(self.library.prose(key)?),
            };
            let Some(&span) = prose.sentences.get(number) else { continue };
            match *told.entry(fold(prose.text.slice(span))).or_insert(chosen.len()) {
                first if first < chosen.len() => chosen[first].copies.push(scored.sentence),
                _ => chosen.push(scored.clone()),
            }
        }
        Ok(chosen)
    }
}
