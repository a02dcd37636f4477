//! What the commands say about each document: as rows for tables, and as a page for people.

mod chain_choices;
mod running;

pub use chain_choices::{ChainChoices, NotationName};
pub use taleweft_reports::{
    ArgumentCell, ChainRow, Chains, Entities, EntityRow, EventRow, Events, Report, TripleRow, Triples, WordRow, Words,
};
