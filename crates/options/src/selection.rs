//! Which of a library's documents are meant.

use clap::Args;
use serde::{Deserialize, Deserializer};
use taleweft_document::Date;
use taleweft_library::{Filter, Genre};

use crate::parsing::{as_word, one_of};

/// Which of a library's documents are meant.
#[derive(Args, Clone, Debug, Default, Deserialize, PartialEq)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// Only the documents in this collection. Repeat it for several
    #[arg(short, long, value_name = "NAME")]
    pub collection: Vec<String>,

    /// Only documents that mention this person, place or thing. Repeat it to require several
    #[arg(long, value_name = "NAME")]
    pub mentioning: Vec<String>,

    /// Only what is dated in or after this year, month or day
    #[arg(long, value_name = "DATE", value_parser = Date::from_written)]
    #[serde(deserialize_with = "date_field")]
    pub since: Option<Date>,

    /// Only what is dated in or before this year, month or day
    #[arg(long, value_name = "DATE", value_parser = Date::from_written)]
    #[serde(deserialize_with = "date_field")]
    pub until: Option<Date>,

    /// Only documents whose field has this value, or is a list with it
    #[arg(long = "where", value_name = "FIELD=VALUE", value_parser = field)]
    #[serde(rename = "where")]
    pub fields: Vec<(String, String)>,

    /// Only documents of this genre
    #[arg(long, value_parser = one_of(&Genre::ALL))]
    pub genre: Option<Genre>,

    /// Only photos
    #[arg(long)]
    pub pictures: bool,

    /// Take only the first of documents that repeat one another
    #[arg(long)]
    pub skip_reprints: bool,
}

impl Selection {
    /// The filter, as yet without the entities, since only a library knows who is meant by `mentioning`.
    pub fn filter(&self) -> Filter {
        Filter {
            collections: self.collection.clone(),
            since: self.since,
            until: self.until,
            fields: self.fields.clone(),
            genre: self.genre,
            pictures: self.pictures,
            without_reprints: self.skip_reprints,
            ..Filter::default()
        }
    }
}

fn date_field<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Date>, D::Error> {
    as_word(field, Date::from_written)
}

fn field(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a field's name, =, and its value: outlet=Herald")?;
    Ok((name.trim().into(), value.trim().into()))
}
