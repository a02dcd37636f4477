//! What a model can be asked: a gap's slots, a likely chain, a chain's score, and its likeliest order.

use std::cmp::Reverse;

use fastrand::Rng;
use schemars::JsonSchema;
use serde::Serialize;

use crate::gap::Side;
use crate::ranking::Judgement;
use crate::step::MARKERS;
use crate::{Chain, Gap, Model, ModelKind, Ranking, ScriptError, Step, slot_of};

/// By lift, a step is drawn among so many. Thousands of rare slots with a lift near one would outweigh the good ones.
const DRAWN: usize = 10;
const MOST_EVIDENCE: usize = 3;
/// The most steps that are generated, and that are put in order.
const MOST_GENERATED: usize = 1000;
const MOST_ORDERED: usize = 50;
/// About how many partial orders are tried. Up to six steps, that is all of them.
const ORDERS_TRIED: usize = 4320;

/// A slot for a gap.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Prediction {
    /// The slot.
    pub slot: String,
    /// The model's own score: a logarithm, or word2vec's cosine.
    pub score: f64,
    /// Its share among all slots.
    pub probability: f64,
    /// How many of the model's documents have it.
    pub documents: u32,
    /// The steps around the gap that it was seen with, the nearest first.
    pub evidence: Vec<Evidence>,
    /// About how many times likelier it is in this gap than in any.
    pub lift: f64,
}

/// How often an answer was seen with one of the steps around its gap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    /// That step's slot, or a marker.
    pub slot: String,
    /// Where the answer stood: `after` it, `before` it, or `with` it in either order.
    pub place: &'static str,
    /// How often.
    pub count: u32,
}

/// A step of a chain, with its probability after the steps before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScoredStep {
    /// The step's slot.
    pub slot: String,
    /// The probability's natural logarithm. An unknown slot gets that of the least likely one.
    pub score: f64,
}

/// How to draw steps at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    /// The same seed gives the same chain.
    pub seed: u64,
    /// Under 1 favours likely steps, and over 1 unlikely ones.
    pub temperature: f64,
}

impl Model {
    /// The best slots for a gap by their lift, the best first.
    pub fn predict(&self, gap: &Gap, top: usize) -> Vec<Prediction> {
        self.predict_by(Ranking::default(), gap, top)
    }

    /// The same by any ranking.
    pub fn predict_by(&self, ranking: Ranking, gap: &Gap, top: usize) -> Vec<Prediction> {
        let judged = self.judge(gap);
        let Judgement { scores, probabilities, lifts, .. } = &judged;
        let repeats = self.repeats(gap.before.iter().chain(&gap.after).filter(|_| ranking == Ranking::Lift));
        let mut slots: Vec<usize> = (0..scores.len()).filter(|&slot| self.counts.is_answer(slot)).collect();
        let order = |&a: &usize, &b: &usize| {
            repeats[a].cmp(&repeats[b]).then(self.compare(judged.by(ranking), b, a)).then(a.cmp(&b))
        };
        if top < slots.len() {
            slots.select_nth_unstable_by(top, order);
            slots.truncate(top);
        }
        slots.sort_unstable_by(order);
        let prediction = |slot: usize| Prediction {
            slot: self.counts.names.list[slot].to_string(),
            score: if self.settings().model == ModelKind::Network { probabilities[slot] } else { scores[slot] }.into(),
            probability: f64::from(probabilities[slot]).exp(),
            lift: f64::from(lifts[slot]).exp(),
            documents: self.counts.slots[slot].documents,
            evidence: self.evidence(gap, slot as u32),
        };
        slots.into_iter().map(prediction).collect()
    }

    /// The place of a step's slot among a gap's answers, from 1. Ties share their mean; an unseen slot has none.
    pub fn rank(&self, gap: &Gap, step: &str) -> Option<f64> {
        let (answer, scores, threshold) = (self.number(step)?, self.scores(gap), self.threshold());
        let is_common = self.counts.slots[answer].documents >= threshold;
        let (own, mut better, mut equal) = (scores[answer], 0_u32, 0_u32);
        for (&score, count) in scores.iter().zip(&self.counts.slots).skip(MARKERS.len()) {
            let is_alike = (count.documents >= threshold) == is_common;
            better += u32::from((is_alike & (score > own)) | (!is_alike & !is_common));
            equal += u32::from(is_alike & (score == own));
        }
        Some(f64::from(better) + f64::from(equal + 1) / 2.0)
    }

    /// Goes on by lift from some steps, or from a chain's start. No verb comes twice, so the chain cannot loop.
    pub fn generate(&self, start: &[Step], steps: usize, sampling: Option<Sampling>) -> Result<Chain, ScriptError> {
        self.generate_by(Ranking::default(), start, steps, sampling)
    }

