//! What the commands say about each document: as rows for tables, and as a page for people.

mod grouping;
mod running;

pub use taleweft_reports::{
    ArgumentCell, ChainRow, Chains, Entities, EntityRow, EventRow, Events, PartialChainRow, PartialChains, QuoteRow,
    Quotes, Report, TraitCells, TripleRow, Triples, WordRow, Words,
};
