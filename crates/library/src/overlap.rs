//! How much of one text stands in another, which tells an edit from an unrelated text.

use crate::packing;

/// The hashes of a text's words, whatever their case and the signs between them.
pub(crate) fn words(text: &str) -> Vec<i64> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| packing::hash(word.as_bytes())).collect()
}

/// The hash of a run of words.
pub(crate) fn shingle(run: &[i64]) -> i64 {
    run.iter().fold(0, |mixed: i64, word| mixed.rotate_left(13) ^ word)
}

/// The sorted hashes of all runs of `length` words. The start and the end count as words, for the sake of short texts.
pub(crate) fn shingles(words: &[i64], length: usize) -> Vec<i64> {
    let marked = [&[1], words, &[2]].concat();
    let mut shingles: Vec<i64> = marked.windows(length.min(marked.len())).map(shingle).collect();
    shingles.sort_unstable();
    shingles.dedup();
    shingles
}

/// The share of the shorter text's runs of words that the other has too, and then that of the longer's.
///
/// The runs grow with the texts, since a long text has most short runs by chance.
pub(crate) fn overlap(first: &[i64], second: &[i64]) -> [f64; 2] {
    let length = match first.len().max(second.len()) {
        ..100 => 2,
        100..1000 => 3,
        _ => 4,
    };
    let [first, second] = [first, second].map(|words| shingles(words, length));
    let shared = first.iter().filter(|shingle| second.binary_search(shingle).is_ok()).count();
    [first.len().min(second.len()), first.len().max(second.len())].map(|count| shared as f64 / count as f64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn overlap_is_a_symmetric_share(first in "[a-d ]{0,400}", second in "[a-d ]{0,400}") {
            let (first, second) = (words(&first), words(&second));
            let [shorter, longer] = overlap(&first, &second);
            prop_assert!(0.0 <= longer && longer <= shorter && shorter <= 1.0);
            prop_assert_eq!(overlap(&second, &first), [shorter, longer]);
            prop_assert_eq!(overlap(&first, &first), [1.0; 2]);
        }
    }
}
