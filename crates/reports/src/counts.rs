//! Events counted by their dates, their participants, or any field of their documents.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::str::FromStr;

use serde::Serialize;
use serde_json::Value;
use taleweft_document::{DateRange, Document, Event, Fields, Precision, Role};
use taleweft_tables::{Destination, Ink, Kind, OutputError, Row, Sink};

use crate::{Events, names_in, source_name};

/// The length of the longest bar on a page.
const BAR: usize = 30;

/// What events are counted by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// The event's date, or its document's if it has none. One that is known less finely has no group.
    Time(Precision),
    /// Its verb's lemma.
    Verb,
    /// The name of each subject.
    Subject,
    /// The name of each object.
    Object,
    /// How it is put forward.
    Stance,
    /// The name of who claims it.
    Source,
    /// Its document's id.
    Document,
    /// Its chapter.
    Chapter,
    /// A field of its document. An event counts for each item of a list.
    Field(String),
}

const NAMED: [(&str, Grouping); 10] = [
    ("year", Grouping::Time(Precision::Year)),
    ("month", Grouping::Time(Precision::Month)),
    ("day", Grouping::Time(Precision::Day)),
    ("verb", Grouping::Verb),
    ("subject", Grouping::Subject),
    ("object", Grouping::Object),
    ("stance", Grouping::Stance),
    ("event_source", Grouping::Source),
    ("document", Grouping::Document),
    ("chapter", Grouping::Chapter),
];

/// Any other word names a field, as does one of ours after `field:`.
impl FromStr for Grouping {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        let named = NAMED.into_iter().find(|(known, _)| *known == name).map(|(_, grouping)| grouping);
        Ok(named.unwrap_or_else(|| Self::Field(name.strip_prefix("field:").unwrap_or(name).into())))
    }
}

impl Grouping {
    fn name(&self) -> &str {
        match self {
            Self::Field(name) => name,
            _ => NAMED.into_iter().find(|(_, grouping)| grouping == self).map_or("time", |(name, _)| name),
        }
    }

    fn field<'a>(&self, document: &'a Document) -> Option<&'a Value> {
        let like = || document.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.name())).map(|it| it.1);
        document.fields.get(self.name()).or_else(like)
    }

    fn values(&self, document: &Document, event: &Event) -> Vec<String> {
        let names = |role: Role| names_in(document, event, role);
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        match self {
            Self::Time(precision) => {
                let when = event.date.map(|date| date.when).or_else(|| document.date().map(DateRange::from));
                let [start, end] =
                    [when.map(DateRange::start), when.map(DateRange::end)].map(|it| Some(it?.coarsened(*precision)));
                start
                    .filter(|date| start == end && date.precision() == *precision)
                    .iter()
                    .map(|it| it.to_string())
                    .collect()
            }
            Self::Verb => vec![event.verb.to_string()],
            Self::Subject => names(Role::Subj),
            Self::Object => names(Role::Dobj),
            Self::Stance => event.stance.iter().map(|stance| stance.to_string()).collect(),
            Self::Source => source_name(document, event).into_iter().collect(),
            Self::Document => vec![document.id.clone()],
            Self::Chapter if !document.text.chapters().is_empty() => {
                document.chapter_at(document.words[event.word].start).iter().map(usize::to_string).collect()
            }
            Self::Chapter | Self::Field(_) => match self.field(document) {
                Some(Value::Array(items)) => items.iter().map(text).collect(),
                value => value.filter(|value| !value.is_null()).map(text).into_iter().collect(),
            },
        }
    }
}

/// The size of one group. Its values follow these in a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Count {
    /// The number of its events.
    pub events: usize,
    /// The number of documents that tell them.
    pub documents: usize,
}

impl Row for Count {
    const COLUMNS: &[(&str, Kind)] = &[("events", Kind::Integer), ("documents", Kind::Integer)];
}

/// A value for each grouping, where the events have one.
type Group = Vec<Option<String>>;

/// Events counted in groups.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    /// What they are counted by.
    pub groupings: Vec<Grouping>,
    /// The groups: in the order of time or of chapters if that is the first grouping, and else the largest first.
    pub groups: Vec<(Group, Count)>,
}

