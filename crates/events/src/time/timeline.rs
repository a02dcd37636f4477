//! Merges dates into the order of neighbouring events.
//!
//! The longest run of dated events that is in order stays where it is, with all the undated ones. Every other dated
//! event moves to its date, and takes along only its close neighbours. So one flashback never shuffles a novel.

use taleweft_document::{Date, DateRange, Precision};

use super::clauses::{Clauses, Tense};
use super::normalization::Dating;

/// How many undated sentences of its paragraph follow a dated one that moves.
const FOLLOWERS: usize = 3;

/// Consecutive dated events of one sentence and one day.
struct Stop {
    day: Date,
    sentence: usize,
}

/// All events in the order of time.
pub(super) fn in_order(clauses: &Clauses, dating: &Dating, nearby: &[usize]) -> Vec<usize> {
    let mut stops: Vec<Stop> = Vec::new();
    let mut last_stops = Vec::with_capacity(nearby.len());
    for &event in nearby {
        if let Some(date) = dating.events[event] {
            let (first, last) = beginning(date.when);
            // "In 1961", told after "in August 1961", is no step back.
            let day = stops.last().map_or(first, |stop| if stop.day > last { first } else { stop.day.max(first) });
            let sentence = clauses.list[event].sentence;
            if stops.last().is_none_or(|stop| (stop.day, stop.sentence) != (day, sentence)) {
                stops.push(Stop { day, sentence });
            }
        }
        last_stops.push(stops.len().checked_sub(1));
    }
    let stays = longest_run(&stops);

    let mut present = stops.iter().zip(&stays).find(|(_, stays)| **stays).map(|(stop, _)| stop.day);
    let mut days = vec![None; nearby.len()];
    for (&event, last) in nearby.iter().zip(last_stops) {
        let clause = clauses.list[event];
        if let Some(last) = last.filter(|&last| stays[last]) {
            present = Some(stops[last].day);
        }
        let (before, after) = (last.map(|last| &stops[last]), stops.get(last.map_or(0, |last| last + 1)));
        let is_own = |stop: &&Stop| stop.sentence == clause.sentence;
        let is_followed = |stop: &&Stop| {
            let is_near = clause.sentence <= stop.sentence + FOLLOWERS && dating.news_day.is_none();
            is_near && clauses.paragraphs[stop.sentence] == clauses.paragraphs[clause.sentence]
        };
        let neighbour = before.filter(is_own).or(after.filter(is_own)).or(before.filter(is_followed));
        let day = neighbour.map(|stop| stop.day).or(present);
        days[event] = match (dating.events[event], dating.news_day) {
            (Some(_), _) => before.map(|stop| stop.day),
            (None, Some(today)) if clause.tense == Tense::Future && clause.is_finite => {
                day.max(today.shifted(1, Precision::Day))
            }
            (None, Some(today)) if clause.tense <= Tense::Perfect => day.min(Some(today)),
            (None, _) => day,
        };
    }
    let mut order = nearby.to_vec();
    order.sort_by_key(|&event| days[event]);
    order
}

/// The first and last day on which what has this date may have begun. A long range is taken to be filled.
fn beginning(range: DateRange) -> (Date, Date) {
    let (start, end) = (range.start(), range.end());
    (start.first_day(), if start.days_until(end) <= 366 { end } else { start }.last_day())
}

/// Which stops belong to the longest run whose days never fall. Of equal runs it takes the one that starts first.
fn longest_run(stops: &[Stop]) -> Vec<bool> {
    // For each length, the stop with the latest day that starts a run so long.
    let mut starts: Vec<usize> = Vec::new();
    let mut nexts = vec![None; stops.len()];
    for (at, stop) in stops.iter().enumerate().rev() {
        let length = starts.partition_point(|&start| stops[start].day >= stop.day);
        nexts[at] = length.checked_sub(1).map(|shorter| starts[shorter]);
        match starts.get_mut(length) {
            Some(start) => *start = at,
            None => starts.push(at),
        }
    }
    let mut stays = vec![false; stops.len()];
    std::iter::successors(starts.last().copied(), |&at| nexts[at]).for_each(|at| stays[at] = true);
    stays
}
