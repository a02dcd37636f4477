//! The date that a sentence's own words support, and the looser one that serves to put it in order.

use taleweft_document::{DateRange, Document, Event, Precision, Span, TimeExpression, Upos, Word};
use taleweft_lexicon::words::{PARTS_OF_TIMES, UNDATING_WORDS};

/// When what a sentence tells took place, if the sentence says so. In an undated document it must give the year.
pub(crate) fn stated_date(document: &Document, sentence: usize) -> Option<DateRange> {
    let (words, span) = (&document.words, document.sentences[sentence]);
    let main = Vec::from_iter(document.main_events(sentence));
    // "Police say that he fled on Monday" tells of the flight.
    let is_told = |event: &&Event| {
        let word = &words[event.word];
        word.relation == "ccomp" && main.first().is_some_and(|first| word.head == Some(first.word))
    };
    // In "has resigned, effective Monday", the day is not that of the deed.
    let is_perfect = |event: &Event| {
        let mut helpers = words[document.words_in(span)].iter().filter(|word| word.head == Some(event.word));
        let is_present =
            |word: &Word| word.relation == "aux" && word.lemma == "have" && matches!(&*word.xpos, "VBZ" | "VBP");
        helpers.any(is_present)
    };
    let told = document.events_in(sentence).iter().filter(is_told).filter(|_| document.date().is_some());
    let of_events =
        main.iter().copied().chain(told).filter(|event| !event.negated && !is_perfect(event)).filter_map(|event| {
            let date = event.date.filter(|date| !date.inferred)?;
            Some(&document.times[date.expression?]).filter(|time| span.contains(time.span()))
        });
    // The rules may hang "In 1902, after a quarrel, she left" on the quarrel.
    let opening = document.times_in(sentence).first().filter(|time| {
        let before = document.words_in(Span { start: span.start, end: time.start });
        before.len() <= 2 && words[before].iter().all(|word| matches!(word.upos, Upos::Adp | Upos::Adj))
    });
    let first = opening.into_iter().chain(of_events).next()?;
    first.date.filter(|&date| is_exact(document, span, first) && is_supported(document, first, date))
}

/// About when it took place, by a date in its main clause that may be too loose to show: "by 1920", "her 1818 novel".
pub(crate) fn rough_date(document: &Document, sentence: usize) -> Option<DateRange> {
    let words = &document.words;
    // A date in a clause on something else, as in "near her son, who died in 1964", is not the sentence's.
    let is_aside = |time: &TimeExpression| {
        let above = std::iter::successors(document.words_in(time.span()).last(), |&word| words[word].head);
        above.into_iter().any(|word| words[word].base_relation() == "acl")
    };
    // "Her son Bo (1824–1918)"
    let is_lifetime = |time: &TimeExpression| {
        let is_long = time.date.is_some_and(|date| date.end().year() - date.start().year() > 15);
        is_long && document.words_in(time.span()).start.checked_sub(1).is_some_and(|word| document.form(word) == "(")
    };
    let mut times = document.times_in(sentence).iter().filter(|time| !is_aside(time) && !is_lifetime(time));
    times.find_map(|time| time.date.filter(|&date| is_supported(document, time, date)))
}

/// Whether some words give their year, and do not take it from elsewhere.
pub(crate) fn has_year(document: &Document, time: &TimeExpression) -> bool {
    let text = document.text.slice(time.span());
    text.split(|it: char| !it.is_ascii_digit()).any(|digits| digits.len() > 2)
        || text.contains("BC")
        || text.contains("AD")
}

/// A report dates "Monday" by its own date, and cannot tell of what came after that.
fn is_supported(document: &Document, time: &TimeExpression, date: DateRange) -> bool {
    date.start().precision() >= Precision::Decade
        && document.date().map_or(has_year(document, time), |published| !DateRange::from(published).precedes(date))
}

/// Whether the words around a date make it the time of an event, and not a bound, a guess, a quotation or a note.
fn is_exact(document: &Document, sentence: Span, time: &TimeExpression) -> bool {
    let (words, before) = (&document.words, Span { start: sentence.start, end: time.start });
    let lemma = |word: usize| words[word].lemma.to_lowercase();
    let is_part = |&word: &usize| {
        matches!(words[word].upos, Upos::Det | Upos::Adj)
            || matches!(&*words[word].lemma, "of" | "-")
            || PARTS_OF_TIMES.has(&lemma(word))
    };
    let own = document.words_in(time.span());
    let mut around = document.words_in(before).rev().find(|word| !is_part(word)).into_iter().chain([own.start]);
    let text = document.text.slice(before);
    !around.any(|word| UNDATING_WORDS.has(&lemma(word)))
        && words.get(own.end).is_none_or(|next| next.lemma != "or")
        && text.matches(['"', '“', '”']).count().is_multiple_of(2)
        && text.matches('(').count() == text.matches(')').count()
        && time.date.is_some_and(|date| date.start().precision() >= Precision::Year)
}
