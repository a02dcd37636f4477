//! The order of a gap's answers: by probability, or by what the chain adds to it.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::step::verb_and_role;
use crate::{Gap, Model, ModelKind, Ranking, Step};

/// Cosines lie too close together to serve as logarithms without this.
const COSINE_SCALE: f32 = 10.0;
/// Added to each slot's share of all steps, lest the rarest slots lead by chance.
const LEAST_SHARE: f32 = 0.0003;
/// In a small corpus, the share of so many steps is added instead.
const LEAST_STEPS: f32 = 3.0;

/// What a model makes of a gap. Each list has a logarithm for each slot.
pub(crate) struct Judgement {
    pub scores: Vec<f32>,
    pub probabilities: Vec<f32>,
    pub lifts: Vec<f32>,
    /// The lifts, lowered where a slot is rare.
    pub merits: Vec<f32>,
}

impl Judgement {
    pub fn by(&self, ranking: Ranking) -> &[f32] {
        match ranking {
            Ranking::Lift => &self.merits,
            Ranking::Probability => &self.scores,
        }
    }
}

impl Model {
    pub(crate) fn judge(&self, gap: &Gap) -> Judgement {
        let (scores, usual) = (self.scores(gap), &self.scorer.unigrams);
        let probabilities = self.normalised(scores.clone());
        let mut lifts = match self.settings().model {
            ModelKind::Network => probabilities.clone(),
            ModelKind::Word2vec => shares(probabilities.iter().zip(usual).map(|(own, usual)| own + usual).collect()),
            kind => {
                // A sum over steps holds a slot's frequency once for each step before the gap, and must hold it once.
                let [before, after] = self.scorer.scores(self.settings(), &self.counts, gap).1;
                let is_information = matches!(kind, ModelKind::Pmi | ModelKind::OrderedPmi);
                let held =
                    if is_information && gap.around(self.settings().markers).next().is_some() { 0.0 } else { before };
                let once = |(score, usual): (&f32, &f32)| usual + (score - held * usual) / (before + after).sqrt();
                shares(scores.iter().zip(usual).map(once).collect())
            }
        };
        let steps: u64 = self.counts.slots.iter().map(|count| u64::from(count.steps)).sum();
        let least = LEAST_SHARE.max(LEAST_STEPS / steps.max(1) as f32);
        let merits = lifts.iter().zip(usual).map(|(own, usual)| own - (usual.exp() + least).ln()).collect();
        lifts.iter_mut().zip(usual).for_each(|(lift, usual)| *lift -= usual);
        Judgement { scores, probabilities, lifts, merits }
    }

    /// For each slot, whether one of these steps has its verb, denied or not.
    pub(crate) fn repeats<'a>(&self, steps: impl IntoIterator<Item = &'a Step>) -> Vec<bool> {
        let told: FxHashSet<&str> = steps.into_iter().map(|step| undenied_verb(step)).collect();
        self.counts.names.list[..self.counts.slots.len()].iter().map(|it| told.contains(undenied_verb(it))).collect()
    }

    /// The greater is the better. Slots from too few documents are worse than all others.
    pub(crate) fn compare(&self, scores: &[f32], a: usize, b: usize) -> Ordering {
        let is_common = |slot: usize| self.counts.slots[slot].documents >= self.threshold();
        is_common(a).cmp(&is_common(b)).then(scores[a].total_cmp(&scores[b]))
    }

    /// The model's scores as the logarithms of probabilities.
    pub(crate) fn normalised(&self, mut scores: Vec<f32>) -> Vec<f32> {
        if self.settings().model == ModelKind::Word2vec {
            scores.iter_mut().for_each(|score| *score *= COSINE_SCALE);
        }
        shares(scores)
    }
}

fn undenied_verb(step: &str) -> &str {
    let verb = verb_and_role(step).0;
    verb.strip_prefix("not_").unwrap_or(verb)
}

/// Logarithms, shifted so that their shares add up to one.
fn shares(mut scores: Vec<f32>) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let shift = scores.iter().map(|score| f64::from((score - top).exp())).sum::<f64>().ln() as f32;
    scores.iter_mut().for_each(|score| *score = *score - top - shift);
    scores
}
