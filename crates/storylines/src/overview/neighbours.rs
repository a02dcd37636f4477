//! Which documents are worth comparing, in time that grows with their number.

use rustc_hash::FxHashMap;

use super::terms::{Profile, Term};

/// A term leads to so many of its documents on either side, in the order of their dates.
const REACH: usize = 24;
const NEIGHBOURS: usize = 16;
/// The groups of two documents that are less alike than this will have a closer pair, if they belong together.
const LEAST_COSINE: f32 = 0.05;

/// For each document those most like it, and those that it is most like.
pub(super) fn neighbours(profiles: &[Profile]) -> Vec<Vec<usize>> {
    let mut holders = FxHashMap::<Term, Vec<(u32, f32)>>::default();
    for (document, profile) in (0..).zip(profiles) {
        profile.terms.iter().for_each(|&(term, weight)| holders.entry(term).or_default().push((document, weight)));
    }
    let mut neighbours = vec![Vec::new(); profiles.len()];
    let (mut cosines, mut met) = (vec![0.0_f32; profiles.len()], Vec::new());
    for (document, profile) in profiles.iter().enumerate() {
        for (term, weight) in &profile.terms {
            let holders = &holders[term];
            let own = holders.partition_point(|&(other, _)| (other as usize) < document);
            for &(other, theirs) in &holders[own.saturating_sub(REACH)..holders.len().min(own + REACH + 1)] {
                if cosines[other as usize] == 0.0 {
                    met.push(other as usize);
                }
                cosines[other as usize] += weight * theirs;
            }
        }
        let scored = met.drain(..).map(|other| (other, std::mem::take(&mut cosines[other])));
        let mut near: Vec<_> = scored.filter(|&(other, cosine)| other != document && cosine >= LEAST_COSINE).collect();
        near.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        for &(other, _) in near.iter().take(NEIGHBOURS) {
            neighbours[document].push(other);
            neighbours[other].push(document);
        }
    }
    neighbours
}
