//! A document's title, author, date and genre, and a user's corrections of them.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Date, Document, Fields};
use taleweft_library::{CorrectedFields, DocumentKey, Entry, Genre, Given, Library, LibraryError};
use taleweft_options::NewDetails;
use taleweft_sources::Loaded;

use super::editing;
use super::rereading::as_given;
use crate::{Destination, Error, Ink, Kind, Pipeline, Row};

/// So many documents are corrected in one transaction.
const BATCH: usize = 64;

/// What describes a document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Details {
    /// Its id.
    pub id: String,
    /// Its title.
    pub title: Option<String>,
    /// Its author.
    pub author: Option<String>,
    /// Its date.
    pub date: Option<Date>,
    /// Its genre.
    pub genre: Genre,
    /// The names of those that a user has corrected.
    pub corrected: Vec<String>,
}

impl Row for Details {
    const COLUMNS: &[(&str, Kind)] = &[
        ("id", Kind::Text),
        ("title", Kind::Text),
        ("author", Kind::Text),
        ("date", Kind::Text),
        ("genre", Kind::Text),
        ("corrected", Kind::Texts),
    ];
}

/// One document's details.
pub fn details(library: &Library, key: DocumentKey) -> Result<Details, LibraryError> {
    library.snapshot(|library| {
        let summary = library.summary(key)?;
        Ok(Details {
            author: summary.fields().get("author").and_then(|author| author.as_str()).map(String::from),
            id: summary.id,
            title: summary.title,
            date: summary.date,
            genre: library.genre(key)?,
            corrected: library.corrected_fields(key)?.names().cloned().collect(),
        })
    })
}

/// Writes a line for each document.
pub fn write_details(documents: &[Details], destination: Destination) -> Result<(), Error> {
    Ok(destination.write_rows(documents, |page| {
        for Details { id, title, author, date, genre, .. } in documents {
            let rest = [author.clone(), date.map(|date| date.to_string()), Some(genre.to_string())];
            page.line(0, 4).put(&[(Ink::Heading, id)]).tab(18).words(Ink::Plain, title.as_deref().unwrap_or_default());
            page.words(Ink::Faint, &format!("({})", Vec::from_iter(rest.into_iter().flatten()).join("; ")));
        }
    })?)
}

impl Pipeline {
    /// Corrects the details of some documents, and gives them as they then are. The corrections outweigh the inputs
    /// from then on, through new versions and readings, until they are withdrawn.
    pub fn correct(
        &self,
        library: &mut Library,
        keys: &[DocumentKey],
        new: &NewDetails,
    ) -> Result<Vec<Details>, Error> {
        let (values, mut keys) = (new.values()?, keys.to_vec());
        keys.sort_unstable();
        keys.dedup();
        for batch in keys.chunks(BATCH) {
            let prepare = |library: &Library, key: DocumentKey| {
                let (summary, mut corrected) = (library.summary(key)?, library.corrected_fields(key)?);
                let mut fields = summary.fields();
                if new.withdraw {
                    std::mem::take(&mut corrected).withdraw(&mut fields);
                }
                values.iter().for_each(|(name, value)| corrected.set(&mut fields, name, value.clone()));
                Ok::<_, LibraryError>((key, summary.revision, self.with_fields(library, key, fields)?, corrected))
            };
            let entries =
                library.snapshot(|it| batch.iter().map(|&key| prepare(it, key)).collect::<Result<Vec<_>, _>>())?;
            library.save_details(&entries)?;
        }
        Ok(keys.iter().map(|&key| details(library, key)).collect::<Result<_, _>>()?)
    }

    /// A stored document with other fields. A mail with another sender is read again, since that is who "I" is.
    fn with_fields(&self, library: &Library, key: DocumentKey, fields: Fields) -> Result<Entry, LibraryError> {
        let packed = library.packed(key)?.as_stored();
        let (mut provenance, edits) = (packed.provenance.clone(), library.edits(&packed.id)?);
        let mut document = Document { vectors: library.vectors_of(key)?, ..packed.unpack()? };
        let sender = document.sender().map(String::from);
        refield(&mut document, fields);
        if document.sender() != sender.as_deref() && provenance.given == Given::Text {
            library.require_space(self.vector_space())?;
            let loaded = Loaded { document: as_given(document, Given::Text), is_complete: false };
            (document, provenance) = (self.install(|| self.complete(loaded)), self.provenance(Given::Text));
            editing::apply(&edits, &mut document);
        }
        Ok(Entry::new(document, provenance))
    }
}

/// Gives a document that was stored or exported without them its corrected fields.
pub(super) fn apply(corrected: &CorrectedFields, document: &mut Document) {
    let mut fields = document.fields.clone();
    corrected.apply(&mut fields);
    refield(document, fields);
}

/// "On Tuesday" is counted from a document's date, so with another one its events are found again.
fn refield(document: &mut Document, fields: Fields) {
    let date = document.date();
    document.fields = fields;
    if document.date() != date {
        taleweft_events::annotate(document);
    }
}
