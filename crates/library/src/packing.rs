//! A document's analysis as bytes: MessagePack with the fields' names, in columns, under zstd.
//!
//! The names let a release read what an earlier one wrote before it had some field. Positions are first made relative
//! to their neighbours, and words that repeat the text are blanked, since only values that recur compress.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{self, Read};
use std::mem;
use std::sync::LazyLock;

use serde::Serialize;
use serde::de::DeserializeOwned;
use taleweft_document::{Document, Fields, SmolStr, Span, Text};
use zstd::bulk::{Compressor, Decompressor};

use crate::columns::{self, Columns, Cuts, difference, sum};
use crate::{LibraryError, Result};

/// Labels and fields' names that most documents have, so that a short one need not spell them out. It is part of the
/// format and must never change. A word that is not here only takes more room.
static DICTIONARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let words = include_str!("vocabulary.txt").split_whitespace();
    words.flat_map(|word| to_bytes(&Some(word).filter(|&word| word != "~"))).collect()
});

/// The most bytes of a text that is packed.
pub(crate) const SHORT_TEXT: usize = 3 << 10;

/// Packs all but the document's id, fields, text, sentences and vectors, which are stored apart.
pub(crate) fn pack(mut document: Document) -> Vec<u8> {
    let text = mem::take(&mut document.text);
    (document.id, document.fields, document.sentences) = Default::default();
    swap_repeats(&mut document, &text);
    shift_to_words(&mut document, difference);
    let mut end = 0;
    for (at, word) in document.words.iter_mut().enumerate() {
        (word.start, word.end, end) = (word.start - end, word.end - word.start, word.end);
        word.head = word.head.map(|head| difference(head, at));
    }

    let bytes = rmp_serde::to_vec_named(&document).expect("a document has a form in MessagePack");
    let bytes = columns::split(&bytes).expect("a document's keys are plain");
    compress(&bytes)
}

/// A short text is packed, since it is always fetched whole. A long one is not, so that a part can be fetched.
pub(crate) fn pack_text(text: &str) -> Option<Vec<u8>> {
    Some(text.as_bytes()).filter(|text| text.len() <= SHORT_TEXT).map(compress).filter(|it| it.len() < text.len())
}

pub(crate) fn pack_spans(spans: &[Span]) -> Vec<u8> {
    to_bytes(&spans.iter().map(|span| (span.start, span.end)).collect::<Vec<_>>())
}

/// The UTF-8 of a stored text. No UTF-8 starts as zstd's frames do.
pub(crate) fn unpack_text(stored: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    if !stored.starts_with(&[0x28, 0xb5]) {
        return Ok(stored.into());
    }
    thread_local!(static DECOMPRESSOR: RefCell<Decompressor<'static>> = {
        RefCell::new(Decompressor::with_dictionary(&DICTIONARY).expect("any bytes are a dictionary"))
    });
    Ok(DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(stored, SHORT_TEXT))?.into())
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    thread_local!(static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(compressor()));
    COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(bytes)).expect("any bytes can be compressed")
}

fn compressor() -> Compressor<'static> {
    let mut compressor = Compressor::with_dictionary(6, &DICTIONARY).expect("the level exists");
    compressor.include_checksum(true).expect("checksums exist");
    compressor
}

pub(crate) fn unpack(bytes: &[u8], id: String, fields: Fields, text: Text, sentences: Vec<Span>) -> Result<Document> {
    let mut document = decode(Columns::open(&columns_of(bytes)?).ok_or_else(unfit)?, &[])?;
    let mut end = 0;
    for (at, word) in document.words.iter_mut().enumerate() {
        word.start += end;
        word.end += word.start;
        word.head = word.head.map(|head| sum(head, at));
        end = word.end;
    }
    restore(Document { id, fields, text, sentences, ..document })
}

pub(crate) fn columns_of(packed: &[u8]) -> Result<Vec<u8>> {
    let mut columns = Vec::new();
    let decoded = zstd::Decoder::with_dictionary(packed, &DICTIONARY).and_then(|mut it| it.read_to_end(&mut columns));
    decoded.map(|_| columns).map_err(LibraryError::damaged)
}

pub(crate) fn unfit() -> LibraryError {
    LibraryError::damaged(columns::unfit())
}

/// Columns as a document whose positions are still relative.
pub(crate) fn decode(columns: Columns, cuts: Cuts) -> Result<Document> {
    columns.join(cuts).map_err(LibraryError::damaged)
}

/// Undoes the rest of the packing, once a document has its text and its words' own spans and heads.
pub(crate) fn restore(mut document: Document) -> Result<Document> {
    shift_to_words(&mut document, sum);
    document.validate().map_err(LibraryError::damaged)?;
    let text = mem::take(&mut document.text);
    swap_repeats(&mut document, &text);
    Ok(Document { text, ..document })
}

/// Swaps the empty string with the word as written, which is its own inverse.
fn swap_repeats(document: &mut Document, text: &Text) {
    let swap = |string: &mut SmolStr, span: Span| match text.slice(span) {
        form if string.is_empty() => *string = form.into(),
        form if string == form => *string = SmolStr::default(),
        _ => {}
    };
    for word in &mut document.words {
        let span = word.span();
        swap(&mut word.lemma, span);
    }
    for argument in document.events.iter_mut().flat_map(|event| &mut event.arguments) {
        swap(&mut argument.text, document.words[argument.word].span());
    }
}

/// Moves the spans of mentions and arguments from their words' spans, or back to them.
fn shift_to_words(document: &mut Document, shift: fn(usize, usize) -> usize) {
    let span_of = |word: usize| document.words.get(word).map(|word| word.span()).unwrap_or_default();
    for mention in document.entities.iter_mut().flat_map(|entity| &mut entity.mentions) {
        let head = span_of(mention.head);
        (mention.start, mention.end) = (shift(mention.start, head.start), shift(mention.end, head.end));
    }
    for argument in document.events.iter_mut().flat_map(|event| &mut event.arguments) {
        let (head, phrase) = (span_of(argument.word), argument.phrase);
        argument.phrase = Span { start: shift(phrase.start, head.start), end: shift(phrase.end, head.end) };
    }
}

/// A small value of the library's own, with its fields in order and unnamed.
pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(value).expect("the library's values have a form in MessagePack")
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, rmp_serde::decode::Error> {
    rmp_serde::from_slice(bytes)
}

pub(crate) fn hash(bytes: &[u8]) -> i64 {
    twox_hash::XxHash3_64::oneshot(bytes).cast_signed()
}
