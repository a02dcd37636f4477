//! Where a stretch of text stands in its source: on a page, or at a time in a recording.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::Document;

/// The start of a page, or of a cue in a transcript. It holds until the next one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Locator {
    /// Its offset in the text.
    pub start: usize,
    /// The page or slide, counted from 1 as a viewer counts them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The time in the recording, as `01:02:03`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timecode: Option<SmolStr>,
}

impl Document {
    /// The page that an offset is on, if the source has pages.
    pub fn page_at(&self, offset: usize) -> Option<usize> {
        self.locator_at(offset)?.page
    }

    /// The time at which the cue with an offset starts, if the source is a recording's transcript.
    pub fn timecode_at(&self, offset: usize) -> Option<&str> {
        self.locator_at(offset)?.timecode.as_deref()
    }

    fn locator_at(&self, offset: usize) -> Option<&Locator> {
        self.locators[..self.locators.partition_point(|locator| locator.start <= offset)].last()
    }
}
