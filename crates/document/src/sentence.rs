//! What a sentence tells, and when that took place.

use crate::{DateRange, Document, Event, TimeExpression};

/// The date of what a sentence tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SentenceDate {
    /// The date.
    pub when: DateRange,
    /// Whether the sentence says so itself.
    pub is_stated: bool,
    /// Whether it says so with a year, and not by "two years later".
    pub has_year: bool,
}

impl Document {
    /// A sentence's events.
    pub fn events_in(&self, sentence: usize) -> &[Event] {
        let (events, words) = (&self.events, self.words_in(self.sentences[sentence]));
        &events[events.partition_point(|it| it.word < words.start)..events.partition_point(|it| it.word < words.end)]
    }

    /// The events of a sentence's main clauses.
    pub fn main_events(&self, sentence: usize) -> impl Iterator<Item = &Event> {
        let words = &self.words;
        self.events_in(sentence).iter().filter(|event| {
            let mut word = &words[event.word];
            while let Some(head) = word.head.filter(|_| matches!(word.base_relation(), "cop" | "conj" | "parataxis")) {
                word = &words[head];
            }
            word.head.is_none() && !event.nominal
        })
    }

    /// The time expressions in a sentence.
    pub fn times_in(&self, sentence: usize) -> &[TimeExpression] {
        let (times, span) = (&self.times, self.sentences[sentence]);
        &times[times.partition_point(|it| it.start < span.start)..times.partition_point(|it| it.start < span.end)]
    }

    /// The date of a sentence's main clause.
    pub fn sentence_date(&self, sentence: usize) -> Option<SentenceDate> {
        let dates = || self.main_events(sentence).filter_map(|event| event.date);
        let span = self.sentences[sentence];
        let own = |expression: Option<usize>| {
            expression.map(|at| self.times[at].span()).filter(|words| span.contains(*words))
        };
        // A date that comes later in another clause, as in "she lies near her son, who died in 1964", is not this one's.
        let verb = self.main_events(sentence).next().map_or(0, |event| self.words[event.word].start);
        let date = dates()
            .find(|date| own(date.expression).is_some_and(|words| !date.inferred || words.start < verb))
            .or_else(|| {
                // "After the storm of 1921, she left": the sentence's one date is as good as its main clause's.
                let [only] = self.times_in(sentence) else { return dates().next() };
                let mut all = self.events_in(sentence).iter().filter_map(|event| event.date);
                all.find(|date| own(date.expression) == Some(only.span()) && only.start < verb)
                    .or_else(|| dates().next())
            })?;
        let words = own(date.expression)
            .filter(|words| !date.inferred || words.start < verb)
            .map(|words| self.text.slice(words));
        let has_year = words.is_some_and(|words| {
            words.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 2)
                || words.contains("BC")
                || words.contains("AD")
        });
        Some(SentenceDate { when: date.when, is_stated: words.is_some(), has_year })
    }
}
