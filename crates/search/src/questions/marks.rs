//! The model's spans as whole words, names and dates of the document.

use std::ops::Range;

use taleweft_answers::Extraction;
use taleweft_document::{Document, EntityType, Span, Upos};

use super::question::{AnswerType, Question};
use crate::source::Clarified;
use crate::{Source, content_words};

/// Some words that may be the answer.
#[derive(Clone)]
pub(super) struct Mark {
    pub words: Range<usize>,
    /// They, or the name behind them if they are a pronoun.
    pub text: String,
    /// The model's chance for them, if the sentence has an answer.
    pub probability: f32,
}

/// Spans that come to the same words are one mark. A pronoun with no sure name is none.
pub(super) fn marks(source: &Source, sentence: usize, read: &Clarified, extraction: &Extraction) -> Vec<Mark> {
    let (document, mut marks) = (&source.document, Vec::<Mark>::new());
    for span in &extraction.spans {
        let Some(words) = whole_words(document, source.words_in(sentence), read.span_of(span.bytes.clone())) else {
            continue;
        };
        let last = &document.words[words.end - 1];
        let name =
            read.name_after(last.end).filter(|_| words.len() == 1 || last.upos == Upos::Noun && words.len() == 2);
        if name.is_none() && words.clone().all(|word| document.words[word].upos == Upos::Pron) {
            continue;
        }
        let text = name.unwrap_or(document.text_of(words.clone())).into();
        match marks.iter_mut().find(|mark| mark.words == words) {
            Some(same) => same.probability += span.probability,
            None => marks.push(Mark { words, text, probability: span.probability }),
        }
    }
    marks
}

/// The words of a sentence that a span touches, without marks at their ends, and with the rest of a name or a number.
fn whole_words(document: &Document, sentence: Range<usize>, span: Span) -> Option<Range<usize>> {
    let words = &document.words;
    let is_touched = |&at: &usize| words[at].start < span.end && span.start < words[at].end;
    let is_word = |&at: &usize| words[at].upos != Upos::Punct && words[at].xpos != "POS";
    let mut touched = sentence.clone().filter(is_touched).filter(is_word);
    let first = touched.next()?;
    let (mut start, mut end) = (first, touched.next_back().unwrap_or(first) + 1);
    // "Minneapolis-St. Paul" and "25-year-old" are one word to whoever asks.
    let is_hyphen = |at: usize| document.form(at) == "-";
    let joins = |at: usize| match (words[at - 1].upos, words[at].upos) {
        _ if words[at - 1].end == words[at].start && (is_hyphen(at - 1) || is_hyphen(at)) => true,
        (Upos::Num | Upos::Sym, Upos::Num) | (Upos::Num, Upos::Sym) => true,
        (_, Upos::Propn) if words[at].base_relation() == "flat" => words[at - 1].upos == Upos::Propn,
        (Upos::Propn, Upos::Propn) => words[at - 1].relation == "compound" && words[at - 1].head >= Some(at),
        _ => false,
    };
    while start > sentence.start && joins(start) {
        start -= 1;
    }
    while end < sentence.end && joins(end) {
        end += 1;
    }
    let own = document.span_of(start..end);
    let date = document.times.iter().find(|time| time.date.is_some() && time.span().contains(own));
    Some(date.map(|time| document.words_in(time.span())).filter(|words| !words.is_empty()).unwrap_or(start..end))
}

impl Mark {
    /// Whether it is the kind of thing that is asked for, if the question's wording tells that.
    pub fn fits(&self, source: &Source, sentence: usize, wanted: AnswerType) -> Option<bool> {
        let (document, span) = (&source.document, source.document.span_of(self.words.clone()));
        let has = |upos: Upos| document.words[self.words.clone()].iter().any(|word| word.upos == upos);
        let is_time = document.times_in(sentence).iter().any(|time| time.start < span.end && span.start < time.end);
        let names = |kinds: &[EntityType]| {
            let mut own =
                source.mentions_in(sentence..sentence + 1).iter().filter(|it| self.words.contains(&it.0.head));
            own.any(|&(_, entity)| kinds.contains(&document.entities[entity].r#type))
                && self.text.contains(char::is_uppercase)
        };
        match wanted {
            AnswerType::Person => Some(names(&[EntityType::Person, EntityType::Organization])),
            AnswerType::Place => Some(names(&[EntityType::Place, EntityType::Organization])),
            AnswerType::Time => Some(is_time),
            AnswerType::Number => Some(
                has(Upos::Num) && !document.times_in(sentence).iter().any(|it| it.date.is_some() && it.span() == span),
            ),
            AnswerType::Other => None,
        }
    }

    /// The share of its words that the question has already.
    pub fn echo(&self, question: &Question) -> f32 {
        let (asked, own) = (Vec::from_iter(content_words(question.text)), Vec::from_iter(content_words(&self.text)));
        own.iter().filter(|word| asked.contains(word)).count() as f32 / own.len().max(1) as f32
    }
}

/// Whether two answers are one: the same words, or a name and its longer form.
pub(super) fn is_same(first: &str, second: &str) -> bool {
    let words = |text: &str| Vec::from_iter(taleweft_library::fold(text).split_whitespace().map(String::from));
    let (one, other) = (words(first), words(second));
    let is_name = |text: &str| text.starts_with(char::is_uppercase) && !text.contains(|it: char| it.is_ascii_digit());
    one == other || is_name(first) && is_name(second) && (one.ends_with(&other) || other.ends_with(&one))
}
