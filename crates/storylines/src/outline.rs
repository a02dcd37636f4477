//! The parts of an article: the summary that it opens with, and the span of the life that it tells.

use taleweft_document::{DateRange, Precision};
use taleweft_search::Source;

use crate::account::opening;
use crate::dating::has_year;

/// An article of up to so many sentences has no summary beyond its first.
pub(crate) const SHORT_ARTICLE: usize = 30;
/// The most paragraphs of a summary, and the sentences of one in a text without paragraphs.
const PARAGRAPHS: usize = 5;
const SENTENCES: usize = 4;
/// No life has so many years.
const OLDEST: i32 = 120;

/// The first sentence after the summary. Headings are often lost, so it shows by the story starting over.
pub(crate) fn end_of_summary(source: &Source) -> usize {
    let (document, lead) = (&source.document, opening(source));
    if source.len() <= SHORT_ARTICLE {
        return lead + 1;
    }
    let reach = lead + 1..(lead + SHORT_ARTICLE).min(source.len() / 3);
    let starts = Vec::from_iter(reach.filter(|&sentence| !source.continues(sentence)).take(PARAGRAPHS));
    let years = |sentences: std::ops::Range<usize>| {
        let times = sentences.flat_map(|sentence| document.times_in(sentence)).filter(|time| has_year(document, time));
        times.filter_map(|time| time.date).map(|date| date.start().year())
    };
    let starts_over = |&start: &usize| {
        let is_birth = document.main_events(start).any(|event| event.verb == "bear" && event.passive);
        let latest = years(lead + 1..start).max();
        is_birth
            || years(start..start + 2)
                .min()
                .is_some_and(|own| Some(own) <= years(lead..start).min() && latest.is_none_or(|latest| own < latest))
    };
    // A longer article has a longer summary.
    let usual = starts.get((source.len() / 100).min(2)).or(starts.last());
    starts.iter().copied().rfind(starts_over).or(usual.copied()).unwrap_or(lead + SENTENCES)
}

/// The dates in brackets after the name in an opening sentence, and whether the second is that of a death.
pub(crate) fn lifetime(source: &Source) -> Option<(DateRange, bool)> {
    let (document, lead) = (&source.document, opening(source));
    let verb = document.words[document.main_events(lead).next()?.word].start;
    let dates = || document.times_in(lead).iter().filter(|time| time.end <= verb).filter_map(|time| time.date);
    let (birth, last) = (dates().map(DateRange::start).min()?, dates().map(DateRange::end).max()?);
    let has_died = (15..OLDEST).contains(&(last.year() - birth.year()));
    let is_alive = source.text(lead..lead + 1).contains("born");
    let latest = || birth.coarsened(Precision::Year).shifted(OLDEST, Precision::Year).filter(|_| is_alive);
    Some((DateRange::new(birth, if has_died { last } else { latest()? })?, has_died))
}
