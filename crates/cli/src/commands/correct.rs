//! `taleweft correct`

use clap::Args;
use taleweft::library;
use taleweft::options::NewDetails;

use crate::arguments::{LibraryArguments, OutputArguments, ReaderArguments};
use crate::failure::Failure;

const EXAMPLES: &str = "\
A correction outweighs what the file says, also when that is added or read again. The file itself is not touched.

Examples:
  taleweft correct scan.pdf --title 'Letter to Ada' --date 1931-03-12
  taleweft correct poems/ --genre poem         Every document from a folder
  taleweft correct scan.pdf --withdraw         Go back to what the file says";

/// Correct the title, author, date or genre of the library's documents
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Correct {
    /// Documents' ids, or the files or folders that they came from
    #[arg(value_name = "DOCUMENT", required = true)]
    documents: Vec<String>,

    #[command(flatten)]
    details: NewDetails,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    reader: ReaderArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl Correct {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, destination) = (self.library.open()?, self.output.destination()?);
        let keys = library::documents_meant(&library, &self.documents).map_err(taleweft::Error::from)?;
        let details = self.reader.pipeline()?.correct(&mut library, &keys, &self.details)?;
        Ok(library::write_details(&details, destination)?)
    }
}
