//! `taleweft events`

use clap::Args;

use taleweft::{Grouping, options, reports};

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
A full dot marks an event that the text tells as having happened.
Its date follows in brackets, with ~ if its own clause does not state it.
If it is no plain statement, its stance follows, with who claims it.

Examples:
  taleweft events story.txt                                 Each sentence with its events
  taleweft events news/ --verb arrest,detain --triples      Who arrested whom
  taleweft events news.jsonl --subject police -o acts.csv   What the police did, as a table
  taleweft events --source Voss                             What Voss claims, in the library
  taleweft events --about Voss --stance alleged             What is alleged of Voss
  taleweft events --count-by subject --actors cluster       Who acts most, with like actors as one
  taleweft events --verb arrest --count-by month            Arrests in the library, month by month";

/// List who did what to whom: a row for each event
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Events {
    #[command(flatten)]
    filter: options::Events,

    /// Count the events by year, month, day, verb, subject, object, stance, event_source, document, chapter or any field
    #[arg(long, value_name = "WHAT,…", value_delimiter = ',', conflicts_with = "triples")]
    count_by: Vec<Grouping>,

    /// Give plain subject, relation, object triples
    #[arg(long)]
    triples: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Events {
    pub fn run(self) -> Result<(), Failure> {
        let input = self.input.for_events(&self.filter);
        let (actors, events) = (self.filter.actors()?, self.filter.report());
        self.output.run(&input, |pipeline, records, to, console| {
            let (pipeline, records) = pipeline.grouping(actors, records, console)?;
            if !self.count_by.is_empty() {
                let (counts, progress) = pipeline.count(records, &events, &self.count_by, console)?;
                console.clear();
                progress.unless_all_failed(|| counts.write(to))
            } else if self.triples {
                pipeline.report(records, &reports::Triples(events), to, console)
            } else {
                pipeline.report(records, &events, to, console)
            }
        })
    }
}
