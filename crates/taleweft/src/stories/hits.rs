//! What a search found, as rows or as a page.

use std::collections::HashSet;

use serde::Serialize;
use taleweft_document::{DateRange, Fields};
use taleweft_library::Library;
use taleweft_relations::{Direction, Relation};
use taleweft_search::{Hit, Related};
use taleweft_storylines::Suggestions;

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// The most things that a page names for one photo.
const SHOWN: usize = 4;

/// One result. Its document's fields follow these in a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the fields are those of a hit")]
pub struct HitRow<'a> {
    pub document: &'a str,
    pub start: usize,
    pub end: usize,
    pub text: &'a str,
    pub score: f64,
    pub relevance: f64,
    pub importance: f64,
    pub relation: Option<Relation>,
    pub direction: Option<Direction>,
    pub grounds: &'a [String],
    pub tone: f64,
    pub answer: Option<&'a str>,
    pub answer_start: Option<usize>,
    pub answer_end: Option<usize>,
    pub clarified: Option<&'a str>,
    /// The hit's date. `date` is the document's.
    pub when: Option<DateRange>,
    /// The ids of the documents that give the answer.
    pub answer_sources: Vec<&'a str>,
    pub match_starts: Vec<usize>,
    pub match_ends: Vec<usize>,
    pub page: Option<usize>,
    pub chapter: Option<usize>,
    pub timecode: Option<&'a str>,
}

impl Row for HitRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("document", Kind::Text),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("text", Kind::Text),
        ("score", Kind::Number),
        ("relevance", Kind::Number),
        ("importance", Kind::Number),
        ("relation", Kind::Text),
        ("direction", Kind::Text),
        ("grounds", Kind::Texts),
        ("tone", Kind::Number),
        ("answer", Kind::Text),
        ("answer_start", Kind::Integer),
        ("answer_end", Kind::Integer),
        ("clarified", Kind::Text),
        ("when", Kind::Text),
        ("answer_sources", Kind::Texts),
        ("match_starts", Kind::Integers),
        ("match_ends", Kind::Integers),
        ("page", Kind::Integer),
        ("chapter", Kind::Integer),
        ("timecode", Kind::Text),
    ];
}

impl<'a> From<&'a Hit> for HitRow<'a> {
    fn from(hit: &'a Hit) -> Self {
        let (related, answer) = (hit.relation.as_ref(), hit.answer.as_ref());
        Self {
            document: &hit.document,
            start: hit.start,
            end: hit.end,
            text: &hit.text,
            score: hit.score,
            relevance: hit.relevance,
            importance: hit.importance,
            relation: related.map(|related| related.relation),
            direction: related.and_then(|related| related.direction),
            grounds: related.map_or(&[], |related| &related.grounds),
            tone: hit.tone,
            answer: answer.map(|answer| answer.text.as_str()),
            answer_start: answer.map(|answer| answer.start),
            answer_end: answer.map(|answer| answer.end),
            clarified: hit.clarified.as_deref(),
            when: hit.date,
            answer_sources: answer_sources(hit),
            match_starts: hit.matches.iter().map(|span| span.start).collect(),
            match_ends: hit.matches.iter().map(|span| span.end).collect(),
            page: hit.page,
            chapter: hit.chapter,
            timecode: hit.timecode.as_deref(),
        }
    }
}

/// Each document once, starting with the hit's own.
fn answer_sources(hit: &Hit) -> Vec<&str> {
    let mut met = HashSet::new();
    let sources = hit.answer.iter().flat_map(|answer| &answer.sources);
    sources.map(|source| source.document.as_str()).filter(|id| met.insert(*id)).collect()
}

/// Writes results in their order.
pub fn write_hits(library: &Library, hits: &[Hit], destination: Destination) -> Result<(), Error> {
    write(library, hits.iter().map(|hit| (None, hit)), destination)
}

