//! Why a story or a picture could not be kept or given out.

use taleweft_library::LibraryError;
use taleweft_story::InvalidStory;

pub(crate) type Result<T, E = CurationError> = std::result::Result<T, E>;

/// Why a story or a picture could not be kept or given out.
#[derive(Debug, thiserror::Error)]
pub enum CurationError {
    /// The library could not be used, or lacks something that was named.
    #[error(transparent)]
    Library(#[from] LibraryError),
    /// The story is not whole.
    #[error(transparent)]
    Invalid(#[from] InvalidStory),
    /// The choices make no sense. The message says why.
    #[error("{0}")]
    Request(String),
}
