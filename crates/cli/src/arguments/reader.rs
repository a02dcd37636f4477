//! The arguments that choose how texts are read.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::{Error, Pipeline};

use super::ThreadArguments;

#[derive(Args)]
pub struct ReaderArguments {
    /// Correct entities by a list with lines such as "Elizabeth = Lizzy" and "Mr. Orwin != Mrs. Orwin"
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    aliases: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl ReaderArguments {
    pub fn pipeline(&self) -> Result<Pipeline, Error> {
        let pipeline = self.threads.pipeline()?;
        self.aliases.iter().try_fold(pipeline, |pipeline, list| pipeline.with_aliases(list))
    }
}
