//! Words cut at their dashes, so that "1939–45" reads alike from any parser, and a cursor over them.

use std::borrow::Cow;
use std::ops::Range;

use taleweft_document::Span;
use taleweft_lexicon::words::{ORDINALS, SMALL_NUMBERS, TENS, month_named, weekday_named};

use crate::syntax::Syntax;

const DASHES: [char; 4] = ['-', '–', '—', '/'];

pub(super) struct Token<'a> {
    /// In lower case.
    pub text: Cow<'a, str>,
    pub is_capital: bool,
    pub word: usize,
    pub span: Span,
}

impl Token<'_> {
    /// Its value, if it is all digits, and has so many of them.
    pub fn digits(&self, lengths: Range<usize>) -> Option<i32> {
        let fits = lengths.contains(&self.text.len()) && self.text.bytes().all(|byte| byte.is_ascii_digit());
        fits.then(|| self.text.parse().ok())?
    }

    /// "3rd", "third"
    pub fn ordinal(&self) -> Option<i32> {
        let stem = ["st", "nd", "rd", "th"].iter().find_map(|ending| self.text.strip_suffix(ending))?;
        stem.parse::<u8>().ok().map(i32::from).or_else(|| self.place_in(&ORDINALS))
    }

    pub fn month(&self) -> Option<u8> {
        self.is_capital.then(|| month_named(&self.text))?
    }

    pub fn weekday(&self) -> Option<u8> {
        (self.is_capital && self.text.ends_with("day")).then(|| weekday_named(&self.text))?
    }

    fn place_in(&self, names: &[&str]) -> Option<i32> {
        names.iter().position(|name| *name == self.text).map(|place| place as i32 + 1)
    }
}

pub(super) fn tokens<'a>(syntax: &Syntax<'a>, words: Range<usize>) -> Vec<Token<'a>> {
    let mut tokens = Vec::with_capacity(words.len());
    for word in words {
        let (mut rest, mut start) = (syntax.document.form(word), syntax.words[word].start);
        while !rest.is_empty() {
            let dash = rest.char_indices().find(|(_, character)| DASHES.contains(character));
            let (part, after) =
                rest.split_at(dash.map_or(rest.len(), |(at, dash)| if at == 0 { dash.len_utf8() } else { at }));
            let span = Span { start, end: start + part.chars().count() };
            let is_capital = part.starts_with(char::is_uppercase);
            let text = if is_capital { part.to_lowercase().into() } else { part.into() };
            tokens.push(Token { text, is_capital, word, span });
            (rest, start) = (after, span.end);
        }
    }
    tokens
}

/// A place in a sentence's tokens. Each method moves on only if it finds what it looks for.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub syntax: &'a Syntax<'a>,
    pub tokens: &'a [Token<'a>],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn peek(&self, offset: isize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at.checked_add_signed(offset)?)
    }

    /// The text of a token nearby, or nothing past the sentence's ends.
    pub fn text(&self, offset: isize) -> &'a str {
        self.peek(offset).map_or("", |token| &token.text)
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn take<T>(&mut self, read: impl FnOnce(&'a Token<'a>) -> Option<T>) -> Option<T> {
        read(self.peek(0)?).inspect(|_| self.at += 1)
    }

    pub fn one_of(&mut self, words: &[&str]) -> Option<&'a str> {
        self.take(|token| words.contains(&&*token.text).then_some(&*token.text))
    }

    pub fn dash(&mut self) -> Option<()> {
        self.take(|token| token.text.starts_with(DASHES).then_some(()))
    }

    /// "12", "twelve", "twenty-one"
    pub fn count(&mut self) -> Option<i32> {
        if let Some(tens) = self.take(|token| token.text.ends_with("ty").then(|| token.place_in(&TENS))?) {
            let ones = self.attempt(|cursor| {
                cursor.dash();
                cursor.take(|token| token.place_in(&SMALL_NUMBERS[..9]))
            });
            return Some(10 * (tens + 1) + ones.unwrap_or(0));
        }
        self.take(|token| token.digits(1..4).or_else(|| token.place_in(&SMALL_NUMBERS)))
    }
}
