//! Exact search: every place where a query's words stand as they were typed.

mod evaluation;
mod syntax;
mod tallies;

use evaluation::Evaluation;
use rustc_hash::FxHashSet;
pub use syntax::SyntaxError;
use syntax::{Expression, Term, is_quote, parse};
use taleweft_document::{Vector, counted};
use taleweft_library::{Phrase, QUOTED_MAIL, SentenceKey, TITLE};
pub use tallies::{Tallies, Tally};

use crate::error::Result;
use crate::{Engine, Hit, Query, Results, Scope};

/// The most matches that one search gives. The rest are counted, and a later search can skip to them.
const MOST_MATCHES: usize = 100_000;
/// So many matches have their documents decoded at once.
const TOGETHER: usize = 200;
/// In a longer topic, quotes are those of a text and no user's wish.
const LONGEST_WITH_PHRASES: usize = 400;
const DOCUMENTS_NAMED: usize = 5;

/// All that an exact query matches under its filters.
struct ExactMatches<'a> {
    evaluation: Evaluation<'a>,
    /// In the order of the library. In a search for documents, each one's first.
    sentences: Vec<SentenceKey>,
    /// The titles and quoted mails that match, in documents whose texts do not.
    beside: Vec<SentenceKey>,
}

impl Engine<'_> {
    fn exact_matches(&self, query: &Query) -> Result<ExactMatches<'_>> {
        let (expression, scope) = (parse(&query.topic)?, self.scope(query)?);
        let mut evaluation = Evaluation::new(self.library, query.documents);
        let mut found = evaluation.matches(&expression)?;
        found.retain(|&SentenceKey(key, _)| self.catalog.position_among(key, &scope.allowed).is_some());
        let mut beside = Vec::from_iter(found.extract_if(.., |it| !it.is_in_text()));
        beside.retain(|SentenceKey(key, _)| found.binary_search_by_key(key, |it| it.0).is_err());
        found.retain(|&sentence| scope.has(sentence));
        if query.tone.is_some() {
            let mut vectors = self.library.vectors_at(&found, self.catalog.vectors.width)?.into_iter();
            found.retain(|_| vectors.next().is_some_and(|vector| self.has_tone(query, &vector)));
        }
        if query.documents {
            found.dedup_by_key(|SentenceKey(key, _)| *key);
        }
        Ok(ExactMatches { evaluation, sentences: found, beside })
    }

    /// The matches in the order of the library.
    pub(crate) fn find_exactly(&self, query: &Query) -> Result<Results> {
        let ExactMatches { evaluation, sentences: found, beside } = self.exact_matches(query)?;
        let centre = Vector::mean(&self.library.vectors_at(&found[..found.len().min(30)], self.catalog.vectors.width)?);
        let page = found.get(query.skip..).unwrap_or_default();
        let mut hits = Vec::new();
        for matches in page[..page.len().min(query.top).min(MOST_MATCHES)].chunks(TOGETHER) {
            hits.extend(self.exact_hits(&evaluation, matches, &centre)?);
        }
        let notice = self.notice_of(&beside)?;
        Ok(Results { hits, total: Some(found.len()), notice, ..Results::default() })
    }

    fn exact_hits(&self, evaluation: &Evaluation, matches: &[SentenceKey], centre: &Vector) -> Result<Vec<Hit>> {
        let whole = matches.iter().flat_map(|&it| evaluation.extent(it).map(move |number| SentenceKey(it.0, number)));
        let (sources, mut at, mut hits) = (self.quotable(&Vec::from_iter(whole))?, 0, Vec::new());
        for &sentence in matches {
            let ((source, first), length) = (&sources[at], evaluation.extent(sentence).len());
            let hit = self.hit(source, *first..first + length, 1.0, centre)?;
            hits.push(Hit { matches: evaluation.spans_in(&hit.text, hit.start), ..hit });
            at += length;
        }
        Ok(hits)
    }

    /// What has no place in the text makes no result. But whoever proves an absence must hear of it.
    fn notice_of(&self, beside: &[SentenceKey]) -> Result<Option<String>> {
        let mut notices = Vec::new();
        for (number, part) in [(TITLE, "the title"), (QUOTED_MAIL, "a quoted mail")] {
            let keys = Vec::from_iter(beside.iter().filter(|it| it.1 == number).map(|it| it.0));
            let ids = keys.iter().take(DOCUMENTS_NAMED).map(|&key| Ok(self.library.summary(key)?.id));
            let ids = ids.collect::<Result<Vec<_>>>()?.join(", ");
            let (count, more) =
                (counted(keys.len(), "document"), if keys.len() > DOCUMENTS_NAMED { ", …" } else { "" });
            notices.extend((!keys.is_empty()).then(|| format!("Only {part} matches in {count}: {ids}{more}")));
        }
        Ok((!notices.is_empty()).then(|| notices.join(". ")))
    }

    /// Narrows a scope to what has every phrase that a topic puts in quotes.
    pub(crate) fn require_phrases(&self, query: &Query, scope: &mut Scope) -> Result<()> {
        let parts: Vec<&str> = query.topic.split(is_quote).collect();
        if parts.len().is_multiple_of(2) || query.topic.chars().count() > LONGEST_WITH_PHRASES {
            return Ok(());
        }
        for phrase in parts.into_iter().skip(1).step_by(2).filter_map(|words| Phrase::new(words, false)) {
            let term = Expression::Term(Term { phrase, is_fuzzy: false });
            let found = Evaluation::new(self.library, false).matches(&term)?;
            let sentences: FxHashSet<SentenceKey> = found.into_iter().filter(|it| it.is_in_text()).collect();
            scope.require(&self.catalog, sentences, query.documents);
            scope.has_phrases = true;
        }
        Ok(())
    }
}
