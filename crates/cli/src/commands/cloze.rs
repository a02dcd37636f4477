//! `taleweft cloze`

use clap::Args;
use clap::builder::RangedU64ValueParser;
use taleweft::scripts::cloze::FOLDS;
use taleweft::scripts::{self, ModelKind, THESIS_TABLES, write_cloze, write_thesis};

use crate::arguments::{InputArguments, OutputArguments, SettingsArguments, choice};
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
    /// Also test this model, with its usual settings, and compare the two test by test
    #[arg(long, value_name = "NAME", value_parser = choice(ModelKind::ALL), hide_possible_values = true)]
    against: Option<ModelKind>,

    /// How many of the ten folds to test [default: all of InScript, else 1]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=FOLDS as u64))]
    folds: Option<usize>,

    /// Run the settings of the thesis's tables instead of one model
    #[arg(long, value_name = "TABLE,…", num_args = 0.., require_equals = true, value_delimiter = ',')]
    #[arg(value_parser = THESIS_TABLES, default_missing_values = THESIS_TABLES)]
    #[arg(conflicts_with_all = ["against", "folds", "model", "events"])]
    tables: Vec<String>,

    #[command(flatten)]
    settings: SettingsArguments,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Cloze {
    pub fn run(self) -> Result<(), Failure> {
        let settings = self.settings.settings()?;
        let against = self.against.map(|model| settings.rival(model));
        let test = scripts::Cloze { settings, against, folds: self.folds };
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
