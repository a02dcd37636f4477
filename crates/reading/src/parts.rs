//! A document's text in parts of a few paragraphs, each cut at whatever a page may mark.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Span};
use taleweft_library::Result;

use crate::lines::is_shown;
use crate::{Line, Reading, Wording, unknown};

/// A part ends with the first paragraph past the first length, or with the first sentence past the second.
const LENGTHS: [usize; 2] = [2500, 6000];

/// Where a part lies in its document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Extent {
    /// Its code points, up to where the next part starts.
    pub text: Range<usize>,
    /// Its sentences.
    pub sentences: Range<usize>,
    /// Its events.
    pub events: Range<usize>,
}

/// A few paragraphs with their events.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Part {
    /// The sentences of each paragraph.
    pub paragraphs: Vec<Vec<MarkedSentence>>,
    /// A line for each event but nouns without arguments, in the text's order.
    pub lines: Vec<Line>,
}

/// A sentence with the space after it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MarkedSentence {
    /// Its number in the document.
    pub sentence: usize,
    /// Where it starts.
    pub start: usize,
    /// Where the next one starts.
    pub end: usize,
    /// The page on which it starts, if the source has pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// Its time, if the source is a recording's transcript.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timecode: Option<String>,
    /// Its text. No verb, argument, mention's head or quote starts or ends inside a run.
    pub runs: Vec<Run>,
}

/// Some characters that are all marked alike.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Run {
    /// Where they start.
    pub start: usize,
    /// The characters.
    pub text: String,
    /// The event whose word they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<usize>,
    /// The entity whose mention they head, or whose name they are part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<usize>,
    /// Whether that entity is only a guess.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsure: bool,
    /// Whether they are inside a quote.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_quoted: bool,
    /// The name of the speaker, if they open a quote that has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
}

pub(crate) fn cut(document: &Document) -> Vec<Extent> {
    let (mut extents, mut first) = (Vec::new(), 0);
    let events_before = |at: usize| document.events.partition_point(|event| document.words[event.word].start < at);
    for next in 1..=document.sentences.len() {
        let text = start_of(document, first)..start_of(document, next);
        if next == document.sentences.len() || text.len() > LENGTHS[usize::from(!opens_paragraph(document, next))] {
            let events = events_before(text.start)..events_before(text.end);
            extents.push(Extent { text, sentences: first..next, events });
            first = next;
        }
    }
    extents
}

/// Sentences share out the whole text between them.
fn start_of(document: &Document, sentence: usize) -> usize {
    if sentence == 0 { 0 } else { document.sentences.get(sentence).map_or(document.text.len(), |span| span.start) }
}

/// Whether an empty line stands before a sentence, or a line break that is not there just to wrap the text.
fn opens_paragraph(document: &Document, sentence: usize) -> bool {
    let Some(before) = sentence.checked_sub(1).map(|before| document.sentences[before]) else { return true };
    let own = document.sentences[sentence];
    match document.text.slice(Span { start: before.end, end: own.start }).matches('\n').count() {
        0 => false,
        1 => [before, own].iter().all(|&span| !document.text.slice(span).contains('\n')),
        _ => true,
    }
}

impl Reading {
    /// One part, by its place among the [`Reading::extents`].
    pub fn part(&self, part: usize, wording: &Wording) -> Result<Part> {
        let (document, extent) = (&self.document, self.extents.get(part).ok_or_else(|| unknown("part", part))?);
        let span = Span { start: extent.text.start, end: extent.text.end };
        let events = &document.events[extent.events.clone()];
        let quotes: Vec<_> = document.quotes.iter().filter(|it| it.start < span.end && span.start < it.end).collect();

        let heads = document.words_in(span).filter(|&word| self.entities[word].is_some());
        let words = heads.chain(events.iter().map(|event| event.word)).map(|word| document.words[word].span());
        let arguments = events.iter().flat_map(|event| &event.arguments).map(|argument| self.span_of(argument));
        let marked = words.chain(arguments).chain(quotes.iter().map(|quote| quote.span()));
        let mut cuts: Vec<usize> = marked.flat_map(|span| [span.start, span.end]).collect();
        cuts.extend((extent.sentences.start..=extent.sentences.end).map(|sentence| start_of(document, sentence)));
        cuts.extend(document.sentences[extent.sentences.clone()].iter().map(|sentence| sentence.end));
        cuts.sort_unstable();
        cuts.dedup();

        let run = |ends: &[usize]| {
            let span = Span { start: ends[0], end: ends[1] };
            let word = document.words_in(span).next().filter(|&word| document.words[word].span() == span);
            let event = word.and_then(|word| events.binary_search_by_key(&word, |event| event.word).ok());
            let speaker = quotes.iter().find(|quote| quote.start == span.start).and_then(|quote| quote.speaker);
            Run {
                start: span.start,
                text: document.text.slice(span).into(),
                event: event.filter(|&event| is_shown(&events[event])).map(|event| extent.events.start + event),
                entity: word.and_then(|word| self.entities[word]),
                unsure: word.is_some_and(|word| self.doubted.contains(&word)),
                is_quoted: quotes.iter().any(|quote| quote.span().contains(span)),
                speaker: speaker.map(|speaker| document.entities[speaker].name.clone()),
            }
        };
        let sentence = |&sentence: &usize| {
            let (start, end) = (start_of(document, sentence), start_of(document, sentence + 1));
            let own = &cuts[cuts.partition_point(|&cut| cut < start)..cuts.partition_point(|&cut| cut <= end)];
            let first = document.sentences[sentence].start;
            let (page, timecode) = (document.page_at(first), document.timecode_at(first).map(String::from));
            MarkedSentence { sentence, start, end, page, timecode, runs: own.windows(2).map(run).collect() }
        };
        let sentences: Vec<usize> = extent.sentences.clone().collect();
        let paragraphs = sentences.chunk_by(|_, &next| !opens_paragraph(document, next));
        Ok(Part {
            paragraphs: paragraphs.map(|paragraph| paragraph.iter().map(sentence).collect()).collect(),
            lines: self.outline(extent.events.clone(), wording),
        })
    }
}
