//! A user's corrections of a document's title, author, date and genre.

use clap::Args;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use taleweft_document::Date;
use taleweft_library::Genre;

use crate::{OptionError, one_of, require};

/// The most characters of a title or an author.
const LONGEST: usize = 1000;

/// New values for a document's details. What is left out stays, and an empty text clears its field.
#[derive(Args, Clone, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct NewDetails {
    /// The right title, or '' for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,

    /// The right author, or '' for none
    #[arg(long, value_name = "NAME")]
    pub author: Option<String>,

    /// The right year, month or day, or '' for none
    #[arg(long, value_name = "DATE")]
    pub date: Option<String>,

    /// The right genre
    #[arg(long, value_parser = one_of(&Genre::ALL))]
    pub genre: Option<Genre>,

    /// Take back all earlier corrections of these four
    #[arg(long)]
    pub withdraw: bool,
}

impl NewDetails {
    /// Each field that is given with its new value, which is null for one that is cleared.
    pub fn values(&self) -> Result<Vec<(&'static str, Value)>, OptionError> {
        require(*self != Self::default(), "give a title, an author, a date or a genre, or withdraw the corrections")?;
        let mut values = Vec::new();
        for (name, text) in [("title", &self.title), ("author", &self.author), ("date", &self.date)] {
            let Some(text) = text.as_ref().map(|text| Vec::from_iter(text.split_whitespace()).join(" ")) else {
                continue;
            };
            require(text.chars().count() <= LONGEST, format!("the {name} is over {LONGEST} characters; shorten it"))?;
            let value = match name {
                _ if text.is_empty() => Value::Null,
                "date" => {
                    Date::from_written(&text).map_err(|it| OptionError::Invalid(it.to_string()))?.to_string().into()
                }
                _ => text.into(),
            };
            values.push((name, value));
        }
        values.extend(self.genre.map(|genre| ("genre", genre.as_str().into())));
        Ok(values)
    }
}
