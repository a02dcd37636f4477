//! Correcting the entities and speakers inside one stored document.

use taleweft_document::Document;
use taleweft_library::{DocumentKey, Edit, Edits, Entry, Library, LibraryError};

use crate::Error;

/// Corrects a stored document's entities or a speaker, and finds its events and chains again. The edit is made
/// anew whenever the document is read again, as far as its sentences or names are still there.
///
/// `revision` is that of the document's summary when the user saw it. If the document has changed since, this fails
/// with [`LibraryError::Stale`]. It gives the document as it is now, and its new revision.
pub fn edit(library: &mut Library, key: DocumentKey, revision: i64, edit: &Edit) -> Result<(Document, i64), Error> {
    let (packed, vectors, mut edits) = library.snapshot(|library| {
        let summary = library.summary(key)?;
        if summary.revision != revision {
            return Err(LibraryError::Stale(summary.id));
        }
        Ok((library.packed(key)?, library.vectors_of(key)?, library.edits(&summary.id)?))
    })?;
    let (origin, reader) = (packed.origin.clone(), packed.reader.clone());
    let mut document = Document { vectors, ..packed.unpack()? };
    edits.add(&document, edit)?;
    apply(&edits, &mut document);
    let revision = library.save_edited(key, revision, &Entry::new(document.clone(), origin, &reader), &edits)?;
    Ok((document, revision))
}

pub(super) fn apply(edits: &Edits, document: &mut Document) {
    if !edits.is_empty() {
        edits.apply(document);
        taleweft_events::annotate(document);
    }
}
