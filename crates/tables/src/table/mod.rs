//! Any command's rows as JSON Lines, CSV, TSV or Parquet, with the input's fields beside them.

mod csv;
#[cfg(feature = "parquet")]
mod parquet;
mod spool;

use std::marker::PhantomData;

use serde::Serialize;
use serde_json::Value;
use taleweft_document::{Fields, rename_clashes};

pub use self::csv::excel_csv;
use self::spool::Spool;
use crate::{Output, OutputError, OutputFormat};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Strings. Any other value stands as its JSON.
    Text,
    /// Whole numbers.
    Integer,
    /// Any numbers.
    Number,
    /// True or false.
    Boolean,
    /// Lists of strings.
    Texts,
    /// Lists of whole numbers.
    Integers,
}

/// A struct that is one row of a table.
pub trait Row: Serialize {
    /// The names and kinds of its fields, in the order in which they are serialised.
    const COLUMNS: &'static [(&'static str, Kind)];
}

/// Some rows in a table's format. Any thread can make them, so that the one that writes has little to do.
pub struct Rows {
    /// In JSON Lines the whole lines. Else each row's own cells after their length, for the spool.
    bytes: Vec<u8>,
    fields: Fields,
}

impl Rows {
    /// Encodes rows that all carry the same `fields`.
    pub fn new<R: Row>(format: OutputFormat, rows: &[R], fields: &Fields) -> Self {
        // Spark and SQL do not tell names apart by their case.
        let fields =
            rename_clashes(fields.clone(), |name| R::COLUMNS.iter().any(|(own, _)| own.eq_ignore_ascii_case(name)));
        let fields_json = if format == OutputFormat::Jsonl { to_json(&fields) } else { Vec::new() };
        let mut bytes = Vec::new();
        for row in rows {
            match format {
                _ if format.is_delimited() => spool::frame(&mut bytes, &csv::line(format, &cells(row))),
                OutputFormat::Parquet => spool::frame(&mut bytes, &to_json(&cells(row))),
                _ => {
                    write_json(&mut bytes, row);
                    if !fields.is_empty() {
                        bytes.pop();
                        bytes.push(b',');
                        bytes.extend(fields_json.iter().skip(1));
                    }
                    bytes.push(b'\n');
                }
            }
        }
        Self { bytes, fields }
    }
}

/// Writes one table.
///
/// JSON Lines go out at once. The other formats wait in a temporary file, since their header must name a field that
/// only the last document has.
///
/// ```
/// use taleweft_document::Fields;
/// use taleweft_tables::{Kind, Output, OutputFormat, Row, Rows, Table};
///
/// #[derive(serde::Serialize)]
/// struct Guess {
///     slot: &'static str,
///     score: f64,
/// }
/// impl Row for Guess {
///     const COLUMNS: &[(&str, Kind)] = &[("slot", Kind::Text), ("score", Kind::Number)];
/// }
///
/// let mut csv = Vec::new();
/// let mut table = Table::<Guess>::new(OutputFormat::Csv, Output::new(&mut csv))?;
/// table.write(Rows::new(OutputFormat::Csv, &[Guess { slot: "eat:subj", score: 0.5 }], &Fields::new()))?;
/// table.finish()?;
/// assert_eq!(csv, b"slot,score\neat:subj,0.5\n");
/// # Ok::<(), taleweft_tables::OutputError>(())
/// ```
pub struct Table<'a, R> {
    format: OutputFormat,
    output: Output<'a>,
    spool: Spool,
    row: PhantomData<fn(R)>,
}

impl<'a, R: Row> Table<'a, R> {
    /// A table with no rows yet.
    pub fn new(format: OutputFormat, output: Output<'a>) -> Result<Self, OutputError> {
        match format {
            OutputFormat::Text | OutputFormat::Conllu | OutputFormat::Svg | OutputFormat::Graphml => {
                Err(OutputError::Format(format))
            }
            OutputFormat::Parquet if !cfg!(feature = "parquet") => Err(OutputError::Format(format)),
            _ => Ok(Self { format, output, spool: Spool::new(), row: PhantomData }),
        }
    }

    /// Adds rows, which must be in the table's format.
    pub fn write(&mut self, rows: Rows) -> Result<(), OutputError> {
        if self.format == OutputFormat::Jsonl { self.output.put(&rows.bytes) } else { self.spool.add(&rows) }
    }

    /// Writes the rest, and finishes the output.
    pub fn finish(mut self) -> Result<(), OutputError> {
        match self.format {
            format if format.is_delimited() => csv::write(format, R::COLUMNS, self.spool, &mut self.output)?,
            #[cfg(feature = "parquet")]
            OutputFormat::Parquet => parquet::write(R::COLUMNS, self.spool, &mut self.output)?,
            _ => {}
        }
        self.output.finish()
    }
}

/// A value as a line of JSON Lines.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = to_json(value);
    line.push(b'\n');
    line
}

fn write_json(bytes: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(bytes, value).expect("results have only strings as keys");
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value);
    bytes
}

fn cells<R: Row>(row: &R) -> Vec<Value> {
    let Ok(Value::Object(cells)) = serde_json::to_value(row) else { panic!("a row is a struct") };
    debug_assert!(cells.keys().eq(R::COLUMNS.iter().map(|(name, _)| name)), "a row's fields are its columns");
    cells.into_iter().map(|(_, cell)| cell).collect()
}
