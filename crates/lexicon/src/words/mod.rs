//! Lists of English words, in lower case unless a list says otherwise.
//!
//! ```
//! use taleweft_lexicon::words::{PERSONAL_PRONOUNS, month_named, title};
//!
//! assert!(PERSONAL_PRONOUNS.has("herself") && !PERSONAL_PRONOUNS.has("who"));
//! assert_eq!((title("doctor"), month_named("Sept.")), (Some("dr"), Some(9)));
//! ```
//!
//! The scorers for entities take features from these lists, so train them again after a large change.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

/// Declares lists of words that white space sets apart. `and` takes in other lists.
macro_rules! word_lists {
    ($($(#[$meta:meta])* $name:ident = $words:literal $(and $($other:ident),+)?;)+) => {
        $($(#[$meta])* pub static $name: super::WordList = super::WordList::new($words, &[$($(&$other),+)?]);)+
    };
}

mod calendar;
mod callings;
mod folding;
mod function_words;
mod given_names;
mod light_verbs;
mod nouns;
mod numbers;
mod people;
mod pronouns;
mod scripts;
mod stances;
mod telling;
mod variants;
mod verbs;

pub use calendar::*;
pub use callings::*;
pub use folding::*;
pub use function_words::*;
pub use given_names::*;
pub use light_verbs::*;
pub use nouns::*;
pub use numbers::*;
pub use people::*;
pub use pronouns::*;
pub use scripts::*;
pub use stances::*;
pub use telling::*;
pub use variants::*;
pub use verbs::*;

/// A class of words.
pub struct WordList {
    words: &'static str,
    included: &'static [&'static WordList],
    set: OnceLock<FxHashSet<&'static str>>,
}

impl WordList {
    const fn new(words: &'static str, included: &'static [&'static WordList]) -> Self {
        Self { words, included, set: OnceLock::new() }
    }

    /// Whether the word is listed just so.
    pub fn has(&self, word: &str) -> bool {
        self.set().contains(word)
    }

    /// The list's own copy of a word.
    pub fn get(&self, word: &str) -> Option<&'static str> {
        self.set().get(word).copied()
    }

    fn set(&self) -> &FxHashSet<&'static str> {
        let included = || self.included.iter().flat_map(|list| list.set()).copied();
        self.set.get_or_init(|| self.words.split_whitespace().chain(included()).collect())
    }
}
