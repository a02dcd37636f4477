//! `taleweft relate`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::{options, relations, schemas};

use crate::arguments::{InputArguments, OutputArguments};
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
    #[command(flatten)]
    options: options::Across,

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
        let across = search.options.search(search.schemas.as_deref().map(schemas::open).transpose()?)?;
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
