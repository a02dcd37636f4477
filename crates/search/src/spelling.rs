//! The library's words that are spelt nearly as a given one is.

use taleweft_document::{Span, Upos};
use taleweft_lexicon::{Pos, lemmas};
use taleweft_library::{Library, Phrase, SentenceKey, forms_of};

use crate::Engine;
use crate::error::Result;

/// A shorter word has no other spellings, and from this length on it may have two edits.
const SHORTEST: usize = 3;
const TWO_EDITS: usize = 6;
const LONGEST: usize = 40;
/// The most words of one query that are looked up, and its most bytes.
const CORRECTED: usize = 4;
const LONGEST_QUERY: usize = 400;

/// The library's forms within one edit of a form, and for a long one also those within two that keep its first letter.
/// An edit adds, drops or changes a letter, or swaps two neighbours. Each form comes with its number of edits.
pub(crate) fn spellings(library: &Library, form: &str) -> Result<Vec<(String, usize)>> {
    let wanted: Vec<char> = form.chars().collect();
    if !(SHORTEST..=LONGEST).contains(&wanted.len()) {
        return Ok(vec![(form.into(), 0)]);
    }
    near(&wanted, |least| Ok(library.form_from(least)?))
}

/// Walks a sorted list, of which `from` gives the first form at or after a text, and leaps over what cannot fit.
fn near(wanted: &[char], from: impl Fn(&str) -> Result<Option<String>>) -> Result<Vec<(String, usize)>> {
    let allowed = |start: &[char]| 1 + usize::from(wanted.len() >= TWO_EDITS && start.first() == wanted.first());
    let can_go_on = |start: &[char]| edits(start, wanted).into_iter().min() <= Some(allowed(start));
    let (mut found, mut least) = (Vec::new(), Some(String::new()));
    while let Some(form) = least.as_deref().map(&from).transpose()?.flatten() {
        let letters: Vec<char> = form.chars().take(wanted.len() + 3).collect();
        let Some(stuck) = (0..letters.len()).find(|&at| !can_go_on(&letters[..=at])) else {
            least = Some(format!("{form}0"));
            let count = edits(&letters, wanted)[wanted.len()];
            found.extend((count <= allowed(&letters)).then_some((form, count)));
            continue;
        };
        least = (0..=stuck).rev().find_map(|at| {
            // Either any letter will do here, or only one of the word's own.
            let later = wanted.iter().copied().chain((letters[at]..=char::MAX).nth(1)).filter(|&it| it > letters[at]);
            let starts = later.map(|letter| [&letters[..at], &[letter]].concat());
            starts.filter(|start| can_go_on(start)).min().map(String::from_iter)
        });
    }
    Ok(found)
}

/// The edits between a word and each start of another, from the empty one to the whole.
fn edits(word: &[char], other: &[char]) -> Vec<usize> {
    let mut rows = [Vec::new(), Vec::from_iter(0..=other.len())];
    for (at, letter) in word.iter().enumerate() {
        let [before, last] = rows;
        let mut row = Vec::with_capacity(last.len());
        row.push(at + 1);
        for (column, own) in other.iter().enumerate() {
            let is_swap = at > 0 && column > 0 && *letter == other[column - 1] && word[at - 1] == *own;
            let changed = if is_swap { before[column - 1] + 1 } else { last[column] + usize::from(letter != own) };
            row.push(changed.min(last[column] + 1).min(last[column + 1] + 1).min(row[column] + 1));
        }
        rows = [last, row];
    }
    let [_, last] = rows;
    last
}

/// A word that the dictionary has is rightly spelt, though a small library may lack it.
fn is_english(form: &str) -> bool {
    [Pos::Noun, Pos::Verb, Pos::Adjective, Pos::Adverb].into_iter().any(|pos| !lemmas(form, pos).is_empty())
}

impl Engine<'_> {
    /// A query with the library's spelling of each name that it lacks, if there is any such.
    pub fn respelt(&self, query: &str) -> Result<Option<String>> {
        if query.len() > LONGEST_QUERY {
            return Ok(None);
        }
        let (mut letters, mut changes): (Vec<char>, _) = (query.chars().collect(), Vec::new());
        for (form, Span { start, end }) in forms_of(query) {
            let is_word = letters[start..end] != ['N', 'E', 'A', 'R']
                && form.chars().all(char::is_alphabetic)
                && !matches!(letters.get(end), Some('*' | '~'))
                && !is_english(&form);
            if changes.len() < CORRECTED && is_word && form.len() > SHORTEST && self.library.documents_with(&form)? == 0
            {
                changes.push((start..end, self.likeliest_name(&form)?));
            }
        }
        for (place, name) in changes.into_iter().rev().filter_map(|(place, name)| Some((place, name?))) {
            letters.splice(place, name.chars());
        }
        Ok(Some(String::from_iter(letters)).filter(|respelt| respelt != query))
    }

    /// The nearest spelling that the texts use as a name, and of several the commonest.
    fn likeliest_name(&self, form: &str) -> Result<Option<String>> {
        let mut ranked = Vec::new();
        for (other, edits) in spellings(self.library, form)? {
            ranked.push((edits, self.library.sentences_with_any(Phrase::new(&other, false).as_slice())?, other));
        }
        ranked.sort_by_key(|(edits, sentences, _)| (*edits, std::cmp::Reverse(sentences.len())));
        for (_, mut sentences, other) in ranked.into_iter().take(3) {
            sentences
                .retain(|&SentenceKey(key, number)| self.catalog.card(key).is_some_and(|card| number < card.sentences));
            for (source, sentence) in self.quotable(&sentences[..sentences.len().min(3)])? {
                let names = source.words_in(sentence).filter(|&word| source.document.words[word].upos == Upos::Propn);
                let is_it = |name: &&str| matches!(&forms_of(name)[..], [(form, _)] if *form == other);
                if let Some(name) = names.map(|word| source.document.form(word)).find(is_it) {
                    return Ok(Some(name.into()));
                }
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn count(word: &str, other: &str) -> usize {
        edits(&Vec::from_iter(word.chars()), &Vec::from_iter(other.chars())).pop().unwrap()
    }

    #[test]
    fn each_kind_of_edit_counts_once() {
        let counts = ["meinhof", "meinhoff", "menhof", "mainhof", "mienhof", "mainhoff"].map(|it| count(it, "meinhof"));
        assert_eq!(counts, [0, 1, 1, 1, 1, 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn leaping_misses_nothing(forms in prop::collection::btree_set("[0abж]{1,8}", 0..400), word in "[0abж]{3,7}") {
            let forms: BTreeSet<String> = forms;
            let wanted = Vec::from_iter(word.chars());
            let found = near(&wanted, |least| Ok(forms.range(least.to_owned()..).next().cloned())).unwrap();
            let allowed = |form: &str| 1 + usize::from(wanted.len() >= TWO_EDITS && form.starts_with(wanted[0]));
            let all = forms.iter().map(|form| (form.clone(), count(form, &word)));
            prop_assert_eq!(found, Vec::from_iter(all.filter(|(form, edits)| *edits <= allowed(form))));
        }
    }
}
