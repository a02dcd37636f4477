//! Correcting the entities and speakers inside one stored document.

use taleweft_document::{Document, Mention};
use taleweft_library::{Correction, DocumentKey, Edit, Edits, EntityKey, Entry, Library, LibraryError};

use super::details;
use crate::Error;

/// Corrects a stored document's entities or a speaker, and finds its events and chains again. The edit is made
/// anew whenever the document is read again, as far as its sentences or names are still there.
///
/// `revision` is that of the document's summary when the user saw it. If the document has changed since, this fails
/// with [`LibraryError::Stale`]. It gives the document as it is now, and its new revision.
pub fn edit(library: &mut Library, key: DocumentKey, revision: i64, edit: &Edit) -> Result<(Document, i64), Error> {
    let (shown, packed, vectors, mut edits) = library.snapshot(|library| {
        let summary = library.summary(key)?;
        if summary.revision != revision {
            return Err(LibraryError::Stale(summary.id));
        }
        Ok((library.document(key)?, library.packed(key)?, library.vectors_of(key)?, library.edits(&summary.id)?))
    })?;
    let description = edits.add(&shown, edit)?;
    let provenance = packed.provenance.clone();
    let mut document = Document { vectors, ..packed.as_stored().unpack()? };
    apply(&edits, &mut document);
    library.save_corrected(key, revision, &Entry::new(document, provenance), &edits, &description)?;
    Ok(library.snapshot(|library| Ok::<_, LibraryError>((library.document(key)?, library.summary(key)?.revision)))?)
}

/// A user's word on the unsure mentions of an entity in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They mean the entity.
    Right,
    /// They mean someone else, who may be one of the document's other entities.
    Wrong(Option<EntityKey>),
}

/// Confirms or corrects the unsure mentions of an entity in the sentence at `start`.
pub fn judge(
    library: &mut Library,
    entity: EntityKey,
    key: DocumentKey,
    start: usize,
    verdict: Verdict,
) -> Result<Correction, Error> {
    let (revision, document, cast) = library.snapshot(|library| {
        Ok::<_, LibraryError>((library.summary(key)?.revision, library.document(key)?, library.entity_keys_in(key)?))
    })?;
    let is_meant = |number: &usize| cast.contains(&(*number, entity));
    let sentence = document.sentences.iter().find(|it| (it.start..it.end).contains(&start));
    let words = sentence.map(|&span| document.words_in(span)).unwrap_or_default();
    let is_doubted = |mention: &&Mention| words.contains(&mention.head) && !document.is_evident(mention);
    let own = document.entities.iter().enumerate().filter(|(at, it)| is_meant(at) || it.members.iter().any(is_meant));
    let (number, heads) = own
        .map(|(at, it)| (at, it.mentions.iter().filter(is_doubted).map(|it| it.head).collect::<Vec<_>>()))
        .find(|(_, heads)| !heads.is_empty())
        .ok_or_else(|| LibraryError::Invalid("that sentence has no unsure mention of this entity".into()))?;
    let change = match verdict {
        Verdict::Right => Edit::Link { entity: number, heads },
        Verdict::Wrong(None) => Edit::Split { entity: number, name: document.form(heads[0]).into(), heads },
        Verdict::Wrong(Some(other)) => match cast.iter().find(|it| it.1 == other) {
            Some(&(entity, _)) => Edit::Link { entity, heads },
            None => Edit::Split { entity: number, heads, name: library.entity(other)?.name },
        },
    };
    edit(library, key, revision, &change)?;
    Ok(library.correction(None)?)
}

/// Applies the corrections that a stored document has got from an export, unless it shows them already.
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
    let stored = Document { vectors, ..packed.as_stored().unpack()? };
    let mut document = stored.clone();
    details::apply(&library.corrected_fields(key)?, &mut document);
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
