//! What a search found, as rows or as a page.

use serde::Serialize;
use taleweft_document::{DateRange, Fields};
use taleweft_library::Library;
use taleweft_relations::{Direction, Relation};
use taleweft_search::{Hit, Related};
use taleweft_storylines::Suggestions;

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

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
        }
    }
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
        sink.add(
            HitRow::from(hit),
            || fields,
            |_, page| {
                if let Some(relation) = heading {
                    page.line(0, 0).words(Ink::Name, &relation.to_string());
                }
                show(rank, hit, page);
            },
        )?;
    }
    Ok(sink.finish()?)
}

fn show(rank: usize, hit: &Hit, page: &mut Page) {
    let passage = hit.passage();
    page.line(0, 4).put(&[(Ink::Faint, &format!("{rank}."))]).tab(4).words(Ink::Plain, passage.shown());
    if let Some(answer) = &hit.answer {
        page.line(4, 4).put(&[(Ink::Faint, "answer:")]).words(Ink::Verb, &answer.text);
    }
    page.line(4, 4).put(&[(Ink::Heading, &hit.document)]);
    let credit = &passage.credit;
    page.words(Ink::Faint, &credit.line(credit.title.as_deref().filter(|title| *title != hit.document)));
    page.line(4, 4).words(Ink::Faint, &format!("relevance {:.2} · importance {:.2}", hit.relevance, hit.importance));
    if let Some(Related { relation, direction, grounds, .. }) = &hit.relation {
        let direction = direction.as_ref().map_or(String::new(), |direction| format!(", {direction}"));
        let grounds = if grounds.is_empty() { String::new() } else { format!(" ({})", grounds.join("; ")) };
        page.words(Ink::Faint, &format!("· {relation}{direction}{grounds}"));
    }
    page.line(0, 0);
}
