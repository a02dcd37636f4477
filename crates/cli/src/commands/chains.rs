//! `taleweft chains`

use clap::Args;
use taleweft::options;
use taleweft::reports::PartialChains;

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Notations:
  pairs         take:dobj
  arguments     take:dobj(PRP,night_train,•)
  details       take:dobj(PRP,night_train,•,=train)
  supersenses   take:dobj(PERSON,ARTIFACT,•)
  roles         take:dobj(passenger,bus,•)

Examples:
  taleweft chains story.txt                                    Who does what, in order
  taleweft chains tales/ --select longest --events arguments   Each tale's hero, with objects
  taleweft chains life.txt --order time                        As it happened, with dates
  taleweft chains life.txt --partial                           Only the order that the text tells
  taleweft chains trips/ --roles bus-roles.txt                 Arguments as your own list's roles
  taleweft chains news.jsonl.xz -o chains.parquet              A corpus's chains as a table";

/// Follow each entity through a text: what it does, and what is done to it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Chains {
    #[command(flatten)]
    chains: options::Chains,

    /// Give each chain as a partial order in time, which leaves open the pairs whose order is unknown
    #[arg(long, conflicts_with = "order")]
    partial: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Chains {
    pub fn run(self) -> Result<(), Failure> {
        let chains = self.chains.report()?;
        self.output.run(&self.input, |pipeline, records, to, console| match self.partial {
            true => pipeline.report(records, &PartialChains::from(chains), to, console),
            false => pipeline.report(records, &chains, to, console),
        })
    }
}
