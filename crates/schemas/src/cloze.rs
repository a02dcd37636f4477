//! The paper's cloze test: how high each of its four models ranks a slot taken out of a document's longest chain.

use rayon::prelude::*;
use serde::Serialize;
use taleweft_lexicon::words::EMPTY_VERBS;

use crate::count_index::CountIndex;
use crate::counts::{Kind, Term};
use crate::paper::{BETA, Paper};
use crate::{Counts, Outline};

const MODELS: [&str; 4] = ["chains", "typed chains", "schemas", "typed schemas"];
/// The fewest different slots of a chain that is tested, and the most that are taken from one.
const SHORTEST: usize = 5;
const LONGEST: usize = 30;

/// How one model did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClozeScore {
    /// `chains`, `typed chains`, `schemas` or `typed schemas`.
    pub model: &'static str,
    /// The slots that were taken out.
    pub tests: usize,
    /// The slots that were ranked for each.
    pub candidates: usize,
    /// The mean rank of the right slot, which is the paper's measure. Lower is better.
    pub mean_rank: f64,
    /// The share of tests with the right slot in the first 50.
    pub recall_at_50: f64,
}

/// Tests counts of [`Method::Paper`](crate::Method::Paper) on documents that are not in them. With no test, no scores.
pub fn cloze(counts: &Counts, held_out: &[Outline]) -> Vec<ClozeScore> {
    let index = CountIndex::new(counts);
    let paper = Paper::new(&index);
    let candidates: Vec<Term> = index.rows(Kind::Slot, &[]).map(|([slot, ..], _)| slot).collect();
    // Each candidate's fellow: the object for a subject, and the subject for an object.
    let fellow = |&slot: &Term| index.slots_of(index.verb_of(slot)?).iter().copied().find(|&it| it != slot);
    let fellows: Vec<Option<Term>> = candidates.iter().map(fellow).collect();
    let test = |chains: &[Vec<Term>], answer: Term| {
        let verb = index.verb_of(answer);
        let others = |chain: &Vec<Term>| chain.iter().copied().filter(|&it| index.verb_of(it) != verb).collect();
        let chains: Vec<Vec<Term>> = chains.iter().map(others).collect();
        let [untyped, typed] = [false, true].map(|is_typed| {
            let hero = paper.similarities(&chains[0], is_typed).to_slots;
            let mut rest = vec![BETA; hero.len()];
            for chain in chains[1..].iter().filter(|chain| !chain.is_empty()) {
                let similarities = paper.similarities(chain, is_typed).to_slots;
                rest.iter_mut().zip(similarities).for_each(|(best, it)| *best = best.max(it));
            }
            let alone = |at: usize| hero[candidates[at] as usize];
            let with_fellow = |at: usize| alone(at) + fellows[at].map_or(BETA, |slot| rest[slot as usize]);
            let right = candidates.partition_point(|&slot| slot < answer);
            [rank(candidates.len(), right, alone), rank(candidates.len(), right, with_fellow)]
        });
        [untyped[0], typed[0], untyped[1], typed[1]]
    };
    let tests_of = |outline: &Outline| {
        let chains = chains_of(&index, outline);
        let answers = chains.first().filter(|chain| chain.len() >= SHORTEST).into_iter().flatten();
        answers.map(|&answer| test(&chains, answer)).collect::<Vec<_>>()
    };
    let ranks: Vec<[f64; 4]> = held_out.par_iter().flat_map_iter(tests_of).collect();
    let score = |(at, model): (usize, &'static str)| ClozeScore {
        model,
        tests: ranks.len(),
        candidates: candidates.len(),
        mean_rank: ranks.iter().map(|ranks| ranks[at]).sum::<f64>() / ranks.len() as f64,
        recall_at_50: ranks.iter().filter(|ranks| ranks[at] <= 50.0).count() as f64 / ranks.len() as f64,
    };
    MODELS.into_iter().enumerate().filter(|_| !ranks.is_empty()).map(score).collect()
}

/// Equals share the mean of their places.
fn rank(count: usize, right: usize, score: impl Fn(usize) -> f64) -> f64 {
    let (own, scores) = (score(right), (0..count).map(&score));
    0.5 + scores.map(|other| f64::from(u8::from(other > own) + u8::from(other >= own)) / 2.0).sum::<f64>()
}

/// The known slots of the longest chain, and of the chains that share an event with it.
fn chains_of(index: &CountIndex, outline: &Outline) -> Vec<Vec<Term>> {
    let mut chains = vec![(Vec::new(), Vec::new()); outline.actors.len()];
    for action in outline.actions.iter().filter(|action| !action.is_nominal && !EMPTY_VERBS.has(&action.verb)) {
        for part in action.parts.iter().filter(|part| part.is_subject_or_object()) {
            let (slots, events) = &mut chains[part.actor];
            let known = index.term(&part.slot).filter(|&slot| index.verb_of(slot).is_some());
            if let Some(slot) = known.filter(|slot| slots.len() < LONGEST && !slots.contains(slot)) {
                slots.push(slot);
                events.push(action.event);
            }
        }
    }
    chains.sort_by_key(|(slots, _)| std::cmp::Reverse(slots.len()));
    // An actor that is only in the event under test is left empty by it, and so gives nothing away.
    let hero = chains.first().map(|(_, events)| events.clone()).unwrap_or_default();
    chains.into_iter().filter(|(_, events)| events.iter().any(|it| hero.contains(it))).map(|it| it.0).collect()
}
