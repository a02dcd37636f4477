//! `taleweft export`

use clap::Args;
use taleweft::{OutputError, OutputFormat};

use crate::arguments::{OutputArguments, SelectionArguments, ThreadArguments};
use crate::console::Console;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft export -o backup.jsonl.zst              Everything, with versions, corrections, stories, pictures and models
  taleweft export --collection news -o news.jsonl  Only some documents
  taleweft add backup.jsonl.zst                    Take it back, with no reading";

/// Write the library out as JSON Lines, which `add` takes back
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    output: OutputArguments<true>,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let (library, filter) = self.selection.open()?;
        let destination = self.output.destination()?;
        if destination.format != OutputFormat::Jsonl {
            return Err(Failure::WrongCall(format!(
                "{}; use `taleweft read` for that",
                OutputError::Format(destination.format)
            )));
        }
        let mut console = Console::new(destination.output.is_terminal());
        let pipeline = self.threads.pipeline()?;
        let progress = pipeline.export(&library, &filter, destination.output, &mut console)?;
        console.finish(progress)
    }
}
