//! Verbs that would add nothing to a schema.

use taleweft_lexicon::{Pos, senses};

/// Whether a main sense of one verb is one of the other, or directly a kind of it: "beat" adds no step to "defeat".
pub(crate) fn are_synonyms(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|verb| senses(verb, Pos::Verb).take(2));
    first
        .into_iter()
        .any(|a| second.clone().any(|b| a == b || a.hypernyms().any(|it| it == b) || b.hypernyms().any(|it| it == a)))
}
