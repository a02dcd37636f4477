//! The arguments of every command that reads documents.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::library::{self, Filter, Library, LibraryError, Needs};
use taleweft::{Error, Inputs, Pipeline, Records, options};

use super::{SelectionArguments, ThreadArguments};
use crate::failure::{Failure, NO_LIBRARY_ADVICE};

/// Inputs, or else the library.
#[derive(Args)]
pub struct InputArguments {
    #[command(flatten)]
    sources: SourceArguments,

    #[command(flatten)]
    pub selection: SelectionArguments,

    #[arg(skip)]
    needs: Needs,
}

impl InputArguments {
    pub fn pipeline(&self) -> Result<Pipeline, Error> {
        self.sources.pipeline()
    }

    pub fn inputs(&self) -> Inputs {
        self.sources.inputs()
    }

    /// The same, with the library's reprints counted once.
    pub fn for_learning(mut self) -> Self {
        self.selection.options.skip_reprints |= self.sources.is_empty();
        self
    }

    /// The library, if that is what the command works on.
    pub fn library(&self) -> Result<Option<Library>, Error> {
        self.sources.is_empty().then(|| self.selection.library.open()).transpose()
    }

    /// The same, with the vectors that the library has kept.
    pub fn with_vectors(self) -> Self {
        Self { needs: Needs::Vectors, ..self }
    }

    /// The same, for a report on these events.
    pub fn for_events(self, events: &options::Events) -> Self {
        Self { needs: Needs::of_events(events, self.sources.aliases.is_some()), ..self }
    }

    /// The same, for rows that are no documents and have their text in this field.
    pub fn with_text_field(mut self, name: &str) -> Self {
        self.sources.options.text_field = name.into();
        // One sentence is too little to tell a language by.
        self.sources.options.any_language = true;
        self
    }

    pub fn is_library(&self) -> bool {
        self.sources.is_empty()
    }

    /// The library that stands in for the inputs, and the choice among its documents.
    pub fn open_library(&self) -> Result<(Library, Filter), Failure> {
        self.selection.open().map_err(|error| match error {
            Error::Library(LibraryError::Missing(_)) => {
                Failure::WrongCall(format!("no INPUT is named, and {error}; {NO_LIBRARY_ADVICE}"))
            }
            error => error.into(),
        })
    }

    /// The records of `inputs`, or the library's if none was named.
    pub fn records(&self, inputs: Inputs) -> Result<Records, Failure> {
        if self.sources.is_empty() {
            let (library, filter) = self.open_library()?;
            return Ok(library::records_for(&library, &filter, &self.needs)?);
        }
        if self.selection.options != options::Selection::default() {
            return Err(Failure::WrongCall("only a library's documents can be chosen; leave out each INPUT".into()));
        }
        Ok(inputs.records())
    }
}

/// Files, and how to read them.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct SourceArguments {
    /// Files, folders, archives, URLs, or - for stdin: text, web pages, PDFs, scans, photos, office files, mail, subtitles,
    /// feeds, WARC, JSON Lines, tables or CoNLL-U
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath, help_heading = None)]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    options: options::Input,

    /// Correct entities by a list with lines such as "Elizabeth = Lizzy" and "Mr. Orwin != Mrs. Orwin"
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    aliases: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArguments,
}

impl SourceArguments {
    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    pub fn pipeline(&self) -> Result<Pipeline, Error> {
        let pipeline = self.threads.pipeline()?;
        self.aliases.iter().try_fold(pipeline, |pipeline, list| pipeline.with_aliases(list))
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::new(&self.inputs, self.options.clone().into())
    }
}
