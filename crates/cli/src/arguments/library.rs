//! The arguments that name a library, and choose among its documents.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::Error;
use taleweft::document::Date;
use taleweft::library::{DEFAULT_FILE, Filter, Library, LibraryEntity, described};
use taleweft::stories::Query;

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

    /// Only the documents in this collection. Repeat it for several
    #[arg(short, long, value_name = "NAME")]
    collection: Vec<String>,

    /// Only documents that mention this person, place or thing. Repeat it to require several
    #[arg(long, value_name = "NAME")]
    mentioning: Vec<String>,

    /// Only what is dated in or after this year, month or day
    #[arg(long, value_name = "DATE", value_parser = Date::from_written)]
    since: Option<Date>,

    /// Only what is dated in or before this year, month or day
    #[arg(long, value_name = "DATE", value_parser = Date::from_written)]
    until: Option<Date>,

    /// Only documents whose field has this value, or is a list with it
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = field)]
    fields: Vec<(String, String)>,

    /// Take only the first of documents that repeat one another
    #[arg(long)]
    pub skip_reprints: bool,
}

impl SelectionArguments {
    pub fn open(&self) -> Result<(Library, Filter), Error> {
        let library = self.library.open()?;
        let entities = self.mentioning.iter().map(|name| Ok(entity_meant(&library, name)?.key));
        let filter = Filter { entities: entities.collect::<Result<_, Error>>()?, ..self.plain_filter() };
        Ok((library, filter))
    }

    /// A search for no topic yet, with these filters.
    pub fn query(&self) -> Query {
        Query::default().among(self.plain_filter(), self.mentioning.clone())
    }

    /// Whether any option leaves documents out.
    pub fn narrows(&self) -> bool {
        !self.mentioning.is_empty() || self.plain_filter() != Filter::default()
    }

    fn plain_filter(&self) -> Filter {
        Filter {
            collections: self.collection.clone(),
            since: self.since,
            until: self.until,
            fields: self.fields.clone(),
            without_reprints: self.skip_reprints,
            ..Filter::default()
        }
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

fn field(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a field's name, =, and its value: outlet=Herald")?;
    Ok((name.trim().into(), value.trim().into()))
}
