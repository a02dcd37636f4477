//! Why a story could not be made or written.

use taleweft_library::LibraryError;
use taleweft_search::SearchError;
use taleweft_story::{ExportError, InvalidStory};

pub(crate) type Result<T, E = StoryError> = std::result::Result<T, E>;

/// Why a story could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoryError {
    /// The library could not be used, or lacks something that was named.
    #[error(transparent)]
    Library(#[from] LibraryError),
    /// The story is not whole.
    #[error(transparent)]
    Invalid(#[from] InvalidStory),
    /// The story has no form in a format.
    #[error(transparent)]
    Export(#[from] ExportError),
    /// The choices make no sense. The message says why.
    #[error("{0}")]
    Request(String),
    /// The library has nothing to make the story of. The message says what it lacks.
    #[error("{0}")]
    TooLittle(String),
}

impl From<SearchError> for StoryError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Library(error) => Self::Library(error),
            SearchError::Syntax(error) => Self::Request(error.to_string()),
            SearchError::Request(message) => Self::Request(message),
        }
    }
}
