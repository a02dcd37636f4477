//! `taleweft remove`

use clap::Args;
use taleweft::library;

use crate::arguments::{OutputArguments, SelectionArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Your own files are never touched, and stories keep what they have quoted. If a name is unknown, nothing is removed.

Examples:
  taleweft remove letters/1912.txt              One document, by its id or its file
  taleweft remove letters/                      All that came from a folder
  taleweft remove --collection drafts           A collection, with the documents that are in no other
  taleweft remove news-17 --collection news     Out of a collection, and out of the library if it is in no other";

/// Remove documents from the library
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Remove {
    /// Documents' ids, or the files or folders that they came from
    #[arg(value_name = "DOCUMENT")]
    documents: Vec<String>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Remove {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, filter) = self.selection.open()?;
        let destination = self.output.destination()?;
        Ok(library::remove(&mut library, &self.documents, &filter)?.write(destination)?)
    }
}
