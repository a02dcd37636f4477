//! Why a library could not be used.

use std::path::PathBuf;

use rusqlite::ErrorCode;

use crate::{DocumentKey, EntityKey};

/// What a library's methods return.
pub type Result<T, E = LibraryError> = std::result::Result<T, E>;

/// Why a library could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LibraryError {
    #[error("there is no library {}", .0.display())]
    Missing(PathBuf),
    #[error("cannot open the library {}; check that its folder exists and that you may write there", .0.display())]
    Unopenable(PathBuf),
    #[error("{} is not a Taleweft library, and was left untouched", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format version {found}, and this release knows {known}; upgrade Taleweft", path.display())]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("the library is damaged ({0}); restore it from a copy, or add its sources to a new one")]
    Damaged(String),
    #[error(
        "the library cannot be written ({0}); what was saved before is whole, so make room on the disk and run this again"
    )]
    Full(String),
    #[error("the library may not be written; check the permissions of its file and its folder")]
    ReadOnly,
    #[error("another program has kept the library locked for too long; try again when it has finished")]
    Busy,
    #[error("the library has no {what} {name:?}{hint}")]
    Unknown { what: &'static str, name: String, hint: String },
    #[error("{0}")]
    Invalid(String),
    #[error("the {kind} {name:?} was changed elsewhere; load it again before saving")]
    Conflict { kind: &'static str, name: String, revision: Option<i64> },
    #[error("the document {0:?} was changed elsewhere; load it again before correcting it")]
    Stale(String),
    #[error(
        "the library has sentence vectors in the space {stored}, and this reader's lie in {wanted}; use the reader that made it, or reread the library with this one"
    )]
    OtherSpace { stored: String, wanted: String },
    #[error("this {kind} is over the limit of {} MiB", limit >> 20)]
    TooLarge { kind: &'static str, limit: usize },
    #[error("the library failed: {0}")]
    Sqlite(String),
}

impl LibraryError {
    /// That the library has no such thing.
    pub fn unknown(what: &'static str, name: impl ToString) -> Self {
        Self::Unknown { what, name: name.to_string(), hint: String::new() }
    }

    /// The same, with the names of some that it has.
    pub(crate) fn unknown_among(what: &'static str, name: &str, known: &[String]) -> Self {
        let hint = if known.is_empty() { String::new() } else { format!("; it has {}", known.join(", ")) };
        Self::Unknown { what, name: name.into(), hint }
    }

    pub(crate) fn no_document(key: DocumentKey) -> Self {
        Self::unknown("document", format_args!("#{key}"))
    }

    pub(crate) fn no_entity(key: EntityKey) -> Self {
        Self::unknown("entity", format_args!("#{key}"))
    }

    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error};
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::damaged(error),
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Self::Full(error.to_string()),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            _ => match error {
                FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..) | Utf8Error(..) => {
                    Self::damaged(error)
                }
                _ => Self::Sqlite(error.to_string()),
            },
        }
    }
}
