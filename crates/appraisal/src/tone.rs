//! Whether a sentence sounds bad or good.

use taleweft_document::Vector;

use crate::appraiser::{Appraiser, EMBEDDED};

/// [`Appraiser::tone`] for the built-in reader.
pub fn tone(vector: &Vector) -> f32 {
    EMBEDDED.tone(vector)
}

impl Appraiser {
    /// The tone of a sentence's vector, from -1 (negative) to 1 (positive). An empty vector has 0.
    pub fn tone(&self, vector: &Vector) -> f32 {
        let is_unknown = self.has_foreign_vectors || vector.0.iter().all(|&byte| byte == 0);
        if is_unknown { 0.0 } else { self.tone.score(Some(vector), &[]).tanh() }
    }
}
