//! The arguments that choose the reader and limit the cores.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::stories::Finder;
use taleweft::{Error, Pipeline};

use crate::failure::tell_note;

#[derive(Args)]
pub struct ThreadArguments {
    /// The model to read with: quick, which is built in, or a file [default: quick]
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    reader: Option<PathBuf>,

    /// Use no more than N cores [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ThreadArguments {
    pub fn pipeline(&self) -> Result<Pipeline, Error> {
        let pipeline = self.threads.map_or_else(Pipeline::new, Pipeline::with_threads)?;
        let pipeline = self.reader.iter().try_fold(pipeline, |pipeline, reader| pipeline.with_reader(reader))?;
        if let Some(warning) = pipeline.reader_warning() {
            tell_note(warning);
        }
        Ok(pipeline)
    }

    pub fn finder(&self) -> Result<Finder, Error> {
        Ok(Finder::new(self.pipeline()?.into()))
    }
}
