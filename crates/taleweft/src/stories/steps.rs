//! A story's main line, and a library's stories, as rows or as a page.

use serde::Serialize;
use taleweft_curation::stored::StorySummary;
use taleweft_document::{DateRange, Fields};
use taleweft_story::{BranchKind, Passage, Step, Story};

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// One step of a story's main line.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StepRow<'a> {
    /// The step's id.
    pub step: &'a str,
    /// Its heading.
    pub title: String,
    /// When it happened.
    pub date: Option<DateRange>,
    /// The name of its place.
    pub place: Option<&'a str>,
    /// Its place's latitude.
    pub latitude: Option<f64>,
    /// Its place's longitude.
    pub longitude: Option<f64>,
    /// The document of its first passage.
    pub document: Option<&'a str>,
    /// Where that passage starts.
    pub start: Option<usize>,
    /// Where it ends.
    pub end: Option<usize>,
    /// Its words, as the document has them.
    pub text: Option<&'a str>,
    /// All that the reader reads: the editor's words, and every passage with its names in brackets.
    pub shown: String,
    /// The passages' credits.
    pub credits: Vec<String>,
    /// The minutes that it takes to get there and read it.
    pub minutes: f64,
    /// The labels of its branches, but for the one that goes on.
    pub branches: Vec<String>,
    /// The page on which its first passage starts.
    pub page: Option<usize>,
    /// That passage's time in a recording.
    pub timecode: Option<&'a str>,
}

impl Row for StepRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("step", Kind::Text),
        ("title", Kind::Text),
        ("date", Kind::Text),
        ("place", Kind::Text),
        ("latitude", Kind::Number),
        ("longitude", Kind::Number),
        ("document", Kind::Text),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("text", Kind::Text),
        ("shown", Kind::Text),
        ("credits", Kind::Texts),
        ("minutes", Kind::Number),
        ("branches", Kind::Texts),
        ("page", Kind::Integer),
        ("timecode", Kind::Text),
    ];
}

#[derive(Serialize)]
struct StoryRow(StorySummary);

impl Row for StoryRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("id", Kind::Text),
        ("revision", Kind::Integer),
        ("title", Kind::Text),
        ("topic", Kind::Text),
        ("kind", Kind::Text),
        ("published", Kind::Boolean),
        ("steps", Kind::Integer),
        ("minutes", Kind::Number),
        ("cover", Kind::Text),
    ];
}

/// Writes a story's main line. An export has the side steps too.
pub fn write_story(story: &Story, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    let pace = story.request.as_ref().map(|request| request.pace).unwrap_or_default();
    for (number, step) in (1..).zip(story.main_line()) {
        let (first, place) = (step.passages.first(), step.place.as_ref());
        let sides = step.branches.iter().filter(|it| it.kind != BranchKind::Next || Some(*it) != step.next());
        let heading = |id: &str| story.step(id).map_or(String::new(), |step| step.heading(number + 1));
        let row = StepRow {
            step: &step.id,
            title: step.heading(number),
            date: step.date,
            place: place.map(|place| place.name.as_str()),
            latitude: place.map(|place| place.latitude),
            longitude: place.map(|place| place.longitude),
            document: first.map(|passage| passage.document.as_str()),
            start: first.map(|passage| passage.start),
            end: first.map(|passage| passage.end),
            text: first.map(|passage| passage.text.as_str()),
            shown: step.words(),
            credits: step.passages.iter().map(Passage::credit_line).collect(),
            minutes: (step.minutes(pace) * 10.0).round() / 10.0,
            branches: sides.map(|branch| branch.words(&heading(&branch.to))).collect(),
            page: first.and_then(|passage| passage.page),
            timecode: first.and_then(|passage| passage.timecode.as_deref()),
        };
        sink.add(row, Fields::new, |row, page| {
            if number == 1 {
                page.line(0, 0).words(Ink::Heading, &story.title).line(0, 0).words(Ink::Faint, &story.summary());
            }
            show(step, row, page);
        })?;
    }
    Ok(sink.finish()?)
}

fn show(step: &Step, row: &StepRow, page: &mut Page) {
    page.line(0, 0).line(0, 4).put(&[(Ink::Faint, &step.id), (Ink::Faint, ".")]).tab(4).words(Ink::Name, &row.title);
    let asides = [Some(step.setting()), step.leg.map(|leg| leg.in_words())];
    for aside in asides.into_iter().flatten().filter(|aside| !aside.is_empty()) {
        page.put(&[(Ink::Faint, "·")]).words(Ink::Faint, &aside);
    }
    if !step.text.is_empty() {
        page.line(4, 4).words(Ink::Plain, &step.text);
    }
    for passage in &step.passages {
        page.line(4, 4).words(Ink::Plain, passage.shown());
        page.line(4, 6).put(&[(Ink::Faint, "—")]).words(Ink::Faint, &passage.credit_line());
    }
    if !row.branches.is_empty() {
        page.line(4, 6).put(&[(Ink::Faint, "↳")]).words(Ink::Verb, &row.branches.join(" · "));
    }
}

/// Writes a line for each story.
pub fn write_stories(stories: Vec<StorySummary>, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for story in stories {
        sink.add(StoryRow(story), Fields::new, |StoryRow(story), page| {
            let state = if story.published { "published" } else { "draft" };
            page.line(0, 4).put(&[(Ink::Heading, &story.id)]).tab(24).words(Ink::Plain, &story.title);
            page.put(&[(Ink::Faint, &format!("({state}; {})", taleweft_document::counted(story.steps, "step")))]);
        })?;
    }
    Ok(sink.finish()?)
}
