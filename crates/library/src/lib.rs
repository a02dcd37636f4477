//! A user's documents, entities, stories, pictures and models in one SQLite file.
//!
//! ```
//! use taleweft_document::Document;
//! use taleweft_library::{Arrival, Entry, Filter, Library, Origin, Provenance, Run};
//!
//! let folder = tempfile::tempdir()?;
//! let mut library = Library::open_or_create(&folder.path().join("tales.taleweft"))?;
//! let arrival = Arrival::new(Document::new("tea", "Ada made tea."), "notes", Origin::new("notes", "tea"));
//! let mut run = Run::new(&library, &[], false)?;
//! library.put(vec![(arrival, None)], &mut run, &|_, arrival, _| {
//!     Ok(Entry::new(arrival.document().clone(), Provenance::default()))
//! })?;
//! library.settle()?;
//! let key = library.keys(&Filter::default())?[0];
//! assert_eq!(library.document(key)?.text.as_str(), "Ada made tea.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Library`] is one connection, for one thread at a time. Open as many as you like, in any processes.

mod abridging;
mod adding;
mod arrival;
mod assets;
mod binary_codes;
mod citations;
mod collections;
mod columns;
mod details;
mod documents;
mod edits;
mod entities;
mod entry;
mod error;
mod exchange;
mod extracts;
mod file;
mod filter;
mod forms;
mod genres;
mod heading;
mod journal;
mod keys;
mod migration;
mod omissions;
mod origin;
mod overlap;
mod packing;
mod photos;
mod provenance;
mod recognition;
mod recovery;
mod removing;
mod reprints;
mod search;
mod sentence_dates;
mod sifting;
mod sql;
mod succession;
mod timeline;
mod vectors;
mod versions;

pub use abridging::Abridged;
pub use adding::{Outcome, Prepared};
pub use arrival::{Arrival, Run, Succession};
pub use assets::{Asset, AssetKind, PictureDetails};
pub use binary_codes::BinaryCode;
pub use citations::Citations;
pub use collections::Collection;
pub use details::CorrectedFields;
pub use documents::{Packed, Prose, Summary};
pub use edits::{Edit, Edits};
pub use entities::{Appearance, Circle, JoinDoubt, JoinSide, LibraryEntity, Portrait, fold, is_named, without_titles};
pub use entry::Entry;
pub use error::{LibraryError, Result};
pub use exchange::{EXPORT_FIELD, Exported, Extra, Import};
pub use extracts::Keepsake;
pub use file::{Library, is_library};
pub use filter::Filter;
pub use forms::{Phrase, QUOTED_MAIL, TITLE, forms_of};
pub use heading::Heading;
pub use journal::{Correction, question_id};
pub use keys::{DocumentKey, EntityKey, SentenceKey};
pub use omissions::Omission;
pub use origin::{Origin, Sighting};
pub use photos::picture_id;
pub use provenance::{Given, Provenance};
pub use recognition::Plan;
pub use taleweft_genre::Genre;
pub use taleweft_lexicon::places::{Point as Coordinates, PointOfInterest};
pub use timeline::Moment;
pub use vectors::DocumentVectors;
pub use versions::{ExportedVersion, Quoted, Version};
