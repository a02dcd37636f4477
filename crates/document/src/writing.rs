//! Users' text in the forms that outputs need.

use crate::{Document, Span};

/// The most words and marks of an excerpt. Hardly a sentence of prose has more.
const EXCERPT: usize = 200;

impl Document {
    /// A sentence or phrase on one line. Of a very long one it gives only the part around `word`, so that what quotes
    /// it for each of its events does not grow with the square of its length.
    pub fn excerpt(&self, span: Span, word: usize) -> String {
        let words = if span.end - span.start > EXCERPT { self.words_in(span) } else { 0..0 };
        if words.len() <= EXCERPT {
            return on_one_line(self.text.slice(span));
        }
        let first = word.saturating_sub(EXCERPT / 2).clamp(words.start, words.end - EXCERPT);
        let before = if first > words.start { "… " } else { "" };
        let after = if first + EXCERPT < words.end { " …" } else { "" };
        format!("{before}{}{after}", on_one_line(self.text.slice(self.span_of(first..first + EXCERPT))))
    }

    /// A span's text with each run of white space as one space.
    pub fn on_one_line(&self, span: Span) -> String {
        on_one_line(self.text.slice(span))
    }

    /// The [`Document::excerpt`] of a word's sentence.
    pub fn sentence_around(&self, word: usize) -> String {
        self.excerpt(self.sentences[self.sentence_of(word)], word)
    }
}

/// "1 word", "2 words".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A text with each run of white space as one space, and none at either end.
pub fn on_one_line(text: &str) -> String {
    let text = text.trim();
    let is_plain = text.is_ascii() && !text.bytes().any(|byte| byte < b' ') && !text.contains("  ");
    if is_plain { text.to_owned() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// A text as the content of an XML element. Control characters become spaces, since XML cannot write most of them.
pub fn escape_xml(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
