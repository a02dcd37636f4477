//! A story in other programs' formats.

mod docx;
mod geojson;
mod knight_lab;
mod map;
mod markdown;
mod markup;
mod page;
mod twee;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Branch, BranchKind, InvalidStory, Step, Story, Titles};

/// A format that a story can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// Our own, which imports again.
    Json,
    /// CommonMark.
    Markdown,
    /// One page that plays offline.
    Html,
    /// The JSON of Knight Lab's TimelineJS 3.
    TimelineJs,
    /// The JSON of Knight Lab's StoryMapJS.
    StoryMapJs,
    /// Twee 3, for Twine.
    Twee,
    /// RFC 7946.
    GeoJson,
    /// A Word document, without pictures. It is no text, so only [`export_file`] writes it.
    Docx,
}

print_and_parse_by_name!(ExportFormat);

impl ExportFormat {
    /// Every format.
    pub const ALL: [Self; 8] = [
        Self::Json,
        Self::Markdown,
        Self::Html,
        Self::TimelineJs,
        Self::StoryMapJs,
        Self::Twee,
        Self::GeoJson,
        Self::Docx,
    ];

    /// How the name of such a file ends, after a dot.
    pub fn extension(self) -> &'static str {
        ["json", "md", "html", "timeline.json", "storymap.json", "twee", "geojson", "docx"][self as usize]
    }

    /// The format that a file's name ends in.
    pub fn of_name(name: &str) -> Option<Self> {
        let (name, by_length) = (name.to_lowercase(), |format: &Self| format.extension().len());
        Self::ALL.into_iter().filter(|format| name.ends_with(&format!(".{}", format.extension()))).max_by_key(by_length)
    }

    /// The media type to serve it with.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json | Self::TimelineJs | Self::StoryMapJs => "application/json",
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::Html => "text/html; charset=utf-8",
            Self::Twee => "text/plain; charset=utf-8",
            Self::GeoJson => "application/geo+json",
            Self::Docx => "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
        }
    }
}

/// Why a story cannot be written in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    /// The story is not whole.
    #[error(transparent)]
    Invalid(#[from] InvalidStory),
    /// There is nothing to play.
    #[error("the story has no steps yet; add one first")]
    NoSteps,
    /// There is nothing to put on a timeline.
    #[error("no step of the story has a date, so it makes no timeline; give a step a date, or choose another format")]
    NoDates,
    /// There is nothing to put on a map.
    #[error("no step of the story has a place, so it makes no map; give a step a place, or choose another format")]
    NoPlaces,
    /// Text was asked for, and the format has none.
    #[error("a Word document is no text; save it to a file whose name ends in .docx")]
    NoText,
}

/// Writes a story [for readers](Story::for_readers). Pictures are included as far as they have their `data`.
pub fn export(story: &Story, format: ExportFormat, published: &Titles) -> Result<String, ExportError> {
    story.validate()?;
    let story = &story.for_readers(published);
    let outline = Outline::new(story);
    let pretty = |json: serde_json::Value| format!("{json:#}\n");
    match format {
        ExportFormat::Json => Ok(pretty(serde_json::json!(story))),
        _ if story.steps.is_empty() => Err(ExportError::NoSteps),
        ExportFormat::Markdown => Ok(markdown::write(&outline)),
        ExportFormat::Html => Ok(page::write(&outline)),
        ExportFormat::Twee => Ok(twee::write(&outline)),
        ExportFormat::TimelineJs => knight_lab::timeline(&outline).map(pretty),
        ExportFormat::StoryMapJs => knight_lab::story_map(&outline).map(pretty),
        ExportFormat::GeoJson => geojson::write(&outline).map(pretty),
        ExportFormat::Docx => Err(ExportError::NoText),
    }
}

/// What [`export`] writes, or a Word document, as the bytes of a file.
pub fn export_file(story: &Story, format: ExportFormat, published: &Titles) -> Result<Vec<u8>, ExportError> {
    match export(story, format, published) {
        Err(ExportError::NoText) => Ok(docx::write(&Outline::new(&story.for_readers(published)))),
        text => text.map(String::into_bytes),
    }
}

/// A valid story's steps, numbered from 1 in reading order. Numbers stand for ids, which may be any text.
struct Outline<'a> {
    story: &'a Story,
    steps: Vec<&'a Step>,
    /// How many of the steps are the main line.
    main: usize,
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Outline<'a> {
    fn new(story: &'a Story) -> Self {
        let steps = story.reading_order();
        let numbers = steps.iter().map(|step| step.id.as_str()).zip(1..).collect();
        Self { story, main: story.main_line().len(), steps, numbers }
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &'a Step)> {
        (1..).zip(self.steps.iter().copied())
    }

    /// Where a step's branches lead in print, which needs no word on going on to the next number.
    fn choices(&self, number: usize, step: &Step) -> impl Iterator<Item = (usize, String)> {
        step.branches.iter().filter_map(move |branch| {
            let (to, words) = self.follow(branch);
            let is_plain = branch.kind == BranchKind::Next && branch.label.is_empty();
            (!(is_plain && to == number + 1 && to <= self.main)).then_some((to, words))
        })
    }

    /// The number of the step that a branch leads to, and the words on its button.
    fn follow(&self, branch: &Branch) -> (usize, String) {
        let number = self.numbers[branch.to.as_str()];
        (number, branch.words(&self.steps[number - 1].heading(number)))
    }
}
