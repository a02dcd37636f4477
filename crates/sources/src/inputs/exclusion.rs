//! Keeps what a run writes to from being among its inputs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::file::{InputFile, Origin, is_stdin, place_of};
use super::listing::Inputs;
use crate::error::{Cause, InputError};

impl Inputs {
    /// Keeps the file that the output goes to, which is standard output if `output` is none, from being read.
    ///
    /// A folder may hold the output of an earlier run: a table, or read documents if `writes_documents`. Any other
    /// input would be lost, and gives an error.
    pub fn spare(&mut self, output: Option<&Path>, writes_documents: bool) -> Result<(), InputError> {
        let handle = match output {
            Some(path) if path.is_file() => Handle::from_path(path).ok(),
            Some(_) => None,
            None => Handle::stdout().ok(),
        };
        let Some(handle) = handle else { return Ok(()) };
        let Some(size) = handle.as_file().metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len()) else {
            return Ok(());
        };
        let is_output = |file: &InputFile| match file.size {
            Some(_) => file.size == Some(size) && Handle::from_path(&file.path).is_ok_and(|other| other == handle),
            None => is_stdin(&file.path) && Handle::stdin().is_ok_and(|other| other == handle),
        };
        let same: Vec<_> = self.files.extract_if(.., |file| file.as_ref().is_ok_and(is_output)).flatten().collect();
        for file in same {
            let holds_input =
                || match file.records(&self.options, false, Arc::default()).next().map(|first| first?.load()) {
                    Some(Ok(loaded)) => !(loaded.is_complete && writes_documents),
                    // Our tables begin with this column, and have none for a text.
                    Some(Err(InputError { cause: Cause::NoField { found, .. }, .. })) => {
                        found.first().is_none_or(|name| name != "document")
                    }
                    Some(Err(_)) => true,
                    None => false,
                };
            if !matches!(file.origin, Origin::Folder(_)) || (size > 0 && holds_input()) {
                return Err(place_of(&file.path).error(Cause::IsOutput));
            }
        }
        Ok(())
    }

    /// Keeps a library's file from being opened, since closing it again would drop the process's locks on it.
    pub fn spare_library(&mut self, library: &Path) {
        let Ok(library) = fs::canonicalize(library) else { return };
        let own = ["", "-wal", "-shm"].map(|end| PathBuf::from(format!("{}{end}", library.display())));
        let is_own = |file: &InputFile| fs::canonicalize(&file.path).is_ok_and(|path| own.contains(&path));
        self.files.retain_mut(|entry| match entry {
            Ok(file) if is_own(file) && matches!(file.origin, Origin::Folder(_)) => false,
            Ok(file) if is_own(file) => {
                *entry = Err(place_of(&file.path).error(Cause::IsOutput));
                true
            }
            _ => true,
        });
    }
}
