//! Which words answer a question, and how likely they are to be right.

use taleweft_answers::Reading;
use taleweft_neural::softmax;

use super::marks::{Mark, is_same, marks};
use super::{Candidate, Evidence, Observer, Question, Stage};
use crate::{Engine, Ranking, Topic};

/// The reranker's score at which a sentence that has the answer's words is as likely to give the answer as not.
const RELEVANT: f32 = 4.0;

impl Engine<'_> {
    /// Gives each candidate its likeliest answer, and puts them in the order of those.
    pub(super) fn mark(
        &self,
        question: &Question,
        topic: &Topic,
        ranking: &Ranking,
        read: &mut [(Candidate, Reading)],
        observer: Observer,
    ) {
        let (readings, answerer) = (Vec::from_iter(read.iter().map(|(_, reading)| reading)), self.index.answerer());
        let extractions = self.pool.install(|| answerer.extract(&readings));
        let offered = read.iter().zip(&extractions).map(|((it, _), own)| marks(&it.source, it.sentence, &it.read, own));
        let offered: Vec<Vec<Mark>> = offered.collect();
        let mut shares = Vec::from_iter(read.iter().map(|(candidate, _)| candidate.score));
        softmax(&mut shares);
        let votes = |mark: &Mark| -> f32 {
            let all = offered.iter().zip(&shares).flat_map(|(marks, share)| marks.iter().map(move |it| (it, share)));
            all.filter(|(it, _)| is_same(&it.text, &mark.text)).map(|(it, share)| share * it.probability).sum()
        };

        for (((candidate, reading), marks), extraction) in read.iter_mut().zip(&offered).zip(&extractions) {
            let (source, scored) = (&candidate.source, candidate.scored);
            let mut weigh = |stage, mark: &Mark, more: &[(&'static str, f32)]| {
                let own = [
                    ("reranker", reading.score),
                    ("answerability", extraction.answerability),
                    ("span", mark.probability.max(1e-4).ln()),
                    ("votes", votes(mark)),
                    ("echo", mark.echo(question)),
                ];
                let (answer, features) = (Some(mark.text.as_str()), &[&own, more].concat());
                Evidence { stage, sentence: scored.sentence, answer, features }.weigh(observer)
            };
            let weighed = marks.iter().map(|mark| {
                let fits = mark.fits(source, candidate.sentence, question.wanted);
                let [fits, misfits] = [true, false].map(|wanted| f32::from(fits == Some(wanted)));
                (
                    mark,
                    weigh(Stage::Marking, mark, &[("retrieval", scored.prior), ("fits", fits), ("misfits", misfits)]),
                )
            });
            let Some((mark, score)) = weighed.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                candidate.score = f32::MIN;
                continue;
            };
            let [names, others] = [topic.proper_terms(), !topic.proper_terms()]
                .map(|terms| self.coverage(ranking, scored.sentence, terms)[3]);
            let features = [("bias", 1.0), ("names in document", names), ("common words in document", others)];
            let odds = weigh(Stage::Deciding, mark, &features);
            (candidate.score, candidate.mark) = (score, Some((mark.clone(), sigmoid(odds))));
        }
        read.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        // The chance is fitted to first results. A later one borrows their votes, so it must also convince by itself.
        for (candidate, reading) in read.iter_mut().skip(1) {
            candidate.mark.iter_mut().for_each(|(_, chance)| *chance = chance.min(sigmoid(reading.score - RELEVANT)));
        }
    }
}

fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
