//! Each entity's chain.

use std::cmp::Reverse;

use serde::Serialize;
use taleweft_document::{Document, EntityType, Event, Step};
use taleweft_events::{ChainOptions, Notation, Order, Pairs, Selection, chains};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;
use crate::date_label;

/// Each entity's chain. The default has all chains, as verb and role pairs.
pub struct Chains {
    /// How each step is written.
    pub notation: Box<dyn Notation>,
    /// Which chains are kept.
    pub selection: Selection,
    /// What counts as a step.
    pub options: ChainOptions,
}

impl Default for Chains {
    fn default() -> Self {
        Self { notation: Box::new(Pairs), selection: Selection::default(), options: ChainOptions::default() }
    }
}

/// One entity's chain.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChainRow {
    /// The document's id.
    pub document: String,
    /// The entity's index in the document.
    pub entity: usize,
    /// The entity's name.
    pub name: String,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// The number of steps.
    pub length: usize,
    /// Each step in the notation.
    pub steps: Vec<String>,
    /// Each step's event, as an index in the document.
    pub events: Vec<usize>,
    /// Where each step's verb starts in the text.
    pub starts: Vec<usize>,
    /// Each step's date or range, or an empty string.
    pub event_dates: Vec<String>,
    /// Each step's chapter, or 0 before the first. It is empty if no step is in a chapter.
    pub chapters: Vec<usize>,
}

impl Row for ChainRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("entity", Kind::Integer),
        ("name", Kind::Text),
        ("type", Kind::Text),
        ("length", Kind::Integer),
        ("steps", Kind::Texts),
        ("events", Kind::Integers),
        ("starts", Kind::Integers),
        ("event_dates", Kind::Texts),
        ("chapters", Kind::Integers),
    ];
}

impl Report for Chains {
    type Row = ChainRow;

    fn rows(&self, document: &Document) -> Vec<ChainRow> {
        let chosen = if self.options == ChainOptions::default() {
            self.selection.select(&document.chains)
        } else {
            self.selection.select(&chains(document, self.options))
        };
        let date_of = |event: usize| document.events[event].date.map_or(String::new(), |date| date.when.to_string());
        let rows = chosen.iter().zip(self.notation.write(document, &chosen)).map(|(chain, steps)| ChainRow {
            document: document.id.clone(),
            entity: chain.entity,
            name: document.entities[chain.entity].name.clone(),
            r#type: document.entities[chain.entity].r#type,
            length: chain.steps.len(),
            steps,
            events: chain.steps.iter().map(|step| step.event).collect(),
            starts: chain.steps.iter().map(|step| document.words[document.events[step.event].word].start).collect(),
            event_dates: chain.steps.iter().map(|step| date_of(step.event)).collect(),
            chapters: chapters_of(document, &chain.steps),
        });
        rows.collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let mut rows = self.rows(document);
        rows.sort_by_key(|row| Reverse(row.length));
        page.heading(document);
        if rows.is_empty() {
            page.line(2, 2).words(Ink::Faint, "no chains");
        }
        for row in rows {
            show_name(&row, page);
            page.line(4, 4);
            for (at, step) in row.steps.iter().enumerate() {
                let arrow = if at + 1 < row.steps.len() { " →" } else { "" };
                let is_new = at == 0 || row.event_dates[at] != row.event_dates[at - 1];
                if self.options.order == Order::Time && is_new {
                    page.words(Ink::Faint, &date_label(&document.events[row.events[at]]));
                }
                show_step(step, &document.events[row.events[at]], arrow, page);
            }
        }
    }
}

fn chapters_of(document: &Document, steps: &[Step]) -> Vec<usize> {
    let chapters =
        || steps.iter().map(|step| document.chapter_at(document.words[document.events[step.event].word].start));
    if chapters().all(|it| it.is_none()) { Vec::new() } else { chapters().map(Option::unwrap_or_default).collect() }
}

pub(crate) fn show_name(row: &ChainRow, page: &mut Page) {
    page.line(2, 4).words(Ink::Name, &row.name);
    page.put(&[(Ink::Faint, &format!("({}, {} steps)", row.r#type, row.length))]);
}

pub(crate) fn show_step(step: &str, event: &Event, arrow: &str, page: &mut Page) {
    let (verb, rest) = step.split_at(step.find(':').unwrap_or(step.len()));
    let (role, arguments) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
    let ink = if event.negated { Ink::Denial } else { Ink::Verb };
    page.put(&[(ink, verb), (Ink::Faint, role), (Ink::Plain, arguments), (Ink::Faint, arrow)]);
}
