//! The documents that are about a topic. They are judged from the catalog, so only those that pass are decoded.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::Vector;
use taleweft_library::{DocumentKey, EntityKey, SentenceKey};
use taleweft_search::{Card, Matches, Scope, Source, Topic, keep_best};

use crate::Teller;
use crate::error::Result;
use crate::scales::{Scorer, damped, sigmoid};

/// So many documents are judged for having the topic's words, and so many for being near in meaning.
const BY_WORDS: usize = 200;
const BY_MEANING: usize = 60;
/// The likeliest documents, which show what the others should be like.
const SEEDS: usize = 6;
/// The most names by which other documents are set beside them.
const CAST: usize = 8;
/// A document says what it is about within so many sentences, which may include a heading.
const OPENING: usize = 3;
/// The days over which a running story's reports thin out.
const BURST: f32 = 30.0;

/// A document's place among the cards, and a score.
type Judged = (usize, f32);

/// A document, with the chance that it is on the topic.
type Trusted = (Arc<Source>, f32);

/// What a story or a chronology says when its sources may be about something else.
pub(crate) const DOUBTFUL: &str =
    "The library may have nothing on this very topic, so check that these sources are about it.";

/// The documents that are about a topic.
pub(crate) struct Gathered {
    /// The likeliest first.
    pub sources: Vec<Trusted>,
    /// Whether there were more than are within reach.
    pub is_cut: bool,
    /// Whether they may only be the nearest that the library has.
    pub is_doubtful: bool,
}

/// The most that is gathered.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub documents: usize,
    pub words: usize,
    pub has_reprints: bool,
}

