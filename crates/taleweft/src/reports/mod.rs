//! What the commands say about each document: as rows for tables, and as a page for people.

mod running;

pub use taleweft_reports::{
    ArgumentCell, ChainRow, Chains, Entities, EntityRow, EventRow, Events, QuoteRow, Quotes, Report, TraitCells,
    TripleRow, Triples, WordRow, Words,
};
