//! Events as plain subject, relation and object.

use serde::Serialize;
use taleweft_document::{DateRange, Document, Stance};
use taleweft_events::{Triple, triples};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;
use crate::{Events, claim_label, date_label, source_name};

/// The triples of some events.
#[derive(Clone, Debug, Default)]
pub struct Triples(pub Events);

/// One subject and one object of an event.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TripleRow {
    /// The document's id.
    pub document: String,
    /// The event's index in the document.
    pub event: usize,
    /// Where its verb starts in the text.
    pub start: usize,
    /// Where its verb ends.
    pub end: usize,
    /// Its subject, relation and object.
    #[serde(flatten)]
    pub triple: Triple,
    /// Whether the text tells the event as one that took place or held.
    pub happened: bool,
    /// The date or range in which it falls.
    pub event_date: Option<DateRange>,
    /// Whether that date was carried over, and not stated in the event's own clause.
    pub date_inferred: Option<bool>,
    /// The sentence that tells it.
    pub sentence: String,
    /// The chapter that its verb is in, if the text has chapters.
    pub chapter: Option<usize>,
    /// How the event is put forward.
    pub stance: Option<Stance>,
    /// The name of who claims it.
    pub event_source: Option<String>,
}

impl Row for TripleRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("event", Kind::Integer),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("subject", Kind::Text),
        ("relation", Kind::Text),
        ("object", Kind::Text),
        ("unsure", Kind::Boolean),
        ("happened", Kind::Boolean),
        ("event_date", Kind::Text),
        ("date_inferred", Kind::Boolean),
        ("sentence", Kind::Text),
        ("chapter", Kind::Integer),
        ("stance", Kind::Text),
        ("event_source", Kind::Text),
    ];
}

impl Report for Triples {
    type Row = TripleRow;

    fn rows(&self, document: &Document) -> Vec<TripleRow> {
        let rows = self.0.of(document).flat_map(|(number, event)| {
            triples(document, event).into_iter().map(move |triple| TripleRow {
                document: document.id.clone(),
                event: number,
                start: document.words[event.word].start,
                end: document.words[event.word].end,
                triple,
                happened: event.happened,
                event_date: event.date.map(|date| date.when),
                date_inferred: event.date.map(|date| date.inferred),
                sentence: document.sentence_around(event.word),
                chapter: document.chapter_at(document.words[event.word].start),
                stance: event.stance,
                event_source: source_name(document, event),
            })
        });
        rows.collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        for (at, TripleRow { triple, happened, event, .. }) in self.rows(document).into_iter().enumerate() {
            if at == 0 {
                page.heading(document);
            }
            page.line(2, 6).put(&[(Ink::Faint, if happened { "●" } else { "○" })]);
            page.words(Ink::Name, triple.subject.as_deref().unwrap_or("?"));
            page.put(&[(Ink::Faint, "·")]).words(Ink::Verb, &triple.relation);
            if let Some(object) = triple.object {
                page.put(&[(Ink::Faint, "·")]).words(Ink::Name, &object);
            }
            let event = &document.events[event];
            page.words(Ink::Faint, &date_label(event)).words(Ink::Faint, &claim_label(document, event));
        }
    }
}
