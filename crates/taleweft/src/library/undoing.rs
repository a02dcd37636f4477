//! Listing a user's corrections, and undoing one.

use serde::Serialize;
use taleweft_document::{Document, Fields};
use taleweft_library::{Correction, DocumentKey, Entry, Given, Library, LibraryError};
use taleweft_sources::Loaded;

use super::editing;
use super::rereading::as_given;
use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Pipeline, Row};

#[derive(Serialize)]
struct CorrectionRow<'a> {
    correction: i64,
    made: &'a str,
    description: &'a str,
    document: Option<String>,
}

impl Row for CorrectionRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] =
        &[("correction", Kind::Integer), ("made", Kind::Text), ("description", Kind::Text), ("document", Kind::Text)];
}

/// Writes a line for each correction.
pub fn write_corrections(library: &Library, corrections: &[Correction], destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for Correction { number, made, description, document, .. } in corrections {
        let document = document.map(|key| library.summary(key)).transpose()?.map(|summary| summary.id);
        sink.add(CorrectionRow { correction: *number, made, description, document }, Fields::new, |row, page| {
            page.line(0, 6).words(Ink::Faint, &number.to_string()).tab(6).words(Ink::Plain, description);
            if let Some(document) = &row.document {
                page.words(Ink::Faint, &format!("in {document}"));
            }
        })?;
    }
    Ok(sink.finish()?)
}

impl Pipeline {
    /// Undoes the correction with a number, or else the latest, and gives it. One that a later one builds on is refused.
    pub fn undo(&self, library: &mut Library, number: Option<i64>) -> Result<Correction, Error> {
        let correction = library.correction(number)?;
        match correction.edited() {
            Some(key) => self.undo_edit(library, key, &correction)?,
            None => library.withdraw(&correction)?,
        }
        Ok(correction)
    }

    /// The other edits are made anew on the reading from before them. Where that is not kept, the text is read again.
    fn undo_edit(&self, library: &mut Library, key: DocumentKey, correction: &Correction) -> Result<(), Error> {
        let (summary, edits, unedited, packed, vectors) = library.snapshot(|library| {
            let (summary, edits) = (library.summary(key)?, library.edits_without(key, correction)?);
            let (unedited, packed) = (library.unedited(key)?, library.packed(key)?.as_stored());
            Ok::<_, LibraryError>((summary, edits, unedited, packed, library.vectors_of(key)?))
        })?;
        let given = packed.provenance.given;
        let kept = unedited.filter(|it| it.sentences() == packed.sentences());
        let (mut document, provenance, fresh) = match kept {
            Some(unedited) => (Document { vectors, ..unedited.unpack()? }, packed.provenance, None),
            None if given == Given::Entities => {
                let fault = format!("{:?} has changed since, and its entities came with its input", summary.id);
                return Err(LibraryError::Invalid(format!("{fault}; make the opposite correction")).into());
            }
            None => {
                library.require_space(self.vector_space())?;
                let loaded = Loaded { document: as_given(packed.unpack()?, given), is_complete: false };
                let document = self.install(|| self.with_vectors(self.complete(loaded)));
                let fresh = Entry::new(document.clone(), self.provenance(given));
                (document, self.provenance(given), Some(fresh))
            }
        };
        // Its date may have been changed meanwhile.
        taleweft_events::annotate(&mut document);
        editing::apply(&edits, &mut document);
        let entry = Entry::new(document, provenance);
        Ok(library.withdraw_edit(correction, (key, summary.revision), &entry, &edits, fresh.as_ref())?)
    }
}
