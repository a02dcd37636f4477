//! Pairs of plain texts that the user gives.

use serde_json::Value;
use taleweft_document::Remedy;
use taleweft_reports::relations::{FIRST, PairRow, SECOND};
use taleweft_sources::{Cause, Record, Records};
use taleweft_tables::Sink;

use crate::batch::Begun;
use crate::{Destination, Error, Pipeline, Progress, Watcher};

fn no_pair() -> Cause {
    let fault = format!("it needs the texts {FIRST:?} and {SECOND:?}");
    Cause::Malformed { format: "as a pair", fault }.with_remedy(Remedy::switch("to relate documents", "across"))
}

/// A missing first text is told as a missing second one is.
fn explained(mut error: crate::InputError) -> crate::InputError {
    if matches!(&error.cause, Cause::NoField { wanted, .. } if wanted == FIRST) {
        error.cause = no_pair();
    }
    error
}

impl Pipeline {
    /// Writes a verdict for each record, whose text is a pair's first and whose field `second` is its second.
    pub fn relate_pairs(
        &self,
        records: Records,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let mut sink = Sink::<PairRow>::new(destination)?;
        let encoder = sink.encoder;
        let relate = |record: Record| {
            let (place, mut pair) = (record.place.clone(), record.load().map_err(explained)?.document);
            let name = pair.fields.keys().find(|name| name.trim().eq_ignore_ascii_case(SECOND)).cloned();
            let second = match name.and_then(|name| pair.fields.shift_remove(&name)) {
                Some(Value::String(second)) => second,
                Some(Value::Null) => String::new(),
                _ => return Err(place.error(no_pair())),
            };
            let texts = [pair.text.as_str(), &second];
            let words = texts.iter().flat_map(|text| text.split_whitespace()).count();
            Ok(Begun::Done(words, PairRow::new(self.relater(), &pair.id, texts).encode(&pair.fields, encoder)))
        };
        let records = Box::new(records.map(|record| record.map_err(explained)));
        let progress = self.stream_records(records, watcher, relate, |encoded| Ok(sink.write(encoded)?))?;
        progress.unless_all_failed(|| sink.finish())
    }
}
