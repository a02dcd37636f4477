//! `taleweft recover`, which takes the place of a run that a signal has stopped.

use std::path::PathBuf;

use clap::Args;
use taleweft::library::{Library, LibraryError};

use crate::failure::Failure;
use crate::signals;

#[derive(Args)]
pub struct Recover {
    /// The signal to end by
    signal: u8,

    library: PathBuf,
}

impl Recover {
    pub fn run(self) -> Result<(), Failure> {
        match Library::open(&self.library).and_then(|mut library| library.recover()) {
            Ok(()) | Err(LibraryError::Missing(_) | LibraryError::ReadOnly) => {}
            Err(error) => _ = Failure::from(error).report(),
        }
        signals::end(self.signal.into())
    }
}
