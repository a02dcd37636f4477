//! Narrative schemas: verbs that go together, with their slots shared out among typed roles.
//!
//! Each step is independent of the order of the documents, and can be shared among threads or machines.
//!
//! ```
//! use taleweft_document::Document;
//! use taleweft_schemas::{Counts, Examples, Matcher, Options, Originals, Outline, Schemas, learn};
//!
//! fn schemas_of(documents: &[Document], options: &Options) -> Schemas {
//!     let mut outlines: Vec<Outline> = documents.iter().map(Outline::of).collect();
//!     let originals: Originals = outlines.iter().map(|outline| outline.signature).collect();
//!     let mut is_kept = originals.sieve();
//!     outlines.retain(|outline| is_kept(&outline.signature));
//!
//!     let mut counts = Counts::default();
//!     outlines.iter().for_each(|outline| counts.merge(&Counts::of(outline, options.method)));
//!     let (mut schemas, _shortfalls) = learn(&counts, options);
//!
//!     let (matcher, mut examples) = (Matcher::new(&schemas), Examples::default());
//!     outlines.iter().for_each(|outline| examples.add(&matcher, outline));
//!     examples.attach(&mut schemas);
//!     schemas
//! }
//! ```

mod association;
mod cloze;
mod context;
mod count_index;
mod counting;
mod counts;
mod examples;
mod file;
mod fillers;
mod grow;
mod labelling;
mod learn;
mod matching;
mod method;
mod naming;
mod order;
mod outline;
mod paper;
mod reprints;
mod roles;
mod schema;
mod sparse_counts;
mod svg;
mod telling;
mod verbs;

pub use cloze::{ClozeScore, cloze};
pub use counts::{Counts, KeyError};
pub use examples::Examples;
pub use file::FileError;
pub use learn::{Drafts, Options, Shortfall, learn};
pub use matching::Matcher;
pub use method::Method;
pub use outline::Outline;
pub use reprints::{Originals, Signature};
pub use schema::{Piece, Schema, SchemaRole, Schemas};
pub use svg::svg;
pub use telling::{Example, Passage, Player, Telling, ToldStep};
