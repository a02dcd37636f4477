//! WordNet 3.0, embedded: the forms of words, and the senses of nouns and verbs. [`places`] is a gazetteer, and
//! [`words`] has the lists of English words.
//!
//! Words are in lower case, and those of a collocation are joined by underscores (`bus_driver`).
//!
//! ```
//! use taleweft_lexicon::{Pos, is_kind_of, lemmas, verb_of};
//!
//! assert_eq!(lemmas("wept", Pos::Verb), ["weep"]);
//! assert!(is_kind_of("ferry", "vehicle", Pos::Noun));
//! assert_eq!(verb_of("destruction"), Some("destroy"));
//! ```

mod forms;
mod layout;
pub mod places;
mod senses;
mod store;
pub mod words;

pub use forms::{Pos, frequency, irregular, is_lemma, lemmas, transitivity, verb_of};
pub use senses::{Ancestry, Sense, is_kind_of, senses};
