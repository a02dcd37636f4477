//! Answers to a question: gather widely, have the model read the best, and mark what is likely enough.

mod decision;
mod evidence;
mod marks;
mod question;
mod retrieval;

use std::sync::Arc;

pub use evidence::{Evidence, Observer, Stage};
use marks::{Mark, is_same};
pub(crate) use question::Question;
use taleweft_answers::{Passage, Reading};
use taleweft_document::{Span, Vector};

use crate::error::Result;
use crate::source::Clarified;
use crate::{Answer, Engine, Found, Query, Scope, Scored, Source, Topic, keep_best, rounded};

/// The model reads so many sentences, and looks for the answer's words in the best few.
const READ: usize = 32;
const MARKED: usize = 6;
/// The least chance at which words are shown as the answer, and at which the same words elsewhere are a source of it.
const SURE: f32 = 0.6;
const SUPPORTING: f32 = 0.5;

/// A sentence on its way through the stages.
struct Candidate<'a> {
    scored: &'a Scored,
    source: Arc<Source>,
    /// Its number in the source.
    sentence: usize,
    read: Clarified,
    /// The latest stage's score.
    score: f32,
    /// Its likeliest answer, with the chance that this is right.
    mark: Option<(Mark, f32)>,
}

impl Engine<'_> {
    /// Shows all that is weighed on the way to a question's answer, for fitting the weights.
    pub fn observe(&self, question: &str, observer: Observer) -> Result<()> {
        let (query, Some(question)) = (Query::new(question), Question::of(question)?) else { return Ok(()) };
        self.answer(&question, &self.topic_of(question.text)?, &self.scope(&query)?, &query, observer).map(drop)
    }

    /// The passage that answers a question, if any does, and then those that are related to it.
    pub(crate) fn answer(
        &self,
        question: &Question,
        topic: &Topic,
        scope: &Scope,
        query: &Query,
        observer: Observer,
    ) -> Result<Vec<Found>> {
        let ranking = self.retrieve(topic, scope, query.depth(), observer)?;
        let chosen = self.first_passing(&ranking.sentences, query, READ.max(query.top + MARKED))?;
        let sources = self.quotable(&Vec::from_iter(chosen.iter().map(|scored| scored.sentence)))?;
        let mut candidates = Vec::from_iter(chosen.iter().zip(sources).map(|(scored, (source, sentence))| {
            let read = source.with_names(sentence..sentence + 1, &[]);
            Candidate { scored, source, sentence, read, score: f32::MIN, mark: None }
        }));
        let unread = candidates.split_off(candidates.len().min(READ));
        let mut read = self.rerank(question, candidates, observer);
        let count = read.len().min(MARKED);
        self.mark(question, topic, &ranking, &mut read[..count], observer);

        let centre = Vector::mean(read.iter().take(10).map(|(candidate, _)| &candidate.scored.vector));
        let is_related = |(it, reading): &(Candidate, Reading)| {
            it.scored.is_convincing || reading.score > 0.0 || it.mark.as_ref().is_some_and(|it| it.1 >= SUPPORTING)
        };
        let related = read.into_iter().filter(is_related).map(|(candidate, _)| candidate);
        self.results(related.chain(unread.into_iter().filter(|it| it.scored.is_convincing)), query.top, &centre)
    }

    /// The candidates with the model's reading of each, the best first.
    fn rerank<'a>(
        &self,
        question: &Question,
        candidates: Vec<Candidate<'a>>,
        observer: Observer,
    ) -> Vec<(Candidate<'a>, Reading)> {
        let passages =
            candidates.iter().map(|it| Passage { title: it.source.title().unwrap_or(""), sentence: &it.read.text });
        let (passages, answerer, text) = (Vec::from_iter(passages), self.index.answerer(), question.text);
        let readings = self.pool.install(|| answerer.read(text, &passages));
        let mut read = Vec::from_iter(candidates.into_iter().zip(readings));
        for (Candidate { scored, score, .. }, reading) in &mut read {
            let features = &[("retrieval", scored.prior), ("reranker", reading.score)];
            *score =
                Evidence { stage: Stage::Reranking, sentence: scored.sentence, answer: None, features }.weigh(observer);
        }
        keep_best(&mut read, usize::MAX, |(candidate, _)| candidate.score);
        read
    }

    /// The first `top` results. A passage that gives the first one's answer again becomes a source of that answer.
    fn results<'a>(
        &self,
        ranked: impl Iterator<Item = Candidate<'a>>,
        top: usize,
        centre: &Vector,
    ) -> Result<Vec<Found>> {
        let mut found: Vec<Found> = Vec::new();
        for Candidate { scored, source, sentence, mark, .. } in ranked {
            let chance = mark.as_ref().map_or(0.0, |(_, chance)| *chance);
            // Only the likeliest answer is shown, since a second one is mostly wrong.
            let mark = mark.map(|(mark, _)| mark).filter(|mark| match found.first() {
                None => chance >= SURE,
                Some(first) => {
                    chance >= SUPPORTING && first.hit.answer.as_ref().is_some_and(|it| is_same(&it.text, &mark.text))
                }
            });
            if mark.is_none() && found.len() >= top {
                break;
            }
            let mut hit = self.hit(&source, sentence..sentence + 1, scored.relevance, centre)?;
            hit.score = found.last().map_or(1.0, |last| last.hit.score).min(rounded(chance));
            if let Some(Mark { words, text, .. }) = mark {
                let copies =
                    self.quotable(&scored.copies)?.into_iter().map(|(source, at)| source.passage(at..at + 1, &[]));
                let sources = Vec::from_iter([hit.passage()].into_iter().chain(copies));
                if let Some(same) = found.first_mut().and_then(|first| first.hit.answer.as_mut()) {
                    same.sources.extend(sources);
                    continue;
                }
                let Span { start, end } = source.document.span_of(words);
                hit.answer = Some(Answer { start, end, text, confidence: rounded(chance), sources });
            }
            found.push(Found { hit, place: scored.sentence, source, sentence });
        }
        found.truncate(top);
        Ok(found)
    }
}
