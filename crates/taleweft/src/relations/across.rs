//! The related sentences of similar documents.

use rayon::prelude::*;
use serde::Serialize;
use taleweft_document::Document;
use taleweft_schemas::Schemas;
use taleweft_sources::Records;

use super::{Collection, Origin, Part, Passage, Reach, Relater, Relation, Verdict, rounded, show};
use crate::output::{Encoded, Encoder, Sink};
use crate::{Destination, Error, Fields, Ink, Kind, Pipeline, Progress, Row, Rows, Watcher};

/// The pairs of documents that each thread takes between two writes.
const MATCHES_PER_THREAD: usize = 16;

/// What to look for across documents.
#[derive(Clone, Debug, Default)]
pub struct Across {
    /// How far to look.
    pub reach: Reach,
    /// The relations to keep. With none named, all but [`Relation::None`] are kept.
    pub relations: Vec<Relation>,
    /// The lowest score to keep.
    pub min_score: f32,
    /// Schemas, which tell the usual order of events.
    pub schemas: Option<Schemas>,
}

#[derive(Serialize)]
struct AcrossRow<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    first_document: &'a str,
    first_start: usize,
    first_end: usize,
    first: &'a str,
    second_document: &'a str,
    second_start: usize,
    second_end: usize,
    second: &'a str,
}

impl Row for AcrossRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("relation", Kind::Text),
        ("direction", Kind::Text),
        ("score", Kind::Number),
        ("grounds", Kind::Texts),
        ("first_document", Kind::Text),
        ("first_start", Kind::Integer),
        ("first_end", Kind::Integer),
        ("first", Kind::Text),
        ("second_document", Kind::Text),
        ("second_start", Kind::Integer),
        ("second_end", Kind::Integer),
        ("second", Kind::Text),
    ];
}

impl Across {
    fn row<'a>(&self, relater: &Relater, (first, second): (&'a Passage, &'a Passage)) -> Option<AcrossRow<'a>> {
        let verdict = rounded(relater.relate_with(first, second, self.schemas.as_ref()));
        let is_wanted = match self.relations.as_slice() {
            [] => verdict.relation != Relation::None,
            named => named.contains(&verdict.relation),
        };
        let (one, other): (&Origin, &Origin) = (first.origin.as_ref()?, second.origin.as_ref()?);
        (is_wanted && verdict.score >= self.min_score).then(|| AcrossRow {
            verdict,
            first_document: &one.document,
            first_start: one.span.start,
            first_end: one.span.end,
            first: &first.text,
            second_document: &other.document,
            second_start: other.span.start,
            second_end: other.span.end,
            second: &second.text,
        })
    }

    fn encode(&self, relater: &Relater, pairs: Vec<(&Passage, &Passage)>, encoder: Encoder) -> Encoded {
        let rows: Vec<_> = pairs.into_iter().filter_map(|pair| self.row(relater, pair)).collect();
        encoder.encode(
            |format| Rows::new(format, &rows, &Fields::new()),
            |page| {
                if let Some(row) = rows.first() {
                    page.line(0, 2).put(&[(Ink::Heading, row.first_document)]).put(&[(Ink::Faint, "and")]);
                    page.put(&[(Ink::Heading, row.second_document)]);
                }
                rows.iter().for_each(|row| show(page, 2, &row.verdict, [row.first, row.second]));
            },
        )
    }
}

impl Pipeline {
    /// Reads records, and writes the related sentences of those that are similar. It also gives how many were.
    pub fn relate_across(
        &self,
        records: Records,
        across: &Across,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<(usize, Progress), Error> {
        let (mut sink, mut parts) = (Sink::<AcrossRow>::new(destination)?, Vec::new());
        let (encoder, parts_of) = (sink.encoder, |document: Document| Part::all_of(&self.with_vectors(document)));
        let progress = self.stream(records, watcher, parts_of, |own| {
            parts.extend(own);
            Ok(())
        })?;
        let (collection, relater) = self.install(|| (Collection::new(parts, across.reach), Relater::embedded()));
        let (matches, step) = (collection.matches(), MATCHES_PER_THREAD * self.pool.current_num_threads());
        for start in (0..matches).step_by(step) {
            let numbers = (start..matches.min(start + step)).into_par_iter();
            let encode = |number: usize| across.encode(&relater, collection.pairs(number), encoder);
            let encoded: Vec<Encoded> = self.install(|| numbers.map(encode).collect());
            encoded.into_iter().try_for_each(|encoded| sink.write(encoded))?;
            if watcher.progress(&Progress { share: Some(start as f64 / matches as f64), ..progress }).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok((matches, progress.unless_all_failed(|| sink.finish())?))
    }
}
