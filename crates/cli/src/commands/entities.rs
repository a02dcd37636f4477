//! `taleweft entities`

use clap::Args;
use taleweft::document::EntityType;
use taleweft::{library, reports};

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft entities story.txt                          The cast, the most mentioned first
  taleweft entities novel.txt --aliases names.txt      With your corrections, such as: Elizabeth = Lizzy
  taleweft entities --type person                      Who is in most of the library's documents
  taleweft entities --named Orwin                      All with this in their names, each with its number
  taleweft entities --type place --all -o places.csv   With coordinates";

/// List a text's cast with their mentions, profiles and quotes, or those that the library has joined across documents
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Entities {
    /// Only those of this type, such as person, place or organization
    #[arg(long, value_name = "TYPE")]
    r#type: Option<EntityType>,

    /// Only the library's entities whose names have these words, or words that start so
    #[arg(long, value_name = "WORDS", conflicts_with = "inputs")]
    named: Option<String>,

    /// List so many of the library's
    #[arg(long, value_name = "N", default_value_t = 50, conflicts_with = "inputs")]
    top: usize,

    /// List all; in a text, also what is mentioned only once and has no name
    #[arg(long, conflicts_with = "top")]
    all: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl Entities {
    pub fn run(self) -> Result<(), Failure> {
        if !self.input.is_library() {
            let cast = reports::Entities { all: self.all, r#type: self.r#type };
            return self
                .output
                .run(&self.input, |pipeline, from, to, console| pipeline.report(from, &cast, to, console));
        }
        let (library, filter) = self.input.selection.open()?;
        let top = if self.all { usize::MAX } else { self.top };
        let entities = library.entities(&filter, self.named.as_deref().unwrap_or_default(), self.r#type, top)?;
        Ok(library::write_entities(&library, &filter, &entities, self.output.destination()?)?)
    }
}
