//! A workbook's sheets as tables.

use std::io::Cursor;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::sheet::Sheet;
use crate::content::Context;
use crate::error::{Cause, InputError, Place};
use crate::formats::table;
use crate::options::InputOptions;
use crate::record::{Records, only};
use crate::stream::Stream;

/// The rows of each sheet. The first has the workbook's name, and the others theirs below that.
pub(crate) fn records(place: &Place, mut sheets: Vec<Sheet>, context: &Context) -> Result<Records, Cause> {
    sheets.retain(|sheet| !sheet.is_empty());
    let options = InputOptions { encoding: None, ..(*context.options).clone() }.into();
    let mut tables = Vec::new();
    for (at, sheet) in sheets.into_iter().enumerate() {
        let place = if at == 0 { place.clone() } else { Place::new(format!("{}/{}", place.file, sheet.name)) };
        let records = if sheet.is_hidden {
            only(Err(place.error(Cause::Unsupported { what: "a hidden sheet", advice: "show it" }.passed_over())))
        } else {
            let csv = Box::new(Cursor::new(sheet.into_csv()?));
            table::records(Stream::open(place, csv, Some(UTF_8), Arc::clone(&options), context.is_only_kind)?)
        };
        tables.push(records.peekable());
    }
    if tables.is_empty() {
        return Err(Cause::NoText);
    }
    // Beside a sheet of texts, one of figures is no fault.
    let has_texts = tables.iter_mut().any(|table| {
        !matches!(
            table.peek(),
            None | Some(Err(InputError { cause: Cause::NoField { .. } | Cause::PassedOver(_), .. }))
        )
    });
    let excused = move |InputError { place, cause }| match cause {
        Cause::NoField { .. } if has_texts => place.error(cause.passed_over()),
        cause => place.error(cause),
    };
    Ok(Box::new(tables.into_iter().flatten().map(move |record| record.map_err(excused))))
}
