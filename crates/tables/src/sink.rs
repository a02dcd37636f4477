//! Results one after another, each as rows of a table or as a page for people.

use std::mem;

use taleweft_document::Fields;

use crate::{Destination, Output, OutputError, OutputFormat, Page, Row, Rows, Screen, Table};

/// The lines of a list go out in blocks of about this size.
const BLOCK: usize = 64 << 10;

/// Takes results in the form that its destination asks for.
pub struct Sink<'a, R> {
    target: Target<'a, R>,
    /// For the threads that make its results.
    pub encoder: Encoder,
}

enum Target<'a, R> {
    /// With the lines that wait.
    Pages(Output<'a>, String),
    Table(Table<'a, R>),
}

/// Puts results in a sink's form, on any thread.
#[derive(Clone, Copy)]
pub struct Encoder {
    format: OutputFormat,
    screen: Screen,
}

/// One result in a sink's form.
pub enum Encoded {
    /// For people.
    Page(String),
    /// For a table.
    Rows(Rows),
}

impl Encoder {
    /// Calls only one of `rows` and `show`.
    pub fn encode(self, rows: impl FnOnce(OutputFormat) -> Rows, show: impl FnOnce(&mut Page)) -> Encoded {
        if self.format != OutputFormat::Text {
            return Encoded::Rows(rows(self.format));
        }
        let mut page = Page::new(self.screen);
        show(&mut page);
        Encoded::Page(page.finish())
    }
}

impl<'a, R: Row> Sink<'a, R> {
    /// Fails if rows have no form in the destination's format.
    pub fn new(Destination { output, format, screen }: Destination<'a>) -> Result<Self, OutputError> {
        let target = match format {
            OutputFormat::Text => Target::Pages(output, String::new()),
            _ => Target::Table(Table::new(format, output)?),
        };
        Ok(Self { target, encoder: Encoder { format, screen } })
    }

    /// Writes what its encoder has made. A page goes out at once, with an empty line after it.
    pub fn write(&mut self, encoded: Encoded) -> Result<(), OutputError> {
        match (&mut self.target, encoded) {
            (Target::Pages(output, lines), Encoded::Page(page)) => {
                output.put_raw((mem::take(lines) + &page).as_bytes())
            }
            (Target::Table(table), Encoded::Rows(rows)) => table.write(rows),
            _ => unreachable!("results are encoded by the sink's own encoder"),
        }
    }

    /// Adds one item of a list.
    pub fn add(
        &mut self,
        row: R,
        fields: impl FnOnce() -> Fields,
        show: impl FnOnce(&R, &mut Page),
    ) -> Result<(), OutputError> {
        self.add_rows(std::slice::from_ref(&row), fields, |page| show(&row, page))
    }

    pub(crate) fn add_rows(
        &mut self,
        rows: &[R],
        fields: impl FnOnce() -> Fields,
        show: impl FnOnce(&mut Page),
    ) -> Result<(), OutputError> {
        match (self.encoder.encode(|format| Rows::new(format, rows, &fields()), show), &mut self.target) {
            (Encoded::Page(page), Target::Pages(output, lines)) => {
                lines.push_str(page.strip_suffix('\n').unwrap_or(&page));
                if lines.len() > BLOCK { output.put_raw(mem::take(lines).as_bytes()) } else { Ok(()) }
            }
            (encoded, _) => self.write(encoded),
        }
    }

    /// Writes the rest, and finishes the output.
    pub fn finish(self) -> Result<(), OutputError> {
        match self.target {
            Target::Table(table) => table.finish(),
            Target::Pages(mut output, lines) => output.put_raw(lines.as_bytes()).and_then(|()| output.finish()),
        }
    }
}
