//! `taleweft learn` and `taleweft merge-models`

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use taleweft::scripts::{self, Model};
use taleweft::{Output, options};

use crate::arguments::InputArguments;
use crate::console::Console;
use crate::failure::Failure;
use crate::signals::remove_on_signal;

const EXAMPLES: &str = "\
Examples:
  taleweft learn tales/ -o tales.model                              The most accurate model
  taleweft learn news.jsonl --model weighted-bigram -o news.model   Counts: quick, and they can be merged
  taleweft learn few/ --start-from general -o few.model             With what the built-in model knows
  taleweft predict tales.model 'The fox crept up and seized the goose.'";

/// Learn a script model: what usually happens next in a chain
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Learn {
    /// The file for the model
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    #[command(flatten)]
    settings: options::Model,

    #[command(flatten)]
    input: InputArguments,
}

impl Learn {
    pub fn run(self) -> Result<(), Failure> {
        let (settings, input) = (self.settings.settings()?, self.input.for_learning());
        let mut inputs = input.inputs();
        inputs.spare(Some(&self.output), false).map_err(|error| Failure::WrongCall(error.to_string()))?;
        let (output, mut console) = (model_file(&self.output)?, Console::new(false));
        let (model, progress) = input.pipeline()?.learn(input.records(inputs)?, settings, &mut console)?;
        scripts::save(&model, output)?;
        console.finish(progress)
    }
}

/// Add up count models into the one that all their documents would give
#[derive(Args)]
#[command(after_help = "Examples:\n  taleweft merge-models 2025.model 2026.model -o both.model")]
pub struct MergeModels {
    /// Models that were learned with the same settings
    #[arg(value_name = "MODEL", required = true, value_hint = ValueHint::FilePath)]
    models: Vec<PathBuf>,

    /// The file for their sum
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
}

impl MergeModels {
    pub fn run(self) -> Result<(), Failure> {
        let models = self.models.iter().map(|path| scripts::open(path)).collect::<Result<Vec<_>, _>>()?;
        Ok(scripts::save(&Model::merge(&models, scripts::word_vector)?, model_file(&self.output)?)?)
    }
}

fn model_file(path: &Path) -> Result<Output<'static>, Failure> {
    let output = if path == "-" { Output::stdout() } else { scripts::create(path)? };
    if output.is_terminal() {
        return Err(Failure::WrongCall("a model is not for a terminal; name a file with -o".into()));
    }
    if let Some(draft) = output.draft() {
        remove_on_signal(draft.to_owned());
    }
    Ok(output)
}
