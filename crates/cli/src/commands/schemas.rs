//! `taleweft schemas`

use std::path::{self, Path, PathBuf};

use clap::{Args, ValueHint};
use taleweft::schemas::{self, Learned, Learning, Tellings};
use taleweft::{Output, OutputFormat, options};

use crate::arguments::{InputArguments, OutputArguments};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
Examples:
  taleweft schemas news.jsonl --top 20                    The corpus's best schemas
  taleweft schemas news.jsonl --seed arrest --seed elect  A schema for each of these verbs
  taleweft schemas news.jsonl --save news.schemas         Keep them
  taleweft schemas --load news.schemas --top 5 -o top.svg Draw some that were kept
  taleweft schemas today.txt --match news.schemas         Which of them a text tells
  taleweft schemas today.txt --match general              The same with the built-in schemas";

const LEARNING: [&str; 5] = ["seeds", "method", "verbs", "keep_reprints", "save"];

/// Learn what usually happens, and to whom: police arrest a suspect, whom a court convicts
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Schemas {
    #[command(flatten)]
    options: options::Schemas,

    /// Show only the first N schemas
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Count every copy of a text that is in the inputs more than once
    #[arg(long)]
    keep_reprints: bool,

    /// Also keep all the schemas in this file, for --load and --match
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Show the schemas in this file instead of learning; general is the built-in ones
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = LEARNING, conflicts_with_all = ["inputs", "matching", "cloze"])]
    load: Option<PathBuf>,

    /// Tell which of this file's schemas each input tells, who plays the roles, and what it leaves out;
    /// general is the built-in ones
    #[arg(long = "match", value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = LEARNING, conflicts_with_all = ["top", "cloze"])]
    matching: Option<PathBuf>,

    /// Run the paper's cloze test on a tenth of the inputs instead
    #[arg(long, conflicts_with_all = LEARNING, conflicts_with = "top")]
    cloze: bool,

    #[command(flatten)]
    output: OutputArguments<false, true>,

    #[command(flatten)]
    input: InputArguments,
}

impl Schemas {
    pub fn run(mut self) -> Result<(), Failure> {
        if (self.cloze || self.matching.is_some()) && self.output.format()? == OutputFormat::Svg {
            return Err(Failure::WrongCall("only schemas are drawn as SVG, not --match or --cloze".into()));
        }
        let resolved = |file: &Path| file.canonicalize().or_else(|_| path::absolute(file)).ok();
        let kept = [&self.save, &self.load, &self.matching].into_iter().find_map(|file| resolved(file.as_ref()?));
        if kept.is_some() && kept == self.output.file().and_then(resolved) {
            return Err(Failure::WrongCall("-o must name another file than --save, --load or --match".into()));
        }
        if let Some(file) = &self.load {
            return Ok(schemas::write(self.shown(&schemas::open(file)?), self.output.destination()?)?);
        }
        if let Some(file) = &self.matching {
            let tellings = Tellings::new(&schemas::open(file)?);
            return self
                .output
                .run(&self.input, |pipeline, from, to, console| pipeline.report(from, &tellings, to, console));
        }
        if !self.keep_reprints {
            self.input = self.input.for_learning();
        }
        if self.cloze { self.test() } else { self.learn() }
    }

    fn learn(&self) -> Result<(), Failure> {
        let learning = Learning { options: self.options.clone().checked()?, keep_reprints: self.keep_reprints };
        if let Some(file) = &self.save {
            self.input.inputs().spare(Some(file), false).map_err(|error| Failure::WrongCall(error.to_string()))?;
        }
        self.output.run(&self.input, |pipeline, records, destination, console| {
            // A file that cannot be made should fail before the reading, but leave no draft during it.
            self.save.as_deref().map(Output::create).transpose()?;
            let Learned { schemas, shortfalls, reprints, progress } =
                pipeline.learn_schemas(records, &learning, console)?;
            if progress.documents == 0 && progress.failures > 0 {
                return Ok(progress);
            }
            console.clear();
            if let Some(file) = &self.save {
                schemas::save(&schemas, Output::create(file)?)?;
            }
            schemas::write(self.shown(&schemas), destination)?;
            if reprints > 0 {
                tell_note(format_args!(
                    "left out {reprints} reprint(s) of other documents; --keep-reprints counts them"
                ));
            }
            shortfalls.iter().for_each(tell_note);
            Ok(progress)
        })
    }

    fn test(&self) -> Result<(), Failure> {
        self.output.run(&self.input, |pipeline, records, destination, console| {
            let (scores, progress) = pipeline.test_schemas(records, console)?;
            console.clear();
            if scores.is_empty() {
                tell_note("nothing to test: no held-out document has a chain of five known slots");
            } else {
                schemas::write_cloze(&scores, destination)?;
            }
            Ok(progress)
        })
    }

    fn shown<'a>(&self, all: &'a schemas::Schemas) -> &'a [schemas::Schema] {
        &all.schemas[..all.schemas.len().min(self.top.unwrap_or(usize::MAX))]
    }
}
