//! Makes one tree of a sentence that was too long for a window.

use std::ops::Range;

use smol_str::SmolStr;
use taleweft_document::{Upos, Word};

/// Hangs a fragment's root on the tree of the words from `first` to the fragment.
pub(crate) fn join(words: &mut [Word], first: usize, fragment: Range<usize>) {
    let Some(root) = fragment.clone().find(|&word| words[word].head.is_none()) else { return };
    let has = |relation: &str| {
        words[fragment.clone()].iter().any(|word| word.head == Some(root) && word.base_relation() == relation)
    };
    let is_nominal = |word: usize| matches!(words[word].upos, Upos::Noun | Upos::Propn | Upos::Pron | Upos::Num);

    // The fragment can only belong to the last word before it, or to a word above that one.
    let last = (first..fragment.start).rfind(|&word| words[word].upos != Upos::Punct).unwrap_or(first);
    let edge: Vec<usize> = std::iter::successors(Some(last), |&word| words[word].head).collect();
    let top = edge[edge.len() - 1];
    let verb = edge.iter().copied().find(|&word| words[word].upos == Upos::Verb).unwrap_or(top);
    let listed = edge.iter().copied().filter(|&word| is_nominal(word));
    let list = listed.clone().find(|&word| words[word].relation == "conj").and_then(|word| words[word].head);

    let (head, relation) = if is_nominal(root) && !has("cop") {
        if has("case") { (verb, "obl") } else { (list.or(listed.clone().next()).unwrap_or(top), "conj") }
    } else if has("mark") {
        (verb, "advcl")
    } else if has("cc") || !has("nsubj") {
        (top, "conj")
    } else {
        (top, "parataxis")
    };
    (words[root].head, words[root].relation) = (Some(head), SmolStr::new_inline(relation));
}
