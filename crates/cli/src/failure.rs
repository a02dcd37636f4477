//! How a command ends when it does not succeed.

use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;
use taleweft::library::LibraryError;
use taleweft::{Error, Remediable, Remedy, printable};
use taleweft_server::ServeError;

pub const NO_LIBRARY_ADVICE: &str = "make one with `taleweft add`, or name yours with --library";

pub enum Failure {
    /// The arguments make no sense together.
    WrongCall(String),
    /// Some inputs were not read, and each has been named.
    Inputs,
    /// The run could not start or go on.
    Run(Error),
    /// The server could not start or go on.
    Serve(ServeError),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        match error.into() {
            error if error.is_wrong_call() => Self::WrongCall(explained(&error)),
            error => Self::Run(error),
        }
    }
}

impl Failure {
    /// Tells the user, and gives the exit code.
    pub fn report(self) -> u8 {
        match self {
            Self::Run(error) if error.is_closed_pipe() => return 0,
            Self::Run(error @ Error::Library(LibraryError::Missing(_))) => {
                tell_error(format_args!("{error}; {NO_LIBRARY_ADVICE}"))
            }
            Self::Run(error) => tell_error(explained(&error)),
            Self::Serve(error) => tell_error(error),
            Self::Inputs => {}
            Self::WrongCall(message) => {
                tell_error(message);
                return 2;
            }
        }
        1
    }
}

/// An error's message, with its remedy as a flag.
pub fn explained(error: &impl Remediable) -> String {
    error.explain(|Remedy { option, values, .. }| {
        // `--format` is the output's.
        let flag = if option == "format" { "from".into() } else { option.replace('_', "-") };
        Some(format!("pass --{flag} {}", values.unwrap_or_default().join(" or ")).trim_end().into())
    })
}

pub fn tell_error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

pub fn tell_note(message: impl Display) {
    tell("note", AnsiColor::Yellow, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let (style, message) = (colour.on_default().bold(), message.to_string().replace('\n', "\\n"));
    // With no stderr there is no one to tell.
    _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {}\n", printable(&message)).as_bytes());
}
