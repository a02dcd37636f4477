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
  taleweft list --genre letter                    One kind of text
  taleweft list --unread                          The inputs that adding left out
  taleweft list --collections                     The collections with their sizes";

/// List the library's documents, a line for each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// List the collections instead
    #[arg(long)]
    collections: bool,

    /// List the inputs that were left out when they were last added instead
    #[arg(long, conflicts_with = "collections")]
    unread: bool,

    /// Take those inputs off the list, once they are shown
    #[arg(long, requires = "unread")]
    dismiss: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, filter) = self.selection.open()?;
        if self.collections {
            return Ok(library::write_collections(&library, self.output.destination()?)?);
        }
        if self.unread {
            library::write_unread(&library, &filter.collections, self.output.destination()?)?;
            if self.dismiss {
                library::dismiss_unread(&mut library, &filter.collections)?;
            }
            return Ok(());
        }
        Ok(library::write_list(&library, &filter, self.output.destination()?)?)
    }
}