/// Writes suggestions, one relation after another.
pub fn write_suggestions(library: &Library, groups: &[Suggestions], destination: Destination) -> Result<(), Error> {
    let hits = groups
        .iter()
        .flat_map(|it| it.hits.iter().enumerate().map(|(at, hit)| ((at == 0).then_some(it.relation), hit)));
    write(library, hits, destination)
}

fn write<'a>(
    library: &Library,
    hits: impl Iterator<Item = (Option<Relation>, &'a Hit)>,
    destination: Destination,
) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for (rank, (heading, hit)) in (1..).zip(hits) {
        let fields: Fields = library.summary(library.key_of(&hit.document)?)?.fields();
        let shows = fields.get("shows").and_then(|it| it.as_array()).filter(|_| hit.picture.is_some());
        let shows = Vec::from_iter(shows.into_iter().flatten().filter_map(|it| it.as_str()).take(SHOWN)).join(", ");
        sink.add(
            HitRow::from(hit),
            || fields,
            |_, page| {
                if let Some(relation) = heading {
                    page.line(0, 0).words(Ink::Name, &relation.to_string());
                }
                show(rank, hit, &shows, page);
            },
        )?;
    }
    Ok(sink.finish()?)
}

fn show(rank: usize, hit: &Hit, shows: &str, page: &mut Page) {
    let passage = hit.passage();
    page.line(0, 4).put(&[(Ink::Faint, &format!("{rank}."))]).tab(4);
    if hit.text.is_empty() {
        page.words(Ink::Faint, "(no caption)");
    } else if hit.matches.is_empty() {
        page.words(Ink::Plain, passage.shown());
    } else {
        show_matches(hit, page);
    }
    if !shows.is_empty() {
        page.line(4, 4).put(&[(Ink::Faint, "seems to show:")]).words(Ink::Verb, shows);
    }
    if let Some(answer) = &hit.answer {
        page.line(4, 4).put(&[(Ink::Faint, "answer:")]).words(Ink::Verb, &answer.text);
    }
    page.line(4, 4).put(&[(Ink::Heading, &hit.document)]);
    if let Some(place) = passage.citation().or(hit.chapter.map(|number| format!("ch. {number}"))) {
        page.put(&[(Ink::Faint, &place)]);
    }
    let credit = &passage.credit;
    page.words(Ink::Faint, &credit.line(credit.title.as_deref().filter(|title| *title != hit.document)));
    if let [_, others @ ..] = &answer_sources(hit)[..]
        && !others.is_empty()
    {
        page.line(4, 4).put(&[(Ink::Faint, "also in:")]).words(Ink::Heading, &others.join(", "));
    }
    if !hit.matches.is_empty() {
        page.line(0, 0);
        return;
    }
    page.line(4, 4).words(Ink::Faint, &format!("relevance {:.2} · importance {:.2}", hit.relevance, hit.importance));
    if let Some(Related { relation, direction, grounds, .. }) = &hit.relation {
        let direction = direction.as_ref().map_or(String::new(), |direction| format!(", {direction}"));
        let grounds = if grounds.is_empty() { String::new() } else { format!(" ({})", grounds.join("; ")) };
        page.words(Ink::Faint, &format!("· {relation}{direction}{grounds}"));
    }
    page.line(0, 0);
}

/// The source's own words, with those that match in another colour.
fn show_matches(hit: &Hit, page: &mut Page) {
    let ink =
        |offset| if hit.matches.iter().any(|it| (it.start..it.end).contains(&offset)) { Ink::Verb } else { Ink::Plain };
    let letters = Vec::from_iter((hit.start..).map(ink).zip(hit.text.chars()));
    for word in letters.split(|(_, letter)| letter.is_whitespace()).filter(|word| !word.is_empty()) {
        let runs = word.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, String::from_iter(run.iter().map(|it| it.1))));
        let runs = Vec::from_iter(runs);
        page.put(&Vec::from_iter(runs.iter().map(|(ink, text)| (*ink, text.as_str()))));
    }
}
