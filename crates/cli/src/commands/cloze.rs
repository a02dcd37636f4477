//! `taleweft cloze`

use clap::Args;
use taleweft::options;
use taleweft::scripts::{THESIS_TABLES, write_cloze, write_thesis};

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
InScript's XML gets the protocol of Fahrer's thesis, also once it is read. Any other corpus is split by document.
Each ± is half of a 95% confidence interval.

Examples:
  taleweft cloze inscript/ --model weighted-bigram     Each scenario, and their mean
  taleweft cloze plots.jsonl --against weighted-bigram The default model beside another, with a paired test
  taleweft cloze inscript/ --tables                    The thesis's tables beside ours";

/// Measure a script model: how often it finds a step that was hidden from it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Cloze {
    #[command(flatten)]
    options: options::Cloze,

    /// Run the settings of the thesis's tables instead of one model
    #[arg(long, value_name = "TABLE,…", num_args = 0.., require_equals = true, value_delimiter = ',')]
    #[arg(value_parser = THESIS_TABLES, default_missing_values = THESIS_TABLES)]
    #[arg(conflicts_with_all = ["against", "folds", "model", "events"])]
    tables: Vec<String>,

    #[command(flatten)]
    settings: options::Model,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Cloze {
    pub fn run(self) -> Result<(), Failure> {
        let test = self.options.test(self.settings.settings()?)?;
        self.output.run(&self.input.for_learning(), |pipeline, records, destination, console| {
            if self.tables.is_empty() {
                let (rows, progress) = pipeline.cloze(records, &test, console)?;
                console.clear();
                write_cloze(destination, &rows)?;
                Ok(progress)
            } else {
                let (rows, progress) = pipeline.thesis_tables(records, &self.tables, console)?;
                console.clear();
                write_thesis(destination, &rows)?;
                Ok(progress)
            }
        })
    }
}
