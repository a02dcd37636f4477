//! The pairs of events whose order a text tells. `time_rank` must put all events in a row, and so guesses at the rest.

use taleweft_document::{Document, Event, EventDate};
use taleweft_lexicon::words::{STATE_VERBS, UNORDERED_ADVERBS};

use super::clauses::{Clauses, Tense};
use super::news::{RECENT_DAYS, is_news};
use super::pairwise_order::{CONNECTIVE, UNSCORED, gains};
use super::{attachment, recognition};
use crate::syntax::{Form, Relation, Syntax};

/// A set of the events, or the steps, just before one. Its lowest bit is the nearest.
type Recent = u128;
const WINDOW: usize = Recent::BITS as usize;

/// The log odds from which the reader and the tenses are believed that a later verb came first.
const SURE_BACKWARDS: f32 = 2.0;

/// A partial order of a document's events, with which `time_rank` agrees.
pub struct KnownOrder<'a> {
    events: &'a [Event],
    /// For each event, those of the ranks before it that the wording puts first.
    earlier: Vec<Recent>,
}

impl<'a> KnownOrder<'a> {
    /// Finds the order in a document that has its events.
    pub fn of(document: &'a Document) -> Self {
        let events = &document.events[..];
        let mut pairs = worded_pairs(&Clauses::new(&Syntax::new(document)));
        pairs.sort_unstable_by_key(|&(_, later)| events[later].time_rank);
        let mut earlier = vec![0; events.len()];
        for (first, second) in pairs {
            if let Some(gap) = gap(&events[first], &events[second]) {
                earlier[second] |= (earlier[first] << 1 | 1) << gap;
            }
        }
        Self { events, earlier }
    }

    /// Whether one event is known to come before another.
    pub fn precedes(&self, first: usize, second: usize) -> bool {
        let (one, other) = (&self.events[first], &self.events[second]);
        gap(one, other).is_some_and(|gap| self.earlier[second] >> gap & 1 == 1)
            || one.date.zip(other.date).is_some_and(|(one, other)| is_dated_before(one, other))
    }

    /// For events in the order of time, the fewest pairs of their places from which all that is known follows.
    pub fn among(&self, events: &[usize]) -> Vec<(usize, usize)> {
        let (mut pairs, mut below) = (Vec::new(), Vec::<Recent>::with_capacity(events.len()));
        for (second, &event) in events.iter().enumerate() {
            let mut own: Recent = 0;
            for (gap, first) in (0..second).rev().take(WINDOW).enumerate() {
                if own >> gap & 1 == 0 && self.precedes(events[first], event) {
                    own |= (below[first] << 1 | 1) << gap;
                    pairs.push((first, second));
                }
            }
            below.push(own);
        }
        pairs.sort_unstable();
        pairs
    }
}

/// How many ranks lie between two events, if they are in order and near.
fn gap(first: &Event, second: &Event) -> Option<usize> {
    second.time_rank.checked_sub(first.time_rank)?.checked_sub(1).filter(|&gap| gap < WINDOW)
}

/// An inferred date may be some days off.
fn is_dated_before(first: EventDate, second: EventDate) -> bool {
    let margin = if first.inferred || second.inferred { RECENT_DAYS } else { 0 };
    first.when.end().last_day().days_until(second.when.start().first_day()) > margin
}

/// Pairs of neighbouring events, each with the earlier first.
fn worded_pairs(clauses: &Clauses) -> Vec<(usize, usize)> {
    let (syntax, all) = (clauses.syntax, 0..clauses.events.len());
    let (nouns, verbs): (Vec<usize>, Vec<usize>) = all.partition(|&event| clauses.events[event].nominal);
    let by_preposition = |noun: usize| {
        let governor = clauses.list[noun].governor.filter(|_| clauses.relation(noun) == Relation::Oblique)?;
        match clauses.link(clauses.list[noun].head) {
            "after" | "following" | "since" | "upon" => Some((noun, governor)),
            "before" | "until" | "till" => Some((governor, noun)),
            _ => None,
        }
    };
    let mut pairs: Vec<_> = nouns.into_iter().filter_map(by_preposition).collect();

    let expressions = attachment::expressions(clauses, recognition::phrases(syntax));
    // A report starts with what matters most, where a tale starts with what came first.
    let is_report = syntax.document.date().is_some_and(|day| is_news(clauses, &expressions, day));
    let moves: Vec<bool> = verbs.iter().map(|&event| moves_the_story(clauses, event)).collect();
    for (first, gains) in gains(clauses, &verbs).into_iter().enumerate() {
        for (backwards, second) in gains.into_iter().zip(first + 1..verbs.len()) {
            let (one, other) = (verbs[first], verbs[second]);
            let (own, next) = (clauses.list[one], clauses.list[other]);
            let is_sequence = moves[first] && moves[second] && own.tense == next.tense;
            let is_cued = is_deed(clauses, one) && is_deed(clauses, other);
            match backwards {
                _ if backwards.abs() >= CONNECTIVE / 2.0 + 1.0 || is_cued && backwards >= SURE_BACKWARDS => {
                    pairs.push(if backwards > 0.0 { (other, one) } else { (one, other) });
                }
                _ if is_cued && backwards < 2.0 * UNSCORED => pairs.push((one, other)),
                _ if is_sequence && backwards <= UNSCORED && (!is_report || own.sentence == next.sentence) => {
                    pairs.push((one, other));
                }
                _ => {}
            }
        }
    }
    pairs
}

/// Whether it took place at some point, unlike a state or what was under way.
fn is_deed(clauses: &Clauses, event: usize) -> bool {
    let own = &clauses.events[event];
    // "Sat down" and "stood up" are deeds.
    let is_state = STATE_VERBS.has(&own.verb) && own.particle.is_none();
    own.happened && !is_state && clauses.syntax.form(own.word) != Form::Gerund
}

/// Whether it is a deed in the main line of the story, which is told in its order.
fn moves_the_story(clauses: &Clauses, event: usize) -> bool {
    let clause = clauses.list[event];
    let is_main = |event: usize| clauses.list[event].governor.is_none();
    let is_joined = clauses.relation(event) == Relation::Conjunct && clause.governor.is_some_and(is_main);
    (is_main(event) || is_joined)
        && is_deed(clauses, event)
        // The present tense tells a plot, and also what is always so.
        && (clause.tense == Tense::Past || clause.tense == Tense::Present && clauses.syntax.words[clause.head].realis)
        && !clauses.is_quoted[clause.head]
        && !clauses.has_adverb(event, &UNORDERED_ADVERBS)
}
