//! The order of neighbouring events, from the reader's scores, tenses and connectives.

use taleweft_document::OrderScore;
use taleweft_lexicon::words::EARLIER_ADVERBS;

use super::clauses::{Clauses, Tense};
use crate::syntax::Relation;

/// An event may pass only so many verbs, which keeps the work linear.
pub(super) const REACH: usize = 12;
const PASSES: usize = 3;

// Evidence is in log odds, and adds to the reader's. The weights were checked on UDS-Time's dev split.
pub(super) const UNSCORED: f32 = OrderScore::FLOOR as f32 / 10.0;
const TENSE: f32 = 1.0;
/// Of "had", "earlier" and "later".
const FLASHBACK: f32 = 3.0;
/// Of a past clause under "said", "because" or "when".
const BACKGROUND: f32 = 2.5;
pub(super) const CONNECTIVE: f32 = 10.0;

/// The events in order, without regard to their dates.
pub(super) fn in_order(clauses: &Clauses) -> Vec<usize> {
    let verbs: Vec<usize> = (0..clauses.events.len()).filter(|&event| !clauses.events[event].nominal).collect();
    let order = best_order(&gains(clauses, &verbs));

    // What a noun names stays beside the verb above it, or else the verb before it.
    let mut places = vec![(0, 0); clauses.events.len()];
    order.iter().enumerate().for_each(|(place, &verb)| places[verbs[verb]] = (place, 0));
    for &event in clauses.downwards.iter().filter(|&&event| clauses.events[event].nominal) {
        let before = || verbs.partition_point(|&verb| verb < event).checked_sub(1).map(|verb| verbs[verb]);
        let host = clauses.list[event].governor.or_else(before);
        let side = match clauses.link(clauses.list[event].head) {
            "after" | "following" | "since" | "upon" => -1,
            "before" | "until" | "till" => 1,
            _ if host.is_some_and(|host| host < event) => 1,
            _ => -1,
        };
        places[event] =
            host.map_or((0, side), |host| (places[host].0, if places[host].1 == 0 { side } else { places[host].1 }));
    }
    let mut events: Vec<usize> = (0..clauses.events.len()).collect();
    events.sort_by_key(|&event| places[event]);
    events
}

/// For each verb and each of the next, what is gained by putting that one first.
pub(super) fn gains(clauses: &Clauses, verbs: &[usize]) -> Vec<[f32; REACH]> {
    let scores = &clauses.syntax.document.order_scores;
    let tenses: Vec<Option<Tense>> = verbs.iter().map(|&event| telling_tense(clauses, event)).collect();
    let firsts: Vec<f32> = verbs.iter().map(|&event| before_governor(clauses, event)).collect();
    let is_later: Vec<bool> = verbs
        .iter()
        .map(|&event| {
            clauses.is_later(event) || clauses.syntax.has_child(clauses.list[event].head, Relation::Adverb, &["then"])
        })
        .collect();
    let mut gains = vec![[UNSCORED; REACH]; verbs.len()];
    for (first, gains) in gains.iter_mut().enumerate() {
        let one = clauses.list[verbs[first]];
        let own = scores[scores.partition_point(|score| score.first < one.head)..].iter();
        let own = own.take(REACH).take_while(|score| score.first == one.head);
        for (gain, second) in gains.iter_mut().zip(first + 1..verbs.len()) {
            let other = clauses.list[verbs[second]];
            if other.sentence > one.sentence + 1 {
                break;
            }
            let score = own.clone().find(|score| score.second == other.head);
            let mut odds = score.map_or(UNSCORED, |score| f32::from(score.backwards) / 10.0);
            if clauses.is_quoted[one.head] == clauses.is_quoted[other.head] {
                odds += by_tense(tenses[first], tenses[second]);
            }
            if other.governor == Some(verbs[first]) {
                odds += firsts[second];
            } else if one.governor == Some(verbs[second]) {
                odds -= firsts[first];
            }
            if is_later[second] {
                odds -= FLASHBACK;
            }
            *gain = odds;
        }
    }
    gains
}

/// The tense, where it tells of time, and not of a wish or a borrowed frame.
fn telling_tense(clauses: &Clauses, event: usize) -> Option<Tense> {
    let (clause, own) = (clauses.list[event], &clauses.events[event]);
    match clause.tense {
        Tense::Past if clauses.has_adverb(event, &EARLIER_ADVERBS) => Some(Tense::PastPerfect),
        Tense::Future => Some(Tense::Future).filter(|_| own.modality.as_deref() == Some("will")),
        _ if !clause.is_finite && clauses.relation(event) != Relation::Conjunct => None,
        Tense::Perfect => Some(Tense::Past),
        tense => Some(tense),
    }
}

fn by_tense(first: Option<Tense>, second: Option<Tense>) -> f32 {
    let (Some(first), Some(second)) = (first, second) else { return 0.0 };
    let weight = if first.min(second) == Tense::PastPerfect { FLASHBACK } else { TENSE };
    f32::from(first.cmp(&second) as i8) * weight
}

/// The evidence that an event came before the one that governs it.
fn before_governor(clauses: &Clauses, event: usize) -> f32 {
    let clause = clauses.list[event];
    let is_past = clause.tense <= Tense::Perfect;
    match (clauses.relation(event), clauses.link(clause.head)) {
        (Relation::AdverbialClause, "after" | "once" | "upon") => CONNECTIVE,
        (Relation::AdverbialClause, "before" | "until" | "till") => -CONNECTIVE,
        (Relation::AdverbialClause, "because" | "since" | "when" | "for") if is_past => BACKGROUND,
        (Relation::ClausalComplement, _) if is_past && clause.governor.is_some_and(|it| clauses.is_speech(it)) => {
            BACKGROUND
        }
        _ => 0.0,
    }
}

/// From the text's order, moves one verb at a time to where it gains most.
fn best_order(gains: &[[f32; REACH]]) -> Vec<usize> {
    let swapping = |left: usize, right: usize| match left.abs_diff(right) - 1 {
        gap if gap >= REACH => f32::NEG_INFINITY,
        gap if left < right => gains[left][gap],
        gap => -gains[right][gap],
    };
    let mut order: Vec<usize> = (0..gains.len()).collect();
    for _ in 0..PASSES {
        for from in 0..order.len() {
            let (verb, mut best) = (order[from], (0.0, from));
            let mut consider = |sum: &mut f32, gain: f32, to: usize| {
                *sum += gain;
                if *sum > best.0 {
                    best = (*sum, to);
                }
            };
            let (mut leftwards, mut rightwards) = (0.0, 0.0);
            (0..from).rev().take(REACH).for_each(|to| consider(&mut leftwards, swapping(order[to], verb), to));
            (from + 1..order.len()).take(REACH).for_each(|to| consider(&mut rightwards, swapping(verb, order[to]), to));
            match best.1 {
                to if to < from => order[to..=from].rotate_right(1),
                to => order[from..=to].rotate_left(1),
            }
        }
    }
    order
}
