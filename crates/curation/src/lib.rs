//! The stories and pictures that a library keeps, who may see them, and the places that an editor chooses from.

mod audience;
mod error;
pub mod findings;
pub mod geocoding;
pub mod pictures;
mod sources;
pub mod stored;

pub use audience::{Audience, preview};
pub use error::CurationError;
pub use sources::find_sources;
