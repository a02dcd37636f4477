//! `taleweft network`

use clap::Args;
use taleweft::options;

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Each edge is one who does one thing to another, weighted by its events. Denied events never count. In a library the
nodes are its entities, and reprints count once.

Examples:
  taleweft network --happened -o who.graphml         The library's network, for Gephi or NetworkX
  taleweft network --verb meet,visit -o met.csv      Who met whom, as a table
  taleweft network novel.txt --speech                Who speaks to whom
  taleweft network --actors groups.txt               With your own groups as nodes
  taleweft network story.txt --unnamed               With those who have no name, such as the police";

/// Draw the network of who does what to whom
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Network {
    #[command(flatten)]
    options: options::Network,

    #[command(flatten)]
    output: OutputArguments<false, false, true>,

    #[command(flatten)]
    input: InputArguments,
}

impl Network {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.input.for_learning().for_events(&self.options.events);
        let (actors, options) = (self.options.events.actors()?, self.options.into());
        self.output.run(&input, |pipeline, records, destination, console| {
            let (pipeline, records) = pipeline.grouping(actors, records, console)?;
            let (network, progress) = pipeline.network(records, input.library()?.as_ref(), &options, console)?;
            console.clear();
            progress.unless_all_failed(|| network.write(destination))
        })
    }
}
