//! `taleweft reread`

use clap::Args;
use taleweft::library::{self, RereadOptions};

use crate::arguments::{OutputArguments, ReaderArguments, SelectionArguments};
use crate::console::Console;
use crate::failure::Failure;

const EXAMPLES: &str = "\
It needs none of your files, and keeps corrections, versions and stories. If a run is cut short, run it again.

Examples:
  taleweft reread                         After an upgrade
  taleweft reread --reader tuned.model    With another reader
  taleweft reread --collection news       Only some documents";

/// Read the library's documents again with the current reader and rules
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Reread {
    /// Discard even the trees and entities that came with the inputs, as from CoNLL-U, spaCy or `read`
    #[arg(long)]
    from_text: bool,

    /// Keep every reading, and only join the entities across documents again, which is far quicker
    #[arg(long, conflicts_with = "from_text")]
    only_joining: bool,

    #[command(flatten)]
    reader: ReaderArguments,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Reread {
    pub fn run(self) -> Result<(), Failure> {
        let (pipeline, (mut library, filter)) = (self.reader.pipeline()?, self.selection.open()?);
        let (destination, mut console) = (self.output.destination()?, Console::new(false));
        let reread = match self.only_joining {
            true => library::join_again(&mut library, &filter)?,
            false => {
                pipeline.reread(&mut library, &filter, RereadOptions { from_text: self.from_text }, &mut console)?
            }
        };
        console.clear();
        reread.write(destination)?;
        console.finish(reread.progress)
    }
}
