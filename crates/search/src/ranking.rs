//! Documents and sentences in the order of their relevance: words, names and meaning, and then feedback.

use rustc_hash::FxHashMap;
use taleweft_document::{Span, Vector};
use taleweft_library::{DocumentKey, SentenceKey};

use crate::error::Result;
use crate::matches::saturated;
use crate::{Engine, Matches, Scope, Topic, content_words, keep_best};

/// The documents that are compared by their vectors.
const DOCUMENTS: usize = 1000;
/// What a document's cosine weighs beside its words, which the best document has 1 for.
const MEANING: f32 = 2.0;
/// Once a topic is found, documents with this share of the best score are given even if they would not convince alone.
const TAIL: f32 = 0.3;
/// The best documents, from which pseudo-relevance feedback takes more words and a better vector.
const FEEDBACK_DOCUMENTS: usize = 3;
const EXPANSION_TERMS: usize = 30;
/// How much of a document, in code points, feedback looks at.
const FEEDBACK_LENGTH: usize = 2500;

/// A sentence with what speaks for it.
#[derive(Clone)]
pub struct Scored {
    /// Which one it is.
    pub sentence: SentenceKey,
    /// Its meaning.
    pub vector: Vector,
    /// From 0 to 1.
    pub relevance: f32,
    /// Whether it would be on the topic in any library, and is not merely the best of this one.
    pub is_convincing: bool,
    /// For a question, how likely it is to answer before the model has read it.
    pub(crate) prior: f32,
    /// Other sentences with the same words.
    pub(crate) copies: Vec<SentenceKey>,
}

/// What a library has on a topic. Both lists have the best first, and are empty if it has nothing.
pub struct Ranking {
    /// Where the topic's words occur.
    pub matches: Matches,
    /// Each with its relevance from 0 to 1.
    pub documents: Vec<(DocumentKey, f32)>,
    /// The sentences that are on the topic.
    pub sentences: Vec<Scored>,
}

impl Ranking {
    /// Scores a sentence of a document with the relevance `context`.
    pub fn score(&self, topic: &Topic, sentence: SentenceKey, vector: Vector, context: f32) -> Scored {
        let (coverage, cosine) = (self.matches.coverage(sentence), topic.vector.cosine(&vector.0));
        // The more words a topic has, the fewer of them one sentence can be expected to have.
        let bar = 0.8 - 0.025 * topic.terms.len().saturating_sub(3) as f32;
        let is_convincing = match topic {
            _ if topic.is_name() => self.matches.share(self.matches.bits(sentence)) > 0.99,
            _ if topic.is_short() => coverage > 0.95 || cosine > 0.62 || cosine + 0.6 * coverage > bar,
            _ => cosine + coverage > 0.68,
        };
        // One sentence can have all of a question's words, but only a part of a document's.
        let words = if topic.is_short() { coverage } else { (coverage * 2.0).min(1.0) };
        let words = words * (0.85 + 0.15 * self.matches.naming(sentence));
        let relevance = 0.4 * words + 0.4 * (cosine / 0.8).clamp(0.0, 1.0) + 0.2 * context;
        Scored { sentence, vector, relevance, is_convincing, prior: 0.0, copies: Vec::new() }
    }
}

