//! Two tiny networks that choose among options: an entity for a mention, and a speaker for a quotation.

use std::borrow::Cow;

use serde::Serialize;
use taleweft_neural::{FormatError, Seal, Weights};

const SEAL: Seal = Seal { kind: "entities", version: 1 };

/// What a decision is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Which entity does a mention belong to?
    Entity,
    /// Who speaks a quotation?
    Speaker,
}

/// A choice among options, as training sees it. Choosing none of them scores 0.
#[derive(Clone, Debug)]
pub struct Decision {
    /// What is asked.
    pub question: Question,
    /// The mention's head word, or the quotation's first.
    pub word: usize,
    /// For each option, the head word of a mention that stands for it.
    pub options: Vec<usize>,
    /// The options' features, one row after another. A row's first is a score, which the network corrects.
    pub features: Vec<f32>,
    /// What is added to each option's score beside the network, if anything. Training does not see it.
    pub(crate) priors: Vec<f32>,
}

impl Decision {
    pub(crate) fn new(question: Question, word: usize) -> Self {
        Self { question, word, options: Vec::new(), features: Vec::new(), priors: Vec::new() }
    }

    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.features.extend(flags.map(f32::from));
    }

    pub(crate) fn one_of(&mut self, chosen: usize, count: usize) {
        self.features.extend((0..count).map(|each| f32::from(each == chosen)));
    }

    /// A count or a distance, on a scale that ends at 1 for `most`, so that a novel looks like the training texts.
    pub(crate) fn amount(&mut self, amount: usize, most: usize) {
        self.features.push((amount.min(most) as f32).ln_1p() / (most as f32).ln_1p());
    }
}

/// One hidden layer. Without units it adds nothing to the first feature.
#[derive(Default)]
struct Network {
    /// A row of weights for each feature.
    hidden: Vec<f32>,
    biases: Vec<f32>,
    output: Vec<f32>,
}

impl Network {
    fn load(weights: &Weights, name: &str) -> Result<Self, FormatError> {
        let [features, units] = weights.shape(&format!("{name}.hidden"))?;
        let floats = |part: &str, shape: &[usize]| weights.floats(&format!("{name}.{part}"), shape);
        let hidden = floats("hidden", &[features, units])?;
        Ok(Self { hidden, biases: floats("biases", &[units])?, output: floats("output", &[units])? })
    }

    fn score(&self, features: &[f32], units: &mut Vec<f32>) -> f32 {
        debug_assert_eq!(self.hidden.len(), features.len() * self.biases.len(), "train the scorers for new features");
        units.clone_from(&self.biases);
        let rows = features.iter().zip(self.hidden.chunks_exact(units.len().max(1)));
        for (&feature, row) in rows.filter(|&(&feature, _)| feature != 0.0) {
            units.iter_mut().zip(row).for_each(|(unit, weight)| *unit += feature * weight);
        }
        features[0] + units.iter().zip(&self.output).map(|(unit, weight)| unit.max(0.0) * weight).sum::<f32>()
    }
}

/// The trained networks. The default is untrained, which is where training starts.
#[derive(Default)]
pub struct Scorers {
    entity: Network,
    speaker: Network,
}

impl Scorers {
    /// A file that `training/` wrote.
    pub fn load(file: Cow<'static, [u8]>) -> Result<Self, FormatError> {
        let weights = Weights::open(file, SEAL)?;
        Ok(Self { entity: Network::load(&weights, "entity")?, speaker: Network::load(&weights, "speaker")? })
    }
}

/// The scorers at work, with someone who sees each of their decisions.
pub(crate) struct Judge<'a> {
    pub(crate) scorers: &'a Scorers,
    pub(crate) watch: &'a mut dyn FnMut(&Decision),
}

impl Judge<'_> {
    /// The probability of each option, and last that of none.
    pub(crate) fn weigh(&mut self, decision: &Decision) -> Vec<f32> {
        if decision.options.is_empty() {
            return vec![1.0];
        }
        (self.watch)(decision);
        let network = match decision.question {
            Question::Entity => &self.scorers.entity,
            Question::Speaker => &self.scorers.speaker,
        };
        let (rows, mut units) = (decision.features.chunks(decision.features.len() / decision.options.len()), vec![]);
        let mut scores: Vec<f32> = rows.map(|row| network.score(row, &mut units)).chain([0.0]).collect();
        scores.iter_mut().zip(&decision.priors).for_each(|(score, prior)| *score += prior);
        let all = log_sum(scores.iter().copied());
        scores.iter_mut().for_each(|score| *score = (*score - all).exp());
        scores
    }
}

/// The place of the highest probability, and of equals the first.
pub(crate) fn likeliest(probabilities: &[f32]) -> usize {
    (0..probabilities.len()).rev().max_by(|&a, &b| probabilities[a].total_cmp(&probabilities[b])).unwrap_or(0)
}

/// The log odds that one of several things holds, given those of each.
pub(crate) fn log_sum(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let best = scores.clone().fold(f32::NEG_INFINITY, f32::max);
    if best.is_finite() { best + scores.map(|score| (score - best).exp()).sum::<f32>().ln() } else { best }
}
