//! Bringing a library's documents up to the current reader and rules.

use std::fmt;

use serde::Serialize;
use taleweft_document::{Document, counted};
use taleweft_library::{DocumentKey, Entry, Filter, Given, Library, LibraryError};
use taleweft_sources::{Cause, Loaded, Place, Record};

use super::editing;
use super::stored::WORD_WEIGHT;
use crate::batch::Begun;
use crate::{Destination, Error, Ink, Kind, Pipeline, Progress, Row, Watcher};

/// How to read a library again.
#[derive(Clone, Copy, Debug, Default)]
pub struct RereadOptions {
    /// Whether to discard even the words, trees and entities that came with the inputs.
    pub from_text: bool,
}

/// What a run of rereading did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Reread {
    /// The documents that were read again.
    pub reread: usize,
    /// Those of them that kept the words or entities of their inputs.
    pub given: usize,
    /// The documents that were up to date.
    pub unchanged: usize,
    /// The documents whose entities were only joined again.
    pub joined: usize,
    /// The run's counts of words and failures.
    #[serde(skip)]
    pub progress: Progress,
}

impl Row for Reread {
    const COLUMNS: &[(&str, Kind)] =
        &[("reread", Kind::Integer), ("given", Kind::Integer), ("unchanged", Kind::Integer), ("joined", Kind::Integer)];
}

impl fmt::Display for Reread {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.joined > 0 {
            return write!(formatter, "Joined the entities of {} again", counted(self.joined, "document"));
        }
        let mut line = format!("Reread {}", counted(self.reread, "document"));
        line.extend((self.given > 0).then(|| format!(" ({} kept the trees of their inputs)", self.given)));
        line.extend((self.unchanged > 0).then(|| format!(", left {} unchanged", self.unchanged)));
        formatter.write_str(&line)
    }
}

impl Reread {
    /// Writes this as one line.
    pub fn write(self, destination: Destination) -> Result<(), Error> {
        Ok(destination.write_rows(&[self], |page| _ = page.line(0, 2).words(Ink::Plain, &self.to_string()))?)
    }
}

/// So many documents are joined again in one transaction.
const JOINED_AT_ONCE: usize = 500;

/// Joins the entities of the documents that pass a filter again, by the current rules, without reading them.
pub fn join_again(library: &mut Library, filter: &Filter) -> Result<Reread, Error> {
    let keys = library.keys(filter)?;
    keys.chunks(JOINED_AT_ONCE).try_for_each(|keys| library.join_again(keys))?;
    library.settle()?;
    Ok(Reread { joined: keys.len(), ..Reread::default() })
}

impl Pipeline {
    /// Reads those documents again that pass a filter and were read by another reader or release. They keep their
    /// ids, collections, corrections and versions.
    ///
    /// Documents are saved every few seconds, so the next run goes on where a cancelled one stopped.
    pub fn reread(
        &self,
        library: &mut Library,
        filter: &Filter,
        RereadOptions { from_text }: RereadOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Reread, Error> {
        let (chosen, outdated) = (library.keys(filter)?, library.outdated(&self.provenance(Given::Text), from_text)?);
        let mut sizes = Vec::new();
        for &key in chosen.iter().filter(|key| outdated.binary_search(key).is_ok()) {
            let summary = library.summary(key)?;
            sizes.push((summary.id, summary.words));
        }
        let mut report = Reread { unchanged: chosen.len() - sizes.len(), ..Reread::default() };
        let (total, mut done) = (sizes.iter().map(|(_, words)| words).sum::<usize>().max(1), 0);
        // A record only names its document, which is fetched when its turn comes. One snapshot for the whole run
        // would keep the library's log from being folded in.
        let records = sizes.into_iter().map(move |(id, words)| {
            let named = Loaded { document: Document::new(id.as_str(), ""), is_complete: true };
            let mut record = Record::new(Place::new(id), words * WORD_WEIGHT, |_| Ok(named));
            done += words;
            record.share = Some(done as f64 / total as f64);
            Ok(record)
        });
        let shared = super::Shared::of(library)?;
        let work = |Record { place, .. }: Record| {
            self.begin_rereading(&shared, &place.file, from_text)
                .map_err(|error| place.error(Cause::Library(error.to_string())))
        };
        let mut save = |library: &mut Library, items: Vec<(Given, Item)>| {
            report.given += items.iter().filter(|(given, _)| *given != Given::Text).count();
            report.reread += library.put_again(&Vec::from_iter(items.into_iter().map(|(_, item)| item)))?;
            Ok(())
        };
        let progress = self.write_all(library, Box::new(records), watcher, work, &mut save)?;
        Ok(Reread { progress, ..report })
    }

    fn begin_rereading(&self, library: &super::Shared, id: &str, from_text: bool) -> Result<Weighed<'_>, LibraryError> {
        let (summary, packed, edits) = library.ask(|library| {
            let key = library.key_of(id)?;
            Ok((library.summary(key)?, library.packed(key)?, library.edits(id)?))
        })?;
        let given = if from_text { Given::Text } else { packed.provenance.given };
        let document = as_given(packed.as_stored().unpack()?, given);
        Ok(Begun::to_read(Loaded { document, is_complete: false }, move |document| {
            let (provenance, mut document) =
                (self.provenance(self.given_in(&document, given)), self.with_vectors(document));
            editing::apply(&edits, &mut document);
            let entry = Entry::new(document, provenance);
            let weight = entry.weight();
            ((given, (summary.key, summary.revision, entry)), weight)
        }))
    }
}

/// A document's key and revision, with its new reading.
type Item = (DocumentKey, i64, Entry);
type Weighed<'a> = Begun<'a, ((Given, Item), usize)>;

/// A stored document with no more than its input gave.
pub(super) fn as_given(stored: Document, given: Given) -> Document {
    if given == Given::Entities {
        return stored;
    }
    let Document { id, fields, text, locators, quoted_mail, sentences, words, .. } = stored;
    let raw = Document { fields, locators, quoted_mail, ..Document::new(id, text) };
    if given == Given::Words { Document { sentences, words, ..raw } } else { raw }
}
