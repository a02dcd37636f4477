//! The sentences that may answer a question. They need not be on its topic by themselves, since the model judges that.
use taleweft_library::SentenceKey;

use super::evidence::{Evidence, Observer, Stage};
use crate::error::Result;
use crate::ranking::{highest, normalised};
use crate::{Engine, Ranking, Scope, Scored, Topic, keep_best};

/// An answer may share no word with its question but the names. So the best documents offer their nearest sentences.
const DOCUMENTS: usize = 4;
const FROM_EACH: usize = 100;

impl Engine<'_> {
    /// The sentences are in the order of their `prior`, and there are no documents.
    pub(super) fn retrieve(&self, topic: &Topic, scope: &Scope, depth: usize, observer: Observer) -> Result<Ranking> {
        let (catalog, matches) = (&self.catalog, self.matches(topic, &scope.allowed)?);
        let bm25 = normalised(&matches.scores);
        let mut candidates = self.candidates(topic, &matches, &bm25, scope, depth)?;
        for (card, _) in highest(&bm25, DOCUMENTS) {
            let own = [&catalog.cards[card]];
            candidates.extend(self.nearest_sentences(own, &topic.vector, FROM_EACH, |it| scope.has(it))?);
        }
        candidates.sort_unstable();
        candidates.dedup();
        let vectors = self.library.vectors_at(&candidates, catalog.vectors.width)?;
        let (ranking, mut sentences) = (Ranking { matches, documents: Vec::new(), sentences: Vec::new() }, Vec::new());
        for (sentence, vector) in candidates.into_iter().zip(vectors) {
            let Some(card) = catalog.position(sentence.0) else { continue };
            let whole = catalog.vectors.of(sentence.0).unwrap_or_default();
            let (cosine, asked, told) =
                (topic.vector.cosine(&vector.0), topic.vector.cosine(whole), vector.cosine(whole));
            let [own, title, neighbours, document] = self.coverage(&ranking, sentence, u32::MAX);
            let features = [
                ("own", own),
                ("title", title),
                ("neighbours", neighbours),
                ("document", document),
                ("own common words", self.coverage(&ranking, sentence, !topic.proper_terms())[0]),
                ("bm25", bm25[card]),
                ("cosine", cosine),
                // What both have in common beyond the matter of the whole document.
                (
                    "partial cosine",
                    (cosine - asked * told) / ((1.0 - asked * asked) * (1.0 - told * told)).max(0.05).sqrt(),
                ),
                ("position", 1.0 / (1 + sentence.1) as f32),
            ];
            let prior =
                Evidence { stage: Stage::Retrieval, sentence, answer: None, features: &features }.weigh(observer);
            let scored = ranking.score(topic, sentence, vector, bm25[card]);
            sentences.push(Scored { prior, is_convincing: scored.is_convincing || scope.has_phrases, ..scored });
        }
        keep_best(&mut sentences, usize::MAX, |scored| scored.prior);
        Ok(Ranking { sentences, ..ranking })
    }

    /// The share of some terms in a sentence, and then also in its title, its neighbours and its whole document.
    pub(super) fn coverage(&self, ranking: &Ranking, SentenceKey(key, number): SentenceKey, terms: u32) -> [f32; 4] {
        let (matches, mut bits) = (&ranking.matches, 0);
        let neighbours =
            matches.bits(SentenceKey(key, number.wrapping_sub(1))) | matches.bits(SentenceKey(key, number + 1));
        let anywhere = self.catalog.position(key).map_or(0, |card| matches.anywhere[card]);
        [matches.bits(SentenceKey(key, number)), matches.title_bits(key), neighbours, anywhere].map(|more| {
            bits |= more & terms;
            if matches.share(terms) > 0.0 { matches.share(bits) / matches.share(terms) } else { 1.0 }
        })
    }
}
