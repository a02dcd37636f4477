//! `taleweft find`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::sources;
use taleweft::stories::{self, Place, Query, Results, Tone, counted};

use crate::arguments::{OutputArguments, SelectionArguments, ThreadArguments, one_of};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
For passages, --mentioning, --place and --near apply to the passage itself, and so do dates in an undated document.

Examples:
  taleweft find 'Ilse Maren'                            Also where she is only \"she\"
  taleweft find 'Who stole the compass?'                The passage with the answer first
  taleweft find --exact '\"coast guard\" OR polic*'       Every match, and the total
  taleweft find Berlin --tone positive --since 1990     Praise, from some years
  taleweft find Berlin --genre poem --tone positive     Poems that praise it
  taleweft find 'Ilse Maren by a church' --pictures     Photos, by their captions and what they show
  taleweft find --like harbour-theft --documents        Documents like one of the library's";

/// Find the library's passages or documents on a topic
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Find {
    /// A keyword, a name, a claim, a question or a passage
    #[arg(required_unless_present_any = ["file", "like"], conflicts_with_all = ["file", "like"])]
    topic: Vec<String>,

    /// Give every match of these very words: "a phrase", AND, OR, NOT, (brackets), NEAR, prefix*, misspelt~
    #[arg(long, conflicts_with = "like")]
    exact: bool,

    /// Take the text of this file as the topic, or with - that of stdin
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "like")]
    file: Option<PathBuf>,

    /// Take the library's document with this id as the topic
    #[arg(long, value_name = "ID")]
    like: Option<String>,

    /// The most results [default: 10, and all with --exact]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Leave out so many results at the start
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,

    /// Give each document once, with its best passage. With --exact, the terms may be anywhere in it
    #[arg(long)]
    documents: bool,

    /// Only what mentions this place, or one near it
    #[arg(long, value_name = "NAME")]
    place: Option<String>,

    /// Only what mentions a place near this point
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    near: Option<Place>,

    /// How many kilometres count as near
    #[arg(long, value_name = "KM", default_value_t = Query::default().kilometres)]
    within: f64,

    /// Only passages with this tone
    #[arg(long, value_parser = one_of(&Tone::ALL))]
    tone: Option<Tone>,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Find {
    pub fn run(self) -> Result<(), Failure> {
        let topic = self
            .file
            .as_ref()
            .map_or_else(|| Ok(self.topic.join(" ")), |file| sources::parse_file(file, "as a topic"))?;
        let Self { exact, like, skip, documents, place, near, within: kilometres, tone, .. } = self;
        let top = self.top.unwrap_or(if exact { Query::exact("") } else { Query::default() }.top);
        let query =
            Query { topic, exact, like, top, skip, documents, place, near, kilometres, tone, ..self.selection.query() };
        let library = self.selection.library.open()?.freeze()?;
        let results = self.threads.finder()?.search(&library, &query)?;
        tell_outcome(&query, &results);
        Ok(stories::write_hits(&library, &results.hits, self.output.destination()?)?)
    }
}

/// What the rows alone do not say.
fn tell_outcome(query: &Query, Results { hits, total, answered, did_you_mean, notice }: &Results) {
    let unit = if query.documents { "document" } else { "passage" };
    match (total, answered) {
        (Some(0), _) => tell_note(format_args!("no {unit} matches")),
        (Some(total), _) if hits.len() < *total => {
            tell_note(format_args!("found {}; {} shown, and --skip gives the rest", counted(*total, unit), hits.len()));
        }
        (Some(total), _) => tell_note(format_args!("found {}", counted(*total, unit))),
        _ if hits.is_empty() && query.top > 0 && query.skip == 0 => {
            tell_note("the library has nothing on this topic; try other words or fewer filters");
        }
        (_, Some(false)) => tell_note("found no answer in the library; these passages are only related"),
        _ => {}
    }
    notice.iter().for_each(tell_note);
    did_you_mean.iter().for_each(|topic| tell_note(format_args!("did you mean: {topic}")));
}
