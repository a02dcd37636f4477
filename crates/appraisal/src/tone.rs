//! Whether a sentence sounds bad or good.

use std::sync::LazyLock;

use taleweft_document::{Vector, named};

use crate::head::Head;

static HEAD: LazyLock<Head> = LazyLock::new(|| {
    Head::load(include_bytes!("../../../models/tone.model"), "tone", 0).expect("the embedded model is whole")
});

/// The tone of a sentence's vector, from -1 (negative) to 1 (positive). An empty vector has 0.
pub fn tone(vector: &Vector) -> f32 {
    if vector.0.iter().all(|&byte| byte == 0) { 0.0 } else { HEAD.score(Some(vector), &[]).tanh() }
}

named! {
    /// A tone as one of three classes, from low to high.
    Tone, "tone" {
        /// Below `-Tone::EDGE`.
        Negative = "negative",
        /// In between.
        Neutral = "neutral",
        /// Above [`Tone::EDGE`].
        Positive = "positive",
    }
}

impl Tone {
    /// How far from 0 a tone is still neutral.
    pub const EDGE: f32 = 0.5;

    /// The class of a value that [`tone`] gave.
    pub fn of(tone: f32) -> Self {
        match tone {
            _ if tone < -Self::EDGE => Self::Negative,
            _ if tone > Self::EDGE => Self::Positive,
            _ => Self::Neutral,
        }
    }
}
