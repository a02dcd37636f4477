//! `taleweft storylines`

use clap::Args;
use taleweft::library;

use crate::arguments::{OutputArguments, SelectionArguments};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
Each storyline has the number of its documents, a title, its dates, its main actors, and a topic to give to `story` or
`timeline`. A document is in one storyline at most.

Examples:
  taleweft storylines --top 10                       What the library is about
  taleweft storylines -c news --since 2008           Part of a collection
  taleweft storylines -o storylines.csv              With the ids of each one's documents";

/// Group the library's documents into running stories, the largest first
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Storylines {
    /// The most storylines [default: all]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Storylines {
    pub fn run(self) -> Result<(), Failure> {
        let (library, filter) = self.selection.open()?;
        let overview = library::overview(&library, &filter, self.top.unwrap_or(usize::MAX))?;
        tell_note(library::overview_note(&overview));
        Ok(library::write_storylines(&overview, self.output.destination()?)?)
    }
}
