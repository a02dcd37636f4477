//! How much of its document hangs on a sentence.

use taleweft_document::Document;

use crate::appraiser::{Appraiser, EMBEDDED};
use crate::cues;

/// [`Appraiser::nuclearity`] for the built-in reader.
pub fn nuclearity(document: &Document) -> Vec<f32> {
    EMBEDDED.nuclearity(document)
}

impl Appraiser {
    /// Each sentence's importance in its own document, from 0 to 1, where a middling sentence has 0.5.
    ///
    /// The document should have its vectors: without them the result rests on places, words and entities alone.
    pub fn nuclearity(&self, document: &Document) -> Vec<f32> {
        let vector = |sentence: usize| document.vectors.get(sentence).filter(|_| !self.has_foreign_vectors);
        let scores: Vec<f32> =
            cues(document).iter().enumerate().map(|(at, cues)| self.nuclearity.score(vector(at), cues)).collect();
        let mean = scores.iter().sum::<f32>() / scores.len() as f32;
        scores.iter().map(|score| 1.0 / (1.0 + (mean - score).exp())).collect()
    }
}
