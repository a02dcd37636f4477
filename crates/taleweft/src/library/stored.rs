//! A library's documents as the input of any run, and as an export.

use std::sync::Arc;

use taleweft_document::Document;
use taleweft_events::EventFilter;
use taleweft_library::{DocumentKey, Exported, Filter, Library, LibraryError, Packed};
use taleweft_sources::{Cause, Loaded, Place, Record, Records};

use crate::batch::Begun;
use crate::output::json_line;
use crate::{Error, Output, Pipeline, Progress, Watcher, options};

/// About how many bytes a word takes once it is decoded and written out.
pub(super) const WORD_WEIGHT: usize = 400;

/// The documents that pass a filter, as they are now, whatever is added meanwhile. None is read again.
pub fn records(library: &Library, filter: &Filter) -> Result<Records, Error> {
    records_by(library, filter, |_, _, packed| Ok(|| packed.unpack()))
}

/// What a job needs of a library's documents.
#[derive(Clone, Debug, Default)]
pub enum Needs {
    /// Each one whole.
    #[default]
    Documents,
    /// Each with its sentences' vectors, which must all lie in one space.
    Vectors,
    /// Only these events, so a document that cannot have any comes with just its id and fields.
    Events(Arc<EventFilter>),
}

impl Needs {
    /// What a report on these events needs. Aliases and groups give names that no stored document has.
    pub fn of_events(events: &options::Events, has_aliases: bool) -> Self {
        let is_renaming = has_aliases || events.actors.is_some();
        if is_renaming { Self::Documents } else { Self::Events(events.clone().report().filter.into()) }
    }
}

/// Like [`records`], with what a job needs of each.
pub fn records_for(library: &Library, filter: &Filter, needs: &Needs) -> Result<Records, Error> {
    match needs.clone() {
        Needs::Documents => records(library, filter),
        Needs::Vectors => with_vectors(library, filter),
        Needs::Events(events) => records_by(library, filter, move |_, _, packed| {
            let events = events.clone();
            Ok(move || {
                if events.may_match(packed.may_have()) {
                    return packed.unpack();
                }
                Ok(Document { fields: packed.fields().clone(), ..Document::new(packed.id, "") })
            })
        }),
    }
}

fn with_vectors(library: &Library, filter: &Filter) -> Result<Records, Error> {
    if let Some(&first) = library.keys(filter)?.first() {
        library.require_space(&library.packed(first)?.provenance.space)?;
    }
    records_by(library, filter, |library, key, packed| {
        let vectors = library.vectors_of(key)?;
        Ok(|| Ok(Document { vectors, ..packed.unpack()? }))
    })
}

/// Records whose documents are made, on any thread, by what `fetch` gives for each.
pub(super) fn records_by<Decode: FnOnce() -> Result<Document, LibraryError> + Send + 'static>(
    library: &Library,
    filter: &Filter,
    fetch: impl Fn(&Library, DocumentKey, Packed) -> Result<Decode, LibraryError> + Send + 'static,
) -> Result<Records, Error> {
    let library = library.reopen()?.freeze()?;
    let keys = library.keys(filter)?;
    let (count, file) = (keys.len() as f64, Place::new(library.path().to_string_lossy()));
    let failure = |place: &Place, error: LibraryError| place.error(Cause::Library(error.to_string()));
    Ok(Box::new(keys.into_iter().enumerate().map(move |(at, key)| {
        let packed = library.packed(key).map_err(|error| failure(&file, error))?;
        let (place, weight) = (Place::new(packed.id.as_str()), packed.words * WORD_WEIGHT);
        let decode = fetch(&library, key, packed).map_err(|error| failure(&place, error))?;
        let mut record = Record::new(place, weight, move |place| {
            Ok(Loaded { document: decode().map_err(|error| failure(place, error))?, is_complete: true })
        });
        record.share = Some((at + 1) as f64 / count);
        Ok(record)
    })))
}

impl Pipeline {
    /// Writes the documents that pass a filter as JSON Lines, which [`Pipeline::add`] takes back without reading them.
    ///
    /// With the default filter it also writes earlier versions, corrections, points of interest, stories, models and pictures. A part
    /// is often meant for someone else, so it has only documents.
    pub fn export(
        &self,
        library: &Library,
        filter: &Filter,
        mut output: Output,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let records = records_by(library, filter, |library, key, packed| {
            let (sightings, vectors) = (library.sightings(key)?, library.vectors_of(key)?);
            Ok(move || Exported::line(packed, sightings, &vectors))
        })?;
        let encode =
            |record: Record| record.load().map(|it| Begun::Done(it.document.words.len(), json_line(&it.document)));
        let progress = self.stream_records(records, watcher, encode, |line| Ok(output.put(&line)?))?;
        if *filter == Filter::default() {
            library.snapshot(|library| {
                library.export_extras(|extra| output.put(&json_line(&extra)).map_err(Error::from))
            })?;
        }
        output.finish()?;
        Ok(progress)
    }
}
