//! `taleweft timeline`

use clap::Args;
use taleweft::library::{self, described};

use crate::arguments::{OutputArguments, SelectionArguments, entity_meant};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
A date with ~ was carried over from another clause or the document. One in brackets is the date of the report, which
gives the event none. Reprints count once, and --since and --until apply to the events.

Examples:
  taleweft timeline 'Ilse Maren'                       Her life, from all documents
  taleweft timeline Berlin --since 1961 --until 1989   A stretch of a place's history
  taleweft timeline '#412' --dated -o life.csv         By the number that `entities` shows";

/// List the events of a person, place or thing across the library, in time order
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Timeline {
    /// A name, or # and an entity's number
    name: String,

    /// Only events that the text tells as having happened
    #[arg(long)]
    happened: bool,

    /// Only events whose own clause has a date
    #[arg(long)]
    dated: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Timeline {
    pub fn run(self) -> Result<(), Failure> {
        let (library, filter) = self.selection.open()?;
        let library = library.freeze()?;
        let entity = entity_meant(&library, &self.name)?;
        let mut moments = library::timeline(&library, entity.key, &filter)?;
        moments.retain(|it| (it.happened || !self.happened) && (it.is_dated() || !self.dated));
        if moments.is_empty() {
            tell_note(format_args!("{} takes part in no such event", described(&entity)));
        }
        Ok(library::write_timeline(&library, &entity, &moments, self.output.destination()?)?)
    }
}
