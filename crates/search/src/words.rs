//! The words that a search looks for.

use taleweft_lexicon::words::STOP_WORDS;
pub(crate) use taleweft_lexicon::words::{irregular_forms, other_land_form};

/// Whether a word in lower case says nothing of a topic.
pub(crate) fn is_empty_word(word: &str) -> bool {
    STOP_WORDS.has(word)
}

/// A text's words that say something, in lower case.
pub fn content_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 1);
    words.map(str::to_lowercase).filter(|word| !is_empty_word(word))
}
