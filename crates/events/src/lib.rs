//! Trees to events and chains, and the ways to write them. Nothing here needs the model.
//!
//! ```
//! use taleweft_document::Document;
//! use taleweft_events::{Notation, Pairs, Selection, annotate};
//!
//! fn print_chains(document: &mut Document) {
//!     annotate(document);
//!     let chains = Selection::All.select(&document.chains);
//!     for (chain, steps) in chains.iter().zip(Pairs.write(document, &chains)) {
//!         println!("{}: {}", document.entities[chain.entity].name, steps.join(" "));
//!     }
//! }
//! ```

mod actors;
mod chain;
mod clusters;
mod filter;
mod notation;
mod noun_evidence;
mod reported_speech;
mod rules;
mod slot;
mod syntax;
mod time;
mod triple;

pub use actors::{Actors, Groups, common_name};
pub use chain::{ChainOptions, Order, Selection, chains};
pub use clusters::clusters;
pub use filter::{EventFilter, is_claimed_of};
pub use notation::{Arguments, Details, Notation, Pairs, Roles, RolesError, Supersenses};
pub use noun_evidence::noun_evidence;
pub use rules::events;
pub use slot::{Slot, SlotError};
use taleweft_document::Document;
pub use time::KnownOrder;
pub use triple::{Triple, argument_name, is_unsure, triples};

/// Fills a document's `events`, `times`, `chains` and `reported_speech` from its words, entities and quotes.
pub fn annotate(document: &mut Document) {
    document.events = events(document);
    time::annotate(document);
    document.chains = chains(document, ChainOptions::default());
    document.reported_speech = reported_speech::find(document);
}
