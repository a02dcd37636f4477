//! Which items are the most frequent.

use std::cmp::Reverse;

/// The distinct items with their counts, the commonest first, and of equals the earliest.
pub fn ranked<T: Clone + Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut placed: Vec<(T, usize)> = items.zip(0..).collect();
    placed.sort_unstable();
    let mut runs: Vec<_> = placed.chunk_by(|a, b| a.0 == b.0).collect();
    runs.sort_unstable_by_key(|run| (Reverse(run.len()), run[0].1));
    runs.into_iter().map(|run| (run[0].0.clone(), run.len())).collect()
}

/// The most frequent item, and of equals the least, so that the items' order plays no part.
pub fn commonest<T: Clone + Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.chunk_by(|a, b| a == b).min_by_key(|run| Reverse(run.len())).map(|run| run[0].clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_earliest_or_to_the_least() {
        assert_eq!(ranked("cbabac".chars().skip(1)), [('b', 2), ('a', 2), ('c', 1)]);
        assert_eq!([commonest("babac".chars()), commonest("".chars())], [Some('a'), None]);
    }
}
