//! The small scorers that weigh what speaks for a source, a pair of sentences or a step. `training/` fits their weights.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use taleweft_library::SentenceKey;

/// A question that is settled by weighing. Each score is the log odds of a yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scorer {
    /// Is a document on the topic, by its own words?
    Topic,
    /// Is it, seen beside the likeliest others?
    Storyline,
    /// Does the library have the topic at all, or only something near it?
    Presence,
    /// Do two sentences tell one development?
    Sameness,
    /// Can a sentence be understood by itself?
    Clarity,
    /// Would an article's summary mention what a sentence of its body tells?
    Episode,
    /// Does a sentence of an article tell a key fact?
    Article,
    /// Does a sentence of a report tell a key development?
    Report,
}

/// What one scorer knows of one candidate.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a> {
    /// Which scorer it is for.
    pub scorer: Scorer,
    /// The candidate: a sentence or two. A document stands as its first.
    pub sentences: &'a [SentenceKey],
    /// Each feature's name and value.
    pub features: &'a [(&'a str, f32)],
}

/// The scorers' weights and the cover's settings, as `models/story-weights.json` has them.
#[derive(Debug, Deserialize)]
pub struct Weights {
    scorers: FxHashMap<Scorer, FxHashMap<String, f32>>,
    pub(crate) cover: Cover,
}

/// How chances become a choice of steps. The recipe tries each setting's neighbours.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Cover {
    /// The least chance of the library's having the topic at which it is told, and at which that needs no notice.
    pub least_presence: f32,
    pub sure_presence: f32,
    /// The least chance of being on the topic that a source must have.
    pub least_source: f32,
    /// The least chance of being clear that a step must have.
    pub least_clarity: f32,
    /// The least chance of telling something key that a report's sentence must have, unless it is the lead.
    pub least_detail: f32,
    /// The least chance of telling something key, once the story is long enough.
    pub least_gain: f32,
    /// The power of its length by which a step's gain is divided.
    pub brevity: f32,
    /// The power of its share of new words by which it is multiplied.
    pub novelty: f32,
}

/// Weights, with whoever wants to see what is weighed.
#[derive(Clone, Copy)]
pub struct Scales<'a> {
    /// The weights.
    pub weights: &'a Weights,
    /// Is shown all evidence as it is weighed.
    pub observer: Option<&'a dyn Fn(Evidence)>,
}

impl Default for Scales<'_> {
    fn default() -> Self {
        static EMBEDDED: LazyLock<Weights> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../models/story-weights.json")).expect("the weights are whole")
        });
        Self { weights: &EMBEDDED, observer: None }
    }
}

impl Scales<'_> {
    pub(crate) fn odds(&self, scorer: Scorer, sentences: &[SentenceKey], features: &[(&str, f32)]) -> f32 {
        if let Some(observer) = self.observer {
            observer(Evidence { scorer, sentences, features });
        }
        // A feature that is new or rare has no weight.
        let weights = &self.weights.scorers[&scorer];
        let present = features.iter().filter(|(_, value)| *value != 0.0);
        weights["bias"] + present.map(|(name, value)| weights.get(*name).unwrap_or(&0.0) * value).sum::<f32>()
    }

    pub(crate) fn chance(&self, scorer: Scorer, sentences: &[SentenceKey], features: &[(&str, f32)]) -> f32 {
        sigmoid(self.odds(scorer, sentences, features))
    }
}

pub(crate) fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// A count as a feature: each further one adds less.
pub(crate) fn damped(count: usize) -> f32 {
    (count as f32).ln_1p()
}
