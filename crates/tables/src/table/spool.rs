//! Rows that wait until all of a table's columns are known.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use serde_json::Value;
use taleweft_document::Fields;
use tempfile::SpooledTempFile;

use super::{Kind, Rows, to_json};
use crate::OutputError;

/// The most columns that the inputs' fields may add.
const FIELD_LIMIT: usize = 2000;

/// The bytes that wait in memory before a temporary file is made.
const IN_MEMORY: usize = 4 << 20;

pub(super) struct Spool {
    file: SpooledTempFile,
    /// Sorted, so that the columns do not depend on the documents' order. A field that is always null has no kind.
    fields: BTreeMap<String, Option<Kind>>,
}

impl Spool {
    pub fn new() -> Self {
        Self { file: tempfile::spooled_tempfile(IN_MEMORY), fields: BTreeMap::new() }
    }

    pub fn add(&mut self, rows: &Rows) -> Result<(), OutputError> {
        for (name, value) in &rows.fields {
            let kind = self.fields.entry(name.clone()).or_default();
            *kind = [*kind, kind_of(value)].into_iter().flatten().reduce(common_kind);
        }
        if self.fields.len() > FIELD_LIMIT {
            return Err(OutputError::TooManyFields(FIELD_LIMIT));
        }
        let mut bytes = Vec::new();
        frame(&mut bytes, &to_json(&rows.fields));
        frame(&mut bytes, &rows.bytes);
        self.file.write_all(&bytes).map_err(OutputError::of_temporary_file)
    }

    /// The columns for the inputs' fields. Of names that differ only in case, the one in lower case stays as it is.
    pub fn columns(&self) -> Vec<(String, Kind)> {
        let own: HashSet<String> = self.fields.keys().map(|name| name.to_lowercase()).collect();
        let mut taken = HashSet::new();
        let column = |(name, kind): (&String, &Option<Kind>)| {
            let mut free = name.clone();
            while (free != *name && own.contains(&free.to_lowercase())) || !taken.insert(free.to_lowercase()) {
                free.insert_str(0, "input_");
            }
            (free, kind.unwrap_or(Kind::Text))
        };
        // Lower case sorts last.
        let mut columns: Vec<_> = self.fields.iter().rev().map(column).collect();
        columns.reverse();
        columns
    }

    /// Gives back each [`Rows`]: its fields' cells, and each row's own bytes.
    pub fn replay(
        mut self,
        mut take: impl FnMut(&[Value], Vec<&[u8]>) -> Result<(), OutputError>,
    ) -> Result<(), OutputError> {
        self.file.rewind().map_err(OutputError::of_temporary_file)?;
        let mut file = BufReader::with_capacity(256 << 10, self.file);
        while !file.fill_buf().map_err(OutputError::of_temporary_file)?.is_empty() {
            let fields = read_frame(&mut file).and_then(|json| Ok(serde_json::from_slice::<Fields>(&json)?));
            let mut fields = fields.map_err(OutputError::of_temporary_file)?;
            let cells: Vec<Value> =
                self.fields.keys().map(|name| fields.swap_remove(name).unwrap_or_default()).collect();
            let bytes = read_frame(&mut file).map_err(OutputError::of_temporary_file)?;
            let mut rest = bytes.as_slice();
            let rows = std::iter::from_fn(|| {
                let (length, after) = rest.split_first_chunk()?;
                rest = after;
                rest.split_off(..usize::from_ne_bytes(*length))
            });
            take(&cells, rows.collect())?;
        }
        Ok(())
    }
}

/// Adds bytes after their length.
pub(super) fn frame(to: &mut Vec<u8>, bytes: &[u8]) {
    to.extend_from_slice(&bytes.len().to_ne_bytes());
    to.extend_from_slice(bytes);
}

fn read_frame(file: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = 0_usize.to_ne_bytes();
    file.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_ne_bytes(length)];
    file.read_exact(&mut bytes).map(|()| bytes)
}

fn kind_of(value: &Value) -> Option<Kind> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(_) => Kind::Boolean,
        Value::Number(number) if number.is_i64() => Kind::Integer,
        Value::Number(number) if number.is_f64() => Kind::Number,
        Value::Array(items) if items.iter().all(Value::is_string) => Kind::Texts,
        _ => Kind::Text,
    })
}

fn common_kind(a: Kind, b: Kind) -> Kind {
    match (a, b) {
        _ if a == b => a,
        (Kind::Integer, Kind::Number) | (Kind::Number, Kind::Integer) => Kind::Number,
        _ => Kind::Text,
    }
}
