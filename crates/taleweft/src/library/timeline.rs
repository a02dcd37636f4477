//! An entity's events across a library, as rows or as a page.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde::Serialize;
use taleweft_document::{DateRange, Role, SmolStr};
use taleweft_library::{
    Citations, DocumentKey, EntityKey, Filter, Library, LibraryEntity, LibraryError, Moment, Summary,
};

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// The column at which a sentence starts, after its date.
pub(crate) const TEXT_COLUMN: usize = 13;

/// One event of a timeline. Its document's fields follow these in a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimelineRow<'a> {
    /// When it took place, if its document says, or else when it was reported.
    pub date: Option<DateRange>,
    /// Whether that date was carried over from another clause or the document's date.
    pub inferred: bool,
    /// The name of the entity.
    pub name: &'a str,
    /// The verb's lemma, with any particle.
    pub verb: SmolStr,
    /// The entity's role.
    pub role: Role,
    /// Whether the text denies it.
    pub negated: bool,
    /// Whether the text tells it as one that took place or held.
    pub happened: bool,
    /// The document's id.
    pub document: &'a str,
    /// The event's index there.
    pub event: usize,
    /// Where its sentence starts.
    pub start: usize,
    /// Where its sentence ends.
    pub end: usize,
    /// Its sentence as written.
    pub text: &'a str,
    /// Whether it has no date of its own, and stands at its report's.
    pub dated_by_report: bool,
    /// Whether it is the entity's only by a mention that is not sure.
    pub unsure: bool,
    /// The page on which its sentence starts, if the source has pages.
    pub page: Option<usize>,
    /// That sentence's time, if the source is a recording's transcript.
    pub timecode: Option<&'a str>,
}

impl Row for TimelineRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("date", Kind::Text),
        ("inferred", Kind::Boolean),
        ("name", Kind::Text),
        ("verb", Kind::Text),
        ("role", Kind::Text),
        ("negated", Kind::Boolean),
        ("happened", Kind::Boolean),
        ("document", Kind::Text),
        ("event", Kind::Integer),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("text", Kind::Text),
        ("dated_by_report", Kind::Boolean),
        ("unsure", Kind::Boolean),
        ("page", Kind::Integer),
        ("timecode", Kind::Text),
    ];
}

/// An entity's events in time order, with reprints counted once. The filter's dates apply to the events.
pub fn timeline(library: &Library, entity: EntityKey, filter: &Filter) -> Result<Vec<Moment>, LibraryError> {
    library.timeline(entity, &Filter { without_reprints: true, ..filter.clone() })
}

/// Writes the moments of an entity's [`timeline`]. People get each sentence once for all its events.
pub fn write_timeline(
    library: &Library,
    entity: &LibraryEntity,
    moments: &[Moment],
    destination: Destination,
) -> Result<(), Error> {
    write_timeline_with(library, entity, moments, destination, str::to_owned)
}

/// The same, with each document's id as `shown` gives it.
pub fn write_timeline_with(
    library: &Library,
    entity: &LibraryEntity,
    moments: &[Moment],
    destination: Destination,
    shown: fn(&str) -> String,
) -> Result<(), Error> {
    let mut sources = HashMap::<DocumentKey, (Summary, Citations)>::new();
    library.snapshot(|library| {
        for moment in moments {
            if let Entry::Vacant(entry) = sources.entry(moment.document) {
                let (source, _) =
                    entry.insert((library.summary(moment.document)?, library.citations(moment.document)?));
                source.id = shown(&source.id);
            }
        }
        Ok::<(), LibraryError>(())
    })?;
    let mut sink = Sink::new(destination)?;
    for sentence in moments.chunk_by(Moment::shares_sentence) {
        let (source, citations) = &sources[&sentence[0].document];
        let (page, timecode) = citations.at(sentence[0].span.start);
        let citation = page.map(|page| format!("p. {page}")).or(timecode.map(String::from));
        for (at, moment) in sentence.iter().enumerate() {
            let row = TimelineRow {
                date: moment.date,
                inferred: moment.is_inferred,
                name: &entity.name,
                verb: moment.verb.clone(),
                role: moment.role.clone(),
                negated: moment.negated,
                happened: moment.happened,
                document: &source.id,
                event: moment.event,
                start: moment.span.start,
                end: moment.span.end,
                text: &moment.text,
                dated_by_report: moment.is_dated_by_report,
                unsure: moment.is_unsure,
                page,
                timecode,
            };
            sink.add(
                row,
                || source.fields(),
                |_, page| _ = (at == 0).then(|| show(sentence, source, citation.as_deref(), page)),
            )?;
        }
    }
    Ok(sink.finish()?)
}

/// Starts a row's line with its date: plain if it is stated, after `~` if inferred, and in brackets if its report's.
pub(crate) fn show_date(date: Option<DateRange>, is_inferred: bool, is_dated_by_report: bool, page: &mut Page) {
    let (ink, shown) = match date {
        Some(date) if is_dated_by_report => (Ink::Faint, format!("({date})")),
        Some(date) if is_inferred => (Ink::Faint, format!("~{date}")),
        Some(date) => (Ink::Name, date.to_string()),
        None => (Ink::Faint, "·".into()),
    };
    page.line(0, TEXT_COLUMN).put(&[(ink, &shown)]);
}

fn show(sentence: &[Moment], source: &Summary, citation: Option<&str>, page: &mut Page) {
    let date = sentence.iter().find_map(|moment| moment.date);
    let is_dated_by_report = sentence.iter().all(|moment| moment.is_dated_by_report);
    show_date(date, !sentence.iter().any(Moment::is_dated), is_dated_by_report, page);
    page.tab(TEXT_COLUMN).words(Ink::Plain, &sentence[0].text).line(TEXT_COLUMN, TEXT_COLUMN);
    for Moment { negated, verb, role, is_unsure, .. } in sentence {
        page.put(&[
            (Ink::Denial, if *negated { "not " } else { "" }),
            (Ink::Verb, verb),
            (Ink::Faint, &format!(":{role}")),
            (Ink::Denial, if *is_unsure { " (unsure)" } else { "" }),
        ]);
    }
    page.put(&[(Ink::Faint, "· "), (Ink::Faint, &source.id)]);
    if let Some(citation) = citation {
        page.put(&[(Ink::Faint, citation)]);
    }
    if let Some(title) = &source.title {
        page.put(&[(Ink::Faint, "·")]).words(Ink::Faint, title);
    }
}
