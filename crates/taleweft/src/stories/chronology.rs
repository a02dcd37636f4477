//! A chronology, as rows or as a page.

use serde::Serialize;
use taleweft_document::{Date, DateRange, Fields};
use taleweft_storylines::{Chronology, Citation, Development, DisagreementKind};

use crate::library::{TEXT_COLUMN, show_date};
use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// One development.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DevelopmentRow<'a> {
    /// When it took place, if a source says, or else when it was first reported.
    pub date: Option<DateRange>,
    /// Whether no source dates it, so that it stands at its first report's date.
    pub dated_by_report: bool,
    /// The clearest of its sources' sentences.
    pub text: &'a str,
    /// The same with names in brackets, if it needs any.
    pub clarified: Option<&'a str>,
    /// The document of that sentence.
    pub document: &'a str,
    /// Where it starts there.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// How likely it is to be a key development, from 0 to 1.
    pub weight: f64,
    /// The ids of all documents that tell it, the earliest first.
    pub sources: Vec<&'a str>,
    /// The outlet of the earliest, or else its id, if it has a date.
    pub first_reported_by: Option<&'a str>,
    /// That date.
    pub first_reported: Option<Date>,
    /// What its sources disagree on. Each has two entries in each of the next three lists.
    pub disagreements: Vec<DisagreementKind>,
    /// What each side gives.
    pub versions: Vec<&'a str>,
    /// Each side's document.
    pub version_documents: Vec<&'a str>,
    /// Each side's sentence.
    pub version_texts: Vec<&'a str>,
    /// The page of `text`, if its document has pages.
    pub page: Option<usize>,
    /// Its time in a recording.
    pub timecode: Option<&'a str>,
}

impl Row for DevelopmentRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("date", Kind::Text),
        ("dated_by_report", Kind::Boolean),
        ("text", Kind::Text),
        ("clarified", Kind::Text),
        ("document", Kind::Text),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("weight", Kind::Number),
        ("sources", Kind::Texts),
        ("first_reported_by", Kind::Text),
        ("first_reported", Kind::Text),
        ("disagreements", Kind::Texts),
        ("versions", Kind::Texts),
        ("version_documents", Kind::Texts),
        ("version_texts", Kind::Texts),
        ("page", Kind::Integer),
        ("timecode", Kind::Text),
    ];
}

impl<'a> From<&'a Development> for DevelopmentRow<'a> {
    fn from(development: &'a Development) -> Self {
        let Development { date, dated_by_report, text, clarified, weight, sources, disagreements } = development;
        let (first, versions) = (&sources[0], disagreements.iter().flat_map(|it| &it.versions));
        let quoted = sources.iter().find(|source| source.text == *text).unwrap_or(first);
        Self {
            date: *date,
            dated_by_report: *dated_by_report,
            text,
            clarified: clarified.as_deref(),
            document: &quoted.document,
            start: quoted.start,
            end: quoted.end,
            page: quoted.page,
            timecode: quoted.timecode.as_deref(),
            weight: *weight,
            sources: sources.iter().map(|source| source.document.as_str()).collect(),
            first_reported_by: first.heading.date.map(|_| first.outlet.as_deref().unwrap_or(&first.document)),
            first_reported: first.heading.date,
            disagreements: disagreements.iter().map(|it| it.kind).collect(),
            versions: versions.clone().map(|it| it.value.as_str()).collect(),
            version_documents: versions.clone().map(|it| it.source.document.as_str()).collect(),
            version_texts: versions.map(|it| it.source.text.as_str()).collect(),
        }
    }
}

/// Writes a row for each development.
pub fn write_chronology(chronology: &Chronology, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for development in &chronology.items {
        sink.add(DevelopmentRow::from(development), Fields::new, |_, page| show(development, page))?;
    }
    Ok(sink.finish()?)
}

/// "herald-1 (Herald, 2024-03-04)"
fn credit(source: &Citation) -> String {
    let details = Vec::from_iter(source.outlet.clone().into_iter().chain(source.heading.date.map(|it| it.to_string())));
    if details.is_empty() { source.document.clone() } else { format!("{} ({})", source.document, details.join(", ")) }
}

fn show(development: &Development, page: &mut Page) {
    let Development { date, dated_by_report, text, clarified, sources, disagreements, .. } = development;
    show_date(*date, false, *dated_by_report, page);
    page.tab(TEXT_COLUMN).words(Ink::Plain, clarified.as_ref().unwrap_or(text)).line(TEXT_COLUMN, TEXT_COLUMN);
    let others = Vec::from_iter(sources[1..].iter().map(|source| source.document.as_str())).join(", ");
    let credits = match credit(&sources[0]) {
        first if others.is_empty() => first,
        first if sources[0].heading.date.is_some() => format!("first in {first}, also in {others}"),
        first => format!("{first}, {others}"),
    };
    page.words(Ink::Faint, &credits);
    for disagreement in disagreements {
        let heading = match disagreement.kind {
            DisagreementKind::Number => "Reports differ on a number:",
            DisagreementKind::Date => "Reports differ on the date:",
            DisagreementKind::Denial => "A report denies this:",
        };
        page.line(TEXT_COLUMN, TEXT_COLUMN).words(Ink::Denial, heading);
        for claim in &disagreement.versions {
            let is_denial = disagreement.kind == DisagreementKind::Denial;
            page.line(TEXT_COLUMN + 2, TEXT_COLUMN + 4);
            page.words(Ink::Verb, if is_denial { &claim.source.text } else { &claim.value });
            page.words(Ink::Faint, &format!("· {}", credit(&claim.source)));
        }
    }
}
