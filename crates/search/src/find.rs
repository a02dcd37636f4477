//! Passages and documents on a topic.

use std::ops::Range;
use std::sync::Arc;

use taleweft_document::{Span, Vector};
use taleweft_library::{DocumentKey, SentenceKey, picture_id};

use crate::error::{Result, SearchError};
use crate::questions::Question;
use crate::{Engine, Hit, Query, Results, Scope, Source, Topic, statement};

const MOST_RESULTS: usize = 1000;
/// The longest topic, in bytes. A longer text must be read anyway, so it belongs in the library.
const LONGEST_TOPIC: usize = 1 << 20;
/// So many of the most relevant passages are put in order again by their importance.
const RECONSIDERED: usize = 12;
/// So many results get their relation to the topic.
const RELATED: usize = 20;

/// Keeps the `top` items with the highest scores, in order. Equal ones stay as they were.
pub fn keep_best<T>(items: &mut Vec<T>, top: usize, score: impl Fn(&T) -> f32) {
    items.sort_by(|a, b| score(b).total_cmp(&score(a)));
    items.truncate(top);
}

/// A score with three decimals, which is as far as any means something.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1000.0).round() / 1000.0
}

/// A result, with the sentence that it is.
pub struct Found {
    /// The result.
    pub hit: Hit,
    /// Which sentence of the library it is.
    pub place: SentenceKey,
    /// Its document, which may be abridged.
    pub source: Arc<Source>,
    /// Its number in `source`.
    pub sentence: usize,
}

impl Engine<'_> {
    /// The best passages or documents on a topic, the answers to a question, or the matches of an exact query.
    pub fn find(&self, query: &Query) -> Result<Results> {
        if query.like.is_some() && (query.exact || !query.topic.is_empty()) {
            return Err(SearchError::Request("give a topic or a document to be like, not both".into()));
        }
        let mut results = if query.exact { self.find_exactly(query)? } else { self.find_ranked(query)? };
        results.did_you_mean = self.respelt(&query.topic)?;
        Ok(results)
    }

    fn find_ranked(&self, query: &Query) -> Result<Results> {
        let (top, skip) = (query.top.saturating_add(query.skip), query.skip);
        if top > MOST_RESULTS {
            return Err(SearchError::Request(format!("a search gives at most {MOST_RESULTS} results; ask for fewer")));
        }
        let query = &Query { top, ..query.clone() };
        let question = if query.documents { None } else { Question::of(&query.topic)? };
        let topic = match &query.like {
            Some(id) => self.topic(self.source(self.library.key_of(id)?)?.document.clone())?,
            None => self.topic_of(&query.topic)?,
        };
        if query.pictures {
            let hits = self.find_photos(&topic, query)?.into_iter().skip(skip).collect();
            return Ok(Results { hits, ..Results::default() });
        }
        let mut scope = self.scope(query)?;
        self.require_phrases(query, &mut scope)?;
        let mut found = match &question {
            Some(question) => self.answer(question, &topic, &scope, query, &mut |_| {})?,
            None => self.search_in(&scope, &topic, query)?,
        };
        let answered = question.filter(|_| top > 0).map(|_| found.iter().any(|found| found.hit.answer.is_some()));
        if !query.documents {
            let count = found.len().min(RELATED);
            self.relate(statement(&topic.document, None).as_ref(), &mut found[skip.min(count)..count]);
        }
        Ok(Results {
            hits: found.into_iter().skip(skip).map(|found| found.hit).collect(),
            answered,
            ..Results::default()
        })
    }

    /// Reads a text as a topic.
    pub fn topic_of(&self, text: &str) -> Result<Topic> {
        let refuse = |message: &str| Err(SearchError::Request(message.into()));
        match text.trim() {
            "" => refuse("the topic is empty; give a keyword, a name, a claim or a question"),
            text if text.len() > LONGEST_TOPIC => refuse(
                "the topic is over the limit of 1 MiB; add the text to the library, and search for what is like it",
            ),
            text => self.topic((self.read)(text)),
        }
    }

    /// The results for a topic under a query's other choices, without their relations.
    pub fn search(&self, topic: &Topic, query: &Query) -> Result<Vec<Found>> {
        self.search_in(&self.scope(query)?, topic, query)
    }

    fn search_in(&self, scope: &Scope, topic: &Topic, query: &Query) -> Result<Vec<Found>> {
        let ranking = self.rank(topic, scope, query.depth())?;
        let reconsidered = if query.documents { 0 } else { RECONSIDERED };
        let chosen = self.filter(topic, &ranking, scope, query, query.top.max(reconsidered))?;
        let sources = self.quotable(&chosen.iter().map(|scored| scored.sentence).collect::<Vec<_>>())?;
        let centre = Vector::mean(ranking.sentences.iter().take(30).map(|scored| &scored.vector));
        let mut found = Vec::new();
        for (rank, (scored, (source, sentence))) in chosen.iter().zip(sources).enumerate() {
            let mut hit = self.hit(&source, sentence..sentence + 1, scored.relevance, &centre)?;
            if rank < reconsidered {
                // Only a gain, so that those further down still score less.
                hit.score = rounded(scored.relevance + 0.15 * hit.importance as f32);
            }
            found.push(Found { hit, place: scored.sentence, source, sentence });
        }
        keep_best(&mut found, query.top, |found| found.hit.score as f32);
        Ok(found)
    }

    /// The whole sentences that a span of a document touches.
    pub fn passage(&self, key: DocumentKey, span: Span) -> Result<Hit> {
        let source = self.source(key)?;
        let sentences = &source.document.sentences;
        let first = sentences.partition_point(|sentence| sentence.end <= span.start);
        let end = sentences.partition_point(|sentence| sentence.start < span.end);
        if span.end <= span.start || end <= first {
            let message = format!("the document has no sentence between {} and {}", span.start, span.end);
            return Err(SearchError::Request(message));
        }
        self.hit(&source, first..end, 1.0, source.vector(first))
    }

    /// A sentence or a few as a result. `centre` is the mean of the relevant sentences.
    pub fn hit(&self, source: &Source, sentences: Range<usize>, relevance: f32, centre: &Vector) -> Result<Hit> {
        let sentence = sentences.start;
        let (passage, vector) = (source.passage(sentences, &[]), source.vector(sentence));
        let centrality = (centre.cosine(&vector.0) / 0.9).clamp(0.0, 1.0);
        Ok(Hit {
            document: passage.document,
            start: passage.start,
            end: passage.end,
            page: passage.page,
            chapter: source.document.chapter_at(passage.start),
            timecode: passage.timecode,
            text: passage.text,
            score: rounded(relevance),
            relevance: rounded(relevance),
            importance: rounded(0.6 * source.nuclearity[sentence] + 0.4 * centrality),
            relation: None,
            tone: rounded(source.tone(sentence)),
            answer: None,
            matches: Vec::new(),
            clarified: passage.clarified,
            date: source.document.sentence_date(sentence).map(|dating| dating.when),
            place: source.location(self.library, sentence)?,
            credit: passage.credit,
            picture: picture_id(&source.document.fields).map(String::from),
        })
    }
}
