//! Which texts are about the same, by the cosine of their tf-idf vectors, in time that grows with their number.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use taleweft_document::SmolStr;

/// Texts are similar above this cosine, as in Rehm and others (2020).
const LEAST_COSINE: f32 = 0.15;
/// A text is known by its weightiest terms, and a term leads to the texts in which it weighs most.
const TERMS_PER_TEXT: usize = 64;
const TEXTS_PER_TERM: usize = 128;

/// A text's terms in alphabetical order, each with its count.
pub(crate) type Terms = Vec<(SmolStr, u32)>;

/// The numbers of the `most` best, ties going to the lower number.
pub(crate) fn best(mut scored: Vec<(usize, f32)>, most: usize) -> Vec<(usize, f32)> {
    scored.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    scored.truncate(most);
    scored.shrink_to_fit();
    scored
}

/// Each text with its `most` nearest that it `may_pair` with. A pair stands once, with the lower number first.
pub(crate) fn similar(
    texts: &[&Terms],
    most: usize,
    may_pair: impl Fn(usize, usize) -> bool + Sync,
) -> Vec<[usize; 2]> {
    let mut known = FxHashMap::<&str, (usize, f32)>::default();
    for (term, _) in texts.iter().copied().flatten() {
        let next = known.len();
        known.entry(term).or_insert((next, 0.0)).1 += 1.0;
    }
    let vector = |terms: &&Terms| {
        let weighted = terms.iter().map(|(term, count)| {
            let (number, spread) = known[term.as_str()];
            // The 1 lets a term count that all texts have, as the few of a small collection may.
            (number, (1.0 + (*count as f32).ln()) * (1.0 + (texts.len() as f32 / spread).ln()))
        });
        let kept = best(weighted.collect(), TERMS_PER_TEXT);
        let length = kept.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        kept.into_iter().map(|(term, weight)| (term, weight / length)).collect::<Vec<_>>()
    };
    let vectors: Vec<_> = texts.par_iter().map(vector).collect();
    let mut holders = vec![Vec::new(); known.len()];
    for (text, vector) in vectors.iter().enumerate() {
        vector.iter().for_each(|&(term, weight)| holders[term].push((text, weight)));
    }
    let holders: Vec<_> = holders.into_par_iter().map(|texts| best(texts, TEXTS_PER_TERM)).collect();
    let nearest = |(text, vector): (usize, &Vec<(usize, f32)>)| {
        let mut cosines = FxHashMap::<usize, f32>::default();
        for &(term, weight) in vector {
            holders[term].iter().for_each(|&(other, theirs)| *cosines.entry(other).or_default() += weight * theirs);
        }
        let near = cosines.into_iter().filter(|&(other, cosine)| cosine > LEAST_COSINE && may_pair(text, other));
        best(near.collect(), most).into_iter().map(move |(other, _)| [text.min(other), text.max(other)])
    };
    let mut pairs: Vec<_> = vectors.par_iter().enumerate().flat_map_iter(nearest).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
