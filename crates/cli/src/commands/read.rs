//! `taleweft read`

use clap::Args;

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft read story.txt                         A line of JSON with all that was found
  taleweft read news/ -o news.jsonl.zst           Read once; every command takes the result
  taleweft read story.txt --format text           The text with names for its pronouns
  taleweft read posts.csv --text-field body       A table with its text in another column
  taleweft read parsed.conllu --format conllu     Add entities to another parser's trees";

/// Read texts into documents: words, trees, entities, events and chains
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Read {
    #[command(flatten)]
    output: OutputArguments<true>,

    #[command(flatten)]
    input: InputArguments,
}

impl Read {
    pub fn run(self) -> Result<(), Failure> {
        self.output.run(&self.input, |pipeline, records, to, console| pipeline.write_documents(records, to, console))
    }
}
