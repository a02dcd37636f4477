//! `taleweft quotes`

use clap::Args;
use taleweft::options;

use crate::arguments::{InputArguments, OutputArguments, entity_meant};
use crate::console::Console;
use crate::failure::Failure;

const EXAMPLES: &str = "\
A ? follows a speaker who is inferred, from the turns or from a pronoun that is not sure. In the library, speakers have
the names of its entities, and reprints count once.

Examples:
  taleweft quotes novel.txt                               Who says what to whom
  taleweft quotes novel.txt --speaker Emma -o emma.csv    One character's words, with their chapters
  taleweft quotes --speaker 'Helen Okafor' --since 2024   All that she said, across the library
  taleweft network novel.txt --speech -o talk.graphml     The network of who speaks to whom";

/// List who says what to whom: quotes, and speech that the text reports
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Quotes {
    #[command(flatten)]
    quotes: options::Quotes,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Quotes {
    pub fn run(self) -> Result<(), Failure> {
        let (quotes, input) = (self.quotes.report()?, self.input.for_learning());
        if !input.is_library() {
            return self.output.run(&input, |pipeline, from, to, console| pipeline.report(from, &quotes, to, console));
        }
        let (destination, (library, filter)) = (self.output.destination()?, input.open_library()?);
        let speaker = quotes.speaker.as_ref().map(|name| entity_meant(&library, name)).transpose()?;
        let mut console = Console::new(destination.output.is_terminal());
        let pipeline = input.pipeline()?;
        let progress =
            pipeline.quotes(&library, &filter, speaker.as_ref(), quotes.only_direct, destination, &mut console)?;
        console.finish(progress)
    }
}
