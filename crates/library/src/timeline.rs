//! An entity's events across the library, in time order.

use std::ops::Range;
use std::sync::Arc;

use rusqlite::blob::Blob;
use rusqlite::{MAIN_DB, params_from_iter};
use rustc_hash::FxHashSet;
use taleweft_document::{Date, DateRange, Role, SmolStr, Span};

use crate::entities::trace::{DATED, HAPPENED, HISTORY, INFERRED, NEGATED, Trace, TracedStep, UNSURE};
use crate::sql::{Statements, decoded};
use crate::{DocumentKey, EntityKey, Filter, Library, LibraryError, Result, packing};

/// One event of an entity, with its source.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// When it took place, if its document says, or else when it was reported.
    pub date: Option<DateRange>,
    /// Whether that date was carried over from another clause or the document's date.
    pub is_inferred: bool,
    /// Whether it has no date of its own, and stands at its report's.
    pub is_dated_by_report: bool,
    /// Whether it is the entity's only by a mention that is not sure.
    pub is_unsure: bool,
    /// That mention's head word.
    pub doubted: Option<Span>,
    /// Where it stands in time: its date, or else that of the event before it in its document.
    pub anchor: Option<DateRange>,
    /// Its document.
    pub document: DocumentKey,
    /// Its index among the document's events.
    pub event: usize,
    /// Its verb's lemma, with any particle.
    pub verb: SmolStr,
    /// The entity's role.
    pub role: Role,
    /// Whether the text denies it.
    pub negated: bool,
    /// Whether the text tells it as one that took place or held.
    pub happened: bool,
    /// The number of its sentence.
    pub sentence: usize,
    /// Where that sentence stands.
    pub span: Span,
    /// The sentence as written. The events of one sentence share it, since it may be long and have thousands.
    pub text: Arc<str>,
    time_rank: usize,
}

impl Moment {
    /// Whether its own clause has a date.
    pub fn is_dated(&self) -> bool {
        self.date.is_some() && !self.is_inferred
    }

    /// Whether two stand in one sentence and at one time, so that people are shown them together.
    pub fn shares_sentence(&self, other: &Self) -> bool {
        (self.document, self.sentence, self.anchor) == (other.document, other.sentence, other.anchor)
    }
}

impl TracedStep {
    fn bytes(&self) -> Range<usize> {
        self.extent[2]..self.extent[2].saturating_add(self.extent[3])
    }

    fn is_between(&self, since: Option<Date>, until: Option<Date>) -> bool {
        since.is_none_or(|since| self.anchor.is_some_and(|anchor| !anchor.precedes(since.into())))
            && until.is_none_or(|until| self.anchor.is_some_and(|anchor| !DateRange::from(until).precedes(anchor)))
    }

    /// The date of its report, if it has to stand there.
    fn reported(&self, printed: Option<Date>) -> Option<DateRange> {
        printed.filter(|_| self.flags & (DATED | HISTORY) == 0).map(DateRange::from)
    }

    fn moment(self, document: DocumentKey, printed: Option<Date>, text: Arc<str>) -> Moment {
        let (has, reported) = (|flag: u8| self.flags & flag != 0, self.reported(printed));
        Moment {
            date: self.anchor.filter(|_| has(DATED)).or(reported),
            is_inferred: has(INFERRED) || reported.is_some(),
            is_dated_by_report: reported.is_some(),
            is_unsure: has(UNSURE),
            doubted: self.doubted,
            anchor: self.anchor,
            document,
            event: self.event,
            negated: has(NEGATED),
            happened: has(HAPPENED),
            verb: self.verb,
            role: self.role,
            sentence: self.sentence,
            span: Span { start: self.extent[0], end: self.extent[0] + self.extent[1] },
            text,
            time_rank: self.time_rank,
        }
    }
}

impl Library {
    /// An entity's events in the documents that pass a filter, in time order. Those with no anchor come last.
    ///
    /// Here the filter's dates apply to the events, not to their documents.
    pub fn timeline(&self, entity: EntityKey, filter: &Filter) -> Result<Vec<Moment>> {
        let (condition, values) = self.condition(&Filter { since: None, until: None, ..filter.clone() })?;
        let query = format!(
            "SELECT document, coalesce(original, key), date, trace
             FROM appearances CROSS JOIN documents d ON key = document
             WHERE {condition} AND entity = ? ORDER BY document"
        );
        let values = params_from_iter(values.into_iter().chain([entity.into()]));
        let mut moments = Vec::new();
        self.snapshot(|library| {
            let traces: Vec<(DocumentKey, DocumentKey, Option<Date>, Trace)> =
                library.connection.all(&query, values, |row| {
                    let printed = row.get_ref(2)?.as_str_or_null()?.and_then(|date| date.parse().ok());
                    Ok((row.get(0)?, row.get(1)?, printed, decoded(row, 3, packing::from_bytes)?))
                })?;
            let Some(&(first, ..)) = traces.first() else { return Ok(()) };
            let mut text = library.connection.blob_open(MAIN_DB, "texts", "text", first.0, true)?;
            let (mut originals, mut last) = (FxHashSet::default(), None);
            for (document, original, printed, Trace { mut steps, .. }) in traces {
                if filter.without_reprints && !originals.insert(original) && last != Some(document) {
                    continue;
                }
                last = Some(document);
                steps.iter_mut().for_each(|step| step.anchor = step.reported(printed).or(step.anchor));
                steps.retain(|step| step.is_between(filter.since, filter.until));
                if !steps.is_empty() {
                    text.reopen(document.0)?;
                    let sentences = sentences_of(&text, &steps)?;
                    moments.extend(
                        steps.into_iter().zip(sentences).map(|(step, text)| step.moment(document, printed, text)),
                    );
                }
            }
            Ok::<(), LibraryError>(())
        })?;
        moments.sort_by_cached_key(|it| (it.anchor.is_none(), it.anchor, it.document, it.time_rank, it.event));
        Ok(moments)
    }
}

/// Each step's sentence from a stored text.
fn sentences_of(stored: &Blob, steps: &[TracedStep]) -> Result<Vec<Arc<str>>> {
    let read = |range: Range<usize>| {
        let mut bytes = vec![0; range.len().min(stored.len())];
        stored.read_at_exact(&mut bytes, range.start).map(|()| bytes)
    };
    let whole = (stored.len() <= packing::SHORT_TEXT).then(|| read(0..stored.len())).transpose()?;
    let whole = whole.as_deref().map(packing::unpack_text).transpose().map_err(LibraryError::damaged)?;
    let sentence = |step: &TracedStep| {
        let bytes = match &whole {
            Some(text) => {
                text.get(step.bytes()).ok_or(LibraryError::damaged("a sentence lies outside its text"))?.into()
            }
            None => read(step.bytes())?,
        };
        String::from_utf8(bytes).map_err(LibraryError::damaged)
    };
    let mut sentences = Vec::with_capacity(steps.len());
    for steps in steps.chunk_by(|step, next| step.sentence == next.sentence) {
        sentences.extend(std::iter::repeat_n(Arc::from(sentence(&steps[0])?), steps.len()));
    }
    Ok(sentences)
}
