//! The arguments that name a library, and choose among its documents.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::library::{DEFAULT_FILE, Filter, Library, LibraryEntity, described};
use taleweft::stories::Query;
use taleweft::{Error, options};

use crate::failure::tell_note;
use crate::signals::recover_on_signal;

/// How many other entities of a name are mentioned.
const NAMESAKES: usize = 5;

#[derive(Args)]
#[command(next_help_heading = "Library")]
pub struct LibraryArguments {
    /// The library's file. A command with no INPUT works on its documents
    #[arg(long, value_name = "FILE", default_value = DEFAULT_FILE, value_hint = ValueHint::FilePath)]
    library: PathBuf,
}

impl LibraryArguments {
    pub fn open(&self) -> Result<Library, Error> {
        recover_on_signal(&self.library);
        Ok(Library::open(&self.library)?)
    }

    pub fn open_or_create(&self) -> Result<Library, Error> {
        recover_on_signal(&self.library);
        Ok(Library::open_or_create(&self.library)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Library")]
pub struct SelectionArguments {
    #[command(flatten)]
    pub library: LibraryArguments,

    #[command(flatten)]
    pub options: options::Selection,
}

impl SelectionArguments {
    pub fn open(&self) -> Result<(Library, Filter), Error> {
        let library = self.library.open()?;
        let entities = self.options.mentioning.iter().map(|name| Ok(entity_meant(&library, name)?.key));
        let filter = Filter { entities: entities.collect::<Result<_, Error>>()?, ..self.options.filter() };
        Ok((library, filter))
    }

    /// A search for no topic yet, with these filters.
    pub fn query(&self) -> Query {
        Query::default().among(self.options.filter(), self.options.mentioning.clone())
    }
}

/// The likeliest entity of a name. The user is told of any others.
pub fn entity_meant(library: &Library, name: &str) -> Result<LibraryEntity, Error> {
    let mut entities = library.entities_meant(name)?;
    if entities.len() > 1 {
        let others: Vec<String> = entities[1..].iter().take(NAMESAKES).map(described).collect();
        let more = if entities.len() > NAMESAKES + 1 { ", …" } else { "" };
        tell_note(format_args!("taking {}; the name also fits {}{more}", described(&entities[0]), others.join(", ")));
    }
    Ok(entities.swap_remove(0))
}
