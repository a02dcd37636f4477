//! From a query to ranked passages and answers. An [`Engine`] searches one library, with the help of an [`Index`].

mod context;
mod engine;
mod error;
mod exact;
mod filters;
mod find;
mod focus;
mod index;
mod matches;
mod neighbours;
mod query;
mod questions;
mod ranking;
mod relations;
mod results;
mod scope;
mod source;
mod spelling;
mod topic;
mod words;

pub use engine::Engine;
pub use error::SearchError;
pub use exact::{SyntaxError, Tallies, Tally};
pub use find::{Found, keep_best, rounded};
pub use focus::Focus;
pub use index::{Card, Catalog, Index};
pub use matches::Matches;
pub use query::Query;
pub use questions::{Evidence, Observer, Stage};
pub use ranking::{Ranking, Scored};
pub use relations::{Related, statement};
pub use results::{Answer, Hit, Results};
pub use scope::Scope;
pub use source::{Source, is_title_of, place_of, short_title};
pub use topic::Topic;
pub use words::content_words;
