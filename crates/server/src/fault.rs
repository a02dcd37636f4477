//! What a request gets when it fails.

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use taleweft::Error;
use taleweft::library::LibraryError;

/// Why a request failed.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Fault {
    #[serde(skip)]
    pub(crate) status: StatusCode,
    /// What went wrong and what to try, for a person to read.
    pub(crate) message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub(crate) fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// After a panic.
    pub(crate) fn internal() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "Taleweft has a fault; its terminal tells more")
    }

    pub(crate) fn not_found(message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        let error = error.into();
        let status = match &error {
            Error::Library(LibraryError::Unknown { .. }) => StatusCode::NOT_FOUND,
            Error::Library(LibraryError::Conflict { .. } | LibraryError::Stale(_)) => StatusCode::CONFLICT,
            Error::Library(LibraryError::TooLarge { .. }) => StatusCode::PAYLOAD_TOO_LARGE,
            Error::Library(LibraryError::Busy) => StatusCode::SERVICE_UNAVAILABLE,
            Error::Library(LibraryError::Full(_)) => StatusCode::INSUFFICIENT_STORAGE,
            Error::WrongCall(_) => StatusCode::BAD_REQUEST,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self::new(status, error)
    }
}
