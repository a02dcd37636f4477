//! When events took place: time expressions, their dates, and the order of events.
//!
//! `phrases` finds what an expression says, `attachment` which event it speaks of, and `dating` its date. `carrying`
//! and `news_dates` pass dates on to other events. `nearby` orders neighbouring events, and `ranks` merges that order
//! with the dates.

mod attachment;
mod calendar;
mod carrying;
mod clauses;
mod dating;
mod lives;
mod meaning;
mod nearby;
mod news;
mod news_dates;
mod phrases;
mod ranks;
mod tokens;

use clauses::Clauses;
use taleweft_document::{Document, TimeExpression};

use crate::syntax::Syntax;

/// Fills a document's `times`, and the `date` and `time_rank` of its events.
pub(crate) fn annotate(document: &mut Document) {
    let syntax = Syntax::new(document);
    let clauses = Clauses::new(&syntax);
    let expressions = attachment::expressions(&clauses, phrases::phrases(&syntax));
    let mut dating = dating::date(&clauses, &expressions);
    carrying::carry(&clauses, &expressions, &mut dating);
    let order = ranks::in_order(&clauses, &dating, &nearby::in_order(&clauses));

    let spans = expressions.iter().map(|expression| expression.phrase.span);
    let times = spans.zip(dating.times).map(|(span, date)| TimeExpression { start: span.start, end: span.end, date });
    document.times = times.collect();
    for (rank, event) in order.into_iter().enumerate() {
        (document.events[event].time_rank, document.events[event].date) = (rank, dating.events[event]);
    }
}
