//! Pairs of plain texts that the user gives.

use serde::Serialize;
use serde_json::Value;
use taleweft_document::Remedy;
use taleweft_sources::{Cause, Record, Records};

use super::{Relater, Verdict, rounded, show};
use crate::batch::Begun;
use crate::output::Sink;
use crate::{Destination, Error, Kind, Pipeline, Progress, Row, Rows, Watcher};

/// The field that holds a pair's first text. Read the pairs with it as their `text_field`.
pub const FIRST: &str = "first";
const SECOND: &str = "second";

#[derive(Serialize)]
struct PairRow<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    id: &'a str,
    first: &'a str,
    second: &'a str,
}

impl Row for PairRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("relation", Kind::Text),
        ("direction", Kind::Text),
        ("score", Kind::Number),
        ("grounds", Kind::Texts),
        ("id", Kind::Text),
        (FIRST, Kind::Text),
        (SECOND, Kind::Text),
    ];
}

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
        let (relater, mut sink) = (self.install(Relater::embedded), Sink::<PairRow>::new(destination)?);
        let encoder = sink.encoder;
        let relate = |record: Record| {
            let (place, mut pair) = (record.place.clone(), record.load().map_err(explained)?.document);
            let name = pair.fields.keys().find(|name| name.trim().eq_ignore_ascii_case(SECOND)).cloned();
            let second = match name.and_then(|name| pair.fields.shift_remove(&name)) {
                Some(Value::String(second)) => second,
                Some(Value::Null) => String::new(),
                _ => return Err(place.error(no_pair())),
            };
            let (first, second) = (pair.text.as_str(), second.as_str());
            let verdict = &rounded(relater.relate_texts(first, second));
            let row = PairRow { verdict, id: &pair.id, first, second };
            let words = first.split_whitespace().count() + second.split_whitespace().count();
            let rows = |format| Rows::new(format, &[row], &pair.fields);
            Ok(Begun::Done(words, encoder.encode(rows, |page| show(page, 0, verdict, [first, second]))))
        };
        let records = Box::new(records.map(|record| record.map_err(explained)));
        let progress = self.stream_records(records, watcher, relate, |encoded| sink.write(encoded))?;
        progress.unless_all_failed(|| sink.finish())
    }
}
