//! What the commands say about each document: as rows for tables, and as a page for people.

mod chains;
mod counts;
mod entities;
mod events;
mod quotes;
pub mod relations;
pub mod schemas;
mod tellings;
mod traits;
mod triples;
mod words;

pub use chains::{ChainRow, Chains};
pub use counts::{Count, Counter, Counts, Grouping};
pub use entities::{Entities, EntityRow};
pub use events::{ArgumentCell, EventRow, Events};
pub use quotes::{QuoteRow, Quotes};
use taleweft_document::{Document, Event, Role};
use taleweft_events::argument_name;
use taleweft_tables::{Destination, Encoded, Encoder, OutputError, Page, Row, Rows, Sink};
pub use tellings::{TellingRow, Tellings};
pub use traits::TraitCells;
pub use triples::{TripleRow, Triples};
pub use words::{WordRow, Words};

/// Something to say about each document. `Pipeline::report` writes it in any format.
pub trait Report: Sync {
    /// One line of its table.
    type Row: Row;

    /// A document's rows.
    fn rows(&self, document: &Document) -> Vec<Self::Row>;

    /// Lays the same out for people.
    fn show(&self, document: &Document, page: &mut Page);

    /// Writes the report on one document that has been read.
    fn write(&self, document: &Document, destination: Destination) -> Result<(), OutputError> {
        let mut sink = Sink::<Self::Row>::new(destination)?;
        sink.write(self.encode(document, sink.encoder))?;
        sink.finish()
    }

    /// A document's rows or its page, whichever the encoder's format asks for.
    fn encode(&self, document: &Document, encoder: Encoder) -> Encoded {
        encoder.encode(
            |format| Rows::new(format, &self.rows(document), &document.fields),
            |page| self.show(document, page),
        )
    }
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
