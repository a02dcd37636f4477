//! How to learn schemas.

use clap::Args;
use serde::Deserialize;
use taleweft_schemas::{Method, Options};

use crate::{OptionError, one_of, require};

/// Which schemas to learn, and how.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Schemas {
    /// Grow a schema from this verb; may be repeated [default: all frequent verbs]
    #[arg(long = "seed", value_name = "VERB", value_delimiter = ',')]
    pub seeds: Vec<String>,

    /// How to learn: with care for small counts, or as Chambers and Jurafsky (2009) did
    #[arg(long, default_value_t, value_parser = one_of(&Method::ALL))]
    pub method: Method,

    /// The most verbs in a schema
    #[arg(long, value_name = "N", default_value_t = Schemas::default().verbs)]
    pub verbs: usize,
}

impl Default for Schemas {
    fn default() -> Self {
        let Options { method, seeds, verbs } = Options::default();
        Self { seeds, method, verbs }
    }
}

impl Schemas {
    /// The same, once they are checked.
    pub fn checked(self) -> Result<Options, OptionError> {
        let (Self { seeds, method, verbs }, most) = (self, Options::MOST_VERBS);
        require((2..=most).contains(&verbs), format!("a schema has from 2 to {most} verbs"))?;
        Ok(Options { method, seeds, verbs })
    }
}
