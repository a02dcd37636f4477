//! Why a search could not be made.

use taleweft_library::LibraryError;

use crate::SyntaxError;

pub(crate) type Result<T, E = SearchError> = std::result::Result<T, E>;

/// Why a search could not be made.
#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    /// The library could not be used, or lacks something that was named.
    #[error(transparent)]
    Library(#[from] LibraryError),
    /// An exact query cannot be read.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The query makes no sense. The message says why.
    #[error("{0}")]
    Request(String),
}
