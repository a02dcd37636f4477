//! The commands that correct the library's entities: `merge`, `split`, `rename`, `corrections` and `undo`

use clap::Args;
use taleweft::library::{self, EntityKey, Filter, Library, LibraryEntity, only_entity};

use crate::arguments::{LibraryArguments, OutputArguments, ReaderArguments};
use crate::failure::Failure;

const MERGE_EXAMPLES: &str = "\
The correction also holds for documents that are added later. `undo` takes it back.

Examples:
  taleweft merge 'Willy Brandt' 'Herbert Frahm'
  taleweft merge '#12' '#340' '#977'             By the numbers that `entities` shows";

/// Tell the library that several of its entities are one
#[derive(Args)]
#[command(after_help = MERGE_EXAMPLES)]
pub struct Merge {
    /// The entity whose name stays: a name, or # and a number
    entity: String,

    /// Those that join it
    #[arg(required = true, value_name = "OTHER")]
    others: Vec<String>,

    #[command(flatten)]
    correction: CorrectionArguments,
}

impl Merge {
    pub fn run(self) -> Result<(), Failure> {
        self.correction.run(&self.entity, |library, entity| {
            let others = self.others.iter().map(|name| only_entity(library, name).map(|other| other.key));
            let others = others.collect::<Result<Vec<_>, _>>()?;
            Ok(library.merge_entities(entity, &others)?)
        })
    }
}

const SPLIT_EXAMPLES: &str = "\
The correction outlives any new `add`. `list --mentioning NAME` shows an entity's documents.

Examples:
  taleweft split 'John Smith' --document cricket.txt --as 'John Smith (cricketer)'
  taleweft split 'Willy Brandt' --named 'Herbert Frahm'      Wherever he is called so";

/// Tell the library that part of an entity is someone or something else
#[derive(Args)]
#[command(after_help = SPLIT_EXAMPLES)]
pub struct Split {
    /// A name, or # and a number
    entity: String,

    /// It is another in this document, file or folder. Repeat it for several
    #[arg(long, value_name = "DOCUMENT", required_unless_present = "named")]
    document: Vec<String>,

    /// It is another wherever it has this name. Repeat it for several
    #[arg(long, value_name = "NAME")]
    named: Vec<String>,

    /// What to call the other. It joins any entity of that name
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,

    #[command(flatten)]
    correction: CorrectionArguments,
}

impl Split {
    pub fn run(self) -> Result<(), Failure> {
        self.correction.run(&self.entity, |library, entity| {
            let documents = library::documents_meant(library, &self.document)?;
            Ok(library.split_entity(entity, &documents, &self.named, self.name.as_deref())?)
        })
    }
}

/// Give one of the library's entities another name
#[derive(Args)]
#[command(after_help = "Examples:\n  taleweft rename 'Mrs. Orwin' 'Ada Orwin'")]
pub struct Rename {
    /// A name, or # and a number
    entity: String,

    /// Its new name. It is still found by the old one
    name: String,

    #[command(flatten)]
    correction: CorrectionArguments,
}

impl Rename {
    pub fn run(self) -> Result<(), Failure> {
        self.correction.run(&self.entity, |library, entity| Ok(library.rename_entity(entity, &self.name)?))
    }
}

const UNDO_EXAMPLES: &str = "\
Examples:
  taleweft corrections     All that can be undone, each with its number
  taleweft undo            The latest
  taleweft undo 12         An earlier one, unless a later one builds on it";

/// List the corrections of the library's entities and speakers, the latest first
#[derive(Args)]
#[command(after_help = UNDO_EXAMPLES)]
pub struct Corrections {
    #[command(flatten)]
    correction: CorrectionArguments,
}

impl Corrections {
    pub fn run(self) -> Result<(), Failure> {
        let library = self.correction.library.open()?;
        Ok(library::write_corrections(&library, &library.corrections()?, self.correction.output.destination()?)?)
    }
}

/// Undo a correction, and show which
#[derive(Args)]
#[command(after_help = UNDO_EXAMPLES)]
pub struct Undo {
    /// Its number, which `corrections` shows; by default the latest
    number: Option<i64>,

    #[command(flatten)]
    correction: CorrectionArguments,

    #[command(flatten)]
    reader: ReaderArguments,
}

impl Undo {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, destination) = (self.correction.library.open()?, self.correction.output.destination()?);
        let undone = self.reader.pipeline()?.undo(&mut library, self.number)?;
        Ok(library::write_corrections(&library, &[undone], destination)?)
    }
}

#[derive(Args)]
struct CorrectionArguments {
    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl CorrectionArguments {
    /// Corrects the entity of a name, and shows the one that comes of it.
    fn run(
        &self,
        name: &str,
        correct: impl FnOnce(&mut Library, EntityKey) -> Result<LibraryEntity, Failure>,
    ) -> Result<(), Failure> {
        let (mut library, destination) = (self.library.open()?, self.output.destination()?);
        let entity = only_entity(&library, name)?.key;
        let corrected = correct(&mut library, entity)?;
        Ok(library::write_entities(&library, &Filter::default(), &[corrected], destination)?)
    }
}
