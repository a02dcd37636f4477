//! The four small scorers that weigh what speaks for a sentence or an answer. `training/` fits their weights.

use std::sync::LazyLock;
use taleweft_library::SentenceKey;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A step on the way to an answer. Each looks more closely at fewer sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// By words and vectors.
    Retrieval,
    /// With the reranker's score.
    Reranking,
    /// Of some words as the answer.
    Marking,
    /// Of whether a sentence's best words are right. This score is a log odds.
    Deciding,
}

/// What one stage knows of one candidate.
#[derive(Clone, Copy, Debug)]
pub struct Evidence<'a> {
    /// Which stage it is for.
    pub stage: Stage,
    /// The candidate.
    pub sentence: SentenceKey,
    /// The words to be marked.
    pub answer: Option<&'a str>,
    /// Each feature's name and value.
    pub features: &'a [(&'static str, f32)],
}

/// Is shown all evidence as it is weighed.
pub type Observer<'a> = &'a mut dyn FnMut(Evidence);

impl Evidence<'_> {
    pub(super) fn weigh(self, observer: Observer) -> f32 {
        static WEIGHTS: LazyLock<FxHashMap<Stage, FxHashMap<&str, f32>>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../../models/answer-weights.json")).expect("the weights are whole")
        });
        observer(self);
        // A feature that is new has no weight until the next fit.
        let weights = &WEIGHTS[&self.stage];
        self.features.iter().map(|(name, value)| weights.get(name).unwrap_or(&0.0) * value).sum()
    }
}
