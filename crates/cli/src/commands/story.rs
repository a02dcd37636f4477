//! `taleweft story`

use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueHint};

use taleweft::sources;
use taleweft::stories::{
    self, Audience, ExportFormat, Pace, Place, StoryError, StoryKind, StoryRequest, Titles, Tone, Travel, counted,
    stored,
};

use crate::arguments::{LibraryArguments, OutputArguments, ThreadArguments, one_of};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
A file named by -o is an export if it ends in .html, .md, .json, .timeline.json, .storymap.json, .twee, .geojson or .docx.

Examples:
  taleweft story 'Ilse Maren'                                   Her life, in three minutes
  taleweft story 'harbour theft' --kind news -o theft.html      A page that plays offline
  taleweft story Berlin --near 52.516,13.378 --minutes 60       An hour's walk from here
  taleweft story 'Ilse Maren' --save maren --publish            Keep it in the library
  taleweft story --open maren --from 3 --tone positive          Plan the rest again
  taleweft story --open maren --suggest 3                       What could follow a step
  taleweft story --import maren.json --save maren               Take back an export";

/// Tell a biography, a news story or a tour in the library's own words, and save or export it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("stored").args(["open", "import"])))]
#[command(group(ArgGroup::new("any").args(["topic", "near", "open", "import", "list", "delete"]).multiple(true).required(true)))]
pub struct Story {
    #[command(flatten)]
    choices: Choices,

    /// Take the library's story with this id
    #[arg(long, value_name = "ID", help_heading = "Stories")]
    open: Option<String>,

    /// Take the story in this file, which was exported as json
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Stories")]
    import: Option<PathBuf>,

    /// Keep that story up to this step, and plan the rest for the choices given now
    #[arg(long, value_name = "STEP", requires = "stored", help_heading = "Stories")]
    from: Option<String>,

    /// Show the passages that could follow this step, by their relation to it
    #[arg(long, value_name = "STEP", conflicts_with = "export", help_heading = "Stories")]
    suggest: Option<String>,

    /// Suggest photos for that step instead
    #[arg(long, requires = "suggest", help_heading = "Stories")]
    pictures: bool,

    /// Keep the story in the library under this id. Only a story that was opened replaces itself
    #[arg(long, value_name = "ID", help_heading = "Stories")]
    save: Option<String>,

    /// Let visitors play the story that is saved
    #[arg(long, requires = "save", help_heading = "Stories")]
    publish: bool,

    /// List the library's stories
    #[arg(long, conflicts_with_all = ["Choices", "stored", "save", "suggest", "export", "delete"], help_heading = "Stories")]
    list: bool,

    /// Delete the library's story with this id
    #[arg(long, value_name = "ID", conflicts_with_all = ["Choices", "stored", "save", "suggest", "export"], help_heading = "Stories")]
    delete: Option<String>,

    /// Write all that readers can reach of the story in this format
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&ExportFormat::ALL), conflicts_with = "format", help_heading = "Output")]
    export: Option<ExportFormat>,

    #[command(flatten)]
    threads: ThreadArguments,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

#[derive(Args, Default, PartialEq)]
struct Choices {
    /// A name, a keyword or a claim. A tour can do with --near alone
    topic: Vec<String>,

    /// [default: a person's biography, a town's tour, and else the news]
    #[arg(long, value_parser = one_of(&[StoryKind::Biography, StoryKind::News, StoryKind::Tour]))]
    kind: Option<StoryKind>,

    /// The reader's time, with any travel [default: 3, and 90 for a tour]
    #[arg(long, value_name = "N")]
    minutes: Option<f64>,

    /// Where the reader is. A tour starts here, and other stories prefer what happened nearby
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    near: Option<Place>,

    /// How to get from stop to stop [default: walk]
    #[arg(long, value_parser = one_of(&[Travel::Walk, Travel::Cycle, Travel::Transit, Travel::Drive]))]
    travel: Option<Travel>,

    /// How fast the reader reads and moves [default: normal]
    #[arg(long, value_parser = one_of(&[Pace::Slow, Pace::Normal, Pace::Fast]))]
    pace: Option<Pace>,

