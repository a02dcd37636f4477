//! The named entities of all documents, joined across the library.
//!
//! A named entity of one document is an *appearance*. Its name gives it a *handle*, which starts with the name's last
//! word, its *block*. Appearances with one handle are at once one entity. Settling then looks at each block that has
//! changed, with those that spell one of its names in another way, and joins by context. It is a function of their
//! appearances, so the order of adding does not count.

mod appearances;
mod company;
mod corrections;
mod doubts;
mod forgetting;
mod joining;
mod kinds;
mod likeness;
mod location;
mod lookup;
mod names;
mod naming;
mod points;
mod portrait;
mod settling;
pub(crate) mod trace;

pub use appearances::is_named;
pub(crate) use appearances::{NewAppearance, appearances, insert};
pub(crate) use corrections::{Rule, correct, handle_of, revert};
pub use doubts::{JoinDoubt, JoinSide};
pub(crate) use forgetting::Forgetting;
pub use lookup::{Appearance, Circle, LibraryEntity};
pub use names::{fold, without_titles};
pub(crate) use naming::Naming;
pub(crate) use points::insert_point;
pub use portrait::Portrait;
pub(crate) use settling::{settle_for, unsettle_document};
