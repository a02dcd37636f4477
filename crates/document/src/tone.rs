//! How a passage sounds.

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

    /// The class of a tone from -1 to 1.
    pub fn of(tone: f32) -> Self {
        match tone {
            _ if tone < -Self::EDGE => Self::Negative,
            _ if tone > Self::EDGE => Self::Positive,
            _ => Self::Neutral,
        }
    }
}
