//! Whether some sentences can be understood with nothing around them.

use std::ops::Range;

use taleweft_document::Upos;
use taleweft_lexicon::words::{CONNECTIVES, PERIODS};
use taleweft_library::EntityKey;

use super::Source;

impl Source {
    /// How well some sentences stand alone, with names in brackets: from 0 for not at all to 1.
    pub fn clarity(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> f32 {
        if !sentences.clone().all(|sentence| self.is_whole(sentence)) || !self.has_whole_quotes(sentences.clone()) {
            return 0.0;
        }
        let gaps: f32 = self.gaps(sentences.clone(), familiar).iter().map(|gap| gap.trouble).sum();
        let words = self.document.words_in(self.span(sentences.clone()));
        let first = self.words_in(sentences.start);
        let deixis: f32 = words.map(|word| self.deixis(word, word < first.end, &sentences)).sum();
        let opening = self.text(sentences.start..sentences.start + 1).to_lowercase();
        let answers =
            CONNECTIVES.iter().any(|it| opening.strip_prefix(it).is_some_and(|rest| rest.starts_with([' ', ','])));
        (1.0 - gaps - deixis - if answers { 0.7 } else { 0.0 }).max(0.0)
    }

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

    /// A part of a quotation would pass for the source's own view.
    fn has_whole_quotes(&self, sentences: Range<usize>) -> bool {
        let (span, text) = (self.span(sentences.clone()), self.text(sentences));
        let mut quotes = self.document.quotes.iter().filter(|quote| quote.start < span.end && span.start < quote.end);
        quotes.all(|quote| span.contains(quote.span()))
            && !(text.starts_with(['"', '“']) && text.ends_with(['"', '”']))
            && text.matches(['"', '“', '”']).count().is_multiple_of(2)
    }

    /// How much one word points outside the sentences. After the first of them, most point to that.
    fn deixis(&self, at: usize, is_in_first: bool, sentences: &Range<usize>) -> f32 {
        let (document, word) = (&self.document, &self.document.words[at]);
        let form = document.form(at).to_lowercase();
        let next = document.words.get(at + 1).map_or("", |next| next.lemma.as_str());
        let is_quoted = || {
            let before = taleweft_document::Span { start: self.span(sentences.clone()).start, end: word.start };
            !document.text.slice(before).matches(['"', '“', '”']).count().is_multiple_of(2)
        };
        let is_mention = || self.mentions_in(sentences.clone()).iter().any(|(mention, _)| mention.head == at);
        match form.as_str() {
            "i" | "me" | "my" | "we" | "us" | "our" | "you" | "your" if word.upos == Upos::Pron && !is_quoted() => 0.6,
            _ if !is_in_first || sentences.start == self.lead => 0.0,
            "he" | "him" | "his" | "she" | "her" | "they" | "them" | "their" if !is_mention() => 1.0,
            "it" | "its" if word.relation != "expl" && !is_mention() => 0.5,
            "this" | "that" if PERIODS.has(next) => 0.25,
            "this" | "these" => 0.8,
            "that" | "those" if word.feature("PronType") == Some("Dem") && !matches!(next, "of" | "who") => 0.6,
            "such" if word.relation == "det:predet" || word.relation == "amod" => 0.6,
            "there" | "here" if word.upos == Upos::Adv => 0.5,
            "latter" | "aforementioned" | "above" => 0.7,
            "same" if PERIODS.has(next) => 0.25,
            "however" | "instead" | "nevertheless" | "nonetheless" | "therefore" | "thus" if next != "of" => 0.45,
            "another" | "thereafter" | "posthumously" => 0.42,
            "same" | "similar" | "other" | "others" | "again" => 0.2,
            "also" | "then" | "too" | "further" | "meanwhile" | "afterwards" | "afterward" => 0.15,
            _ => 0.0,
        }
    }
}
