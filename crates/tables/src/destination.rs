//! An output with its format.

use taleweft_document::Fields;

use crate::{Output, OutputError, OutputFormat, Page, Row, Screen, Sink};

/// Where and how results are written.
pub struct Destination<'a> {
    /// Where they go.
    pub output: Output<'a>,
    /// Their format.
    pub format: OutputFormat,
    /// What [`OutputFormat::Text`] is laid out for.
    pub screen: Screen,
}

impl<'a> Destination<'a> {
    /// A destination whose text has no colours and is not wrapped.
    pub fn new(output: Output<'a>, format: OutputFormat) -> Self {
        Self { output, format, screen: Screen::default() }
    }

    /// Writes rows as a table, or lets `show` lay them out for people.
    pub fn write_rows<R: Row>(self, rows: &[R], show: impl FnOnce(&mut Page)) -> Result<(), OutputError> {
        let mut sink = Sink::new(self)?;
        sink.add_rows(rows, Fields::new, show)?;
        sink.finish()
    }
}
