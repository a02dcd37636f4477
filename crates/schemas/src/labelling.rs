//! A draft in words: its verbs in order, and each role's fillers and name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::context::Context;
use crate::count_index::{CountIndex, Draft};
use crate::counts::{Kind, Term};
use crate::{Method, Schema, SchemaRole, naming, order};

/// How many times the seed's own slots count.
const SEED_WEIGHT: f64 = 2.5;
/// A name must fit every step, but the list also has who is only at the seed: few "suspects" are sentenced.
const SEED_BONUS: f64 = 1.0;
/// The weight of a filler in a slot where it was not seen.
const UNSEEN: f64 = 0.005;
/// How much a filler loses by being common in all slots.
const PARTICULARITY: f64 = 0.17;

/// The fillers that a role lists.
const FILLERS: usize = 10;

pub(crate) struct Labeller<'a> {
    index: &'a CountIndex,
    method: Method,
    /// Each filler's count in all slots.
    everywhere: Vec<f64>,
}

impl<'a> Labeller<'a> {
    pub fn new(index: &'a CountIndex, method: Method) -> Self {
        let mut everywhere = vec![0.0; index.len()];
        index.rows(Kind::Filler, &[]).for_each(|([_, filler, _], count)| everywhere[filler as usize] += count);
        Self { index, method, everywhere }
    }

    pub fn schema(&self, draft: &Draft) -> Schema {
        let index = self.index;
        let verbs = order::usual_order(index, &draft.verbs);
        let place = |&slot: &Term| {
            let role = index.role_of(slot);
            (verbs.iter().position(|&verb| Some(verb) == index.verb_of(slot)), role != "subj", role != "dobj")
        };
        let mut groups = draft.roles.clone();
        groups.iter_mut().for_each(|slots| slots.sort_by_key(place));
        groups.sort_by_key(|slots| (Reverse(slots.len()), slots.first().map(place)));
        let mut roles: Vec<SchemaRole> = Vec::new();
        for slots in groups {
            let fitting = self.fillers(&slots, &draft.verbs, 0.0);
            let listed = self.fillers(&slots, &draft.verbs, SEED_BONUS);
            let fillers: Vec<String> = listed.iter().map(|&(filler, _)| index.name(filler).to_string()).collect();
            let mut names = naming::names(Context { index, verbs: &draft.verbs }, &slots, &fitting).into_iter();
            let name = names.find(|name| roles.iter().all(|role| role.name != *name)).unwrap_or_default();
            roles.push(SchemaRole {
                name,
                slots: slots.iter().filter_map(|&slot| index.name(slot).parse().ok()).collect(),
                fillers,
            });
        }
        Schema {
            seed: index.name(draft.verbs[0]).to_string(),
            score: (draft.score * 1000.0).round() / 1000.0,
            verbs: verbs.iter().map(|&verb| index.name(verb).to_string()).collect(),
            roles,
            merged: Vec::new(),
            documents: 0,
            examples: Vec::new(),
        }
    }

    /// The best fillers with their scores, the best first.
    fn fillers(&self, slots: &[Term], verbs: &[Term], seed_bonus: f64) -> Vec<(Term, f64)> {
        let (index, mut scores) = (self.index, BTreeMap::<Term, f64>::new());
        if self.method == Method::Paper {
            // score(C, a), less the PMI that all fillers have alike.
            for (&a, &b) in slots.iter().flat_map(|a| slots.iter().map(move |b| (a, b))) {
                index.rows(Kind::Typed, &[a, b]).for_each(|([.., it], n)| *scores.entry(it).or_default() += n.ln());
            }
        }
        if scores.is_empty() {
            // By a geometric mean, a filler that fits all the slots beats one that is frequent in a few.
            let context = Context { index, verbs };
            let is_seeds = |slot: Term| index.verb_of(slot) == Some(verbs[0]);
            let worth = |slot: Term| context.share(slot) * if is_seeds(slot) { SEED_WEIGHT } else { 1.0 };
            let total: f64 = slots.iter().map(|&slot| worth(slot)).sum();
            for (&slot, share) in slots.iter().map(|slot| (slot, worth(*slot) / total)) {
                for (filler, weight) in context.fillers(slot) {
                    *scores.entry(filler).or_default() += share * (weight / UNSEEN).ln_1p();
                }
            }
            scores.values_mut().for_each(|score| *score = score.exp_m1());
            for (filler, weight) in slots.iter().filter(|&&slot| is_seeds(slot)).flat_map(|&it| context.fillers(it)) {
                *scores.entry(filler).or_default() += seed_bonus * weight / UNSEEN;
            }
            scores.iter_mut().for_each(|(&filler, score)| *score = score.sqrt() / self.commonness(filler));
        }
        let mut ranked: Vec<_> = scores.into_iter().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(FILLERS);
        ranked
    }

    /// Grows slowly with a filler's share of all slots, so that what is particular to a role ranks higher in it.
    fn commonness(&self, filler: Term) -> f64 {
        (self.everywhere[filler as usize] / self.index.total(Kind::Filler) + 0.001).powf(PARTICULARITY)
    }
}
