//! Short ways to run a statement and to decode its columns.

use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::Result;

/// Statements that are prepared once for each connection.
pub(crate) trait Statements {
    /// Gives the number of rows that changed.
    fn run(&self, sql: &str, values: impl Params) -> Result<usize>;

    fn first<T>(&self, sql: &str, values: impl Params, of: impl FnOnce(&Row) -> Fetched<T>) -> Result<Option<T>>;

    fn all<T>(&self, sql: &str, values: impl Params, of: impl FnMut(&Row) -> Fetched<T>) -> Result<Vec<T>>;
}

pub(crate) type Fetched<T> = rusqlite::Result<T>;

impl Statements for Connection {
    fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(values)?)
    }

    fn first<T>(&self, sql: &str, values: impl Params, of: impl FnOnce(&Row) -> Fetched<T>) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(values, of).optional()?)
    }

    fn all<T>(&self, sql: &str, values: impl Params, of: impl FnMut(&Row) -> Fetched<T>) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(values, of)?.collect::<Fetched<_>>()?)
    }
}

/// A column's value as `decode` makes it from the bytes. If that fails the file is damaged.
pub(crate) fn decoded<T, E>(row: &Row, column: usize, decode: impl FnOnce(&[u8]) -> Result<T, E>) -> Fetched<T>
where
    E: Into<Box<dyn std::error::Error + Send + Sync>>,
{
    let value = row.get_ref(column)?;
    decode(value.as_bytes()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, value.data_type(), error.into()))
}

/// A column that holds JSON.
pub(crate) fn from_json<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Fetched<T> {
    decoded(row, column, |bytes| serde_json::from_slice(bytes))
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("stored values have only strings as keys")
}

/// A column that holds the name of a value.
pub(crate) fn parsed<T>(row: &Row, column: usize) -> Fetched<T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync + 'static>,
{
    decoded(row, column, |bytes| String::from_utf8_lossy(bytes).parse::<T>())
}
