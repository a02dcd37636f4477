//! The rest of a report: what holds on its day, and what it tells of the last days without saying which.

use taleweft_document::{Date, DateRange, EventDate, Precision, Stance};

use super::attachment::Expression;
use super::clauses::{Clauses, Tense};
use super::news::{RECENT_DAYS, is_recent};
use super::normalization::Dating;
use crate::syntax::Relation;

/// The time that a report's past tense speaks of.
#[derive(Clone, Copy)]
enum Past {
    Recent,
    /// It has looked back, in this sentence, to a date or to no known one.
    Earlier(Option<EventDate>, usize),
}

/// Dates the events that no other rule has dated. A date is the wider, the less the text says of it.
pub(super) fn date(
    clauses: &Clauses,
    expressions: &[Expression],
    day: Date,
    dating: &mut Dating,
    has_own_time: &[bool],
) {
    let inferred = |when: DateRange, expression| EventDate { when, expression, inferred: true };
    let Some(week) = day.shifted(-RECENT_DAYS as i32, Precision::Day).and_then(|first| DateRange::new(first, day))
    else {
        return;
    };
    let pasts = pasts(clauses, expressions, day, dating, has_own_time);
    // For each event, when its words were said or written.
    let mut presents = vec![None; clauses.events.len()];
    for &event in &clauses.downwards {
        let (clause, own) = (clauses.list[event], &clauses.events[event]);
        presents[event] = match clause.governor {
            Some(governor) if clauses.is_speech(governor) && clauses.relation(event) == Relation::ClausalComplement => {
                dating.events[governor]
            }
            Some(governor) => presents[governor],
            None => Some(inferred(day.into(), None)),
        };
        let is_told = own.happened || matches!(own.stance, Some(Stance::Alleged | Stance::Rumoured | Stance::Believed));
        if dating.events[event].is_some() || own.nominal || !is_told || own.modality.is_some() {
            continue;
        }
        let is_aside = matches!(clauses.relation(event), Relation::RelativeClause | Relation::NounClause);
        let date = match (clause.tense, pasts[clause.sentence]) {
            (Tense::Future, _) => None,
            _ if has_own_time[event] && !clauses.is_later(event) => None,
            _ if !clause.is_finite && !is_aside => {
                clause.governor.and_then(|it| widened(dating.events[it]?, day, week))
            }
            (Tense::Present, _) => presents[event],
            // "Voss, who founded the firm" may lie any time back, and so may a crime that is charged or what a quoted
            // speaker recalls.
            _ if is_aside || !own.happened || own.verb == "bear" || clauses.is_quoted[clause.head] => None,
            (Tense::PastPerfect, _) => None,
            (Tense::Perfect, Past::Earlier(..)) => None,
            (_, Past::Earlier(date, _)) => {
                date.filter(|_| !has_own_time[event]).and_then(|date| widened(date, day, week))
            }
            (_, Past::Recent) => presents[event].filter(|it| is_recent(it.when, day)).map(|_| inferred(week, None)),
        };
        dating.events[event] = date.map(|date| inferred(date.when, date.expression));
    }
}

/// What another event's date says of an event of the same episode: its week if it is recent, and else its year.
fn widened(date: EventDate, day: Date, week: DateRange) -> Option<EventDate> {
    if is_recent(date.when, day) {
        return Some(EventDate { when: week, expression: None, ..date }).filter(|_| date.when.start() <= day);
    }
    let [start, end] = [date.when.start(), date.when.end()].map(|end| end.coarsened(Precision::Year));
    Some(EventDate { when: DateRange::new(start, end)?, ..date })
}

/// For each sentence, what its past tense speaks of. A look back lasts to the end of its paragraph.
fn pasts(
    clauses: &Clauses,
    expressions: &[Expression],
    day: Date,
    dating: &Dating,
    has_own_time: &[bool],
) -> Vec<Past> {
    let mut pasts = vec![None; clauses.paragraphs.len()];
    for &event in &clauses.downwards {
        let clause = clauses.list[event];
        let is_aside = matches!(clauses.relation(event), Relation::RelativeClause | Relation::NounClause);
        if clause.tense > Tense::Past || is_aside || clauses.events[event].nominal || !has_own_time[event] {
            continue;
        }
        let stated =
            dating.events[event].filter(|it| it.expression.is_some_and(|it| expressions[it].event == Some(event)));
        let past = match stated {
            Some(date) if is_recent(date.when, day) => Past::Recent,
            None if clauses.is_later(event) => continue,
            date => Past::Earlier(date, clause.sentence),
        };
        pasts[clause.sentence].get_or_insert(past);
    }
    let mut last = Past::Recent;
    let carried = pasts.into_iter().enumerate().map(|(sentence, own)| {
        let is_over = matches!(last, Past::Earlier(_, start) if clauses.paragraphs[start] != clauses.paragraphs[sentence] || sentence > start + 2);
        last = own.unwrap_or(if is_over { Past::Recent } else { last });
        last
    });
    carried.collect()
}
