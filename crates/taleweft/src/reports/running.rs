//! Whole runs, from records to an output.

use taleweft_document::Document;
use taleweft_sources::Records;

use super::{Report, words};
use crate::entities::without_pronouns;
use crate::output::{Sink, json_line};
use crate::{Destination, Error, OutputFormat, Page, Pipeline, Progress, Row, Rows, Watcher};

impl Pipeline {
    /// Reads records and writes a report on each. If all of them fail, nothing is written.
    ///
    /// ```
    /// use taleweft::{Destination, InputOptions, Inputs, Output, OutputFormat, Pipeline, reports};
    ///
    /// let records = Inputs::new(["../../samples"], InputOptions::default()).records();
    /// let (mut csv, mut problems) = (Vec::new(), Vec::new());
    /// let destination = Destination::new(Output::new(&mut csv), OutputFormat::Csv);
    /// Pipeline::new()?.report(records, &reports::Chains::default(), destination, &mut problems)?;
    /// assert!(problems.is_empty() && csv.starts_with(b"document,entity,name,"));
    /// # Ok::<(), taleweft::Error>(())
    /// ```
    pub fn report(
        &self,
        records: Records,
        report: &impl Report,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        self.write_each(
            records,
            |document| report.rows(document),
            |document, page| report.show(document, page),
            destination,
            watcher,
        )
    }

    /// Reads records and writes the whole documents; as text, with names for their pronouns.
    ///
    /// If all of them fail, nothing is written.
    pub fn write_documents(
        &self,
        records: Records,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let encode: fn(Document) -> Vec<u8> = match destination.format {
            OutputFormat::Text => |document| format!("{}\n\n", without_pronouns(&document).trim_end()).into_bytes(),
            OutputFormat::Conllu => |document| document.to_conllu().into_bytes(),
            OutputFormat::Jsonl => |document| json_line(&document),
            _ => return self.write_each(records, words::rows, |_, _| (), destination, watcher),
        };
        let mut output = destination.output;
        self.stream(records, watcher, encode, |lines| output.put(&lines))?.unless_all_failed(|| output.finish())
    }

    fn write_each<R: Row>(
        &self,
        records: Records,
        rows: impl Fn(&Document) -> Vec<R> + Sync,
        show: impl Fn(&Document, &mut Page) + Sync,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let mut sink = Sink::<R>::new(destination)?;
        let encoder = sink.encoder;
        let encode = |document: Document| {
            encoder.encode(|format| Rows::new(format, &rows(&document), &document.fields), |page| show(&document, page))
        };
        self.stream(records, watcher, encode, |encoded| sink.write(encoded))?.unless_all_failed(|| sink.finish())
    }
}