/// The counts of some documents, to which those of others can be added.
#[derive(Default)]
pub struct Counter {
    totals: BTreeMap<Group, Count>,
    /// For each grouping, whether it is a field that none of the documents has. It is empty while there are none.
    is_missing: Vec<bool>,
}

impl Counter {
    /// Counts one document's events.
    pub fn of(document: &Document, events: &Events, groupings: &[Grouping]) -> Self {
        let mut totals = BTreeMap::new();
        for group in events.of(document).flat_map(|(_, event)| groups_of(document, event, groupings)) {
            totals.entry(group).or_insert(Count { events: 0, documents: 1 }).events += 1;
        }
        let is_missing = |by: &Grouping| matches!(by, Grouping::Field(_)) && by.field(document).is_none();
        Self { totals, is_missing: groupings.iter().map(is_missing).collect() }
    }

    /// Adds the counts of other documents.
    pub fn merge(&mut self, other: Self) {
        self.is_missing.resize(other.is_missing.len(), true);
        self.is_missing.iter_mut().zip(other.is_missing).for_each(|(own, other)| *own &= other);
        for (group, count) in other.totals {
            let total = self.totals.entry(group).or_default();
            (total.events, total.documents) = (total.events + count.events, total.documents + count.documents);
        }
    }

    /// The groups in their order, or else the name of a field that no document has.
    pub fn finish(self, groupings: &[Grouping]) -> Result<Counts, String> {
        if let Some(at) = self.is_missing.iter().position(|&is_missing| is_missing) {
            return Err(groupings[at].name().into());
        }
        let mut groups: Vec<(Group, Count)> = self.totals.into_iter().collect();
        let time_of = |group: &Group| match (groupings.first(), group.first()) {
            (Some(Grouping::Time(_)), Some(date)) => date.as_ref().and_then(|date| date.parse::<DateRange>().ok()),
            _ => None,
        };
        let chapter_of = |group: &Group| match (groupings.first(), group.first()) {
            (Some(Grouping::Chapter), Some(Some(number))) => number.parse().unwrap_or(usize::MAX),
            _ => usize::MAX,
        };
        groups.sort_by_cached_key(|(group, count)| {
            (time_of(group).is_none(), time_of(group), chapter_of(group), Reverse(count.events))
        });
        Ok(Counts { groupings: groupings.to_vec(), groups })
    }
}

fn groups_of(document: &Document, event: &Event, groupings: &[Grouping]) -> Vec<Group> {
    groupings.iter().fold(vec![Group::new()], |groups, grouping| {
        let mut values: Vec<Option<String>> = grouping.values(document, event).into_iter().map(Some).collect();
        values.sort();
        values.dedup();
        values.resize(values.len().max(1), None);
        groups
            .iter()
            .flat_map(|group| values.iter().map(move |value| [&group[..], std::slice::from_ref(value)].concat()))
            .collect()
    })
}

impl Counts {
    /// Writes a line for each group, with a bar for people.
    pub fn write(&self, destination: Destination) -> Result<(), OutputError> {
        let most = self.groups.iter().map(|(_, count)| count.events).max().unwrap_or(1);
        let mut sink = Sink::new(destination)?;
        for (group, count) in &self.groups {
            let values =
                self.groupings.iter().zip(group).map(|(by, value)| (by.name().to_owned(), value.clone().into()));
            sink.add(
                *count,
                || values.collect::<Fields>(),
                |count, page| {
                    let bar = format!("{:BAR$}", "▇".repeat((count.events * BAR).div_ceil(most)));
                    let label: Vec<&str> = group.iter().map(|value| value.as_deref().unwrap_or("(unknown)")).collect();
                    page.line(0, BAR + 9).put(&[(Ink::Plain, &format!("{:>7} ", count.events)), (Ink::Verb, &bar)]);
                    page.tab(BAR + 9).words(Ink::Name, &label.join(" · "));
                },
            )?;
        }
        sink.finish()
    }
}
