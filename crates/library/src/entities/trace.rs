//! What is stored of an entity's way through one document.

use serde::{Deserialize, Serialize};
use taleweft_document::{DateRange, Document, Role, SmolStr, Span, Step};

/// What a timeline needs of one entity in one document, so that the document need not be decoded.
#[derive(Serialize, Deserialize)]
pub(crate) struct Trace {
    /// The sentences that mention it.
    pub sentences: Vec<usize>,
    pub steps: Vec<TracedStep>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TracedStep {
    pub event: usize,
    pub time_rank: usize,
    pub verb: SmolStr,
    pub role: Role,
    pub anchor: Option<DateRange>,
    pub flags: u8,
    pub sentence: usize,
    /// The sentence's start and length, in code points and then in bytes.
    pub extent: [usize; 4],
}

pub(crate) const DATED: u8 = 1;
pub(crate) const INFERRED: u8 = 2;
pub(crate) const NEGATED: u8 = 4;
pub(crate) const HAPPENED: u8 = 8;

/// For each event its own date, or else the nearest before it in time, or after it, or the document's.
pub(super) fn anchors(document: &Document) -> Vec<Option<DateRange>> {
    let mut order: Vec<usize> = (0..document.events.len()).collect();
    order.sort_by_key(|&event| document.events[event].time_rank);
    let date_of = |event: usize| document.events[event].date.map(|date| date.when);
    let mut last = order.iter().find_map(|&event| date_of(event)).or(document.date().map(DateRange::from));
    let mut anchors = vec![None; order.len()];
    for event in order {
        last = date_of(event).or(last);
        anchors[event] = last;
    }
    anchors
}

impl Trace {
    pub fn new(document: &Document, sentences: Vec<usize>, steps: &[Step], anchors: &[Option<DateRange>]) -> Self {
        let traced = |step: &Step| {
            let event = &document.events[step.event];
            let sentence = document.sentence_of(event.word);
            let Span { start, end } = document.sentences[sentence];
            let [first, last] = [start, end].map(|offset| document.text.byte_of_offset(offset));
            let flags = [
                (DATED, event.date.is_some()),
                (INFERRED, event.date.is_some_and(|date| date.inferred)),
                (NEGATED, event.negated),
                (HAPPENED, event.happened),
            ];
            TracedStep {
                event: step.event,
                time_rank: event.time_rank,
                verb: event.particle.as_ref().map_or(event.verb.clone(), |it| format!("{} {it}", event.verb).into()),
                role: step.role.clone(),
                anchor: anchors[step.event],
                flags: flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum(),
                sentence,
                extent: [start, end - start, first, last - first],
            }
        };
        Self { sentences, steps: steps.iter().map(traced).collect() }
    }
}
