//! The argument that limits the cores.

use std::num::NonZeroUsize;

use clap::Args;
use taleweft::stories::Finder;
use taleweft::{Error, Pipeline};

#[derive(Args)]
pub struct ThreadArguments {
    /// Use no more than N cores [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ThreadArguments {
    pub fn pipeline(&self) -> Result<Pipeline, Error> {
        self.threads.map_or_else(Pipeline::new, Pipeline::with_threads)
    }

    pub fn finder(&self) -> Result<Finder, Error> {
        Ok(Finder::new(self.pipeline()?.into()))
    }
}
