//! Four tiny networks that score options: two for a mention's entity, one for a speaker, and one for confidence.

use std::borrow::Cow;

use taleweft_neural::{FormatError, Seal, Weights};

const SEAL: Seal = Seal { kind: "entities", version: 1 };

/// What a decision is about. Each has its own network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which entity does a mention belong to, judged without the reader's scores? The next question sees the answer.
    Grammar,
    /// Which entity does it belong to, given all the evidence?
    Entity,
    /// Who speaks a turn?
    Speaker,
    /// Does a mention mean its entity as that is named?
    Confidence,
}

impl Question {
    /// Each with the number of its features.
    const ALL: [(Self, usize); 4] =
        [(Self::Grammar, 200), (Self::Entity, 200), (Self::Speaker, 114), (Self::Confidence, 39)];

    /// Its network's name in a model's file.
    pub fn as_str(self) -> &'static str {
        ["grammar", "entity", "speaker", "confidence"][self as usize]
    }
}

/// A choice among options, as training sees it. Choosing none of them scores 0.
#[derive(Clone, Debug)]
pub struct Decision {
    /// What is asked.
    pub question: Question,
    /// The mention's head word, or the turn's first.
    pub word: usize,
    /// For each option, the head word of a mention that stands for it.
    pub options: Vec<usize>,
    /// The options' features, one row after another. A row's first is the score that it has without training.
    pub features: Vec<f32>,
}

impl Decision {
    pub(crate) fn new(question: Question, word: usize) -> Self {
        Self { question, word, options: Vec::new(), features: Vec::new() }
    }

    pub(crate) fn width(&self) -> usize {
        self.features.len() / self.options.len().max(1)
    }

    pub(crate) fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.features.extend_from_slice(&flags.map(f32::from));
    }

    pub(crate) fn one_of(&mut self, chosen: usize, count: usize) {
        let start = self.features.len();
        self.features.resize(start + count, 0.0);
        if chosen < count {
            self.features[start + chosen] = 1.0;
        }
    }

    /// A count or a distance, on a scale that ends at 1 for `most`, so that a novel looks like the training texts.
    pub(crate) fn amount(&mut self, amount: usize, most: usize) {
        // A logarithm with straight lines between the powers of two.
        let log = |count: usize| ((count as f32 + 1.0).to_bits() - 1f32.to_bits()) as f32;
        self.features.push(log(amount.min(most)) / log(most));
    }

    /// A probability, as log odds on a scale of about -2 to 2.
    pub(crate) fn odds(&mut self, probability: f32) {
        self.features.push(log_odds(probability) / 4.0);
    }
}

/// So many hidden units are worked out together.
const LANES: usize = 16;

/// A weighted sum of the features, and one hidden layer beside it.
struct Network {
    linear: Vec<f32>,
    /// For each group of units, a row of weights for each feature.
    hidden: Vec<Vec<[f32; LANES]>>,
    biases: Vec<[f32; LANES]>,
    output: Vec<[f32; LANES]>,
}

impl Network {
    fn load(weights: &Weights, name: &str, features: usize) -> Result<Self, FormatError> {
        let [groups, _] = weights.shape(&format!("{name}.biases"))?;
        let floats = |part: &str, shape: &[usize]| weights.floats(&format!("{name}.{part}"), shape);
        let rows = |part: &str, shape: &[usize]| Ok::<_, FormatError>(floats(part, shape)?.as_chunks().0.to_vec());
        Ok(Self {
            linear: floats("linear", &[features])?,
            hidden: rows("hidden", &[groups, features, LANES])?.chunks(features).map(<[_]>::to_vec).collect(),
            biases: rows("biases", &[groups, LANES])?,
            output: rows("output", &[groups, LANES])?,
        })
    }

    /// `active` is room for the features that are not zero, which are few.
    fn score(&self, features: &[f32], active: &mut Vec<(usize, f32)>) -> f32 {
        assert_eq!(self.linear.len(), features.len(), "train the scorers for their new features");
        active.resize(features.len(), (0, 0.0));
        let mut count = 0;
        for (at, &feature) in features.iter().enumerate() {
            active[count] = (at, feature);
            count += usize::from(feature != 0.0);
        }
        let active = &active[..count];
        let mut score: f32 = active.iter().map(|&(at, feature)| feature * self.linear[at]).sum();
        for ((hidden, &biases), output) in self.hidden.iter().zip(&self.biases).zip(&self.output) {
            let mut units = biases;
            for &(at, feature) in active {
                let row = &hidden[at];
                units = std::array::from_fn(|unit| units[unit] + feature * row[unit]);
            }
            score += units.iter().zip(output).map(|(unit, weight)| unit.max(0.0) * weight).sum::<f32>();
        }
        score
    }
}

/// The trained networks. The default has none, which is where training starts.
#[derive(Default)]
pub struct Scorers([Option<Network>; 4]);

impl Scorers {
    /// A file that `training/` wrote.
    pub fn load(file: Cow<'static, [u8]>) -> Result<Self, FormatError> {
        Self::load_where(&Weights::open(file, SEAL)?, |_| true)
    }

    /// A file from the middle of a training, which may lack some networks.
    pub fn load_unfinished(file: Cow<'static, [u8]>) -> Result<Self, FormatError> {
        let weights = Weights::open(file, SEAL)?;
        Self::load_where(&weights, |name| weights.shape::<1>(&format!("{name}.linear")).is_ok())
    }

    fn load_where(weights: &Weights, is_wanted: impl Fn(&str) -> bool) -> Result<Self, FormatError> {
        let mut scorers = Self::default();
        for (question, features) in Question::ALL.into_iter().filter(|(question, _)| is_wanted(question.as_str())) {
            scorers.0[question as usize] = Some(Network::load(weights, question.as_str(), features)?);
        }
        Ok(scorers)
    }
}

/// The scorers at work, with someone who sees each of their decisions.
pub(crate) struct Judge<'a> {
    scorers: &'a Scorers,
    watch: &'a mut dyn FnMut(&Decision),
    active: Vec<(usize, f32)>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(scorers: &'a Scorers, watch: &'a mut dyn FnMut(&Decision)) -> Self {
        Self { scorers, watch, active: Vec::new() }
    }

    /// Each option's log odds against none.
    pub(crate) fn scores(&mut self, decision: &Decision) -> Vec<f32> {
        if decision.options.is_empty() {
            return Vec::new();
        }
        (self.watch)(decision);
        let network = self.scorers.0[decision.question as usize].as_ref();
        let score = |row: &[f32]| network.map_or(row[0], |network| network.score(row, &mut self.active));
        decision.features.chunks(decision.width()).map(score).collect()
    }

    /// The probability of each option, and last that of none.
    pub(crate) fn weigh(&mut self, decision: &Decision) -> Vec<f32> {
        probabilities(self.scores(decision))
    }
}

/// From options' log odds against none to their probabilities, and last that of none.
pub(crate) fn probabilities(mut scores: Vec<f32>) -> Vec<f32> {
    scores.push(0.0);
    let all = log_sum(scores.iter().copied());
    scores.iter_mut().for_each(|score| *score = (*score - all).exp());
    scores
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

/// Within 8 of 0, since nothing here is surer than that.
pub(crate) fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(3e-4, 1.0 - 3e-4);
    (probability / (1.0 - probability)).ln()
}
