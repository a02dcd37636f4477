//! A user's file of documents, in named collections, with their entities, stories, pictures and models.
//!
//! ```
//! use taleweft::library::{AddOptions, Filter, Library};
//! use taleweft::{Document, Pipeline, Record};
//!
//! let folder = tempfile::tempdir()?;
//! let mut library = Library::open_or_create(&folder.path().join("library.taleweft"))?;
//! let record = Record::from(Document::new("tea", "Ada Orwin made tea. She drank it."));
//! let records = Box::new([Ok(record)].into_iter());
//! Pipeline::new()?.add(&mut library, records, &AddOptions::default(), &mut Vec::new())?;
//!
//! let ada = &library.entities_meant("Orwin")?[0];
//! let timeline = library.timeline(ada.key, &Filter::default())?;
//! assert_eq!(&*timeline[1].text, "She drank it.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adding;
mod attachments;
mod browsing;
mod claims;
mod details;
mod documents;
mod editing;
mod entities;
mod harvesting;
mod naming;
mod omissions;
mod origins;
mod preparing;
mod profile;
mod removing;
mod rereading;
mod review;
mod shared;
mod speech;
mod stored;
mod storylines;
mod timeline;
mod undoing;
mod unlearning;
mod uploads;
mod versions;
mod waiting;
mod writer;

pub use adding::{AddOptions, Added};
pub use attachments::{attachments, mail_of};
pub use browsing::{Preview, heading, neighbours, previews};
pub use claims::{Claim, ClaimSide, claims};
pub use details::{Details, details, write_details};
pub use documents::{DocumentRow, write_collections, write_list};
pub use editing::{Verdict, edit, judge};
pub use entities::{EntityRow, write_entities, write_points};
pub use harvesting::memory;
pub use naming::{described, only_entity};
pub use omissions::{dismiss_unread, write_unread};
pub use origins::documents_meant;
pub use profile::{Billing, Companion, Episode, Profile, episodes, profile, with_stated_dates};
pub use removing::{QuotingStory, Removal, Removed, remove};
pub use rereading::{Reread, RereadOptions, join_again};
pub use review::{Doubt, DoubtKind, Reviewed, Sample, Side, answer, review, write_doubts};
use shared::Shared;
pub use speech::{Saying, sayings, speech_network, write_sayings};
pub use stored::{Needs, records, records_for};
pub use storylines::{StorylineRow, overview_note, write_storylines};
pub use taleweft_library::*;
pub use taleweft_storylines::{Overview, Storyline, named_by, overview};
pub(crate) use timeline::{TEXT_COLUMN, show_date};
pub use timeline::{TimelineRow, timeline, write_timeline, write_timeline_with};
pub use undoing::write_corrections;
pub use uploads::{pasted, uploaded};
pub use versions::{VersionRow, only_document, write_versions};

/// The library of a command that names none, in the current folder.
pub const DEFAULT_FILE: &str = "library.taleweft";
