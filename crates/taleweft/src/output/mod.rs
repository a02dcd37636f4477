//! Where results go, and in what form: a page for people, or a table.

mod file;
mod page;
mod sink;
mod table;

pub use file::Output;
pub use page::{Ink, Page, Screen, printable};
pub(crate) use sink::{Encoded, Encoder, Sink};
pub(crate) use table::json_line;
pub use table::{Kind, Row, Rows, Table};

use crate::{Error, Fields, OutputFormat, Progress};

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

    /// Writes what a whole run has found, unless all its inputs failed.
    pub fn unless_all_failed(
        self,
        progress: Progress,
        write: impl FnOnce(Self) -> Result<(), Error>,
    ) -> Result<Progress, Error> {
        progress.unless_all_failed(|| write(self))
    }

    /// Writes rows as a table, or lets `show` lay them out for people.
    pub(crate) fn write_rows<R: Row>(self, rows: &[R], show: impl FnOnce(&mut Page)) -> Result<(), Error> {
        let mut sink = Sink::new(self)?;
        sink.add_rows(rows, Fields::new, show)?;
        sink.finish()
    }
}
