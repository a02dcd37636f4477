//! Gives each time expression its date, from the document's date or from the dates before it.

use taleweft_document::{Date, DateRange, EventDate, Precision};

use super::attachment::{Bearing, Expression};
use super::clauses::{Clauses, Tense};
use super::lifespans::{Lives, SHORTEST_LIFE};
use super::news::is_news;
use super::semantics::{Meaning, Origin, Relative, Side, Unit};

/// For how many sentences a date stays the story's present.
const MEMORY: usize = 5;
/// Writers leave out the year of "in May" for longer.
const MEMORY_OF_YEAR: usize = 15;
/// A text of more sentences is a book, whose "today" is not the day of its printing.
const LONGEST_ARTICLE: usize = 1000;

pub(super) struct Dating {
    /// Each expression's date.
    pub times: Vec<Option<DateRange>>,
    pub events: Vec<Option<EventDate>>,
    /// The document's date, if the text tells of the days around it.
    pub news_day: Option<Date>,
    pub lives: Lives,
}

pub(super) fn date(clauses: &Clauses, expressions: &[Expression]) -> Dating {
    let document = clauses.syntax.document;
    let written = document.date().filter(|_| document.sentences.len() <= LONGEST_ARTICLE);
    let mut dating = Dating {
        times: Vec::with_capacity(expressions.len()),
        events: vec![None; clauses.events.len()],
        news_day: written.filter(|&day| day.precision() == Precision::Day && is_news(clauses, expressions, day)),
        lives: Lives::new(clauses, expressions),
    };
    let says = |days: i32| {
        let meaning = Meaning::Relative(Relative::Offset(days, Unit::Day), Origin::Writing);
        expressions.iter().any(|expression| expression.phrase.meaning == meaning)
    };
    let named_days: Vec<Date> = [-1, 1]
        .into_iter()
        .filter(|&days| says(days))
        .filter_map(|days| written?.shifted(days, Precision::Day))
        .collect();
    // The date that the story has reached, with the sentence that told it.
    let mut reached: Option<(Date, usize)> = None;
    for (number, expression) in expressions.iter().enumerate() {
        let needs_year = matches!(expression.phrase.meaning, Meaning::Relative(Relative::InYear(..), Origin::Either));
        let memory = if needs_year { MEMORY_OF_YEAR } else { MEMORY };
        let remembered = reached.filter(|&(_, sentence)| expression.sentence - sentence <= memory);
        let date = match expression.phrase.meaning {
            Meaning::Known(range) => Some(range),
            Meaning::Vague(_) => None,
            Meaning::Age(age) => {
                expression.event.and_then(|event| dating.lives.at_age(clauses.protagonist(event)?, age))
            }
            Meaning::Relative(relative, origin) => {
                let anchor = dating.anchor(clauses, expression, origin, remembered, written);
                let date = anchor.and_then(|(anchor, side)| relative.resolve(anchor, side));
                match (relative, origin, date.and_then(DateRange::single).filter(|day| named_days.contains(day))) {
                    // Whoever calls the latest Monday "yesterday" means the one before by "last Monday".
                    (Relative::Weekday(_, Some(side)), Origin::Writing, Some(day)) => {
                        day.shifted(if side == Side::Before { -7 } else { 7 }, Precision::Day).map(Into::into)
                    }
                    _ => date,
                }
            }
        };
        dating.times.push(date);
        for event in expression.event.into_iter().chain(expression.during) {
            dating.events[event] = dating.better_date(clauses, expressions, number, event).or(dating.events[event]);
        }
        if moves_the_story(clauses, expression) {
            reached = match date {
                Some(range) => range.single().map(|date| (date, expression.sentence)),
                // After "some days later" only the year can be trusted, and after "some years later" nothing.
                None if is_days_away(expression.phrase.meaning) => {
                    remembered.map(|(date, sentence)| (date.coarsened(Precision::Year), sentence))
                }
                None => None,
            };
        }
    }
    dating
}

