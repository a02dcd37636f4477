//! From what users write to options' values.

use std::fmt::Display;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Parses one of some values by the name that it prints as.
pub fn one_of<T: Copy + Display + Send + Sync>(values: &'static [T]) -> impl TypedValueParser<Value = T> {
    let names = values.iter().map(|value| &*value.to_string().leak());
    let named = |name: String| values.iter().copied().find(|value| value.to_string() == name).ok_or("no such value");
    PossibleValuesParser::new(names).try_map(named)
}

/// Parses a value of JSON as the command line parses its word.
pub(crate) fn as_word<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let word = match Value::deserialize(deserializer)? {
        Value::Null => return Ok(None),
        Value::String(word) => word,
        other => other.to_string(),
    };
    parse(&word).map(Some).map_err(D::Error::custom)
}
