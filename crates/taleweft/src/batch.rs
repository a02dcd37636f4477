//! The work of one thread on a few records. The model reads short texts much sooner side by side.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use taleweft_document::Document;
use taleweft_sources::{Cause, InputError, Loaded, Place, Record};

use crate::Pipeline;
use crate::pipeline::needs_reader;

/// The most records in a batch, and their weight: that of some 8 KiB of text. A heavier record is a batch alone.
pub(crate) const RECORDS: usize = 48;
pub(crate) const WEIGHT: usize = 512 << 10;

/// A document's number of words, and what the work made of it.
pub(crate) type Outcome<T> = Result<(usize, T), InputError>;

/// How far the work on a record has come before any reading.
pub(crate) enum Begun<'a, T> {
    /// It needs none. The number is the document's words.
    Done(usize, T),
    /// A document to complete, and the rest of the work.
    ToRead(Box<Loaded>, Box<dyn FnOnce(Document) -> T + 'a>),
}

impl<'a, T> Begun<'a, T> {
    pub(crate) fn to_read(loaded: Loaded, rest: impl FnOnce(Document) -> T + 'a) -> Self {
        Self::ToRead(loaded.into(), Box::new(rest))
    }

    /// Does the rest, and also gives the number of words.
    pub(crate) fn finish(self, complete: impl FnOnce(Loaded) -> Document) -> (usize, T) {
        match self {
            Self::Done(words, result) => (words, result),
            Self::ToRead(loaded, rest) => {
                let document = complete(*loaded);
                (document.words.len(), rest(document))
            }
        }
    }
}

/// Takes the first of the numbered records that wait, and light ones behind it, but leaves the other threads their share.
pub(crate) fn take(waiting: &mut VecDeque<(usize, Record)>, threads: usize) -> (Vec<usize>, Vec<Record>) {
    let mut weight = 0usize;
    let fitting = waiting.iter().take(RECORDS.min(waiting.len() / threads)).take_while(|(_, record)| {
        weight = weight.saturating_add(record.weight);
        weight <= WEIGHT
    });
    let count = fitting.count().max(1).min(waiting.len());
    waiting.drain(..count).unzip()
}

impl Pipeline {
    /// Each record's outcome, and any note on its document. A panic spoils only the record that causes it.
    pub(crate) fn process<'a, T>(
        &self,
        records: Vec<Record>,
        begin: impl Fn(Record) -> Result<Begun<'a, T>, InputError>,
    ) -> Vec<(Outcome<T>, Option<InputError>)> {
        let start = |record: Record| {
            let (place, (notes, noted)) = (record.place.clone(), mpsc::channel());
            let noting = record.then(move |loaded, place| _ = loaded.note().map(|note| notes.send(place.error(note))));
            (guarded(&place, || begin(noting)), place, noted.try_recv().ok())
        };
        let mut batch: Vec<_> = records.into_iter().map(start).collect();
        let unread = batch.iter_mut().filter_map(|(begun, ..)| match begun {
            Ok(Begun::ToRead(loaded, _)) if needs_reader(loaded) => Some(&mut loaded.document),
            _ => None,
        });
        let is_read = self.read_together(unread.collect());
        let complete = |loaded| if is_read { self.annotate(loaded) } else { self.complete(loaded) };
        let finish = |begun: Begun<T>| begun.finish(complete);
        batch.into_iter().map(|(begun, place, note)| (guarded(&place, || begun.map(finish)), note)).collect()
    }

    /// Tells whether it has read them. It leaves them as they were if there is but one, or if one of them panics.
    fn read_together(&self, documents: Vec<&mut Document>) -> bool {
        let read_copies = || {
            let mut copies: Vec<Document> = documents.iter().map(|document| (**document).clone()).collect();
            self.reader().read_all(&mut copies.iter_mut().collect::<Vec<_>>());
            copies
        };
        let copies = (documents.len() > 1).then(|| catch_unwind(AssertUnwindSafe(read_copies)).ok()).flatten();
        copies.map(|copies| documents.into_iter().zip(copies).for_each(|(document, copy)| *document = copy)).is_some()
    }
}

fn guarded<T>(place: &Place, work: impl FnOnce() -> Result<T, InputError>) -> Result<T, InputError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(place.error(Cause::of_panic(&*panic))))
}
