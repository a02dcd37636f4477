//! Why a whole run could not be done. One document's fault is an [`InputError`], and stops nothing.

use std::io;

use taleweft_curation::CurationError;
use taleweft_document::{Remediable, Remedy};
use taleweft_library::LibraryError;
use taleweft_options::OptionError;
use taleweft_reader::ModelError;
use taleweft_scripts::ScriptError;
use taleweft_sources::InputError;
use taleweft_storylines::StoryError;
use taleweft_tables::OutputError;

/// Why a run could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input that the run cannot do without.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A reader's model file that cannot be used.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// A library that cannot be used, or lacks what was asked for.
    #[error(transparent)]
    Library(#[from] LibraryError),
    /// A search or a story that cannot be made.
    #[error(transparent)]
    Story(StoryError),
    /// A script model that cannot be made or asked.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// Choices that are out of range, or make no sense together.
    #[error("{0}")]
    WrongCall(String),
    /// The output cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// Events were to be counted by a field that no document has.
    #[error("no document has a field {0:?}; count by one of theirs, or by year, month, day, verb, subject or object")]
    NoSuchField(String),
    /// The system would not start the threads.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// The [`Watcher`](crate::Watcher) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// A library's failure is the same whether or not a story met it.
impl From<StoryError> for Error {
    fn from(error: StoryError) -> Self {
        match error {
            StoryError::Library(error) => Self::Library(error),
            error => Self::Story(error),
        }
    }
}

impl From<CurationError> for Error {
    fn from(error: CurationError) -> Self {
        match error {
            CurationError::Library(error) => Self::Library(error),
            CurationError::Invalid(error) => Self::Story(error.into()),
            CurationError::Request(message) => Self::Story(StoryError::Request(message)),
        }
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        match error {
            OptionError::Invalid(fault) => Self::WrongCall(fault),
            OptionError::File(error) => Self::Input(error),
        }
    }
}

impl Remediable for Error {
    fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Input(error) => error.remedy(),
            _ => None,
        }
    }
}

impl Error {
    /// Whether the caller's own choices are at fault, whatever the inputs hold.
    pub fn is_wrong_call(&self) -> bool {
        matches!(
            self,
            Self::WrongCall(_)
                | Self::Script(ScriptError::Settings(_) | ScriptError::Question(_))
                | Self::Story(StoryError::Request(_))
        )
    }

    /// Whether whoever was reading the output has stopped, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(OutputError::Write { source, .. }) if source.kind() == io::ErrorKind::BrokenPipe)
    }
}
