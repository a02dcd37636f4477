//! Whether some sentences are whole enough to quote.

use std::ops::Range;

use taleweft_document::Span;

use super::Source;

const QUOTATION_MARKS: [char; 3] = ['"', '“', '”'];

impl Source {
    /// Whether it is a sentence of prose, and not a heading, a list or the remains of markup.
    pub fn is_whole(&self, sentence: usize) -> bool {
        let (text, words) = (self.text(sentence..sentence + 1), &self.document.words[self.words_in(sentence)]);
        let is_paired = |open: char, close: char| text.matches(open).count() == text.matches(close).count();
        let has_subject = words.iter().any(|word| matches!(word.base_relation(), "nsubj" | "csubj" | "expl"));
        let last = text.trim_end_matches(['"', '”', '’', '\'', ')']);
        (5..=85).contains(&words.len())
            && has_subject
            && self.document.main_events(sentence).next().is_some()
            && last.ends_with(['.', '!'])
            && !text.starts_with(|first: char| first.is_lowercase() || ",;:.)-–—(*".contains(first))
            && is_paired('(', ')')
            && !["\n\n", "|", "{", "=", " ,", "()", "://", "(pictured"].iter().any(|debris| text.contains(debris))
            // An opening sentence is worth a stray bracket, as is left of a note on how to say a name.
            && (is_paired('[', ']') || sentence == self.lead)
    }

    /// Whether they have all of each quotation that they touch. A part would pass for the source's own view.
    pub fn has_whole_quotes(&self, sentences: Range<usize>) -> bool {
        let (span, text) = (self.span(sentences.clone()), self.text(sentences));
        let mut quotes = self.document.quotes.iter().filter(|quote| quote.start < span.end && span.start < quote.end);
        quotes.all(|quote| span.contains(quote.span()))
            && !(text.starts_with(['"', '“']) && text.ends_with(['"', '”']))
            && text.matches(QUOTATION_MARKS).count().is_multiple_of(2)
    }

    /// Whether a word stands in a quotation, or between quotation marks for any other reason.
    pub fn is_quoted(&self, word: usize) -> bool {
        let (document, span) = (&self.document, self.document.words[word].span());
        let before = Span { start: document.sentences[document.sentence_of(word)].start, end: span.start };
        let started = &document.quotes[..document.quotes.partition_point(|quote| quote.start <= span.start)];
        // Few quotations lie inside another.
        started.iter().rev().take(8).any(|quote| quote.span().contains(span))
            || !document.text.slice(before).matches(QUOTATION_MARKS).count().is_multiple_of(2)
    }
}
