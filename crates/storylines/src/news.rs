//! The course of some events.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use taleweft_document::{DateRange, Event, Precision, Vector};
use taleweft_library::{EntityKey, SentenceKey};
use taleweft_search::{Ranking, Scope, Source, Topic};

use crate::Teller;
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::generation::Brief;

const DOCUMENTS: usize = 60;
const ENOUGH: usize = 4;
const WORDS: usize = 70_000;
/// A report gives its news in its first sentences.
const OPENING: usize = 2;
/// After so many sentences it has only background.
const DEVELOPMENTS: usize = 7;
/// A shorter sentence leans on the one before it.
const SHORTEST_DETAIL: usize = 15;
/// The most days between a report and an event that is its news, and not its background.
const FRESH: i64 = 10;

impl Teller<'_> {
    /// The steps, and whether any could be put in the order of time.
    pub(crate) fn news(&self, brief: &Brief, topic: &Topic, scope: &Scope) -> Result<(Vec<Excerpt>, bool)> {
        let ranking = self.engine.rank(topic, scope, 300)?;
        let Some(&(_, best)) = ranking.documents.first() else { return Ok((Vec::new(), true)) };

        let relevance = |source: &Source| {
            ranking.documents.iter().find(|(key, _)| *key == source.key).map_or(0.0, |it| it.1 / best)
        };
        let (sources, has_reports) = self.reports(topic, &ranking, best)?;
        let centre = Vector::mean(sources.iter().take(8).map(|source| source.vector(source.lead)));
        let (mut offered, familiar) = (Vec::new(), topic.named());
        for source in &sources {
            for sentence in 0..source.len() {
                let scored =
                    ranking.score(topic, SentenceKey(source.key, sentence), source.vector(sentence).clone(), 0.0);
                let centrality = centre.cosine(&scored.vector.0);
                let is_lead = has_reports && sentence == source.lead;
                let share = ranking.matches.share(ranking.matches.bits(scored.sentence));
                let is_on_topic = scored.is_convincing || share > 0.3 && centrality > 0.5;

                // A report's lead may not be chosen, so a later sentence must be on the topic, and clear, without it.
                let can_follow = scored.is_convincing
                    && source.words_in(sentence).len() > SHORTEST_DETAIL
                    && source.clarity(sentence..sentence + 1, &familiar) > 0.9;
                let is_detail = has_reports && !is_lead && !(can_follow && is_development(source, sentence, &familiar));
                if is_detail || !(is_on_topic || is_lead && is_headlined(source, topic, &ranking) && centrality > 0.45)
                {
                    continue;
                }
                let weight =
                    relevance(source) * (scored.relevance + 0.5 * centrality) * (0.2 + source.nuclearity[sentence]);
                let excerpt = Excerpt::around(source, sentence, weight * if is_lead { 2.5 } else { 1.0 }, &familiar);
                offered.extend(excerpt.and_then(|excerpt| dated(excerpt, has_reports)));
            }
        }
        let has_dates = has_reports || offered.iter().filter(|excerpt| excerpt.date.is_some()).count() > 3;
        if has_dates {
            offered.retain(|excerpt| excerpt.date.is_some());
        } else {
            offered.iter_mut().for_each(|excerpt| excerpt.date = None);
        }
        // A report's later sentences are mostly detail and background, so several reports tell more than one.
        let most_of_one = if has_reports { (8 / sources.len()).max(2) } else { usize::MAX };
        let mut chosen = self.choose(brief, Vec::new(), offered, most_of_one)?;
        let mut titled = FxHashSet::default();
        for excerpt in chosen.iter_mut().filter(|it| (has_reports || !has_dates) && titled.insert(it.source.key)) {
            excerpt.title = excerpt.source.title().unwrap_or_default().into();
        }
        Ok((chosen, has_dates))
    }

    /// The documents that are about a topic and nearly as relevant as the `best`, and whether they are dated reports.
    fn reports(&self, topic: &Topic, ranking: &Ranking, best: f32) -> Result<(Vec<Arc<Source>>, bool)> {
        let mut originals = FxHashSet::default();
        let mut is_new = |key| self.engine.catalog.card(key).is_some_and(|card| originals.insert(card.original));
        let good = ranking.documents.iter().take_while(|(_, relevance)| *relevance >= 0.55 * best);
        let keys: Vec<_> = good.map(|&(key, _)| key).filter(|&key| is_new(key)).take(DOCUMENTS).collect();
        let mut sources = self.engine.sources(&self.engine.within_words(keys, WORDS))?;
        sources.retain(|source| is_about(source, topic, ranking));
        // An undated report has no place among dated ones.
        let is_dated = |source: &Arc<Source>| source.document.date().is_some();
        let has_reports = sources.iter().take(3).any(is_dated);
        sources.retain(|source| is_dated(source) || !has_reports);
        // With enough reports that have the topic in their headlines, those that only touch on it can go.
        if sources.iter().filter(|source| is_headlined(source, topic, ranking)).count() >= ENOUGH {
            sources.retain(|source| is_headlined(source, topic, ranking));
        }
        Ok((sources, has_reports))
    }
}

