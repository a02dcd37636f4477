//! The forms in which values cross to and from Python: JSON, and Parquet for tables.

use serde::Serialize;
use serde::de::DeserializeOwned;
use taleweft::{Destination, Error, Output, OutputFormat};

use crate::failure::{Result, wrong_call};

/// The Parquet that `write` gives. It is empty if every input failed.
pub fn table<T, E: Into<Error>>(write: impl FnOnce(Destination) -> Result<T, E>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(Destination::new(Output::new(&mut bytes), OutputFormat::Parquet))?;
    Ok(bytes)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only strings and numbers as keys")
}

/// The user never sees this JSON, so a fault is told without its line and column.
pub fn from_json<T: DeserializeOwned>(options: &str) -> Result<T> {
    serde_json::from_str(options).and_then(serde_json::from_value).map_err(wrong_call)
}
