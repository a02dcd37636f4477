//! When events took place: time expressions, their dates, and the order of events.
//!
//! `recognition` finds what an expression says, `attachment` which event it speaks of, and `normalization` its date.
//! `propagation`, `news_dates` and `news_background` pass dates on to other events. `pairwise_order` orders
//! neighbouring events, and `timeline` merges that order with the dates. `known_order` tells which pairs of it
//! rest on evidence.

mod attachment;
mod calendar;
mod clauses;
mod known_order;
mod lifespans;
mod news;
mod news_background;
mod news_dates;
mod normalization;
mod pairwise_order;
mod propagation;
mod recognition;
mod semantics;
mod timeline;
mod tokens;

use clauses::Clauses;
pub use known_order::KnownOrder;
use taleweft_document::{Document, TimeExpression};

use crate::syntax::Syntax;

/// Fills a document's `times`, and the `date` and `time_rank` of its events.
pub(crate) fn annotate(document: &mut Document) {
    let syntax = Syntax::new(document);
    let clauses = Clauses::new(&syntax);
    let expressions = attachment::expressions(&clauses, recognition::phrases(&syntax));
    let mut dating = normalization::date(&clauses, &expressions);
    propagation::carry(&clauses, &expressions, &mut dating);
    let order = timeline::in_order(&clauses, &dating, &pairwise_order::in_order(&clauses));

    let spans = expressions.iter().map(|expression| expression.phrase.span);
    let times = spans.zip(dating.times).map(|(span, date)| TimeExpression { start: span.start, end: span.end, date });
    document.times = times.collect();
    for (rank, event) in order.into_iter().enumerate() {
        (document.events[event].time_rank, document.events[event].date) = (rank, dating.events[event]);
    }
}
