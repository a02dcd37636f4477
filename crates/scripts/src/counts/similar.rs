//! The known slots whose verbs are most like a given one.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use taleweft_neural::dot;

use super::Counts;
use crate::WordVectors;
use crate::step::{MARKERS, verb_and_role};
use crate::vectors::unit_vector;

const NEIGHBOURS: usize = 3;
/// Rarer slots have too little to lend.
const CANDIDATES: usize = 2000;
/// A server may be asked about any number of verbs.
const REMEMBERED: usize = 100_000;

/// Slots, each with its cosine.
type Neighbours = Arc<[(u32, f32)]>;

pub(super) struct Similar {
    vectors: WordVectors,
    candidates: Vec<(u32, SmolStr, Vec<f32>)>,
    found: Mutex<FxHashMap<SmolStr, Neighbours>>,
}

impl Similar {
    pub fn new(counts: &Counts, vectors: WordVectors) -> Self {
        let mut slots: Vec<_> = (0..counts.slots.len()).filter(|&slot| counts.is_answer(slot)).collect();
        slots.sort_by_key(|&slot| Reverse(counts.slots[slot].steps));
        let candidates = slots.into_iter().take(CANDIDATES).map(|slot| {
            let name = counts.names.list[slot].clone();
            let vector = unit_vector(vectors, verb_and_role(&name).0);
            (slot as u32, name, vector)
        });
        Self { vectors, candidates: candidates.collect(), found: Mutex::default() }
    }

    /// Other slots of the same role.
    pub fn to(&self, slot: &str) -> Neighbours {
        let found = || self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(neighbours) = found().get(slot) {
            return neighbours.clone();
        }
        let (verb, role) = verb_and_role(slot);
        let vector = if MARKERS.contains(&slot) { Vec::new() } else { unit_vector(self.vectors, verb) };
        let others = self.candidates.iter().filter(|(_, name, _)| name != slot && verb_and_role(name).1 == role);
        let mut cosines: Vec<_> = others.map(|(number, _, other)| (*number, dot(&vector, other))).collect();
        cosines.sort_by(|a, b| b.1.total_cmp(&a.1));
        let neighbours: Neighbours = cosines.into_iter().take(NEIGHBOURS).filter(|(_, cosine)| *cosine > 0.0).collect();
        let mut found = found();
        if found.len() < REMEMBERED {
            found.insert(slot.into(), neighbours.clone());
        }
        neighbours
    }
}
