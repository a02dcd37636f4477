//! An input's problem without advice that its sender cannot follow.
//!
//! Advice names options as the command line does. The page words those that its forms have.

use taleweft::InputError;

/// The options of reading that some form lacks.
const OPTIONS: [&str; 5] = ["--any-language", "--date-order", "--encoding", "--from", "--text-field"];

/// The problem, less each clause that advises an option which is not `offered`.
pub(crate) fn problem_for(error: &InputError, offered: &[&str]) -> String {
    let mut cause = error.cause.to_string();
    for option in OPTIONS.iter().filter(|option| !offered.contains(option)) {
        let Some(at) = cause.rfind(&format!(" {option}")) else { continue };
        let Some(start) = cause[..at].rfind("; ").max(cause[..at].rfind(", or ")) else { continue };
        let end = cause[at..].find("; ").map_or(cause.len(), |length| at + length);
        cause.replace_range(start..end, "");
    }
    format!("{}: {cause}", error.place)
}
