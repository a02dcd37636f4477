//! `taleweft timeline`

use clap::Args;
use taleweft::library::{self, Library, described};
use taleweft::stories::{self, Query};

use crate::arguments::{OutputArguments, SelectionArguments, ThreadArguments, entity_meant};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
A name alone gives a row for each of its events. A topic, --with or --developments gives a chronology: a row for each
development, with all its sources, who reported it first, and what they disagree on.

A date with ~ was carried over from another clause or the document. One in brackets is the date of the report, which
gives the event none. --since and --until apply to the events.

Examples:
  taleweft timeline 'Ilse Maren'                       Her life, from all documents
  taleweft timeline Berlin --since 1961 --until 1989   A stretch of a place's history
  taleweft timeline '#412' --dated -o life.csv         By the number that `entities` shows
  taleweft timeline 'ferry sinking' --top 20           The main developments of a topic
  taleweft timeline 'Tomas Lind' --with 'Greta Moen'   Two people together";

/// List the events of a person, place, thing or topic across the library, in time order
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Timeline {
    /// A name, # and an entity's number, or a topic
    #[arg(value_name = "NAME_OR_TOPIC")]
    name: String,

    /// Only the developments that this person, place or thing is part of too
    #[arg(long, value_name = "NAME")]
    with: Option<String>,

    /// Give a chronology for a name alone too
    #[arg(long)]
    developments: bool,

    /// Give a chronology of only the N weightiest developments
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Only events that the text tells as having happened. For a name alone
    #[arg(long, conflicts_with_all = ["with", "developments", "top"])]
    happened: bool,

    /// Only events whose own clause has a date
    #[arg(long)]
    dated: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl Timeline {
    pub fn run(self) -> Result<(), Failure> {
        let (library, filter) = self.selection.open()?;
        let library = library.freeze()?;
        let is_name = !library::named_by(&library, &self.name)?.is_empty();
        if !is_name || self.developments || self.with.is_some() || self.top.is_some() {
            return self.chronology(&library, is_name);
        }
        let entity = entity_meant(&library, &self.name)?;
        let mut moments = library::timeline(&library, entity.key, &filter)?;
        moments.retain(|it| (it.happened || !self.happened) && (it.is_dated() || !self.dated));
        if moments.is_empty() {
            tell_note(format_args!("{} takes part in no such event", described(&entity)));
        }
        Ok(library::write_timeline(&library, &entity, &moments, self.output.destination()?)?)
    }

    fn chronology(self, library: &Library, is_name: bool) -> Result<(), Failure> {
        if is_name {
            // This tells of any namesakes.
            entity_meant(library, &self.name)?;
        }
        let with = self.with.as_ref().map(|name| entity_meant(library, name)).transpose()?;
        let query = Query { topic: self.name, top: self.top.unwrap_or(usize::MAX), ..self.selection.query() };
        let mut chronology = self.threads.finder()?.chronology(library, &query, with.map(|entity| entity.key))?;
        chronology.items.retain(|it| !self.dated || it.date.is_some() && !it.dated_by_report);
        if self.happened {
            tell_note("--happened applies only to the events of a name");
        }
        if chronology.items.is_empty() {
            tell_note("the library tells of no such development");
        }
        chronology.notice.iter().for_each(tell_note);
        Ok(stories::write_chronology(&chronology, self.output.destination()?)?)
    }
}
