//! How two passages are related, and what that rests on.
//!
//! ```
//! use taleweft_relations::{Direction, Relater, Relation};
//!
//! let relater = Relater::embedded();
//! let verdict = relater.relate_texts("The river flooded the road.", "As a result, the road was closed.");
//! assert_eq!((verdict.relation, verdict.direction), (Relation::Contingency, Some(Direction::Result)));
//! ```
//!
//! For passages of read documents, make each a [`Passage`] and call [`Relater::relate`] or [`Relater::relate_all`].

mod collection;
mod connectives;
mod lexical;
mod model;
mod nonadjacent;
mod passage;
mod relater;
mod senses;
mod temporal_order;
mod tf_idf;
mod verdict;

pub use collection::{Collection, Part, Reach};
pub use passage::{Name, Origin, Passage, PassageDate};
pub use relater::Relater;
pub use verdict::{Direction, Ground, Relation, Verdict};
