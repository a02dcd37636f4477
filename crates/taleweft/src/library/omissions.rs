//! What a run leaves out is noted in the library, until it is added again.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;

use serde::Serialize;
use taleweft_library::{Library, LibraryError, Omission};
use taleweft_sources::{Cause, InputError};

use super::origins::Origins;
use crate::{Destination, Error, Ink, Kind, Progress, Row, Watcher};

/// The most inputs of one run that are noted.
const MOST: usize = 10_000;

/// The earlier omissions that a run has read documents from.
pub(super) struct Mending {
    open: HashSet<String>,
    /// The file that was met last.
    last: Option<Arc<str>>,
    pub mended: Vec<String>,
}

impl Mending {
    pub fn new(library: &Library) -> Result<Self, LibraryError> {
        let open = library.omissions(&[])?.into_iter().map(|it| it.source).collect();
        Ok(Self { open, last: None, mended: Vec::new() })
    }

    /// A file's documents mend its own omission, and those of the archives and folders around it up to the `input`
    /// that was named. A folder further out has not been looked through again.
    pub fn meet(&mut self, origins: &Origins, file: &Arc<str>, input: &str) {
        if self.open.is_empty() || self.last.replace(file.clone()).as_ref() == Some(file) {
            return;
        }
        let (source, input) = (origins.source(file), origins.source(input));
        let around = source.match_indices(['/', '\\']).map(|(end, _)| &source[..end]);
        let inside = around.filter(|own| own.len() >= input.len());
        self.mended.extend(inside.chain([&*source, &*input]).filter_map(|own| self.open.take(own)));
    }
}

/// A watcher that also notes what is left out.
pub(super) struct Noting<'a> {
    pub watcher: &'a mut dyn Watcher,
    pub origins: &'a Origins,
    pub collections: &'a [String],
    pub omissions: BTreeMap<String, Omission>,
}

impl Watcher for Noting<'_> {
    fn problem(&mut self, error: InputError) {
        let is_gap = error.is_failure() || error.skipped() + error.unread_pages() > 0;
        // A mistyped name is no part of a collection.
        if is_gap && !matches!(error.cause, Cause::Missing) && self.omissions.len() < MOST {
            let omission = self.omissions.entry(self.origins.source(&error.place.file)).or_insert_with_key(|source| {
                let line = error.place.line.map(|line| format!("line {line}: ")).unwrap_or_default();
                let (cause, collections) = (format!("{line}{}", error.cause), self.collections.into());
                Omission { source: source.clone(), cause, problems: 0, collections }
            });
            omission.problems += 1;
        }
        self.watcher.problem(error);
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        self.watcher.progress(progress)
    }
}

#[derive(Serialize)]
struct OmissionRow(Omission);

impl Row for OmissionRow {
    const COLUMNS: &[(&str, Kind)] =
        &[("source", Kind::Text), ("cause", Kind::Text), ("problems", Kind::Integer), ("collections", Kind::Texts)];
}

/// Writes a line for each input that was left out of any of some collections, or with none of the library.
pub fn write_unread(library: &Library, collections: &[String], destination: Destination) -> Result<(), Error> {
    let rows = Vec::from_iter(library.omissions(collections)?.into_iter().map(OmissionRow));
    Ok(destination.write_rows(&rows, |page| {
        for OmissionRow(Omission { source, cause, problems, .. }) in &rows {
            page.line(0, 4).put(&[(Ink::Heading, source)]).tab(18).words(Ink::Plain, cause);
            if *problems > 1 {
                page.words(Ink::Faint, &format!("(and {} more)", problems - 1));
            }
        }
    })?)
}

/// Takes those same inputs off the list.
pub fn dismiss_unread(library: &mut Library, collections: &[String]) -> Result<(), Error> {
    let sources = Vec::from_iter(library.omissions(collections)?.into_iter().map(|omission| omission.source));
    Ok(library.replace_omissions(&sources, &[])?)
}
