//! The default method's choice of verbs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use taleweft_lexicon::words::GENERAL_VERBS;

use crate::association::Association;
use crate::count_index::{CountIndex, Draft, best};
use crate::counts::{Kind, Term};
use crate::verbs;

/// The weight of a second pair of slots in a bond, and of nearness in its surprise.
const SECOND_PAIR: f64 = 0.4;
const NEAR_SURPRISE: f64 = 0.5;
/// A verb joins only with so strong a bond to the seed, and so much surprise in all its bonds to the schema.
const LEAST_STRENGTH: f64 = 0.3;
const LEAST_SURPRISE: f64 = 6.0;
/// The weight of the bond to the seed, beside the mean bond to the other verbs.
const SEED_WEIGHT: f64 = 0.6;
/// The share of the weakest of those bonds in that mean.
const WEAKEST_WEIGHT: f64 = 0.35;
/// That mean counts for so many times the bond to the seed at most, lest a strong cluster carry the schema off.
const OTHERS_CAP: f64 = 2.0;
/// What is left of the fit of a verb whose synonym is in the schema.
const SYNONYM_WEIGHT: f64 = 0.75;

/// What binds two verbs.
#[derive(Clone, Copy, Default)]
struct Bond {
    /// The strongest two of their pairs of slots.
    shared: [f64; 2],
    near: f64,
    /// That of the most surprising pair of slots, and part of that of their nearness.
    surprise: f64,
}

impl Bond {
    fn strength(&self) -> f64 {
        self.shared[0] + SECOND_PAIR * self.shared[1] + self.near
    }
}

/// Grows schemas from verbs that share entities and stand near one another more often than by chance.
pub(crate) struct Grower<'a> {
    index: &'a CountIndex,
    bonds: FxHashMap<Term, BTreeMap<Term, Bond>>,
}

impl<'a> Grower<'a> {
    pub fn new(index: &'a CountIndex) -> Self {
        let mut bonds: FxHashMap<Term, BTreeMap<Term, Bond>> = FxHashMap::default();
        let mut change = |from: Term, to: Term, change: &dyn Fn(&mut Bond)| {
            if !GENERAL_VERBS.has(index.name(to)) {
                change(bonds.entry(from).or_default().entry(to).or_default());
            }
        };
        for ([a, b, _], _) in index.rows(Kind::Pair, &[]) {
            let Association { strength, surprise } = Association::of_slots(index, a, b);
            // A place or a means that two verbs share says less than a subject or an object.
            let is_core = |slot: Term| !index.role_of(slot).starts_with("prep:");
            let weight = if is_core(a) || is_core(b) { 1.0 } else { 0.5 };
            for (own, other) in [(a, b), (b, a)].into_iter().filter(|_| strength > 0.0) {
                let Some((from, to)) = index.verb_of(own).zip(index.verb_of(other)) else { continue };
                let strength = strength * weight * prominence(index, from, own);
                change(from, to, &|bond| {
                    let [first, second] = bond.shared;
                    bond.shared = [first.max(strength), second.max(first.min(strength))];
                    bond.surprise = bond.surprise.max(surprise * weight);
                });
            }
        }
        for ([a, b, _], _) in index.rows(Kind::Near, &[]) {
            let near = Association::of_neighbours(index, a, b);
            for (from, to) in [(a, b), (b, a)].into_iter().filter(|_| near.strength > 0.0) {
                change(from, to, &|bond| {
                    bond.near = near.strength;
                    bond.surprise += near.surprise * NEAR_SURPRISE;
                });
            }
        }
        Self { index, bonds }
    }

    /// Adds the verb that is most bound to all so far, until there are `size` or the evidence runs out.
    pub fn grow(&self, seed: Term, size: usize) -> Draft {
        let (mut verbs, mut sum) = (vec![seed], 0.0);
        while verbs.len() < size {
            let candidates = self.bonds.get(&seed).into_iter().flatten().filter(|(verb, _)| !verbs.contains(verb));
            let mut fits: Vec<_> =
                candidates.filter_map(|(&it, bond)| Some((it, self.fit(it, bond, &verbs)?))).collect();
            let most = best(fits.iter().copied()).map_or(0.0, |(_, fit)| fit);
            fits.retain(|&(_, fit)| fit >= most * SYNONYM_WEIGHT);
            let name = |verb: Term| self.index.name(verb).as_str();
            let is_synonym = |verb: Term| verbs.iter().any(|&member| verbs::are_synonyms(name(member), name(verb)));
            let fits = fits.into_iter().map(|(it, fit)| (it, if is_synonym(it) { fit * SYNONYM_WEIGHT } else { fit }));
            let Some((verb, _)) = best(fits) else { break };
            sum += verbs.iter().map(|&member| self.bond(member, verb).strength()).sum::<f64>();
            verbs.push(verb);
        }
        // The seed's own bonds weigh half, so that of the seeds of one schema the most central names it.
        let own: f64 = verbs.iter().map(|&verb| self.bond(seed, verb).strength()).sum();
        let score = (sum / size as f64 + own / 2.0) / (size - 1) as f64;
        Draft { roles: Vec::new(), score, verbs }
    }

    fn fit(&self, verb: Term, to_seed: &Bond, members: &[Term]) -> Option<f64> {
        if to_seed.strength() < LEAST_STRENGTH {
            return None;
        }
        let (mut mean, mut weakest, mut surprise) = (0.0, f64::INFINITY, to_seed.surprise);
        for &member in &members[1..] {
            let bond = self.bond(member, verb);
            mean += bond.strength() / (members.len() - 1) as f64;
            weakest = weakest.min(bond.strength());
            // A few documents that have all these verbs must not count once for each.
            surprise += bond.surprise.min(to_seed.surprise);
        }
        // The weakest bond keeps two senses of the seed apart: what shoots does not explode.
        let others = mean + (weakest.min(mean) - mean) * WEAKEST_WEIGHT;
        let fit = to_seed.strength() * SEED_WEIGHT + others.min(to_seed.strength() * OTHERS_CAP);
        (surprise >= LEAST_SURPRISE).then_some(fit)
    }

    fn bond(&self, from: Term, to: Term) -> Bond {
        self.bonds.get(&from).and_then(|bonds| bonds.get(&to)).copied().unwrap_or_default()
    }
}

/// Lowers a subject that its verb mostly leaves out: "injure" is about who is injured, and less about the train.
fn prominence(index: &CountIndex, verb: Term, slot: Term) -> f64 {
    if index.role_of(slot) != "subj" {
        return 1.0;
    }
    let uses = |slot: Term| index.count(Kind::Slot, &[slot]);
    let most = index.slots_of(verb).iter().map(|&slot| uses(slot)).fold(1.0, f64::max);
    uses(slot) / most
}
