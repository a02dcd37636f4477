//! Whether a text is news of the days around its own date, and what marks the clauses of a report.

use taleweft_document::{Date, DateRange, Precision};

use super::attachment::Expression;
use super::clauses::{Clauses, Tense};

use super::semantics::{Meaning, Origin, Side};
use crate::syntax::{Form, Relation};

/// A day at most so far from the document's is recent.
pub(super) const RECENT_DAYS: i64 = 7;
/// A day without its year is a sign of news if it lies this near.
const CLOSE_DAYS: i64 = 45;

/// A history or a tale may carry the date of its printing, which tells nothing of its "Monday" or its "she said".
pub(super) fn is_news(clauses: &Clauses, expressions: &[Expression], day: Date) -> bool {
    let (mut near, mut far) = (0, 0);
    for expression in expressions.iter().filter(|expression| !clauses.is_quoted[expression.top]) {
        match expression.phrase.meaning {
            Meaning::Known(range) if (range.end().year() - day.year()).abs() > 1 => far += 1,
            Meaning::Known(range) if is_recent(range, day) => near += 1,
            Meaning::Relative(_, Origin::Writing) => near += 1,
            meaning @ Meaning::Relative(relative, Origin::Either) => {
                let date = relative.resolve(day, Side::Nearest);
                let is_close = date.is_some_and(|date| date.start().days_until(day).abs() <= CLOSE_DAYS);
                // A history gives a year before it leaves one out.
                near += usize::from(meaning.is_in_week() || far == 0 && is_close);
            }
            _ => {}
        }
    }
    let main = || (0..clauses.events.len()).filter(|&event| is_main(clauses, event));
    let tense = |event: usize| clauses.list[event].tense;
    let opens_as_news = main().any(|event| tense(event) == Tense::Perfect && is_lead(clauses, event));
    // Tales keep to the past, and summaries of plots to the present. Reports mix the two.
    let is_present = |event: usize| {
        tense(event) == Tense::Perfect
            || is_under_way(clauses, event)
            || clauses.events[event].modality.as_deref() == Some("will")
    };
    let says = |own: Tense| main().any(|event| tense(event) == own && clauses.is_speech(event));
    let reports = says(Tense::Past) && (says(Tense::Present) || main().any(is_present));
    near += usize::from(opens_as_news || reports && far <= 2);
    // A life has more old dates to each of these signs, and a novel more sentences, than a report has.
    near > 0 && far <= 8 * near && clauses.syntax.document.sentences.len() <= 100 * near
}

/// "is suing"
pub(super) fn is_under_way(clauses: &Clauses, event: usize) -> bool {
    let (clause, own) = (clauses.list[event], &clauses.events[event]);
    let is_present = clause.is_finite && clause.tense == Tense::Present;
    is_present && own.happened && own.verb != "go" && clauses.syntax.form(own.word) == Form::Gerund
}

pub(super) fn is_recent(range: DateRange, day: Date) -> bool {
    range.start().precision() == Precision::Day && range.start().days_until(day).abs() <= RECENT_DAYS
}

/// Whether an event is a main verb in the writer's own voice.
pub(super) fn is_main(clauses: &Clauses, event: usize) -> bool {
    let clause = clauses.list[event];
    let is_above = clause.governor.is_none() || clauses.relation(event) == Relation::Parataxis;
    is_above && !clauses.events[event].nominal && !clauses.is_quoted[clause.head]
}

/// A headline has no full stop, and tells in the present tense what has just happened.
pub(super) fn has_headline(clauses: &Clauses) -> bool {
    let document = clauses.syntax.document;
    document.sentences.len() > 1 && document.text.slice(document.sentences[0]).ends_with(char::is_alphanumeric)
}

pub(super) fn is_lead(clauses: &Clauses, event: usize) -> bool {
    clauses.list[event].sentence <= usize::from(has_headline(clauses))
}
