//! Tables as CSV or TSV, in which no cell is a formula.

use std::borrow::Cow;

use serde_json::Value;

use super::Kind;
use super::spool::Spool;
use crate::{Output, OutputError, OutputFormat};

/// Excel knows UTF-8 by it.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn write(
    format: OutputFormat,
    columns: &[(&str, Kind)],
    spool: Spool,
    output: &mut Output,
) -> Result<(), OutputError> {
    let fields = spool.columns().into_iter().map(|(name, _)| name.into());
    let header: Vec<Value> = columns.iter().map(|&(name, _)| name.into()).chain(fields).collect();
    if format == OutputFormat::ExcelCsv {
        output.put(BYTE_ORDER_MARK.as_bytes())?;
    }
    output.put(&[line(format, &header), b"\n".into()].concat())?;
    spool.replay(|fields, rows| {
        // The empty cell stands for the row's own, and leaves a delimiter after them.
        let mut end = line(format, &[&[Value::Null], fields].concat());
        end.push(b'\n');
        output.put(&rows.into_iter().flat_map(|row| [row, &end]).collect::<Vec<_>>().concat())
    })
}

/// Rows whose columns are known only at run time, as a file of [`OutputFormat::ExcelCsv`].
pub fn excel_csv(rows: &[Vec<Value>]) -> Vec<u8> {
    let lines = rows.iter().flat_map(|cells| line(OutputFormat::ExcelCsv, cells).into_iter().chain(*b"\n"));
    BYTE_ORDER_MARK.bytes().chain(lines).collect()
}

/// Some cells of a line, without its end.
pub(super) fn line(format: OutputFormat, cells: &[Value]) -> Vec<u8> {
    let delimiter = if format == OutputFormat::Tsv { '\t' } else { ',' };
    let mut line = String::new();
    for (at, cell) in cells.iter().enumerate() {
        line.extend((at > 0).then_some(delimiter));
        let text = text_of(cell);
        let guard = if is_formula(&text) { "'" } else { "" };
        // Spreadsheets in many countries split at semicolons, which would begin a new cell.
        if text.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'\t' | b'\n' | b'\r')) {
            line.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
        } else {
            line.extend([guard, &text]);
        }
    }
    line.into_bytes()
}

fn text_of(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(items) if items.iter().all(|item| item.is_string() || item.is_number()) => {
            items.iter().map(text_of).collect::<Vec<_>>().join("; ").into()
        }
        _ => cell.to_string().into(),
    }
}

fn is_formula(text: &str) -> bool {
    (text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']))
        && !text.parse().is_ok_and(f64::is_finite)
}
