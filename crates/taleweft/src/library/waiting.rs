//! The documents that may be edits, set aside until a run has met all its inputs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use taleweft_document::Document;
use taleweft_library::Arrival;
use taleweft_sources::{InputError, Loaded, Place, Record, Records};
use taleweft_tables::OutputError;

use crate::{Error, Progress, Watcher};

/// About how many times its size a line takes in memory once it is read.
const GROWTH: usize = 64;

/// They wait in a temporary file, since a whole table may have changed.
#[derive(Default)]
pub(super) struct Waiting {
    file: Option<BufWriter<File>>,
    pub count: usize,
}

#[derive(Serialize, Deserialize)]
struct Line<D> {
    file: String,
    line: Option<usize>,
    is_complete: bool,
    document: D,
}

impl Waiting {
    pub fn push(&mut self, place: &Place, arrival: &Arrival) -> Result<(), Error> {
        let (is_complete, document) = (arrival.is_read, arrival.document());
        let line = Line { file: place.file.to_string(), line: place.line, is_complete, document };
        self.count += 1;
        Ok(self.write(&line).map_err(OutputError::of_temporary_file)?)
    }

    fn write(&mut self, line: &Line<&Document>) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(BufWriter::new(tempfile::tempfile()?)),
        };
        serde_json::to_writer(&mut *file, line)?;
        file.write_all(b"\n")
    }

    /// Their records, from the first. Those of an earlier call must have been dropped.
    pub fn records(&mut self) -> Result<Records, Error> {
        let Some(file) = &mut self.file else { return Ok(Box::new(std::iter::empty())) };
        let file = file.rewind().and_then(|()| file.get_ref().try_clone()).map_err(OutputError::of_temporary_file)?;
        let count = self.count;
        Ok(Box::new(BufReader::new(file).lines().take(count).zip(1..).map(move |(json, number)| {
            let parsed = json.and_then(|json| Ok((serde_json::from_str::<Line<Document>>(&json)?, json.len())));
            let (Line { file, line, is_complete, document }, size) =
                parsed.map_err(|error| Place::new("a temporary file").error(error))?;
            let place = Place { line, ..Place::new(file) };
            let mut record = Record::new(place, size * GROWTH, move |_| Ok(Loaded { document, is_complete }));
            record.share = Some(f64::from(number) / count as f64);
            Ok(record)
        })))
    }
}

/// Shows the work on those that waited as the rest of the run that has come as far as `before`.
pub(super) struct Resumed<'a> {
    pub watcher: &'a mut dyn Watcher,
    pub before: Progress,
}

impl Resumed<'_> {
    pub fn total(&self, progress: &Progress) -> Progress {
        Progress {
            documents: self.before.documents + progress.documents,
            words: self.before.words + progress.words,
            share: progress.share,
            ..self.before
        }
    }
}

impl Watcher for Resumed<'_> {
    fn problem(&mut self, error: InputError) {
        // Its notes were given when it was first met.
        if error.is_failure() && error.unread_pages() == 0 {
            self.before.count(&error);
            self.watcher.problem(error);
        }
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.watcher.progress(&self.total(progress))
    }
}
