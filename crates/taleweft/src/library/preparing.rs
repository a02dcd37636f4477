//! Making an arrival ready to be stored, with no more reading than it needs.

use taleweft_document::{Document, Fields, Vector};
use taleweft_library::{Arrival, Edits, Entry, Given, Library, Packed, Plan, Provenance, Result};
use taleweft_sources::Loaded;

use super::editing;
use crate::Pipeline;
use crate::batch::Begun;

/// What a library has for an arrival. It is quick to fetch, so that the threads can share one connection.
pub(super) struct Stock {
    /// The fields that the document will have.
    fields: Fields,
    edits: Edits,
    /// A reading of the same text, with its vectors.
    reading: Option<(Packed, Vec<Vector>)>,
}

impl Pipeline {
    /// What a document that this pipeline reads records of that. The rules change with the release.
    pub(super) fn provenance(&self, given: Given) -> Provenance {
        let reader = format!("{} {}", self.reader_id(), env!("CARGO_PKG_VERSION"));
        Provenance { reader, space: self.vector_space().into(), given }
    }

    /// Entities that a list of aliases has corrected count as given, since a new reading would lose the corrections.
    pub(super) fn given_in(&self, document: &Document, before_reading: Given) -> Given {
        if self.has_aliases_for(document) { Given::Entities } else { before_reading }
    }

    /// With `again`, no stored reading is used.
    pub(super) fn stock(&self, library: &Library, arrival: &Arrival, plan: &Plan, again: bool) -> Result<Stock> {
        let document = arrival.document();
        let (is_raw, is_imported) = (document.words.is_empty() && !again, arrival.provenance().is_some());
        let (mut fields, mut edits, mut twin) = (document.fields.clone(), Edits::default(), None);
        if let Plan::Update { key, fields: merged, .. } = plan {
            (fields, edits) = (merged.clone(), library.edits(&library.summary(*key)?.id)?);
            library.corrected_fields(*key)?.apply(&mut fields);
            // An export overwrites no reading.
            twin = ((is_raw || is_imported) && library.prose(*key)?.text == document.text).then_some(*key);
        }
        if twin.is_none() && is_raw {
            twin = library.twin(document.text.as_str(), &self.provenance(Given::Text))?;
        }
        let reading = twin.map(|key| -> Result<_> { Ok((library.packed(key)?, library.vectors_of(key)?)) });
        Ok(Stock { fields, edits, reading: reading.transpose()? })
    }

    /// Begins an arrival's entry, which `finish` then takes along with the arrival.
    pub(super) fn prepare<'a, A: AsRef<Arrival> + 'a, T>(
        &'a self,
        arrival: A,
        Stock { fields, edits, reading }: Stock,
        finish: impl FnOnce(A, Entry) -> T + 'a,
    ) -> Begun<'a, T> {
        let own = arrival.as_ref();
        let (mut document, is_complete) = (Document { fields, ..own.document().clone() }, own.is_read);
        let fresh = self.provenance(Given::of(&document));
        let provenance = match own.provenance() {
            Some(foreign) => {
                document.vectors.retain(|_| foreign.space == fresh.space);
                Provenance { space: fresh.space, ..foreign.clone() }
            }
            None => fresh,
        };
        let entry = move |mut document: Document, provenance| {
            editing::apply(&edits, &mut document);
            finish(arrival, Entry::new(document, provenance))
        };
        match reading.and_then(|(packed, vectors)| reused(packed, vectors, &document)) {
            Some((document, provenance)) => Begun::Done(document.words.len(), entry(document, provenance)),
            None => Begun::to_read(Loaded { document, is_complete }, move |document| {
                let given = self.given_in(&document, provenance.given);
                entry(self.with_vectors(document), Provenance { given, ..provenance })
            }),
        }
    }
}

/// A stored reading as that of another document. Events are found again, since their dates follow a field.
fn reused(packed: Packed, vectors: Vec<Vector>, document: &Document) -> Option<(Document, Provenance)> {
    let provenance = packed.provenance.clone();
    let stored = packed.as_stored().unpack().ok().filter(|stored| stored.text == document.text)?;
    let (id, fields, locators) = (document.id.clone(), document.fields.clone(), document.locators.clone());
    let mut reused = Document { id, fields, locators, quoted_mail: document.quoted_mail.clone(), vectors, ..stored };
    taleweft_events::annotate(&mut reused);
    Some((reused, provenance))
}
