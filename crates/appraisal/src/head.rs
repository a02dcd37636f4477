//! A weighted sum of a sentence's vector and cues.

use taleweft_document::Vector;
use taleweft_neural::{FormatError, ModelFile, Seal};

pub(crate) struct Head {
    vector: Vec<f32>,
    cues: Vec<f32>,
    bias: f32,
}

impl Head {
    pub(crate) fn load(file: &ModelFile, kind: &'static str, cues: usize) -> Result<Self, FormatError> {
        let weights = file.weights(Seal { kind, version: 1 })?;
        Ok(Self {
            vector: weights.floats("vector", &weights.shape::<1>("vector")?)?,
            cues: if cues == 0 { Vec::new() } else { weights.floats("cues", &[cues])? },
            bias: weights.floats("bias", &[1])?[0],
        })
    }

    pub(crate) fn score(&self, vector: Option<&Vector>, cues: &[f32]) -> f32 {
        // Sixteen sums side by side let the compiler use vector instructions.
        let mut sums = [0.0; 16];
        for (weights, bytes) in self.vector.chunks(16).zip(vector.map_or(&[][..], |vector| &vector.0).chunks(16)) {
            sums.iter_mut().zip(weights).zip(bytes).for_each(|((sum, weight), &byte)| *sum += weight * f32::from(byte));
        }
        self.bias + sums.iter().sum::<f32>() + self.cues.iter().zip(cues).map(|(weight, cue)| weight * cue).sum::<f32>()
    }
}
