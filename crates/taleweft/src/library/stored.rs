//! A library's documents as the input of any run, and as an export.

use taleweft_document::Document;
use taleweft_library::{DocumentKey, Exported, Filter, Library, LibraryError, Packed};
use taleweft_sources::{Cause, Loaded, Place, Record, Records};

use crate::batch::Begun;
use crate::output::json_line;
use crate::{Error, Output, Pipeline, Progress, Watcher};

/// About how many bytes a word takes once it is decoded and written out.
pub(super) const WORD_WEIGHT: usize = 400;

/// The documents that pass a filter, as they are now, whatever is added meanwhile. None is read again.
pub fn records(library: &Library, filter: &Filter) -> Result<Records, Error> {
    records_by(library, filter, |_, _, packed| Ok(|| packed.unpack()))
}

/// The same, each with its sentences' vectors, which must all lie in one space.
pub fn records_with_vectors(library: &Library, filter: &Filter) -> Result<Records, Error> {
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
