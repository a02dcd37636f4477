//! The filled cells of a workbook, whichever program saved it.

use std::collections::BTreeSet;

use crate::error::Cause;
use crate::limits;

/// The rows of Excel's sheets are a sixteenth of this.
const ROWS: usize = 1 << 24;

const TOO_LARGE: Cause = Cause::TooLarge { what: "workbook", limit: limits::BINARY };

pub(crate) struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Each cell's row, column and text.
    cells: Vec<(u32, u32, String)>,
}

#[derive(Default)]
pub(super) struct Workbook {
    pub sheets: Vec<Sheet>,
    size: usize,
}

impl Workbook {
    pub fn start(&mut self, name: String, is_hidden: bool) {
        self.sheets.push(Sheet { name, is_hidden, cells: Vec::new() });
    }

    /// Fills a cell of the last sheet.
    pub fn put(&mut self, row: usize, column: usize, text: String) -> Result<(), Cause> {
        let Some(sheet) = self.sheets.last_mut().filter(|_| !text.is_empty()) else { return Ok(()) };
        self.size += text.len() + size_of::<(u32, u32, String)>();
        if self.size > limits::BINARY || row.max(column) >= ROWS {
            return Err(TOO_LARGE);
        }
        sheet.cells.push((row as u32, column as u32, text));
        Ok(())
    }
}

impl Sheet {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The sheet without its empty columns, so that it is read like any table.
    pub fn into_csv(mut self) -> Result<Vec<u8>, Cause> {
        self.cells.sort_by_key(|&(row, column, _)| (row, column));
        let columns: BTreeSet<u32> = self.cells.iter().map(|&(_, column, _)| column).collect();
        let (mut csv, mut lines) = (String::new(), 0);
        for cells in self.cells.chunk_by(|first, second| first.0 == second.0) {
            csv.extend((lines..cells[0].0).map(|_| '\n'));
            lines = cells[0].0 + 1;
            for column in &columns {
                if let Ok(at) = cells.binary_search_by_key(column, |cell| cell.1) {
                    csv.extend(["\"", &cells[at].2.replace('"', "\"\""), "\""]);
                }
                csv.push(',');
            }
            csv.pop();
            csv.push('\n');
            if csv.len() > limits::BINARY {
                return Err(TOO_LARGE);
            }
        }
        Ok(csv.into_bytes())
    }
}
