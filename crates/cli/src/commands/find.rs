//! `taleweft find`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::sources;
use taleweft::stories::{self, Place, Query, Tone};

use crate::arguments::{OutputArguments, SelectionArguments, ThreadArguments, one_of};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
For passages, --mentioning, --place and --near apply to the passage itself, and so do dates in an undated document.

Examples:
  taleweft find 'Ilse Maren'                            Also where she is only \"she\"
  taleweft find 'Who stole the compass?'                The passage with the answer first
  taleweft find Berlin --tone positive --since 1990     Praise, from some years
  taleweft find --like harbour-theft --documents        Documents like one of the library's";

/// Find the library's passages or documents on a topic
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Find {
    /// A keyword, a name, a claim, a question or a passage
    #[arg(required_unless_present_any = ["file", "like"], conflicts_with_all = ["file", "like"])]
    topic: Vec<String>,

    /// Take the text of this file as the topic, or with - that of stdin
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "like")]
    file: Option<PathBuf>,

    /// Take the library's document with this id as the topic
    #[arg(long, value_name = "ID")]
    like: Option<String>,

    /// The most results
    #[arg(long, value_name = "N", default_value_t = Query::default().top)]
    top: usize,

    /// Rank documents, and show each one's best passage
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
        let Self { like, top, documents, place, near, within: kilometres, tone, .. } = self;
        let query = Query { topic, like, top, documents, place, near, kilometres, tone, ..self.selection.query() };
        let library = self.selection.library.open()?.freeze()?;
        let hits = self.threads.finder()?.find(&library, &query)?;
        if hits.is_empty() && top > 0 {
            tell_note("the library has nothing on this topic; try other words or fewer filters");
        }
        Ok(stories::write_hits(&library, &hits, self.output.destination()?)?)
    }
}
