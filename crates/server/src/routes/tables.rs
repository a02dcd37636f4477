//! Any rows that a page shows, as a file.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use taleweft::output::excel_csv;

use crate::api::{Api, Call, File};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.post("/api/table.csv", "Writes some rows as a table that Excel opens", write);
}

#[derive(Deserialize, JsonSchema)]
struct ShownRows {
    /// The file's name, less its ending.
    name: String,
    /// The names of the columns, and then each row's cells.
    rows: Vec<Vec<Value>>,
}

fn write(_: &Call, ShownRows { name, rows }: ShownRows) -> Result<File> {
    Ok(File::csv(&name, excel_csv(&rows)))
}
