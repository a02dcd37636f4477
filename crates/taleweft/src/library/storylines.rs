//! A library's running stories, as rows or as a page.

use serde::Serialize;
use taleweft_document::{Date, Fields, counted};
use taleweft_storylines::{Overview, Storyline};

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// The column at which a title starts, after the number of its documents.
const TITLE_COLUMN: usize = 6;

/// One storyline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StorylineRow<'a> {
    /// The title of its most typical document, or else that one's first sentence.
    pub title: &'a str,
    /// The date of its first document that has one.
    pub since: Option<Date>,
    /// The date of its last.
    pub until: Option<Date>,
    /// The names of its main actors.
    pub actors: Vec<&'a str>,
    /// The ids of its documents, by date.
    pub documents: Vec<&'a str>,
    /// A topic that leads to its story.
    pub topic: &'a str,
}

impl Row for StorylineRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("title", Kind::Text),
        ("since", Kind::Text),
        ("until", Kind::Text),
        ("actors", Kind::Texts),
        ("documents", Kind::Texts),
        ("topic", Kind::Text),
    ];
}

/// Writes a row for each storyline of an overview.
pub fn write_storylines(overview: &Overview, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for Storyline { title, since, until, actors, topic, documents } in &overview.storylines {
        let actors = actors.iter().map(|actor| actor.name.as_str()).collect();
        let documents = documents.iter().map(|document| document.id.as_str()).collect();
        sink.add(StorylineRow { title, since: *since, until: *until, actors, documents, topic }, Fields::new, show)?;
    }
    Ok(sink.finish()?)
}

/// What the rows alone do not say: how many storylines there are, and how many documents are in none.
pub fn overview_note(&Overview { total, documents, alone, .. }: &Overview) -> String {
    format!("{} in {}, with {alone} left alone", counted(total, "storyline"), counted(documents, "document"))
}

fn show(row: &StorylineRow, page: &mut Page) {
    page.line(0, TITLE_COLUMN).put(&[(Ink::Name, &row.documents.len().to_string())]);
    page.tab(TITLE_COLUMN).words(Ink::Heading, row.title);
    let dates = row
        .since
        .zip(row.until)
        .map(|(since, until)| if since == until { since.to_string() } else { format!("{since} to {until}") });
    let actors = (!row.actors.is_empty()).then(|| row.actors.join(", "));
    let details: Vec<String> = dates.into_iter().chain(actors).collect();
    if !details.is_empty() {
        page.line(TITLE_COLUMN, TITLE_COLUMN).words(Ink::Plain, &details.join(" · "));
    }
    page.line(TITLE_COLUMN, TITLE_COLUMN).words(Ink::Faint, &format!("topic: {}", row.topic));
}
