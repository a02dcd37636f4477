//! The mentions that go with a quote's speaker: the subject of its tag, and its "I" and "you".

use std::ops::Range;

use taleweft_document::{Document, Quote, Span};
use taleweft_lexicon::words::{FIRST_PERSON_SINGULAR, SECOND_PERSON, WordList};

pub(super) fn first_word(document: &Document, quote: &Quote) -> Option<usize> {
    document.words_in(quote.span()).next()
}

pub(super) struct Voices<'a> {
    document: &'a Document,
    /// For each word, the entity of the mention that it heads.
    pub owners: Vec<Option<usize>>,
}

impl<'a> Voices<'a> {
    pub fn of(document: &'a Document) -> Self {
        Self { document, owners: document.entities_by_word() }
    }

    /// The speaker's nearest mention that is a subject in the quote's sentences, outside it.
    pub fn tag(&self, quote: &Quote) -> Option<usize> {
        let (document, speaker) = (self.document, quote.speaker?);
        let words = Some(document.words_in(quote.span())).filter(|words| !words.is_empty())?;
        let [first, last] = [words.start, words.end - 1].map(|word| document.sentences[document.sentence_of(word)]);
        let Range { start, end } = document.words_in(Span { start: first.start, end: last.end });
        let is_tag = |&word: &usize| self.owners[word] == Some(speaker) && document.words[word].relation == "nsubj";
        let near = (start..words.start).rfind(is_tag).into_iter().chain((words.end..end).find(is_tag));
        near.min_by_key(|&word| words.start.saturating_sub(word) + word.saturating_sub(words.end - 1))
    }

    pub fn first_person(&self, quote: &Quote) -> impl Iterator<Item = usize> + use<> {
        self.own(quote, &FIRST_PERSON_SINGULAR).into_iter()
    }

    pub fn second_person(&self, quote: &Quote) -> impl Iterator<Item = usize> + use<> {
        self.own(quote, &SECOND_PERSON).into_iter()
    }

    /// The heads of such pronouns in a quote, but not in another inside it.
    fn own(&self, quote: &Quote, pronouns: &WordList) -> Vec<usize> {
        let Document { quotes, words, .. } = self.document;
        let later = &quotes[quotes.partition_point(|it| it.start <= quote.start)..];
        let inner = || later.iter().take_while(|it| it.start < quote.end);
        let is_own = |&word: &usize| {
            self.owners[word].is_some()
                && pronouns.has(&self.document.form(word).to_lowercase())
                && !inner().any(|it| it.span().contains(words[word].span()))
        };
        self.document.words_in(quote.span()).filter(is_own).collect()
    }
}
