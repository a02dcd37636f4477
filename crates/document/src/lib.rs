//! The types that every stage shares.
//!
//! Every offset counts Unicode code points in the document's text, end excluded. Every `head`, `word`, `entity` and
//! `event` is an index into the document's lists.

#[macro_use]
mod named;

mod chapter;
mod conllu;
mod date;
mod document;
mod entity;
mod event;
mod fields;
mod frequency;
mod locator;
mod portion;
mod quote;
mod remedy;
mod sentence;
mod stance;
mod text;
mod time;
mod tone;
mod traits;
mod tree;
mod validate;
mod vector;
mod word;
mod writing;

pub use chapter::Chapter;
pub use conllu::ConlluError;
pub use date::{Date, DateError, DateRange, Precision};
pub use document::{Document, Fields};
pub use entity::{Entity, EntityType, Gender, Mention, Number};
pub use event::{Argument, Chain, Event, Role, Step};
pub use fields::rename_clashes;
pub use frequency::{commonest, ranked};
pub use locator::Locator;
pub use named::UnknownName;
pub use portion::Portion;
pub use quote::Quote;
pub use remedy::{Remediable, Remedy};
pub use sentence::SentenceDate;
pub use smol_str::SmolStr;
pub use stance::Stance;
pub use text::{Span, Text};
pub use time::{EventDate, OrderScore, TimeExpression};
pub use tone::Tone;
pub use traits::{Trait, Traits};
pub use tree::Tree;
pub use validate::InvalidDocument;
pub use vector::Vector;
pub use word::{Upos, Word};
pub use writing::{counted, escape_xml, on_one_line};