fn is_headlined(source: &Source, topic: &Topic, Ranking { matches, .. }: &Ranking) -> bool {
    let bits = matches.title_bits(source.key);
    matches.share(bits) > 0.4 && (topic.is_name() || matches.share(bits & !topic.proper_terms()) > 0.0)
}

/// Whether a document's title and opening are on the topic. One that only mentions it tells another story.
fn is_about(source: &Source, topic: &Topic, ranking: &Ranking) -> bool {
    let (matches, key) = (&ranking.matches, source.key);
    let bits = |sentences: usize| {
        (0..source.lead + sentences).fold(matches.title_bits(key), |bits, at| bits | matches.bits(SentenceKey(key, at)))
    };
    let (share, anywhere) = (matches.share(bits(OPENING)), matches.share(bits(source.len())));
    let cosine = (0..source.lead + OPENING).map(|at| topic.vector.cosine(&source.vector(at).0)).fold(0.0, f32::max);
    let has_names = topic.proper_terms() != 0 && topic.proper_terms() & !bits(OPENING) == 0;
    match topic {
        _ if topic.is_name() => matches.share(bits(1)) > 0.99,
        // A report from France is not about its riots for that alone.
        _ if topic.is_short() && matches.share(bits(1) & !topic.proper_terms()) == 0.0 => cosine > 0.6,
        _ if !topic.is_short() => cosine > 0.5,
        _ if share > 0.99 => cosine > 0.3,
        _ => anywhere > 0.7 && share + cosine > 1.15 || has_names && share > 0.4 && cosine > 0.48,
    }
}

/// Whether a report's later sentence tells something new that happened, and tells it well alone.
fn is_development(source: &Source, sentence: usize, familiar: &[EntityKey]) -> bool {
    let words = &source.document.words;
    let is_earlier = |event: &Event| {
        let mut before = source.words_in(sentence).filter(|&word| words[word].head == Some(event.word));
        before.any(|word| words[word].relation == "aux" && source.document.form(word) == "had")
    };
    let is_news = |event: &Event| event.happened && !matches!(&*event.verb, "be" | "have") && !is_earlier(event);
    let mut years =
        source.document.times_in(sentence).iter().filter_map(|time| time.date).map(|date| date.start().year());
    sentence < source.lead + DEVELOPMENTS
        && !source.text(sentence..sentence + 1).starts_with(['"', '“'])
        && source.document.main_events(sentence).next().is_some_and(is_news)
        && years.all(|year| source.document.date().is_none_or(|date| year >= date.year()))
        && source.clarity(sentence..sentence + 1, familiar) >= 0.75
}

/// Gives an excerpt the date that it states, or a report's own. A report's background has no place in the order.
fn dated(excerpt: Excerpt, has_reports: bool) -> Option<Excerpt> {
    let (source, sentence) = (&excerpt.source, excerpt.sentences.start);
    let stated = source.document.sentence_date(sentence).filter(|dating| dating.is_stated);
    let is_brief = |date: &DateRange| date.start().days_until(date.end().last_day()) < 3000;
    let Some(published) = source.document.date().filter(|_| has_reports) else {
        return Some(Excerpt { date: stated.filter(|it| it.has_year).map(|it| it.when).filter(is_brief), ..excerpt });
    };
    let age = |date: DateRange| date.end().last_day().days_until(published);
    let is_background = stated.is_some_and(|dating| {
        age(dating.when) > FRESH || age(dating.when) > 1 && dating.when.start().precision() == Precision::Day
    });
    (sentence == source.lead || !is_background).then(|| Excerpt { date: Some(published.into()), ..excerpt })
}
