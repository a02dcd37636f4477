//! The default method's sharing out of slots among roles.

use crate::association::Association;
use crate::context::Context;
use crate::count_index::{CountIndex, best};
use crate::counts::Term;
use crate::fillers;

/// The weight of like fillers beside shared entities, and the mean likeness at which slots make one role.
const FILLER_WEIGHT: f64 = 2.0;
const LEAST_LIKENESS: f64 = 0.9;
/// How often a verb must have a slot for it to be shown. Ties to the other verbs count in an object's favour.
const SUBJECT_SHARE: f64 = 0.04;
const OBJECT_SHARE: f64 = 0.4;
const OTHER_SHARE: f64 = 0.33;
const LEAST_SHARE: f64 = 0.1;

/// Joins the most alike groups of slots while they are alike enough. One verb's slots stay apart.
pub(crate) fn share_out(index: &CountIndex, verbs: &[Term]) -> Vec<Vec<Term>> {
    let context = Context { index, verbs };
    let slots: Vec<Term> = verbs.iter().flat_map(|&verb| shown_slots(context, verb)).collect();
    let profiles: Vec<_> = slots.iter().map(|&slot| profile(context, slot)).collect();
    let likeness = |a: usize, b: usize| {
        if index.verb_of(slots[a]) == index.verb_of(slots[b]) {
            return f64::NEG_INFINITY;
        }
        let shared = Association::of_slots(index, slots[a], slots[b]).strength;
        shared + FILLER_WEIGHT * cosine(&profiles[a], &profiles[b])
    };
    let table: Vec<Vec<f64>> = (0..slots.len()).map(|a| (0..slots.len()).map(|b| likeness(a, b)).collect()).collect();
    let mut groups: Vec<Vec<usize>> = (0..slots.len()).map(|slot| vec![slot]).collect();
    loop {
        let mean = |a: usize, b: usize| {
            let sum: f64 = groups[a].iter().map(|&a| groups[b].iter().map(|&b| table[a][b]).sum::<f64>()).sum();
            sum / (groups[a].len() * groups[b].len()) as f64
        };
        let pairs = (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let closest = best(pairs.map(|(a, b)| ((a, b), mean(a, b))));
        let Some(((a, b), _)) = closest.filter(|&(_, mean)| mean >= LEAST_LIKENESS) else { break };
        let joined = groups.remove(b);
        groups[a].extend(joined);
    }
    groups.into_iter().map(|group| group.into_iter().map(|at| slots[at]).collect()).collect()
}

/// A verb's subject and object unless they are rare, and the one other slot that matters most.
fn shown_slots(context: Context, verb: Term) -> Vec<Term> {
    let Context { index, verbs } = context;
    let tie = |slot: Term| {
        let others = verbs.iter().filter(|&&other| other != verb).flat_map(|&other| index.slots_of(other));
        others.map(|&other| Association::of_slots(index, slot, other).strength).fold(0.0, f64::max)
    };
    let (mut shown, mut others) = (Vec::new(), Vec::new());
    for &slot in index.slots_of(verb) {
        let share = context.share(slot);
        match index.role_of(slot) {
            "subj" => shown.extend((share >= SUBJECT_SHARE).then_some(slot)),
            "dobj" => shown.extend((share * (1.0 + tie(slot) / 2.0) >= OBJECT_SHARE).then_some(slot)),
            _ if share < LEAST_SHARE || context.fillers(slot).is_empty() => {}
            // Almost anything happens in or at some place.
            "prep:in" | "prep:at" => others.push((slot, share * 0.7)),
            _ => others.push((slot, share * (1.0 + tie(slot) / 2.0))),
        }
    }
    // In "advise residents" the reader sees now one object and now the other, but there are never two.
    let object = shown.iter().find(|&&slot| index.role_of(slot) == "dobj").map(|&slot| context.share(slot));
    let is_apart = |slot: Term| object.is_none_or(|share| share + context.share(slot) > 1.05);
    others.retain(|&(slot, weight)| weight >= OTHER_SHARE && (index.role_of(slot) != "iobj" || is_apart(slot)));
    shown.extend(best(others).map(|(slot, _)| slot));
    shown
}

/// A slot's fillers as a vector of length 1 at most, in the order of the terms.
fn profile(context: Context, slot: Term) -> Vec<(Term, f64)> {
    let worth = |filler: Term| if fillers::is_type(context.index.name(filler)) { 0.6 } else { 1.0 };
    context.fillers(slot).into_iter().map(|(filler, weight)| (filler, (weight * worth(filler)).sqrt())).collect()
}

fn cosine(a: &[(Term, f64)], b: &[(Term, f64)]) -> f64 {
    let product =
        |&(filler, weight): &(Term, f64)| Some(weight * b[b.binary_search_by_key(&filler, |it| it.0).ok()?].1);
    a.iter().filter_map(product).sum()
}