    /// The tone to prefer
    #[arg(long, value_parser = one_of(&Tone::ALL))]
    tone: Option<Tone>,

    /// Draw only on this collection
    #[arg(short, long, value_name = "NAME")]
    collection: Option<String>,
}

impl Choices {
    /// These choices, with earlier ones for those that are not given.
    fn over(&self, earlier: StoryRequest) -> StoryRequest {
        let is_same_topic = self.topic.is_empty();
        StoryRequest {
            topic: if is_same_topic { earlier.topic } else { self.topic.join(" ") },
            kind: self.kind.or(earlier.kind.filter(|_| is_same_topic)),
            minutes: self.minutes.or(earlier.minutes.filter(|_| is_same_topic)),
            near: self.near.clone().or(earlier.near),
            travel: self.travel.unwrap_or(earlier.travel),
            pace: self.pace.unwrap_or(earlier.pace),
            tone: self.tone.or(earlier.tone),
            collection: self.collection.clone().or(earlier.collection),
        }
    }
}

impl Story {
    pub fn run(self) -> Result<(), Failure> {
        if self.list {
            return Ok(stories::write_stories(stored::list(&self.library.open()?)?, self.output.destination()?)?);
        }
        if let Some(id) = &self.delete {
            return Ok(stored::delete(&mut self.library.open()?, id, None)?);
        }
        let (mut story, revision) = self.story()?;
        if let Some(id) = &self.save {
            story.published |= self.publish;
            let mut library = self.library.open_or_create()?;
            if self.open == self.save {
                stored::save(&mut library, id, revision, &story)?;
            } else {
                stored::save_new(&mut library, id, &story)?;
            }
        }
        if let Some(step) = &self.suggest {
            let library = self.library.open()?.freeze()?;
            if self.pictures {
                let hits = self.threads.finder()?.suggest_pictures(&library, &story, step, 3)?;
                if hits.is_empty() {
                    tell_note("the library has no photo that fits this step");
                }
                return Ok(stories::write_hits(&library, &hits, self.output.destination()?)?);
            }
            let groups = self.threads.finder()?.suggest(&library, &story, step, 3)?;
            if groups.is_empty() {
                tell_note("the library has nothing more that relates to this step");
            }
            return Ok(stories::write_suggestions(&library, &groups, self.output.destination()?)?);
        }
        story.notice.iter().for_each(tell_note);
        let Some(format) = self.export.or_else(|| self.output.name_alone().and_then(ExportFormat::of_name)) else {
            return Ok(stories::write_story(&story, self.output.destination()?)?);
        };
        let mut published = Titles::new();
        if self.open.is_some() || self.save.is_some() {
            let library = self.library.open()?;
            stored::embed_pictures(&library, &mut story)?;
            published = Audience::Visitor.titles(&library)?;
        }
        if let cut_off @ 1.. = story.cut_off().len() {
            tell_note(format_args!("the export leaves out {} that no branch leads to", counted(cut_off, "step")));
        }
        let bytes = stories::export_file(&story, format, &published).map_err(StoryError::from)?;
        Ok(self.output.output()?.finish_with(bytes)?)
    }

    /// The story to show, with its revision if it is the library's.
    fn story(&self) -> Result<(stories::Story, Option<i64>), Failure> {
        let (story, revision) = match (&self.open, &self.import) {
            (Some(id), _) => {
                stored::load(&self.library.open()?, id).map(|(story, revision)| (story, Some(revision)))?
            }
            (None, Some(file)) => (sources::parse_file(file, "as a story")?, None),
            (None, None) => {
                let request = self.choices.over(StoryRequest::default());
                return Ok((self.threads.finder()?.story(&self.library.open()?, &request)?, None));
            }
        };
        match &self.from {
            Some(step) => {
                let request = self.choices.over(story.request_from(step));
                Ok((self.threads.finder()?.replan(&self.library.open()?, &story, step, &request)?, revision))
            }
            None if self.choices == Choices::default() => Ok((story, revision)),
            None => Err(Failure::WrongCall("to change a story, name the last step to keep with --from".into())),
        }
    }
}
