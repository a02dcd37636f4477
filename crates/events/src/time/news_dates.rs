//! News tells of the days around its own date, so that much of it can be dated without a word about time.

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Date, DateRange, EventDate, Role};

use super::attachment::Expression;
use super::clauses::{Clauses, Tense};
use super::news::{RECENT_DAYS, has_headline, is_lead, is_main, is_recent, is_under_way};
use super::normalization::Dating;
use crate::syntax::Relation;

/// For how many sentences after the lead, or after a recent date, the story is taken to stay on that day.
const SAME_DAY_SENTENCES: usize = 6;
/// An undated lead tells of the first recent day that so many sentences name.
const OPENING_SENTENCES: usize = 3;

/// Dates the open events that belong to the day of the news, or to a recent day that it names.
pub(super) fn date(
    clauses: &Clauses,
    expressions: &[Expression],
    day: Date,
    dating: &mut Dating,
    has_own_time: &[bool],
) {
    let today = EventDate { when: day.into(), expression: None, inferred: true };
    let recent = |date: Option<EventDate>| date.filter(|date| is_recent(date.when, day) && date.when.start() <= day);
    let mut retold = FxHashMap::default();
    for event in (0..clauses.events.len()).rev() {
        retold.extend(gist(clauses, event).zip(recent(dating.events[event])));
    }
    let is_old = |date: Option<DateRange>| date.is_none_or(|date| date.start().days_until(day) > RECENT_DAYS);
    let old = expressions.iter().zip(&dating.times).filter(|&(_, &date)| is_old(date));
    let backgrounds: FxHashSet<usize> = old.map(|(expression, _)| expression.sentence).collect();

    let opening = (0..clauses.events.len()).take_while(|&event| clauses.list[event].sentence < OPENING_SENTENCES);
    let first = opening
        .filter(|&event| clauses.list[event].tense == Tense::Past)
        .find_map(|event| recent(dating.events[event]));
    let (mut told, mut spoken, mut looked_back) = (Some((first.unwrap_or(today), 0)), today, None);
    for &event in &clauses.downwards {
        let (clause, own, is_speech) = (clauses.list[event], &clauses.events[event], clauses.is_speech(event));
        let stated = dating.events[event];
        if stated.is_none() && !has_own_time[event] && !own.nominal && !clauses.is_quoted[clause.head] {
            let known = gist(clauses, event).and_then(|gist| retold.get(&gist).copied());
            let current = told.filter(|&(_, sentence)| clause.sentence <= sentence + SAME_DAY_SENTENCES);
            let current = current.filter(|_| !backgrounds.contains(&clause.sentence)).map(|(date, _)| date);
            let date = match clause.tense {
                Tense::Future | Tense::PastPerfect => None,
                _ if known.is_some() => known,
                _ if is_under_way(clauses, event) => Some(today),
                _ if !is_main(clauses, event) || !own.happened => None,
                Tense::Present if clause.sentence == 0 && has_headline(clauses) => current,
                Tense::Present => Some(today).filter(|_| is_speech || is_stance(clauses, event)),
                Tense::Perfect => current.filter(|_| is_lead(clauses, event)),
                Tense::Past if is_speech => looked_back.is_none_or(|back| clause.sentence > back + 1).then_some(spoken),
                Tense::Past => current.filter(|_| !matches!(&*own.verb, "be" | "have" | "bear")),
            };
            dating.events[event] = date.map(|date| EventDate { inferred: true, ..date });
            if is_lead(clauses, event) {
                retold.extend(gist(clauses, event).zip(date));
            }
        }
        match (clause.tense, recent(stated)) {
            _ if !is_main(clauses, event) => {}
            (Tense::Past, Some(date)) => {
                spoken = if is_speech { date } else { spoken };
                (told, looked_back) = (Some((date, clause.sentence)), None);
            }
            (Tense::Past, None) if !has_own_time[event] => {}
            (Tense::Past | Tense::PastPerfect, _) => (told, looked_back) = (None, Some(clause.sentence)),
            _ => {}
        }
    }
}

/// "plans to appeal", "believes that it is safe": unlike "makes cars", these belong to the day of the news.
fn is_stance(clauses: &Clauses, event: usize) -> bool {
    let (syntax, own) = (clauses.syntax, &clauses.events[event]);
    let mut complements = [Relation::OpenComplement, Relation::ClausalComplement].into_iter();
    !own.passive && own.verb != "be" && complements.any(|relation| syntax.child_by(own.word, relation).is_some())
}

/// A verb with the entity that it befalls, by which an event is known when it is told again.
fn gist<'a>(clauses: &Clauses<'a>, event: usize) -> Option<(&'a str, usize)> {
    let own = &clauses.events[event];
    let object = own.arguments.iter().filter(|argument| argument.role == Role::Dobj).find_map(|it| it.entity);
    let is_deed = own.happened && !own.nominal && own.verb != "be" && !clauses.is_speech(event);
    is_deed.then(|| Some((&*own.verb, object.or(clauses.protagonist(event))?)))?
}
