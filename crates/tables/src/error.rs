//! Why results could not be written.

use std::io;

use crate::OutputFormat;

/// Why results could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The system refused.
    #[error("cannot write {name}: {source}")]
    Write {
        /// The file, or what stands for one.
        name: String,
        /// The system's reason.
        source: io::Error,
    },
    /// These results have no form in this format.
    #[error("these results cannot be written as {0}")]
    Format(OutputFormat),
    /// The inputs have more fields between them than a table has room for.
    #[error("the inputs have over {0} different fields, and each would be a column; write JSON Lines instead")]
    TooManyFields(usize),
}

impl OutputError {
    /// The failure of a file in the system's temporary folder, with the way to choose another.
    pub fn of_temporary_file(source: io::Error) -> Self {
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        Self::Write {
            name: format!("a temporary file in {} (set by {variable})", std::env::temp_dir().display()),
            source,
        }
    }
}
