//! The two heads of one reader.

use std::sync::LazyLock;

use taleweft_neural::FormatError;
use taleweft_reader::Reader;

use crate::CUES;
use crate::head::Head;

pub(crate) static EMBEDDED: LazyLock<Appraiser> =
    LazyLock::new(|| Appraiser::of(&Reader::embedded()).expect("the embedded models are whole"));

/// Gives the tone and the nuclearity of what one reader has read.
pub struct Appraiser {
    pub(crate) tone: Head,
    pub(crate) nuclearity: Head,
    /// Whether the reader's vectors mean nothing to the heads.
    pub(crate) has_foreign_vectors: bool,
}

impl Appraiser {
    /// The heads in a reader's bundle.
    pub fn of(reader: &Reader) -> Result<Self, FormatError> {
        let bundle = reader.bundle();
        Ok(Self {
            tone: Head::load(&bundle.tone, "tone", 0)?,
            nuclearity: Head::load(&bundle.nuclearity, "nucleus", CUES)?,
            has_foreign_vectors: bundle.has_foreign_vectors,
        })
    }
}
