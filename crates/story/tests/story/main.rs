//! The story format and its exports.

mod edition;
mod exports;
mod format;

use taleweft_story::{ExportError, ExportFormat, Story, Titles};

const FIXTURE: &str = include_str!("fixtures/version-1.json");

fn fixture() -> Story {
    Story::from_json(FIXTURE).unwrap()
}

/// The story that the fixture links to.
fn published() -> Titles {
    [("7".into(), "The keepers".into())].into()
}

fn export(story: &Story, format: ExportFormat) -> Result<String, ExportError> {
    taleweft_story::export(story, format, &published())
}
