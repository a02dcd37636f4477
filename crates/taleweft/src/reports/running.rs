//! Whole runs, from records to an output.

use taleweft_document::Document;
use taleweft_library::Library;
use taleweft_network::{Builder, Network, NetworkOptions, Part};
use taleweft_reports::{Counter, Counts, Events, Grouping, Report, Words};
use taleweft_sources::Records;
use taleweft_tables::{Sink, json_line};

use crate::entities::without_pronouns;
use crate::{Destination, Error, OutputFormat, Pipeline, Progress, Watcher};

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
    pub fn report<R: Report>(
        &self,
        records: Records,
        report: &R,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let mut sink = Sink::<R::Row>::new(destination)?;
        let encoder = sink.encoder;
        let encode = |mut document: Document| {
            self.group(&mut document);
            report.encode(&document, encoder)
        };
        self.stream(records, watcher, encode, |encoded| Ok(sink.write(encoded)?))?.unless_all_failed(|| sink.finish())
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
            _ => return self.report(records, &Words, destination, watcher),
        };
        let mut output = destination.output;
        self.stream(records, watcher, encode, |lines| Ok(output.put(&lines)?))?.unless_all_failed(|| output.finish())
    }

    /// Counts the events that pass a filter. It is an error if no document has a field that they are counted by.
    pub fn count(
        &self,
        records: Records,
        events: &Events,
        groupings: &[Grouping],
        watcher: &mut dyn Watcher,
    ) -> Result<(Counts, Progress), Error> {
        let mut counter = Counter::default();
        let count = |mut document: Document| {
            self.group(&mut document);
            Counter::of(&document, events, groupings)
        };
        let progress = self.stream(records, watcher, count, |own| {
            counter.merge(own);
            Ok(())
        })?;
        Ok((counter.finish(groupings).map_err(Error::NoSuchField)?, progress))
    }

    /// The network of some documents. With the `library` that they come from, its entities are the nodes.
    pub fn network(
        &self,
        records: Records,
        library: Option<&Library>,
        options: &NetworkOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<(Network, Progress), Error> {
        let mut builder = Builder::new(library);
        let part_of = |mut document: Document| {
            let grouped = self.group(&mut document);
            Part::of(&document, &grouped, options)
        };
        let progress = self.stream(records, watcher, part_of, |part| Ok(builder.add(part)?))?;
        Ok((builder.finish(options.min_weight)?, progress))
    }
}