impl Engine<'_> {
    /// Ranks what lies in a scope, looking closely at about `depth` sentences.
    pub fn rank(&self, topic: &Topic, scope: &Scope, depth: usize) -> Result<Ranking> {
        let matches = self.matches(topic, &scope.allowed)?;
        let mut ranking = Ranking { matches, documents: Vec::new(), sentences: Vec::new() };
        let words = normalised(&ranking.matches.scores);
        let candidates = self.candidates(topic, &ranking.matches, &words, scope, depth)?;
        let vectors = self.library.vectors_at(&candidates, self.catalog.vectors.width)?;
        let scored =
            candidates.into_iter().zip(vectors).map(|(sentence, vector)| ranking.score(topic, sentence, vector, 0.0));
        let mut sentences: Vec<Scored> = scored.collect();
        sentences.iter_mut().for_each(|scored| scored.is_convincing |= scope.has_phrases);
        let has_title = |key| ranking.matches.share(ranking.matches.title_bits(key)) > 0.95;
        if !sentences.iter().any(|scored| scored.is_convincing || has_title(scored.sentence.0)) {
            return Ok(ranking);
        }

        ranking.documents = self.rank_documents(topic, &ranking.matches, &words, &sentences, scope)?;
        let contexts: FxHashMap<DocumentKey, f32> = ranking.documents.iter().copied().collect();
        for scored in &mut sentences {
            scored.relevance += 0.2 * contexts.get(&scored.sentence.0).unwrap_or(&0.0);
        }
        // The best sentences show what else those on the topic may say.
        keep_best(&mut sentences, usize::MAX, |scored| scored.relevance);
        let expanded = Vector::mean(sentences.iter().take(FEEDBACK_DOCUMENTS).map(|scored| &scored.vector));
        for scored in &mut sentences {
            scored.relevance = 0.92 * scored.relevance + 0.08 * expanded.cosine(&scored.vector.0).clamp(0.0, 1.0);
        }
        keep_best(&mut sentences, usize::MAX, |scored| scored.relevance);
        let floor = 0.8 * sentences[0].relevance;
        sentences.retain(|scored| {
            scored.is_convincing || scored.relevance >= floor && (!topic.is_name() || has_title(scored.sentence.0))
        });
        Ok(Ranking { sentences, ..ranking })
    }

    /// The sentences with most of the words, those nearest in meaning, and the openings of the best documents.
    pub(crate) fn candidates(
        &self,
        topic: &Topic,
        matches: &Matches,
        words: &[f32],
        scope: &Scope,
        depth: usize,
    ) -> Result<Vec<SentenceKey>> {
        let promise = |(&sentence, &bits): (&SentenceKey, &u32)| {
            let context = self.catalog.position(sentence.0).map_or(0.0, |card| words[card]);
            (sentence, matches.share(bits) + 0.3 * context + 0.05 / (1 + sentence.1) as f32)
        };
        let mut worded: Vec<_> = matches.sentences.iter().filter(|(at, _)| scope.has(**at)).map(promise).collect();
        keep_highest(&mut worded, depth);
        let mut sentences: Vec<SentenceKey> = worded.into_iter().map(|(sentence, _)| sentence).collect();
        if !topic.is_name() {
            let cards =
                self.catalog.cards.iter().zip(&scope.allowed).filter_map(|(card, allowed)| allowed.then_some(card));
            sentences.extend(self.nearest_sentences(cards, &topic.vector, depth / 2, |sentence| scope.has(sentence))?);
        }
        for (card, _) in highest(words, 20) {
            let card = &self.catalog.cards[card];
            sentences.extend((0..card.sentences.min(2)).map(|number| SentenceKey(card.key, number)));
        }
        sentences.retain(|&sentence| scope.has(sentence));
        sentences.sort_unstable();
        sentences.dedup();
        Ok(sentences)
    }

    fn rank_documents(
        &self,
        topic: &Topic,
        matches: &Matches,
        words: &[f32],
        sentences: &[Scored],
        scope: &Scope,
    ) -> Result<Vec<(DocumentKey, f32)>> {
        let catalog = &self.catalog;
        let cosine = |vector: &Vector, card: usize| {
            catalog.vectors.of(catalog.cards[card].key).map_or(0.0, |own| vector.cosine(own).max(0.0))
        };
        let mut cards: FxHashMap<usize, bool> =
            highest(words, DOCUMENTS).iter().map(|&(card, _)| (card, false)).collect();
        for scored in sentences {
            let Some(card) = catalog.position(scored.sentence.0) else { continue };
            *cards.entry(card).or_default() |= scored.is_convincing;
        }
        let first_score = |card: usize| words[card] + MEANING * cosine(&topic.vector, card);
        let mut first: Vec<(usize, f32)> = cards.keys().map(|&card| (card, first_score(card))).collect();
        keep_highest(&mut first, DOCUMENTS);

        let feedback = self.feedback_documents(&first);
        let expanded_words = normalised(&self.expansion_scores(&feedback, scope)?);
        let own_vectors = feedback.iter().filter_map(|&key| catalog.vectors.of(key));
        let expanded_vector = Vector::mean(&own_vectors.map(|bytes| Vector(bytes.into())).collect::<Vec<_>>());
        let newcomers = highest(&expanded_words, 100).into_iter().filter(|(card, _)| !cards.contains_key(card));
        first.extend(newcomers.map(|(card, _)| (card, first_score(card))));

        let is_on_topic = |card: usize| {
            let share = matches.share(matches.anywhere[card]);
            let is_convincing = cards.get(&card) == Some(&true);
            is_convincing || share > 0.95 || !topic.is_name() && cosine(&expanded_vector, card) + 0.5 * share > 0.65
        };
        // A name means the same whatever the best documents say beside it.
        let trust = if topic.is_name() { 0.25 } else { 1.0 };
        let mut documents: Vec<(usize, f32)> = first
            .into_iter()
            .map(|(card, score)| {
                let expanded = expanded_words[card] + MEANING * cosine(&expanded_vector, card);
                let most = (1.0 + MEANING) * (1.0 + trust);
                (card, ((score + trust * expanded) / most).min(1.0))
            })
            .collect();
        keep_highest(&mut documents, usize::MAX);
        let floor = documents.first().filter(|_| !topic.is_name()).map_or(f32::MAX, |best| TAIL * best.1);
        documents.retain(|&(card, score)| score >= floor || is_on_topic(card));
        Ok(documents.into_iter().map(|(card, score)| (catalog.cards[card].key, score)).collect())
    }

    /// The first few documents, without reprints, as far as they are nearly as good as the best.
    fn feedback_documents(&self, ranked: &[(usize, f32)]) -> Vec<DocumentKey> {
        let (mut originals, floor) = (Vec::new(), ranked.first().map_or(0.0, |best| 0.7 * best.1));
        let cards = ranked.iter().take_while(|(_, score)| *score >= floor).map(|&(card, _)| &self.catalog.cards[card]);
        let distinct = cards.filter(|card| {
            !originals.contains(&card.original) && {
                originals.push(card.original);
                true
            }
        });
        distinct.take(FEEDBACK_DOCUMENTS).map(|card| card.key).collect()
    }

    /// Each card's BM25 for the words that the feedback documents use most.
    fn expansion_scores(&self, feedback: &[DocumentKey], scope: &Scope) -> Result<Vec<f32>> {
        let mut weights = FxHashMap::<String, f32>::default();
        for &key in feedback {
            let text = self.library.prose(key)?.text;
            let mut counts = FxHashMap::<String, f32>::default();
            let opening = text.slice(Span { start: 0, end: text.len().min(FEEDBACK_LENGTH) });
            content_words(opening).for_each(|word| *counts.entry(word).or_default() += 1.0);
            counts.into_iter().for_each(|(word, count)| *weights.entry(word).or_default() += 1.0 + count.ln());
        }
        let mut words: Vec<(String, f32)> = weights.into_iter().collect();
        keep_highest(&mut words, EXPANSION_TERMS);
        let mut scores = vec![0.0; scope.allowed.len()];
        for (word, weight) in words {
            let keys = self.library.documents_having(&[word])?;
            let weight = weight * self.catalog.idf(keys.len());
            for card in
                keys.into_iter().filter_map(|key| self.catalog.position(key)).filter(|&card| scope.allowed[card])
            {
                scores[card] +=
                    weight * saturated(1.0, self.catalog.cards[card].words as f32 / self.catalog.mean_words);
            }
        }
        Ok(scores)
    }
}

/// Scores as shares of the highest.
pub(crate) fn normalised(scores: &[f32]) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    scores.iter().map(|score| score / highest).collect()
}

/// The places of the `top` highest scores above zero, with those.
pub(crate) fn highest(scores: &[f32], top: usize) -> Vec<(usize, f32)> {
    let mut places: Vec<_> = scores.iter().copied().enumerate().filter(|&(_, score)| score > 0.0).collect();
    keep_highest(&mut places, top);
    places
}

/// Keeps the `top` highest in order. Ties go by the items, so the order that they came in does not matter.
fn keep_highest<T: Ord>(items: &mut Vec<(T, f32)>, top: usize) {
    let order = |a: &(T, f32), b: &(T, f32)| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0));
    if top < items.len() {
        items.select_nth_unstable_by(top, order);
        items.truncate(top);
    }
    items.sort_unstable_by(order);
}
