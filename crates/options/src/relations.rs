//! Which relations to look for across documents.

use std::num::NonZeroUsize;

use clap::Args;
use serde::Deserialize;
use taleweft_relations::{Reach, Relation};
use taleweft_reports::relations;
use taleweft_schemas::Schemas;

use crate::{OptionError, one_of, require};

/// Which relations to look for across documents.
#[derive(Args, Clone, Debug, Deserialize, PartialEq)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Across {
    /// Only these relations [default: all but none]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = one_of(&Relation::ALL))]
    pub relation: Vec<Relation>,

    /// Only pairs with at least this score, from 0 to 1
    #[arg(long, value_name = "SCORE", default_value_t)]
    pub min_score: f32,

    /// Compare each document with the N most like it
    #[arg(long, value_name = "N", default_value_t = Across::default().similar)]
    pub similar: NonZeroUsize,

    /// Pair each sentence with up to N of each such document
    #[arg(long, value_name = "N", default_value_t = Across::default().partners)]
    pub partners: NonZeroUsize,
}

impl Default for Across {
    fn default() -> Self {
        let Reach { documents, sentences } = Reach::default();
        let [similar, partners] = [documents, sentences].map(|it| NonZeroUsize::new(it).unwrap_or(NonZeroUsize::MIN));
        Self { relation: Vec::new(), min_score: 0.0, similar, partners }
    }
}

impl Across {
    /// The search, in which any `schemas` tell the usual order of events.
    pub fn search(self, schemas: Option<Schemas>) -> Result<relations::Across, OptionError> {
        require((0.0..=1.0).contains(&self.min_score), "a score is a number from 0 to 1")?;
        let reach = Reach { documents: self.similar.get(), sentences: self.partners.get() };
        Ok(relations::Across { reach, relations: self.relation, min_score: self.min_score, schemas })
    }
}