    /// The same by any ranking.
    pub fn generate_by(
        &self,
        ranking: Ranking,
        start: &[Step],
        steps: usize,
        sampling: Option<Sampling>,
    ) -> Result<Chain, ScriptError> {
        if steps > MOST_GENERATED || sampling.is_some_and(|it| !(it.temperature > 0.0 && it.temperature.is_finite())) {
            let limits = format!("ask for at most {MOST_GENERATED} steps, and a temperature above 0");
            return Err(ScriptError::Question(limits));
        }
        let (mut chain, mut random) = (start.to_vec(), Rng::with_seed(sampling.map_or(0, |it| it.seed)));
        for _ in 0..steps {
            let judged = self.judge(&Gap { starts: start.is_empty(), ..Gap::following(&chain) });
            let mut scores = if ranking == Ranking::Lift { judged.merits } else { judged.probabilities };
            for (score, _) in scores.iter_mut().zip(self.repeats(&chain)).filter(|&(_, is_repeat)| is_repeat) {
                *score = f32::NEG_INFINITY;
            }
            if let Some(Sampling { temperature, .. }) = sampling {
                if ranking == Ranking::Lift && scores.len() > DRAWN {
                    let least = *scores.clone().select_nth_unstable_by(DRAWN - 1, |a, b| b.total_cmp(a)).1;
                    scores.iter_mut().filter(|score| **score < least).for_each(|score| *score = f32::NEG_INFINITY);
                }
                // The best of scores with Gumbel noise is a draw from their softmax.
                let mut noise = || (-temperature * (-random.f64().max(f64::MIN_POSITIVE).ln()).ln()) as f32;
                scores.iter_mut().for_each(|score| *score += noise());
            }
            let open = (0..scores.len()).rev().filter(|&slot| scores[slot].is_finite());
            let Some(best) = open.max_by(|&a, &b| self.compare(&scores, a, b)) else { break };
            chain.push(self.counts.names.list[best].clone());
        }
        Ok(chain)
    }

    /// Each step with its log probability after those before it. Their sum is the chain's.
    pub fn score(&self, chain: &[Step]) -> Vec<ScoredStep> {
        let scored = |(at, step): (usize, &Step)| ScoredStep {
            slot: slot_of(step).into(),
            score: self.after(&chain[..at])(step),
        };
        chain.iter().enumerate().map(scored).collect()
    }

    /// Some steps in the order with the best [`Model::score`], by beam search. Their given order plays no part.
    pub fn order(&self, steps: &[Step]) -> Result<Chain, ScriptError> {
        if steps.len() > MOST_ORDERED {
            return Err(ScriptError::Question(format!("at most {MOST_ORDERED} steps can be put in order")));
        }
        let mut sorted = steps.to_vec();
        sorted.sort();
        let mut beam = vec![(0.0, Chain::new(), sorted)];
        for _ in steps {
            let mut longer = Vec::new();
            for (score, chain, rest) in &beam {
                let next = self.after(chain);
                for at in (0..rest.len()).filter(|&at| at == 0 || rest[at] != rest[at - 1]) {
                    let others = [&rest[..at], &rest[at + 1..]].concat();
                    longer.push((score + next(&rest[at]), [chain, &rest[at..=at]].concat(), others));
                }
            }
            longer.sort_by(|a, b| b.0.total_cmp(&a.0));
            longer.truncate(ORDERS_TRIED / steps.len());
            beam = longer;
        }
        Ok(beam.swap_remove(0).1)
    }

    /// The log probability of any step after some others.
    fn after(&self, steps: &[Step]) -> impl Fn(&Step) -> f64 {
        let scores = self.normalised(self.scores(&Gap::following(steps)));
        let least = |scores: &[f32]| scores.iter().copied().filter(|score| score.is_finite()).fold(0.0, f32::min);
        move |step| self.number(step).map_or_else(|| least(&scores), |slot| scores[slot]).into()
    }

    fn evidence(&self, gap: &Gap, answer: u32) -> Vec<Evidence> {
        let seen = gap.around(true).filter_map(|(side, distance, step)| {
            let other = self.counts.names.get(slot_of(step))?;
            let (place, count) = match side {
                Side::Before => ("after", self.counts.pair(other, answer)),
                Side::After => ("before", self.counts.pair(answer, other)),
            };
            let place = if self.settings().model == ModelKind::Pmi { "with" } else { place };
            (count > 0).then(|| (distance, Evidence { slot: slot_of(step).into(), place, count }))
        });
        let mut seen: Vec<_> = seen.collect();
        seen.sort_by_key(|(distance, evidence)| (*distance, Reverse(evidence.count)));
        let mut kept = Vec::new();
        for (_, evidence) in seen {
            if kept.len() < MOST_EVIDENCE && !kept.contains(&evidence) {
                kept.push(evidence);
            }
        }
        kept
    }
}
