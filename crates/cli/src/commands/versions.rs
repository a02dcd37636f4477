//! `taleweft versions` and `taleweft restore`

use clap::Args;
use taleweft::library;

use crate::arguments::{LibraryArguments, OutputArguments, ReaderArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft versions                           Every document that has been edited
  taleweft versions notes.txt --format jsonl  One document's versions, each with its whole text
  taleweft restore notes.txt                  Go back to the text that it had before
  taleweft restore notes.txt 1                Go back to its first text";

/// List the texts that documents have had
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Versions {
    /// Documents' ids, or the files or folders that they came from
    #[arg(value_name = "DOCUMENT")]
    documents: Vec<String>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl Versions {
    pub fn run(self) -> Result<(), Failure> {
        Ok(library::write_versions(&self.library.open()?, &self.documents, self.output.destination()?)?)
    }
}

/// Make an earlier version of a document the current one. Your own file is not touched
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Restore {
    /// The document's id, or the file that it came from
    document: String,

    /// The version's number; by default, the one that was current before
    version: Option<usize>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    reader: ReaderArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl Restore {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, destination) = (self.library.open()?, self.output.destination()?);
        let key = library::only_document(&library, &self.document)?;
        self.reader.pipeline()?.restore(&mut library, key, self.version)?;
        Ok(library::write_versions(&library, &[library.summary(key)?.id], destination)?)
    }
}
