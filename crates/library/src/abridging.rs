//! A few sentences of a stored document as a document of their own, so that quoting a novel need not decode it all.

use std::ops::Range;

use taleweft_document::{Document, Quote, Span};

use crate::columns::{Columns, sum};
use crate::{Packed, Result, packing};

/// Some sentences of a document. It has the whole text, so every span is as in the whole, but indexes are its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Abridged {
    /// The sentences with their words, mentions, events and quotes. It has no chains, order scores or vectors.
    pub document: Document,
    /// Each of its entities' number in the whole, in order.
    pub entities: Vec<usize>,
}

impl Packed {
    /// Decodes only the sentences with these numbers, which must rise.
    pub fn abridge(self, sentences: &[usize]) -> Result<Abridged> {
        let bytes = packing::columns_of(&self.analysis)?;
        let columns = Columns::open(&bytes).ok_or_else(packing::unfit)?;
        let spans = word_spans(&columns).ok_or_else(packing::unfit)?;
        let sentences: Vec<Span> = sentences.iter().filter_map(|&at| self.prose.sentences.get(at).copied()).collect();
        let first_from = |offset: usize| spans.partition_point(|word| word.start < offset);
        let words: Vec<_> = sentences.iter().map(|it| first_from(it.start)..first_from(it.end)).collect();
        let verbs = columns.numbers("events", "word").ok_or_else(packing::unfit)?;
        let event_from = |word: usize| verbs.partition_point(|&verb| verb < word);
        let events: Vec<_> = words.iter().map(|words| event_from(words.start)..event_from(words.end)).collect();

        let cuts: [(&str, &[Range<usize>]); 5] =
            [("words", &words), ("events", &events), ("chains", &[]), ("order_scores", &[]), ("reported_speech", &[])];
        let mut document = packing::decode(columns, &cuts)?;
        self.naming.apply(&mut document);
        let kept: Vec<usize> = words.into_iter().flatten().collect();
        for (at, (word, &number)) in document.words.iter_mut().zip(&kept).enumerate() {
            (word.start, word.end) = (spans[number].start, spans[number].end);
            word.head = word.head.map(|head| sum(head, at));
        }
        let entities = renumber(&mut document, &kept);
        clip_quotes(&mut document);
        let Self { id, fields, prose, .. } = self;
        Ok(Abridged {
            document: packing::restore(Document { id, fields, text: prose.text, sentences, ..document })?,
            entities,
        })
    }
}

fn word_spans(columns: &Columns) -> Option<Vec<Span>> {
    let steps = columns.numbers("words", "start")?.into_iter().zip(columns.numbers("words", "end")?);
    let spans = steps.scan(Span::default(), |last, (gap, length)| {
        *last = Span { start: last.end + gap, end: last.end + gap + length };
        Some(*last)
    });
    Some(spans.collect())
}

/// Keeps what points at the `kept` words, and gives the numbers of the entities that remain.
fn renumber(document: &mut Document, kept: &[usize]) -> Vec<usize> {
    let moves = |among: &[usize], number: &mut usize| among.binary_search(number).map(|at| *number = at).is_ok();
    for entity in &mut document.entities {
        entity.mentions.retain_mut(|mention| moves(kept, &mut mention.head));
    }
    let entities: Vec<_> =
        (0..document.entities.len()).filter(|&at| !document.entities[at].mentions.is_empty()).collect();
    let moved = |entity: Option<usize>| entities.binary_search(&entity?).ok();
    document.entities.retain(|entity| !entity.mentions.is_empty());
    for entity in &mut document.entities {
        // Some of a group's members would pass for all of them.
        entity.members = entity.members.iter().map(|&it| moved(Some(it))).collect::<Option<_>>().unwrap_or_default();
    }
    document.events.retain_mut(|event| moves(kept, &mut event.word));
    for event in &mut document.events {
        event.noun.take_if(|noun| !moves(kept, noun));
        event.source = moved(event.source);
        event.arguments.retain_mut(|argument| moves(kept, &mut argument.word));
        event.arguments.iter_mut().for_each(|argument| argument.entity = moved(argument.entity));
    }
    document.quotes.iter_mut().for_each(|quote| quote.renumber(|entity| moved(Some(entity))));
    entities
}

fn clip_quotes(document: &mut Document) {
    let clipped = |quote: &Quote| {
        let Span { start, end } = document.span_of(Some(document.words_in(quote.span())).filter(|it| !it.is_empty())?);
        Some(Quote { start, end, ..*quote })
    };
    document.quotes = document.quotes.iter().filter_map(clipped).collect();
    document.quotes.dedup_by_key(|quote| quote.start);
}
