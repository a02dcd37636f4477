//! `taleweft list`

use clap::Args;
use taleweft::library;

use crate::arguments::{OutputArguments, SelectionArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft list                                   Every document
  taleweft list --collection news --since 2005    Part of a collection
  taleweft list --mentioning 'Ilse Maren'         The documents that tell of someone
  taleweft list --collections                     The collections with their sizes";

/// List the library's documents, a line for each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// List the collections instead
    #[arg(long)]
    collections: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        let (library, filter) = self.selection.open()?;
        if self.collections {
            return Ok(library::write_collections(&library, self.output.destination()?)?);
        }
        Ok(library::write_list(&library, &filter, self.output.destination()?)?)
    }
}
