//! ImageNet's classes, widened to all that WordNet says they are kinds of.

use std::collections::BTreeMap;

/// A line for each class: its name, and those of the wider kinds above it.
const CLASSES: &str = include_str!("../../../models/imagenet.tsv");

pub(crate) const COUNT: usize = 1000;

/// The least probability of a kind that is named.
const SURE: f32 = 0.5;

/// The kinds that are likely, the narrowest first. A model that wavers between breeds is still sure of the dog.
pub(crate) fn likely(probabilities: &[f32]) -> Vec<&'static str> {
    let mut kinds = BTreeMap::<&str, (f32, usize)>::new();
    for (names, probability) in CLASSES.lines().zip(probabilities) {
        for name in names.split('\t') {
            let (sum, classes) = kinds.entry(name).or_default();
            (*sum, *classes) = (*sum + probability, *classes + 1);
        }
    }
    let mut likely: Vec<_> = kinds.into_iter().filter(|(_, (sum, _))| *sum > SURE).collect();
    likely.sort_by_key(|&(_, (_, classes))| classes);
    likely.into_iter().map(|(name, _)| name).collect()
}
