//! What a user names or uploads.

mod exclusion;
pub(crate) mod file;
pub(crate) mod listing;
mod points;
