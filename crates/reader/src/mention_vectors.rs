//! A candidate for a mention, with what the linker needs of it.

use taleweft_entities::Candidate;

pub(crate) struct Linkable {
    pub(crate) candidate: Candidate,
    pub(crate) vector: PackedVector,
    pub(crate) sentence: usize,
    /// A hash of its head's first atom.
    pub(crate) key: u64,
    /// The same for the last part of its name.
    pub(crate) last_key: u64,
}

/// A vector in 8 bits, since a novel keeps one for each of its mentions.
pub(crate) struct PackedVector {
    steps: Box<[i8]>,
    scale: f32,
}

impl PackedVector {
    pub(crate) fn new(values: &[f32]) -> Self {
        let scale = values.iter().fold(f32::MIN_POSITIVE, |peak, value| peak.max(value.abs())) / 127.0;
        Self { steps: values.iter().map(|value| (value / scale + 0.5f32.copysign(*value)) as i8).collect(), scale }
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = f32> {
        self.steps.iter().map(|&step| f32::from(step) * self.scale)
    }
}
