//! Word vectors from outside, and vectors of length one.

use taleweft_neural::{add_scaled, dot};

/// A word's vector. All have one length, which may be zero: models then do without.
pub type WordVectors = fn(&str) -> Vec<f32>;

/// The vector of a verb such as `not_give_up`, of length one.
pub(crate) fn unit_vector(vectors: WordVectors, word: &str) -> Vec<f32> {
    let mut parts = word.strip_prefix("not_").unwrap_or(word).split('_').map(vectors);
    let mut sum = parts.next().unwrap_or_default();
    parts.for_each(|particle| add_scaled(&mut sum, 0.5, &particle));
    scale_to_one(&mut sum);
    sum
}

pub(crate) fn scale_to_one(vector: &mut [f32]) {
    let scale = inverse_length(vector);
    vector.iter_mut().for_each(|value| *value *= scale);
}

/// Zero for a vector of no length.
pub(crate) fn inverse_length(vector: &[f32]) -> f32 {
    let square = dot(vector, vector);
    if square > 1e-20 { square.sqrt().recip() } else { 0.0 }
}
