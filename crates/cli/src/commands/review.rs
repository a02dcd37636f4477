//! `taleweft review`

use clap::Args;
use taleweft::library::{self, Reviewed};

use crate::arguments::{OutputArguments, SelectionArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Each question has an id. An answer is a correction, which `undo` takes back.

Examples:
  taleweft review --collection news                Names that are joined across documents
  taleweft review novel.txt                        The people of one document
  taleweft review novel.txt --accept 1f09c2d4      Make that merge or split
  taleweft review novel.txt --reject 77e0b1aa      Keep things as they are, and do not ask again";

/// List the likeliest wrong merges and splits of people as questions, or answer them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Review {
    /// One document's id, or the file that it came from. Without it, the joins across documents are reviewed
    document: Option<String>,

    /// The most questions
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Say yes to these questions
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    accept: Vec<String>,

    /// Say no to these questions
    #[arg(long, value_name = "ID,…", value_delimiter = ',')]
    reject: Vec<String>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Review {
    pub fn run(self) -> Result<(), Failure> {
        let ((mut library, filter), destination) = (self.selection.open()?, self.output.destination()?);
        let reviewed = Reviewed::named(&library, self.document.as_deref(), filter)?;
        if self.accept.is_empty() && self.reject.is_empty() {
            return Ok(library::write_doubts(&library::review(&library, &reviewed, self.top)?.items, destination)?);
        }
        // Accepting may change the other questions, and rejecting does not.
        let answers = self.reject.iter().map(|id| (id, false)).chain(self.accept.iter().map(|id| (id, true)));
        let made = answers.map(|(id, accept)| library::answer(&mut library, &reviewed, id, accept));
        let made = made.collect::<Result<Vec<_>, _>>()?;
        Ok(library::write_corrections(&library, &made, destination)?)
    }
}
