//! What the commands say about each document: as rows for tables, and as a page for people.

mod chain_choices;
mod chains;
mod entities;
mod events;
pub(crate) mod grouped;
mod running;
mod triples;
mod words;

pub use chain_choices::{ChainChoices, NotationName};
pub use chains::{ChainRow, Chains};
pub use entities::{Entities, EntityRow};
pub use events::{ArgumentCell, EventRow, Events};
use taleweft_document::{Document, Event, Role, Span};
use taleweft_events::argument_name;
pub use triples::{TripleRow, Triples};

use crate::{Page, Row};

/// Something to say about each document. [`Pipeline::report`](crate::Pipeline::report) writes it in any format.
pub trait Report: Sync {
    /// One line of its table.
    type Row: Row;

    /// A document's rows.
    fn rows(&self, document: &Document) -> Vec<Self::Row>;

    /// Lays the same out for people.
    fn show(&self, document: &Document, page: &mut Page);
}

/// A span's text with each run of white space as one space.
pub(crate) fn on_one_line(document: &Document, span: Span) -> String {
    taleweft_document::on_one_line(document.text.slice(span))
}

/// The names of those who have a role in an event.
fn names_in(document: &Document, event: &Event, role: Role) -> Vec<String> {
    let filling = event.arguments.iter().filter(|argument| argument.role == role);
    filling.map(|argument| argument_name(document, argument)).collect()
}

/// `[1961-08-13]`, `[~1961]` for an inferred date, or nothing.
fn date_label(event: &Event) -> String {
    event.date.map_or(String::new(), |date| format!("[{}{}]", if date.inferred { "~" } else { "" }, date.when))
}
