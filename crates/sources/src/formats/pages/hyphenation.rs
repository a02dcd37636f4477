//! Whether a hyphen at a line's end only broke a word.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use taleweft_lexicon::{Pos, lemmas};

use super::line::Line;

/// A document's own spelling.
pub(super) struct Spelling<'a> {
    pages: &'a [Vec<Line>],
    words: OnceCell<FxHashSet<String>>,
}

pub(super) fn is_listed(word: &str) -> bool {
    [Pos::Noun, Pos::Verb, Pos::Adjective, Pos::Adverb].into_iter().any(|pos| !lemmas(word, pos).is_empty())
}

impl<'a> Spelling<'a> {
    pub fn of(pages: &'a [Vec<Line>]) -> Self {
        Self { pages, words: OnceCell::new() }
    }

    /// The words that stand whole within a line, and each two that a hyphen joins there, in lower case.
    fn words(&self) -> FxHashSet<String> {
        let (mut written, mut is_broken) = (FxHashSet::default(), false);
        for line in self.pages.iter().flatten() {
            let words = line.text.split(|sign: char| !sign.is_alphabetic() && sign != '-' && sign != '\u{2010}');
            written.extend(words.skip(usize::from(is_broken)).filter(|word| !word.ends_with(['-', '\u{2010}'])));
            is_broken = line.text.ends_with(['-', '\u{2010}', '\u{ad}']);
        }
        let mut words = FxHashSet::default();
        for word in written.into_iter().map(str::to_lowercase) {
            let parts: Vec<&str> = word.split(['-', '\u{2010}']).collect();
            words.extend(parts.windows(2).map(|pair| pair.join("-")).chain(parts.iter().map(|&part| part.into())));
        }
        words
    }

    /// It goes by the document's spelling, and then by the dictionary.
    pub fn is_one_word(&self, before: &str, after: &str) -> bool {
        let is_break = |sign: char| !sign.is_alphabetic();
        let (first, second) =
            (before.rsplit(is_break).next().unwrap_or_default(), after.split(is_break).next().unwrap_or_default());
        let is_in_capitals = |word: &str| word.len() > 1 && word.chars().all(char::is_uppercase);
        if first.is_empty()
            || !(second.starts_with(char::is_lowercase) || is_in_capitals(first) && is_in_capitals(second))
        {
            return false;
        }
        // No typesetter breaks a word once more that has a hyphen already.
        let is_compound = before[..before.len() - first.len()].ends_with('-') || after[second.len()..].starts_with('-');
        let (words, first, second) =
            (self.words.get_or_init(|| self.words()), first.to_lowercase(), second.to_lowercase());
        let (joined, hyphenated) = (format!("{first}{second}"), format!("{first}-{second}"));
        if words.contains(&hyphenated) {
            return false;
        }
        let is_word = |half: &str| half.len() > 2 && (is_listed(half) || words.contains(half));
        words.contains(&joined)
            || is_listed(&joined)
            || !(is_compound || is_listed(&hyphenated) || is_word(&first) && is_word(&second))
    }
}
