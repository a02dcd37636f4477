//! A user's documents, entities, stories, pictures and models in one SQLite file.
//!
//! ```
//! use taleweft_document::Document;
//! use taleweft_library::{Entry, Filter, Library, Origin, Run};
//!
//! let folder = tempfile::tempdir()?;
//! let mut library = Library::open_or_create(&folder.path().join("tales.taleweft"))?;
//! let entry = Entry::new(Document::new("tea", "Ada made tea."), Origin::new("notes", "tea"), "by hand");
//! library.put(&[entry], &mut Run::default())?;
//! library.settle()?;
//! let key = library.keys(&Filter::default())?[0];
//! assert_eq!(library.document(key)?.text.as_str(), "Ada made tea.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Library`] is one connection, for one thread at a time. Open as many as you like, in any processes.

mod abridging;
mod adding;
mod assets;
mod collections;
mod columns;
mod documents;
mod edits;
mod entities;
mod entry;
mod error;
mod exchange;
mod file;
mod filter;
mod origin;
mod packing;
mod removing;
mod reprints;
mod search;
mod signs;
mod sql;
mod timeline;
mod vectors;

pub use abridging::Abridged;
pub use adding::{Known, Outcome, Run};
pub use assets::{Asset, AssetKind, PictureDetails};
pub use collections::Collection;
pub use documents::{Packed, Prose, Summary};
pub use edits::{Edit, Edits};
pub use entities::{Appearance, Circle, LibraryEntity, fold, is_named, without_titles};
pub use entry::Entry;
pub use error::{LibraryError, Result};
pub use exchange::{EXPORT_FIELD, Exported, Extra};
pub use file::{Library, is_library};
pub use filter::Filter;
pub use origin::Origin;
pub use signs::Signs;
pub use taleweft_lexicon::places::{Point as Coordinates, PointOfInterest};
pub use timeline::Moment;
pub use vectors::DocumentVectors;

/// A document's number in its library. It stays when the document is replaced, and is never used for another.
pub type DocumentKey = i64;

/// An entity's number in its library. It is never used for another.
pub type EntityKey = i64;
