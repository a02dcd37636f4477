//! Adding records to a library, with no more reading than they need.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use taleweft_document::Document;
use taleweft_document::counted;
use taleweft_library::{Entry, Exported, Library, LibraryError, Origin, Run};
use taleweft_sources::{Cause, Loaded, Record, Records};

use super::editing;
use super::origins::Origins;
use super::writer::{Prepared, Writer};

use crate::batch::Begun;
use crate::{Destination, Error, Ink, Kind, Pipeline, Progress, Row, Watcher};

/// How to add documents.
#[derive(Clone, Debug, Default)]
pub struct AddOptions {
    /// The collections to put them in, beside any that they are in already.
    pub collections: Vec<String>,
    /// Whether to read even those that the library has, as after an upgrade.
    pub again: bool,
}

/// What a run of adding did.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Added {
    /// The new documents.
    pub added: usize,
    /// Those that took the place of an earlier version.
    pub replaced: usize,
    /// Those that the library had already.
    pub unchanged: usize,
    /// The new documents that repeat another.
    pub reprints: usize,
    /// The new documents that got a longer id, because another had theirs.
    pub renamed: usize,
    /// The run's counts of words and failures.
    #[serde(skip)]
    pub progress: Progress,
}

impl Row for Added {
    const COLUMNS: &[(&str, Kind)] = &[
        ("added", Kind::Integer),
        ("replaced", Kind::Integer),
        ("unchanged", Kind::Integer),
        ("reprints", Kind::Integer),
        ("renamed", Kind::Integer),
    ];
}

impl fmt::Display for Added {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = format!("Added {}", counted(self.added, "document"));
        line.extend((self.reprints > 0).then(|| format!(" ({})", counted(self.reprints, "reprint"))));
        line.extend((self.replaced > 0).then(|| format!(", replaced {}", self.replaced)));
        line.extend((self.unchanged > 0).then(|| format!(", left {} unchanged", self.unchanged)));
        formatter.write_str(&line)
    }
}

impl Added {
    /// Writes this as one line.
    pub fn write(self, destination: Destination) -> Result<(), Error> {
        Ok(destination.write_rows(&[self], |page| _ = page.line(0, 2).words(Ink::Plain, &self.to_string()))?)
    }
}

impl Pipeline {
    /// Reads records into a library, and joins their entities with those that it has.
    ///
    /// Documents are saved every few seconds. If the run is cancelled or killed those stay, and the next run with the
    /// same inputs skips them.
    pub fn add(
        &self,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        self.add_from(Some(Origins::of(library)), library, records, options, watcher)
    }

    /// Like [`Pipeline::add`], but no document replaces another. It is for uploads, whose names are not places.
    pub fn add_beside(
        &self,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        self.add_from(None, library, records, options, watcher)
    }

    fn add_from(
        &self,
        origins: Option<Origins>,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        let (run, lookup) = (Run::new(&options.collections, options.again)?, Mutex::new(library.reopen()?));
        let preparer = Preparer { pipeline: self, library: &lookup, again: options.again };
        let work = |record: Record| {
            let place = record.place.clone();
            let loaded = record.load()?;
            let Document { id, text, fields, .. } = &loaded.document;
            // A row without text still has its fields to keep.
            if text.as_str().trim().is_empty() && fields.is_empty() {
                return Err(place.error(Cause::PassedOver(Cause::NoText.into())));
            }
            let origin = origins.as_ref().map_or_else(|| Origin::new("", id), |origins| origins.origin(&place, id));
            preparer.prepare(loaded, origin).map_err(|error| place.error(Cause::Library(error.to_string())))
        };
        let afresh = |document, origin| {
            let loaded = Loaded { document, is_complete: false };
            let preparer = Preparer { again: true, ..preparer };
            self.install(|| Ok(preparer.prepare(loaded, origin)?.finish(|loaded| self.complete(loaded)).1))
        };
        let writer = Writer::new(library, run, &afresh);
        let result =
            self.stream_records(records, &mut writer.watching(watcher), work, |prepared| writer.take(prepared));
        writer.finish(result)
    }
}

#[derive(Clone, Copy)]
struct Preparer<'a> {
    pipeline: &'a Pipeline,
    library: &'a Mutex<Library>,
    again: bool,
}

impl<'a> Preparer<'a> {
    fn ask<T>(&self, question: impl FnOnce(&Library) -> Result<T, LibraryError>) -> Result<T, LibraryError> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner).snapshot(question)
    }

    fn prepare(self, mut loaded: Loaded, origin: Origin) -> Result<Begun<'a, Prepared>, LibraryError> {
        match Exported::take_from(&mut loaded.document)? {
            Some(Exported::Extra(extra)) => return Ok(Begun::Done(0, Prepared::Extra(extra))),
            Some(Exported::Document { origin, reader, collections, .. }) => {
                return Ok(Begun::to_read(loaded, move |document| {
                    let entry = Entry::new(self.pipeline.with_vectors(document), origin, &reader);
                    Prepared::Entry(entry.imported(collections).into())
                }));
            }
            None => {}
        }
        let known = self.ask(|library| library.known(&loaded.document, &origin))?;
        if known.is_unchanged && !self.again {
            return Ok(Begun::Done(0, Prepared::Unchanged(loaded.document.into(), origin)));
        }
        let own_fields = std::mem::replace(&mut loaded.document.fields, known.fields);
        let entry = move |mut document: Document, reader: &str| {
            editing::apply(&known.edits, &mut document);
            document.fields = own_fields;
            Prepared::Entry(Entry::new(document, origin, reader).into())
        };
        let twin = known.twin.filter(|_| !self.again && loaded.document.words.is_empty());
        Ok(match twin.and_then(|twin| self.like_twin(&loaded.document, twin)) {
            Some((document, reader)) => Begun::Done(document.words.len(), entry(document, &reader)),
            None => Begun::to_read(loaded, move |document| {
                entry(self.pipeline.with_vectors(document), self.pipeline.reader().version())
            }),
        })
    }

    /// The reading of a stored document with the same text. Events are found again, since their dates follow a field.
    fn like_twin(&self, document: &Document, twin: i64) -> Option<(Document, String)> {
        let (packed, vectors) = self.ask(|library| Ok((library.packed(twin)?, library.vectors_of(twin)?))).ok()?;
        let reader = packed.reader.clone();
        let stored = packed.unpack().ok().filter(|stored| stored.text == document.text)?;
        let mut reused = Document { id: document.id.clone(), fields: document.fields.clone(), vectors, ..stored };
        taleweft_events::annotate(&mut reused);
        Some((reused, reader))
    }
}
