//! `taleweft relate`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::relations::{self, Across, Reach, Relation};
use taleweft::schemas;

use crate::arguments::{InputArguments, OutputArguments, one_of};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
An INPUT has a pair on each line or row: {\"first\": \"It rained.\", \"second\": \"So we stayed in.\"}
A direction tells what the second is to the first: before, after, cause or result.

Examples:
  taleweft relate pairs.jsonl                         The relation of each pair
  taleweft relate --across news/ -o related.csv       Related sentences of similar documents
  taleweft relate --relation temporal --min-score 0.7 The surer temporal ones in the library";

/// Tell how two passages are related: temporal, contingency, comparison, expansion or none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Relate {
    /// Take each INPUT as documents, and relate the sentences of similar ones. The library is always taken so
    #[arg(long)]
    across: bool,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Across documents")]
struct Search {
    /// Only these relations [default: all but none]
    #[arg(long = "relation", value_name = "NAME,…", value_delimiter = ',', value_parser = one_of(&Relation::ALL))]
    relations: Vec<Relation>,

    /// Only pairs with at least this score, from 0 to 1
    #[arg(long, value_name = "SCORE", value_parser = score)]
    min_score: Option<f32>,

    /// Compare each document with the N most like it [default: 5]
    #[arg(long, value_name = "N")]
    similar: Option<NonZeroUsize>,

    /// Pair each sentence with up to N of each such document [default: 2]
    #[arg(long, value_name = "N")]
    partners: Option<NonZeroUsize>,

    /// Also order events by the schemas in this file, from `taleweft schemas --save`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    schemas: Option<PathBuf>,
}

impl Relate {
    pub fn run(self) -> Result<(), Failure> {
        let Self { across, search, output, input } = self;
        if !across && !input.is_library() {
            if search != Search::default() {
                return Err(Failure::WrongCall(
                    "these options are for documents; pass --across, or leave them out".into(),
                ));
            }
            let input = input.with_text_field(relations::FIRST);
            return output.run(&input, |pipeline, records, to, console| pipeline.relate_pairs(records, to, console));
        }
        if let Some(file) = &search.schemas {
            output.spare(&mut taleweft::Inputs::new([file], Default::default()))?;
        }
        let usual = Reach::default();
        let across = Across {
            reach: Reach {
                documents: search.similar.map_or(usual.documents, usize::from),
                sentences: search.partners.map_or(usual.sentences, usize::from),
            },
            relations: search.relations,
            min_score: search.min_score.unwrap_or_default(),
            schemas: search.schemas.as_deref().map(schemas::open).transpose()?,
        };
        output.run(&input.for_learning().with_vectors(), |pipeline, records, to, console| {
            let (matches, progress) = pipeline.relate_across(records, &across, to, console)?;
            if matches == 0 && progress.failures == 0 {
                console.clear();
                tell_note("no two documents are similar, so there is nothing to relate");
            }
            Ok(progress)
        })
    }
}

fn score(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|score| (0.0..=1.0).contains(score)).ok_or("a score is a number from 0 to 1")
}