impl Dating {
    /// What a relative expression counts from, and to which side if it names none.
    fn anchor(
        &self,
        clauses: &Clauses,
        expression: &Expression,
        origin: Origin,
        reached: Option<(Date, usize)>,
        written: Option<Date>,
    ) -> Option<(Date, Side)> {
        let by_tense = match expression.tense {
            Tense::Future => Side::NotBefore,
            Tense::Present => Side::Nearest,
            _ => Side::NotAfter,
        };
        let is_weekday = expression.phrase.meaning.is_in_week();
        let in_story =
            |(date, _)| (date, if expression.tense == Tense::PastPerfect { Side::NotAfter } else { Side::Onwards });
        let is_quoted = clauses.is_quoted[expression.top];
        match (origin, self.news_day) {
            // "The May 4 movement" may be of any year.
            (Origin::Either, _) if expression.bearing == Bearing::Label && !is_weekday => None,
            (Origin::Story, _) => reached.map(in_story),
            (Origin::Writing, None) if is_quoted => None,
            (Origin::Writing, _) => written.map(|date| (date, by_tense)),
            (Origin::Either, Some(day)) => {
                let is_old = |&(date, sentence): &(Date, usize)| {
                    !is_weekday
                        && expression.tense <= Tense::Past
                        && expression.sentence - sentence <= 1
                        && date.last_day().days_until(day) > 365
                };
                Some(reached.filter(is_old).map_or((day, by_tense), in_story))
            }
            (Origin::Either, None) if is_quoted => None,
            (Origin::Either, None) => reached.map(in_story),
        }
    }

    /// The date that an expression gives its event, unless the event has a better one.
    fn better_date(
        &self,
        clauses: &Clauses,
        expressions: &[Expression],
        number: usize,
        event: usize,
    ) -> Option<EventDate> {
        let (Expression { bearing, phrase, tense, .. }, named) = (&expressions[number], self.times[number]?);
        let is_birth =
            clauses.events[event].verb == "bear" && named.end().year() - named.start().year() >= SHORTEST_LIFE;
        let when = match bearing {
            // "Ada Orwin (born Ada Smith; 1901–1980)"
            _ if is_birth => named.start().into(),
            Bearing::At | Bearing::Label => named,
            Bearing::By if *tense != Tense::PastPerfect => named,
            Bearing::Since => DateRange::new(named.start(), self.news_day?)?,
            Bearing::By | Bearing::Until | Bearing::Aside => return None,
        };
        let is_better = |known: EventDate| match known.when.overlaps(when) {
            _ if known.inferred => true,
            // "In 1961, on 13 August"
            true => {
                when.start().days_until(when.end().last_day())
                    < known.when.start().days_until(known.when.end().last_day())
            }
            // "Six years later, in 1908"
            false => {
                let is_known = |meaning: Meaning| matches!(meaning, Meaning::Known(_));
                is_known(phrase.meaning) && known.expression.is_some_and(|it| !is_known(expressions[it].phrase.meaning))
            }
        };
        let inferred = matches!(bearing, Bearing::By | Bearing::Since);
        self.events[event].is_none_or(is_better).then_some(EventDate { when, expression: Some(number), inferred })
    }
}

fn moves_the_story(clauses: &Clauses, expression: &Expression) -> bool {
    let is_told = expression.event.is_some_and(|event| !clauses.events[event].nominal)
        || matches!(clauses.link(expression.top), "in" | "on");
    let looks_back = matches!(expression.phrase.meaning, Meaning::Relative(Relative::Offset(..0, _), Origin::Story));
    let is_reached = matches!(expression.bearing, Bearing::At | Bearing::By | Bearing::Until);
    is_told && is_reached && !looks_back && expression.tense != Tense::PastPerfect
}

fn is_days_away(meaning: Meaning) -> bool {
    match meaning {
        Meaning::Vague(unit) | Meaning::Relative(Relative::Offset(_, unit), _) => unit <= Unit::Week,
        other => other.is_in_week(),
    }
}
