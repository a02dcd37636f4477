//! How to read inputs.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer};
use taleweft_sources::{DateOrder, Encoding, InputFormat, InputOptions};

use crate::OptionError;
use crate::parsing::as_word;

const DATE_ORDERS: [&str; 2] = ["day-first", "month-first"];

/// How to read inputs.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    /// The format of files whose extensions don't tell it
    #[arg(id = "from", long = "from", value_name = "FORMAT", value_parser = format_parser())]
    #[serde(deserialize_with = "format_field")]
    pub format: Option<InputFormat>,

    /// The field or column that holds the text
    #[arg(long, value_name = "NAME", default_value_t = Input::default().text_field, alias = "text-column")]
    pub text_field: String,

    /// The field or column that holds each document's id [default: id]
    #[arg(long, value_name = "NAME", alias = "id-column")]
    pub id_field: Option<String>,

    /// The field or column that holds each document's title [default: title]
    #[arg(long, value_name = "NAME", alias = "title-column")]
    pub title_field: Option<String>,

    /// The field or column that holds each document's author [default: author]
    #[arg(long, value_name = "NAME", alias = "author-column")]
    pub author_field: Option<String>,

    /// The field or column that holds each document's date [default: date]
    #[arg(long, value_name = "NAME", alias = "date-column")]
    pub date_field: Option<String>,

    /// The field or column that holds each document's source [default: source]
    #[arg(long, value_name = "NAME", alias = "source-column")]
    pub source_field: Option<String>,

    /// How to take a date such as 01/02/2024
    #[arg(long, value_name = "ORDER", value_parser = PossibleValuesParser::new(DATE_ORDERS).try_map(|name| date_order(&name)))]
    #[serde(deserialize_with = "date_order_field")]
    pub date_order: Option<DateOrder>,

    /// The encoding of files that are not UTF-8, if it is detected wrongly
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    #[serde(deserialize_with = "encoding_field")]
    pub encoding: Option<&'static Encoding>,

    /// Read even text that looks like another language than English
    #[arg(long)]
    pub any_language: bool,
}

/// The two structs have the same fields, so that `sources` need not know the command line.
macro_rules! convert {
    ($($field:ident),+) => {
        impl Default for Input {
            fn default() -> Self {
                let InputOptions { $($field),+, memory: _ } = InputOptions::default();
                Self { $($field),+ }
            }
        }

        impl From<Input> for InputOptions {
            fn from(Input { $($field),+ }: Input) -> Self {
                Self { $($field),+, memory: None }
            }
        }
    };
}

convert!(
    format,
    text_field,
    id_field,
    title_field,
    author_field,
    date_field,
    source_field,
    date_order,
    encoding,
    any_language
);

/// The encoding that a user names.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, OptionError> {
    let unknown = || OptionError::Invalid(format!("{name:?} is no encoding; try windows-1252, macintosh or utf-16le"));
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(unknown)
}

fn encoding_field<'de, D: Deserializer<'de>>(field: D) -> Result<Option<&'static Encoding>, D::Error> {
    as_word(field, encoding_named)
}

fn date_order(name: &str) -> Result<DateOrder, String> {
    let at = DATE_ORDERS.iter().position(|own| *own == name);
    let unknown = || format!("{name:?} is no order of dates; use {}", DATE_ORDERS.join(" or "));
    at.map(|at| [DateOrder::DayFirst, DateOrder::MonthFirst][at]).ok_or_else(unknown)
}

fn date_order_field<'de, D: Deserializer<'de>>(field: D) -> Result<Option<DateOrder>, D::Error> {
    as_word(field, date_order)
}

fn format_field<'de, D: Deserializer<'de>>(field: D) -> Result<Option<InputFormat>, D::Error> {
    as_word(field, str::parse::<InputFormat>)
}

fn format_parser() -> impl TypedValueParser<Value = InputFormat> {
    let names = InputFormat::names().map(|(name, others)| PossibleValue::new(name).aliases(others));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
