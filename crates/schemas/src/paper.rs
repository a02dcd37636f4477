//! The method of Chambers and Jurafsky (2009), "Unsupervised Learning of Narrative Schemas and their Participants".

use rustc_hash::FxHashMap;

use crate::count_index::{CountIndex, Draft, best};
use crate::counts::{Kind, Term};

/// λ, the weight of a filler's frequency.
const LAMBDA: f64 = 0.08;
/// β, the score of a slot that starts a role of its own.
pub(crate) const BETA: f64 = 0.2;

/// A slot that shares entities with another.
struct Partner {
    slot: Term,
    pmi: f64,
    /// λ log freq for each filler of the two.
    fillers: Vec<(Term, f64)>,
}

pub(crate) struct Paper<'a> {
    index: &'a CountIndex,
    partners: Vec<Vec<Partner>>,
}

/// A chain's similarity to every slot.
pub(crate) struct Similarities {
    /// By slot.
    pub to_slots: Vec<f64>,
    /// The chain's own score, with its best filler. It is part of each typed similarity.
    pub own: f64,
}

impl<'a> Paper<'a> {
    pub fn new(index: &'a CountIndex) -> Self {
        let mut partners: Vec<Vec<Partner>> = (0..index.len()).map(|_| Vec::new()).collect();
        let (pairs, slots) = (index.total(Kind::Shared), index.total(Kind::Slot));
        for ([a, b, _], count) in index.rows(Kind::Shared, &[]) {
            let [first, second] = [a, b].map(|slot| index.count(Kind::Slot, &[slot]).max(1.0));
            // The discount of rare slots is that of the authors' paper on chains, whose PMI this one takes over.
            let discount = count / (count + 1.0) * first.min(second) / (first.min(second) + 1.0);
            let pmi = (count / pairs / (first / slots * second / slots)).ln() * discount;
            let typed = index.rows(Kind::Typed, &[a, b]);
            let fillers: Vec<_> = typed.map(|([.., filler], count)| (filler, LAMBDA * count.ln())).collect();
            partners[a as usize].push(Partner { slot: b, pmi, fillers: fillers.clone() });
            partners[b as usize].push(Partner { slot: a, pmi, fillers });
        }
        Self { index, partners }
    }

    /// The paper's chainsim, or with types its chainsim′, of a chain and each slot.
    pub fn similarities(&self, chain: &[Term], is_typed: bool) -> Similarities {
        let (mut to_slots, mut own) = (vec![0.0; self.index.len()], 0.0);
        let mut inner: FxHashMap<Term, f64> = FxHashMap::default();
        let mut outer: FxHashMap<(Term, Term), f64> = FxHashMap::default();
        for &member in chain {
            for Partner { slot, pmi, fillers } in &self.partners[member as usize] {
                let is_inner = *slot > member && chain.contains(slot);
                to_slots[*slot as usize] += pmi;
                own += if is_inner { *pmi } else { 0.0 };
                for &(filler, weight) in fillers.iter().filter(|_| is_typed) {
                    *outer.entry((*slot, filler)).or_default() += weight;
                    if is_inner {
                        *inner.entry(filler).or_default() += weight;
                    }
                }
            }
        }
        if !is_typed {
            return Similarities { to_slots, own };
        }
        let best_inner = inner.values().copied().fold(0.0, f64::max);
        let mut best_filler = vec![best_inner; to_slots.len()];
        for ((slot, filler), weight) in outer {
            let best = &mut best_filler[slot as usize];
            *best = best.max(weight + inner.get(&filler).copied().unwrap_or(0.0));
        }
        to_slots.iter_mut().zip(best_filler).for_each(|(sum, filler)| *sum += own + filler);
        Similarities { to_slots, own: own + best_inner }
    }

    /// Adds the verb with the highest narsim until there are `size`, or none shares an entity with the schema.
    pub fn grow(&self, seed: Term, size: usize) -> Draft {
        let mut verbs = vec![seed];
        let mut roles: Vec<Vec<Term>> = self.index.slots_of(seed).iter().map(|&slot| vec![slot]).collect();
        let mut chains: Vec<Similarities> = roles.iter().map(|role| self.similarities(role, true)).collect();
        while verbs.len() < size {
            let partners = roles.iter().flatten().flat_map(|&slot| &self.partners[slot as usize]);
            let mut candidates: Vec<Term> = partners.filter_map(|it| self.index.verb_of(it.slot)).collect();
            candidates.sort_unstable();
            candidates.dedup();
            let scored = candidates.into_iter().filter(|verb| !verbs.contains(verb)).map(|verb| {
                let (places, score) = place(self.index.slots_of(verb), &chains);
                ((verb, places), score)
            });
            let Some(((verb, places), _)) = best(scored) else { break };
            verbs.push(verb);
            for (&slot, place) in self.index.slots_of(verb).iter().zip(places) {
                if let Some(role) = place {
                    roles[role].push(slot);
                    chains[role] = self.similarities(&roles[role], true);
                } else {
                    roles.push(vec![slot]);
                    chains.push(self.similarities(&[slot], true));
                }
            }
        }
        Draft { verbs, roles, score: chains.iter().map(|chain| chain.own).sum() }
    }
}

/// The paper's narsim, with the chain that a verb's subject and its object each join. They never join the same.
fn place(slots: &[Term], chains: &[Similarities]) -> ([Option<usize>; 2], f64) {
    let choices = |at: usize| {
        let slot = slots.get(at);
        let joins = chains.iter().enumerate();
        let joins = joins.filter_map(move |(role, chain)| Some((Some(role), chain.to_slots[*slot? as usize])));
        [(None, slot.map_or(0.0, |_| BETA))].into_iter().chain(joins)
    };
    let both = choices(0).flat_map(|first| choices(1).map(move |second| ([first.0, second.0], first.1 + second.1)));
    best(both.filter(|([first, second], _)| first.is_none() || first != second)).unwrap_or_default()
}
