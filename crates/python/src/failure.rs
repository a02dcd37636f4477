//! The API's errors as the package's exceptions.

use std::fmt::Display;

use pyo3::PyErr;
use taleweft::scripts::ScriptError;
use taleweft::{Error, OutputError, Remediable, Remedy};

mod exceptions {
    pyo3::import_exception!(taleweft._errors, InputError);
    pyo3::import_exception!(taleweft._errors, LibraryError);
    pyo3::import_exception!(taleweft._errors, ModelError);
    pyo3::import_exception!(taleweft._errors, OutputError);
    pyo3::import_exception!(taleweft._errors, StoryError);
    pyo3::import_exception!(taleweft._errors, TaleweftError);
    pyo3::import_exception!(taleweft._errors, UsageError);
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// An exception that is still to be raised. Making one needs no GIL.
pub struct Failure(PyErr);

/// Arguments that are out of range, or make no sense together.
pub fn wrong_call(fault: impl Display) -> Failure {
    Failure(exceptions::UsageError::new_err(fault.to_string()))
}

/// Something that was stored, and is not whole.
pub fn bad_input(fault: impl Display) -> Failure {
    Failure(exceptions::InputError::new_err(fault.to_string()))
}

/// A fault of our own.
pub fn internal(fault: impl Display) -> Failure {
    Failure(exceptions::TaleweftError::new_err(fault.to_string()))
}

/// An error's message, with its remedy as a keyword argument.
pub fn explained(error: &impl Remediable) -> String {
    error.explain(|Remedy { option, values, .. }| {
        let quoted = |values: &[&str]| values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(" or ");
        Some(match option {
            "across" => "use relate_across()".into(),
            _ => format!("pass {option}={}", values.map_or("True".into(), quoted)),
        })
    })
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let new = match error {
            _ if error.is_wrong_call() => exceptions::UsageError::new_err::<String>,
            Error::Script(ScriptError::NotCounted(_)) | Error::NoSuchField(_) => exceptions::UsageError::new_err,
            Error::Input(_) | Error::Output(OutputError::TooManyFields(_)) => exceptions::InputError::new_err,
            Error::Library(_) => exceptions::LibraryError::new_err,
            Error::Model(_) | Error::Script(_) => exceptions::ModelError::new_err,
            Error::Story(_) => exceptions::StoryError::new_err,
            Error::Output(OutputError::Write { .. }) => exceptions::OutputError::new_err,
            _ => exceptions::TaleweftError::new_err,
        };
        Self(new(explained(&error)))
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