impl Teller<'_> {
    pub(crate) fn sources_on(&self, topic: &Topic, matches: &Matches, scope: &Scope, reach: Reach) -> Result<Gathered> {
        let (cards, cover) = (&self.engine.catalog.cards, self.scales.weights.cover);
        let (mut judged, presence) = self.judged(topic, matches, scope)?;
        // A few documents cannot vouch for each other, so then it is enough to open with all of the topic's words.
        let is_sparse = judged.iter().filter(|(_, chance)| *chance >= 0.5).count() < SEEDS / 2;
        for (card, chance) in judged.iter_mut().filter(|_| is_sparse) {
            if matches.share(opening_bits(matches, &cards[*card], 1)) > 0.99 {
                *chance = chance.max(0.5);
            }
        }
        keep_best(&mut judged, usize::MAX, |(_, chance)| *chance);
        let mut originals = FxHashSet::default();
        judged.retain(|&(card, chance)| {
            chance >= cover.least_source && (originals.insert(cards[card].original) || reach.has_reprints)
        });
        // A topic's own words may be no report's: "the Orwin affair". Then it is enough that headlines have its names.
        let names = topic.proper_terms();
        let is_headlined = |&(card, _): &Judged| names != 0 && matches.title_bits(cards[card].key) & names == names;
        if presence < cover.least_presence && !judged.iter().any(is_headlined) {
            judged.clear();
        }
        let lacks_a_word =
            matches.share(judged.iter().fold(0, |bits, &(card, _)| bits | matches.anywhere[card])) < 0.99;
        let keys = self
            .engine
            .within_words(judged.iter().take(reach.documents).map(|&(card, _)| cards[card].key), reach.words);
        let is_cut = keys.len() < judged.len();
        let sources =
            self.engine.sources(&keys)?.into_iter().zip(judged.into_iter().map(|(_, chance)| chance)).collect();
        Ok(Gathered { sources, is_cut, is_doubtful: lacks_a_word || presence < cover.sure_presence })
    }

    /// Every candidate with its chance, the likeliest first, and the chance that the library has the topic at all.
    pub(crate) fn judged(&self, topic: &Topic, matches: &Matches, scope: &Scope) -> Result<(Vec<Judged>, f32)> {
        let catalog = &self.engine.catalog;
        let mut worded = Vec::from_iter(matches.scores.iter().copied().enumerate().filter(|(_, score)| *score > 0.0));
        keep_best(&mut worded, BY_WORDS, |(_, score)| *score);
        let mut met = FxHashSet::default();
        let first = worded.into_iter().chain(self.nearest_cards(&topic.vector, scope)).map(|(card, _)| card);
        let mut odds = self.by_own_words(topic, matches, first.filter(|&card| met.insert(card)))?;
        keep_best(&mut odds, usize::MAX, |(_, odds)| *odds);

        let seeds = Vec::from_iter(odds.iter().take(SEEDS).map(|&(card, odds)| (card, sigmoid(odds))));
        let best = odds.first().map_or(0.0, |(_, odds)| *odds);
        let vector = |card: usize| catalog.vectors.of(catalog.cards[card].key).unwrap_or_default();
        let sum = |at: usize| -> f32 {
            seeds.iter().map(|&(seed, chance)| chance * vector(seed).get(at).map_or(0.0, |&it| it.into())).sum()
        };
        let centre = Vector::new(Vec::from_iter((0..catalog.vectors.width).map(sum)).into_iter());
        let more = self.nearest_cards(&centre, scope).into_iter().map(|(card, _)| card);
        odds.extend(self.by_own_words(topic, matches, more.filter(|&card| met.insert(card)))?);

        let total = seeds.iter().map(|(_, chance)| chance).sum::<f32>().max(f32::MIN_POSITIVE);
        let cast = self.cast(&seeds)?;
        let dates = Vec::from_iter(seeds.iter().filter_map(|&(seed, _)| catalog.cards[seed].date));
        let spread = dates.iter().min().zip(dates.iter().max()).map_or(0, |(first, last)| first.days_until(*last));
        let beside_seeds = |&(card, odds): &Judged| {
            let (own, date) = (Vector(vector(card).into()), catalog.cards[card].date);
            // Where a date is lacking, time speaks neither for it nor against it.
            let days = |seed: usize| {
                date.zip(catalog.cards[seed].date).map_or(BURST, |(own, theirs)| own.days_until(theirs).abs() as f32)
            };
            let mean =
                |of: &dyn Fn(usize) -> f32| seeds.iter().map(|&(seed, chance)| chance * of(seed)).sum::<f32>() / total;
            let [lead, opening] = cast.get(&catalog.cards[card].key).copied().unwrap_or_default();
            let features = [
                ("own odds", odds),
                ("own odds, behind the best", (odds - best).max(-4.0)),
                ("cast in the lead", lead),
                ("own odds, ahead", odds.max(0.0)),
                ("cast in the opening", opening),
                ("days of the seeds", damped(spread as usize)),
                ("days from a seed", damped(seeds.iter().map(|&(it, _)| days(it) as usize).min().unwrap_or(0))),
                ("undated", f32::from(date.is_none() && !dates.is_empty())),
                ("best seed", seeds[0].1),
                ("mean seed", total / seeds.len() as f32),
                ("centre", centre.cosine(&own.0)),
                ("nearest seed", seeds.iter().map(|&(it, chance)| chance * own.cosine(vector(it))).fold(0.0, f32::max)),
                ("in the burst", mean(&|seed| (-days(seed) / BURST).exp())),
                ("days away", mean(&|seed| damped(days(seed) as usize))),
            ];
            (card, self.scales.chance(Scorer::Storyline, &[SentenceKey(catalog.cards[card].key, 0)], &features))
        };
        let mut judged = Vec::from_iter(odds.iter().map(beside_seeds));
        keep_best(&mut judged, usize::MAX, |(_, chance)| *chance);
        let Some((&(first, _), &(_, chance))) = seeds.first().zip(judged.first()) else { return Ok((judged, 0.0)) };
        let presence = self.presence(topic, matches, first, chance)?;
        Ok((judged, presence))
    }

    /// Near misses vouch for one another, so this asks again how well the best by its own words fits. `chance` is the
    /// best of any beside the others.
    fn presence(&self, topic: &Topic, matches: &Matches, best: usize, chance: f32) -> Result<f32> {
        let card = &self.engine.catalog.cards[best];
        let is_whole = |bits: u32| f32::from(matches.share(bits) > 0.99);
        let more = [
            ("all in the opening", is_whole(opening_bits(matches, card, OPENING))),
            ("odds beside the others", (chance / (1.0 - chance)).ln().clamp(-8.0, 8.0)),
        ];
        let features = [&self.own_evidence(topic, matches, best, matches.scores[best])?[..], &more].concat();
        Ok(self.scales.chance(Scorer::Presence, &[SentenceKey(card.key, 0)], &features))
    }

    /// For each document, how much it has of the names that the seeds share: in its lead, and in its opening. A long story
    /// changes its words, but keeps its people.
    fn cast(&self, seeds: &[Judged]) -> Result<FxHashMap<DocumentKey, [f32; 2]>> {
        let (engine, mut having) = (self.engine, BTreeMap::<EntityKey, Vec<f32>>::new());
        for &(seed, chance) in seeds.iter().filter(|(seed, _)| !engine.catalog.cards[*seed].is_book()) {
            let own = engine.library.appearances_in(engine.catalog.cards[seed].key)?.into_iter().map(|it| it.entity);
            FxHashSet::from_iter(own).into_iter().for_each(|entity| having.entry(entity).or_default().push(chance));
        }
        let mut weighed = Vec::new();
        for (entity, chances) in having.into_iter().filter(|(_, chances)| chances.len() > 1) {
            let rarity = engine.catalog.idf(engine.library.entity(entity)?.documents);
            weighed.push((entity, chances.iter().sum::<f32>() * rarity));
        }
        keep_best(&mut weighed, CAST, |(_, weight)| *weight);
        let total = weighed.iter().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut shares = FxHashMap::<DocumentKey, [f32; 2]>::default();
        for (entity, weight) in weighed {
            let mut met = FxHashSet::default();
            for appearance in engine.library.appearances_of(entity)?.iter().filter(|it| met.insert(it.document)) {
                let [lead, opening] = shares.entry(appearance.document).or_default();
                *lead += weight / total * f32::from(appearance.sentences.contains(&0));
                *opening += weight / total * f32::from(appearance.sentences.iter().any(|&at| at < OPENING));
            }
        }
        Ok(shares)
    }

    fn nearest_cards(&self, vector: &Vector, scope: &Scope) -> Vec<Judged> {
        let catalog = &self.engine.catalog;
        let allowed = catalog.cards.iter().enumerate().filter(|(at, _)| scope.allowed[*at]);
        let cosines = allowed.filter_map(|(at, card)| Some((at, vector.cosine(catalog.vectors.of(card.key)?))));
        let mut nearest = Vec::from_iter(cosines);
        keep_best(&mut nearest, BY_MEANING, |(_, cosine)| *cosine);
        nearest
    }

    /// The log odds of some cards.
    fn by_own_words(
        &self,
        topic: &Topic,
        matches: &Matches,
        cards: impl Iterator<Item = usize>,
    ) -> Result<Vec<Judged>> {
        let catalog = &self.engine.catalog;
        let best = matches.scores.iter().copied().fold(0.0, f32::max);
        let odds = |at: usize| {
            let features = self.own_evidence(topic, matches, at, best)?;
            Ok((at, self.scales.odds(Scorer::Topic, &[SentenceKey(catalog.cards[at].key, 0)], &features)))
        };
        cards.filter(|&at| catalog.cards[at].sentences > 0).map(odds).collect()
    }

    /// What a card's own words and meaning have of a topic. Its score for the words counts as a share of the `best`.
    fn own_evidence(
        &self,
        topic: &Topic,
        matches: &Matches,
        at: usize,
        best: f32,
    ) -> Result<[(&'static str, f32); 14]> {
        let (catalog, names) = (&self.engine.catalog, topic.proper_terms());
        let card = &catalog.cards[at];
        let lacking =
            |terms: u32, bits: u32| matches.share(terms & !bits) / matches.share(terms).max(f32::MIN_POSITIVE);
        let sentences = Vec::from_iter((0..card.sentences.min(OPENING)).map(|it| SentenceKey(card.key, it)));
        let vectors = self.engine.library.vectors_at(&sentences, catalog.vectors.width)?;
        let title = if card.title.is_some() { matches.title_bits(card.key) } else { matches.bits(sentences[0]) };
        let (opening, anywhere) = (opening_bits(matches, card, OPENING), matches.anywhere[at]);
        let shares = (0..card.sentences).map(|it| matches.share(matches.bits(SentenceKey(card.key, it))));
        Ok([
            ("words", matches.scores[at] / best.max(f32::MIN_POSITIVE)),
            ("in the title", matches.share(title)),
            ("in the lead", matches.share(opening_bits(matches, card, 1))),
            ("in the opening", matches.share(opening)),
            ("anywhere", matches.share(anywhere)),
            ("in one sentence", shares.clone().fold(0.0, f32::max)),
            ("density", shares.sum::<f32>() / card.sentences as f32),
            ("names lacking in the opening", lacking(names, opening)),
            ("names in the title", f32::from(names != 0) - lacking(names, title)),
            ("names lacking in the lead", lacking(names, opening_bits(matches, card, 1))),
            ("names lacking", lacking(names, anywhere)),
            ("other words lacking", lacking(!names, anywhere)),
            ("cosine", catalog.vectors.of(card.key).map_or(0.0, |own| topic.vector.cosine(own))),
            ("cosine of the opening", vectors.iter().map(|it| topic.vector.cosine(&it.0)).fold(0.0, f32::max)),
        ])
    }
}

/// The terms of a document's title and first sentences.
fn opening_bits(matches: &Matches, card: &Card, sentences: usize) -> u32 {
    (0..sentences).fold(matches.title_bits(card.key), |bits, at| bits | matches.bits(SentenceKey(card.key, at)))
}
