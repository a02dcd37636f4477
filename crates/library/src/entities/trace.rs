//! What is stored of an entity's way through one document.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use taleweft_document::{Argument, DateRange, Document, Role, SmolStr, Span, Step};

use crate::packing;

/// What a timeline needs of one entity in one document, so that the document need not be decoded.
#[derive(Serialize, Deserialize)]
pub(crate) struct Trace {
    /// The sentences that mention it.
    pub sentences: Vec<usize>,
    pub steps: Vec<TracedStep>,
}

impl Trace {
    /// Only the sentences of a stored one. They come first, and its steps take far longer to decode.
    pub fn sentences_in(stored: &[u8]) -> Result<Vec<usize>, rmp_serde::decode::Error> {
        packing::from_bytes(stored.get(1..).unwrap_or_default())
    }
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
    /// The word by which it is the entity's, if that is not sure.
    #[serde(default)]
    pub doubted: Option<Span>,
}

pub(crate) const DATED: u8 = 1;
pub(crate) const INFERRED: u8 = 2;
pub(crate) const NEGATED: u8 = 4;
pub(crate) const HAPPENED: u8 = 8;
pub(crate) const UNSURE: u8 = 16;
/// Its document tells of other times than its own date.
pub(crate) const HISTORY: u8 = 32;

/// The most events of other years that a report dates, for each of its own time.
const OLD_DATES_OF_A_REPORT: usize = 8;

/// What the traces of all of a document's entities need of it.
pub(super) struct Tracer<'a> {
    document: &'a Document,
    anchors: Vec<Option<DateRange>>,
    /// The heads of the mentions that are neither sure nor names.
    doubted: FxHashSet<usize>,
    is_history: bool,
}

/// For each event its own date, or else the nearest before it in time, or after it, or the document's.
fn anchors(document: &Document) -> Vec<Option<DateRange>> {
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

/// Whether a document's date is only that of its printing: it dates events, and nearly all in other years.
fn is_history(document: &Document) -> bool {
    let Some(printed) = document.date() else { return false };
    let dates = document.events.iter().filter_map(|event| event.date);
    let (near, far): (Vec<_>, Vec<_>) = dates.partition(|date| (date.when.end().year() - printed.year()).abs() <= 1);
    far.len() > OLD_DATES_OF_A_REPORT * (near.len() + 1)
}

impl<'a> Tracer<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mentions = document.entities.iter().flat_map(|entity| &entity.mentions);
        let doubted = mentions.filter(|mention| !document.is_evident(mention)).map(|mention| mention.head).collect();
        Self { document, anchors: anchors(document), doubted, is_history: is_history(document) }
    }

    /// The first of the mentions, of the entity or of a group with it, that give it its role in an event, if all are doubted.
    fn doubt(&self, entity: usize, step: &Step) -> Option<Span> {
        let means = |other: usize| other == entity || self.document.entities[other].members.contains(&entity);
        let gives_role = |argument: &&Argument| argument.role == step.role && argument.entity.is_some_and(means);
        let mut arguments = self.document.events[step.event].arguments.iter().filter(gives_role).peekable();
        let first = self.document.words[arguments.peek()?.word].span();
        arguments.all(|argument| self.doubted.contains(&argument.word)).then_some(first)
    }

    pub fn trace(&self, entity: usize, sentences: Vec<usize>, steps: &[Step]) -> Trace {
        let Self { document, anchors, .. } = self;
        let traced = |step: &Step| {
            let event = &document.events[step.event];
            let sentence = document.sentence_of(event.word);
            let Span { start, end } = document.sentences[sentence];
            let [first, last] = [start, end].map(|offset| document.text.byte_of_offset(offset));
            let doubted = self.doubt(entity, step);
            let flags = [
                (DATED, event.date.is_some()),
                (INFERRED, event.date.is_some_and(|date| date.inferred)),
                (NEGATED, event.negated),
                (HAPPENED, event.happened),
                (UNSURE, doubted.is_some()),
                (HISTORY, self.is_history),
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
                doubted,
            }
        };
        Trace { sentences, steps: steps.iter().map(traced).collect() }
    }
}
