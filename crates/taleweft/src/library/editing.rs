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
    let provenance = packed.provenance.clone();
    let mut document = Document { vectors, ..packed.unpack()? };
    edits.add(&document, edit)?;
    apply(&edits, &mut document);
    let revision = library.save_edited(key, revision, &Entry::new(document.clone(), provenance), &edits)?;
    Ok((document, revision))
}

/// Applies the edits that a stored document has got from an export, unless it shows them already.
pub(super) fn apply_stored(library: &mut Library, key: DocumentKey) -> Result<(), LibraryError> {
    let (revision, packed, vectors, edits) = library.snapshot(|library| {
        let summary = library.summary(key)?;
        Ok::<_, LibraryError>((
            summary.revision,
            library.packed(key)?,
            library.vectors_of(key)?,
            library.edits(&summary.id)?,
        ))
    })?;
    let provenance = packed.provenance.clone();
    let stored = Document { vectors, ..packed.unpack()? };
    let mut document = stored.clone();
    apply(&edits, &mut document);
    if document != stored {
        library.put_again(&[(key, revision, Entry::new(document, provenance))])?;
    }
    Ok(())
}

pub(super) fn apply(edits: &Edits, document: &mut Document) {
    if !edits.is_empty() {
        edits.apply(document);
        taleweft_events::annotate(document);
    }
}
