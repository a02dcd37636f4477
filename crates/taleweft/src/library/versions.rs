//! Listing a document's versions, and restoring one.

use serde::Serialize;
use taleweft_document::{Fields, counted};
use taleweft_library::{DocumentKey, Entry, Filter, Library, Provenance, Version};

use super::browsing::opening;
use super::editing;
use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Pipeline, Row};

/// One version of a document. Its fields follow these in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct VersionRow {
    /// The document's id.
    pub document: String,
    /// The version's number.
    pub version: usize,
    /// Whether it is the one that all other commands see.
    pub current: bool,
    /// When another took its place, in UTC.
    pub replaced: Option<String>,
    /// The number of its words.
    pub words: usize,
    /// Its whole text.
    pub text: String,
}

impl Row for VersionRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("version", Kind::Integer),
        ("current", Kind::Boolean),
        ("replaced", Kind::Text),
        ("words", Kind::Integer),
        ("text", Kind::Text),
    ];
}

/// Writes a line for each version of the documents with some ids, files or folders. With no `names`, it takes all
/// documents that have more than one.
pub fn write_versions(library: &Library, names: &[String], destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    library.snapshot(|library| {
        let mut keys = super::documents_meant(library, names)?;
        if names.is_empty() {
            keys.extend(library.summaries(&Filter::default())?.iter().filter(|it| it.versions > 1).map(|it| it.key));
        }
        for key in keys {
            for Version { number, replaced, words } in library.versions(key)? {
                let packed = library.version(key, number)?;
                let (document, text, current) = (packed.id.clone(), packed.text().as_str().into(), replaced.is_none());
                let row = VersionRow { document, version: number, current, replaced, words, text };
                sink.add(row, || Fields::clone(packed.fields()), |row, page| show(row, &opening(packed.text()), page))?;
            }
        }
        Ok::<(), Error>(())
    })?;
    Ok(sink.finish()?)
}

fn show(row: &VersionRow, opening: &str, page: &mut Page) {
    let state =
        row.replaced.as_ref().map_or("current".into(), |time| format!("until {}", time.get(..10).unwrap_or(time)));
    let details = format!("({state}; {})", counted(row.words, "word"));
    page.line(0, 4).put(&[(Ink::Heading, &row.document)]).words(Ink::Plain, &format!("version {}", row.version));
    page.put(&[(Ink::Faint, &details)]).line(4, 4).words(Ink::Plain, opening);
}

/// The one document with an id, or from a file.
pub fn only_document(library: &Library, name: &str) -> Result<DocumentKey, Error> {
    match super::documents_meant(library, &[name.into()])?[..] {
        [key] => Ok(key),
        ref keys => Err(Error::WrongCall(format!("{name:?} stands for {} documents; name one by its id", keys.len()))),
    }
}

impl Pipeline {
    /// Makes a version of a document the current one, and gives its number. With no `number`, that is the one that was
    /// current before. The text that it replaces is kept as a version in turn.
    pub fn restore(&self, library: &mut Library, key: DocumentKey, number: Option<usize>) -> Result<usize, Error> {
        library.require_space(self.vector_space())?;
        let (summary, number, packed, edits) = library.snapshot(|library| {
            let (summary, versions) = (library.summary(key)?, library.versions(key)?);
            let last = versions.iter().filter(|it| it.replaced.is_some()).max_by_key(|it| &it.replaced);
            let lacking = || Error::WrongCall(format!("{:?} has no earlier version", summary.id));
            let number = number.or(last.map(|it| it.number)).ok_or_else(lacking)?;
            let edits = library.edits(&summary.id)?;
            Ok::<_, Error>((summary, number, library.version(key, number)?, edits))
        })?;
        let provenance = Provenance { space: self.vector_space().into(), ..packed.provenance.clone() };
        let document = packed.as_stored().unpack()?;
        let mut document = self.install(|| self.with_vectors(document));
        let given = document.fields.clone();
        library.corrected_fields(key)?.apply(&mut document.fields);
        // Its events may have been dated by a correction that no longer holds.
        taleweft_events::annotate(&mut document);
        editing::apply(&edits, &mut document);
        library.save_restored(key, summary.revision, &Entry::new(document, provenance), &edits, &given)?;
        Ok(number)
    }
}
