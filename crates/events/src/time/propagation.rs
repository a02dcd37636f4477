//! Dates for events that state none: from the clause beside them, from a life's dates, or from the day of the news.

use taleweft_document::{EventDate, Precision};
use taleweft_lexicon::words::EARLIER_ADVERBS;

use super::attachment::Expression;
use super::clauses::Clauses;
use super::news::is_under_way;
use super::normalization::Dating;
use super::{news_background, news_dates};
use crate::syntax::{Form, Relation};

struct Carrier<'a> {
    clauses: &'a Clauses<'a>,
    expressions: &'a [Expression],
    /// For each event, whether its clause speaks of a time of its own, so that no other's may stand for it.
    has_own_time: Vec<bool>,
    /// Whether it does so by a time expression.
    has_expression: Vec<bool>,
}

pub(super) fn carry(clauses: &Clauses, expressions: &[Expression], dating: &mut Dating) {
    let mut has_expression = vec![false; clauses.events.len()];
    expressions.iter().filter_map(|expression| expression.event).for_each(|event| has_expression[event] = true);
    let has_own_time = (0..clauses.events.len()).map(|it| has_expression[it] || hints_at_time(clauses, it)).collect();
    let carrier = Carrier { clauses, expressions, has_own_time, has_expression };

    for &event in clauses.downwards.iter().rev() {
        if let (Some(governor), Some(date)) = (clauses.list[event].governor, dating.events[event])
            && carrier.is_open(governor, dating)
            && carrier.dates_its_governor(event, governor)
        {
            dating.events[governor] = Some(EventDate { inferred: true, ..date });
        }
    }
    if let Some(day) = dating.news_day {
        news_dates::date(clauses, expressions, day, dating, &carrier.has_own_time);
    }
    for &event in &clauses.downwards {
        if dating.events[event].is_none() {
            let date = carrier.of_life(event, dating).or_else(|| carrier.of_governor(event, dating));
            dating.events[event] = date.map(|date| EventDate { inferred: true, ..date });
        }
    }
    if let Some(day) = dating.news_day {
        news_background::date(clauses, expressions, day, dating, &carrier.has_own_time);
    }
}

/// "later", "for years", "during the war"
fn hints_at_time(clauses: &Clauses, event: usize) -> bool {
    let syntax = clauses.syntax;
    let mut circumstances = syntax.children_by(clauses.list[event].head, Relation::Oblique);
    let is_time = |noun: usize| {
        matches!(syntax.lemma(noun), "week" | "month" | "year" | "decade" | "century" | "past" | "quarter")
            || matches!(clauses.link(noun), "during" | "since" | "until" | "before")
    };
    syntax.has_child(clauses.list[event].head, Relation::Adverb, &["once", "recently", "lately"])
        || clauses.is_later(event)
        || clauses.has_adverb(event, &EARLIER_ADVERBS)
        || circumstances.any(is_time)
}

impl Carrier<'_> {
    fn is_open(&self, event: usize, dating: &Dating) -> bool {
        dating.events[event].is_none() && !self.has_own_time[event] && !self.clauses.events[event].nominal
    }

    /// "Was arrested and charged on Monday", "began to write in 1920", "moved when she was 20 years old"
    fn dates_its_governor(&self, event: usize, governor: usize) -> bool {
        let (clauses, head) = (self.clauses, self.clauses.list[event].head);
        match clauses.relation(event) {
            _ if clauses.events[event].nominal => false,
            Relation::Conjunct => head == clauses.list[governor].head + 2 && clauses.events[governor].verb != "bear",
            Relation::OpenComplement => clauses.events[event].happened,
            Relation::AdverbialClause => clauses.link(head) == "when",
            _ => false,
        }
    }

    fn of_life(&self, event: usize, dating: &Dating) -> Option<EventDate> {
        // "Was born before 1451" has its own say.
        let own = Some(&self.clauses.events[event]).filter(|_| !self.has_expression[event])?;
        let dates = match &*own.verb {
            "bear" if own.passive => &dating.lives.births,
            "die" if !own.nominal => &dating.lives.deaths,
            _ => return None,
        };
        let &(when, expression) = dates.get(&self.clauses.protagonist(event).filter(|_| own.happened)?)?;
        Some(EventDate { when, expression: Some(expression), inferred: true })
    }

    fn of_governor(&self, event: usize, dating: &Dating) -> Option<EventDate> {
        let (clauses, clause) = (self.clauses, self.clauses.list[event]);
        let governor = clause.governor.filter(|_| self.is_open(event, dating))?;
        let (syntax, above) = (clauses.syntax, clauses.list[governor]);
        let antecedent = syntax.head(clause.head);
        if clauses.relation(event) == Relation::RelativeClause && clauses.link(clause.head) == "when" {
            // "in 1933, when he fled"
            let date = dating.events[governor]?;
            return Some(date).filter(|date| date.expression.map(|time| self.expressions[time].top) == antecedent);
        }
        let date = dating.events[governor].filter(|_| antecedent == Some(above.head))?;
        let own = &clauses.events[event];
        let is_birth = clauses.events[governor].verb == "bear";
        let is_fronted = date.expression.is_some_and(|time| self.expressions[time].top < above.head);
        let is_day = date.when.start().precision() == Precision::Day;
        let follows = match clauses.relation(event) {
            Relation::ClausalComplement => clauses.is_speech(governor) && is_under_way(clauses, event),
            _ if clause.tense != above.tense || is_birth || own.verb == "bear" => false,
            Relation::Conjunct => {
                is_fronted
                    || is_day
                        && (dating.news_day.is_some() || syntax.child_by(clause.head, Relation::Subject).is_none())
            }
            Relation::OpenComplement => own.happened,
            Relation::AdverbialClause => match clauses.link(clause.head) {
                "when" | "while" | "as" => true,
                "" | "by" => syntax.form(own.word) == Form::Gerund,
                _ => false,
            },
            _ => false,
        };
        follows.then_some(date)
    }
}
