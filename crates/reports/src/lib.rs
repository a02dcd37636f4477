//! What the commands say about each document: as rows for tables, and as a page for people.

mod chains;
mod counts;
mod entities;
mod events;
mod partial_chains;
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
pub use partial_chains::{PartialChainRow, PartialChains};
pub use quotes::{QuoteRow, Quotes, has_sure_speaker};
use taleweft_document::{Document, Event, Role, Stance, Upos, on_one_line};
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

/// A noun that may mean someone else stays as the sentence has it, so that nobody is given another's claim by name.
fn source_name(document: &Document, event: &Event) -> Option<String> {
    let source = &document.entities[event.source?];
    let words = document.words_in(document.sentences[document.sentence_of(event.word)]);
    let own = &source.mentions[source.mentions.partition_point(|mention| mention.head < words.start)..];
    let first = own.first().filter(|mention| words.contains(&mention.head));
    let doubted = first.filter(|mention| !mention.is_sure() && document.words[mention.head].upos == Upos::Noun);
    Some(on_one_line(doubted.map_or(&source.name, |mention| document.form(mention.head))))
}

/// `(alleged: police)`, `(planned)`, or nothing where the dot and a "not" say it all.
fn claim_label(document: &Document, event: &Event) -> String {
    match (event.stance, source_name(document, event)) {
        (Some(stance), Some(source)) => format!("({stance}: {source})"),
        (None, _) | (Some(Stance::Stated | Stance::Mentioned), None) => String::new(),
        (Some(Stance::Denied), None) if event.negated => String::new(),
        (Some(stance), None) => format!("({stance})"),
    }
}
