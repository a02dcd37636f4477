//! The ranked sentences that have the tone and the date that were asked for, without repeats.

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_appraisal::{Tone, tone};
use taleweft_library::{DocumentKey, fold};

use crate::context::Fetched;
use crate::error::Result;
use crate::{Engine, Query, Ranking, Scored, Sentence, Topic, keep_best};

impl Engine<'_> {
    /// The first `count` results: sentences, or each document's best.
    pub(crate) fn filter(&self, topic: &Topic, ranking: &Ranking, query: &Query, count: usize) -> Result<Vec<Scored>> {
        if !query.documents {
            return self.first_passing(&ranking.sentences, query, count);
        }
        let mut chosen = Vec::new();
        for &(key, relevance) in &ranking.documents {
            if chosen.len() == count {
                break;
            }
            let vectors = self.library.vectors_of(key)?.into_iter().enumerate();
            let mut own: Vec<Scored> =
                vectors.map(|(at, vector)| ranking.score(topic, (key, at), vector, 0.0)).collect();
            keep_best(&mut own, 10, |scored| scored.relevance);
            chosen.extend(self.first_passing(&own, query, 1)?.into_iter().map(|best| Scored { relevance, ..best }));
        }
        Ok(chosen)
    }

    fn first_passing(&self, ranked: &[Scored], query: &Query, count: usize) -> Result<Vec<Scored>> {
        let has_tone = |scored: &&Scored| query.tone.is_none_or(|wanted| Tone::of(tone(&scored.vector)) == wanted);
        let ranked: Vec<&Scored> = ranked.iter().filter(has_tone).collect();
        // All of a document's sentences are looked at when the first comes up, so that none is fetched twice.
        let mut unseen = FxHashMap::<DocumentKey, Vec<usize>>::default();
        ranked.iter().for_each(|Scored { sentence: (key, number), .. }| unseen.entry(*key).or_default().push(*number));
        let (mut wordings, mut told, mut chosen) = (FxHashMap::default(), FxHashSet::default(), Vec::new());
        for scored in ranked {
            if chosen.len() == count {
                break;
            }
            if let Some(sentences) = unseen.remove(&scored.sentence.0) {
                wordings.extend(self.wordings(scored.sentence.0, sentences, query)?);
            }
            if wordings.remove(&scored.sentence).is_some_and(|wording| told.insert(wording)) {
                chosen.push(scored.clone());
            }
        }
        Ok(chosen)
    }

    /// Those of a document's sentences that have the date, each with its words, by which reprints of it are known.
    fn wordings(&self, key: DocumentKey, mut sentences: Vec<usize>, query: &Query) -> Result<Vec<(Sentence, String)>> {
        if !query.has_dates() || self.catalog.card(key).is_some_and(|card| card.date.is_some()) {
            let prose = self.library.prose(key)?;
            let wording = |at: usize| Some(((key, at), fold(prose.text.slice(*prose.sentences.get(at)?))));
            return Ok(sentences.into_iter().filter_map(wording).collect());
        }
        sentences.sort_unstable();
        let source = Fetched::bare(key, self.library.packed(key)?, sentences.clone()).decode()?;
        let dated = (0..source.len())
            .filter(|&at| source.document.sentence_date(at).is_some_and(|dating| query.includes(dating.when)));
        Ok(dated.map(|at| ((key, sentences[at]), fold(source.text(at..at + 1)))).collect())
    }
}
