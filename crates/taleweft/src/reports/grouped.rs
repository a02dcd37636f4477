//! Events counted by their dates, their participants, or any field of their documents.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::str::FromStr;

use serde::Serialize;
use serde_json::Value;
use taleweft_document::{DateRange, Document, Event, Fields, Precision, Role};

use taleweft_sources::Records;

use super::{Events, names_in};
use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Pipeline, Progress, Row, Watcher};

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
    /// Its document's id.
    Document,
    /// A field of its document. An event counts for each item of a list.
    Field(String),
}

const NAMED: [(&str, Grouping); 7] = [
    ("year", Grouping::Time(Precision::Year)),
    ("month", Grouping::Time(Precision::Month)),
    ("day", Grouping::Time(Precision::Day)),
    ("verb", Grouping::Verb),
    ("subject", Grouping::Subject),
    ("object", Grouping::Object),
    ("document", Grouping::Document),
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
            Self::Document => vec![document.id.clone()],
            Self::Field(_) => match self.field(document) {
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
    /// The groups: in the order of time if that is the first grouping, and else the largest first.
    pub groups: Vec<(Group, Count)>,
}

impl Pipeline {
    /// Counts the events that pass a filter. It is an error if no document has a field that they are counted by.
    pub fn count(
        &self,
        records: Records,
        events: &Events,
        groupings: &[Grouping],
        watcher: &mut dyn Watcher,
    ) -> Result<(Counts, Progress), Error> {
        let count = |document: Document| {
            let mut counts = BTreeMap::<Group, usize>::new();
            for (_, event) in events.of(&document) {
                groups_of(&document, event, groupings).into_iter().for_each(|it| *counts.entry(it).or_default() += 1);
            }
            (counts, groupings.iter().map(|grouping| grouping.field(&document).is_some()).collect::<Vec<_>>())
        };
        let mut totals = BTreeMap::<Group, Count>::new();
        let mut is_known: Vec<bool> = groupings.iter().map(|it| !matches!(it, Grouping::Field(_))).collect();
        let progress = self.stream(records, watcher, count, |(counts, has_fields)| {
            is_known.iter_mut().zip(has_fields).for_each(|(is_known, has_field)| *is_known |= has_field);
            for (group, events) in counts {
                let total = totals.entry(group).or_default();
                (total.events, total.documents) = (total.events + events, total.documents + 1);
            }
            Ok(())
        })?;
        if let Some(at) = is_known.iter().position(|is_known| !is_known).filter(|_| progress.documents > 0) {
            return Err(Error::NoSuchField(groupings[at].name().into()));
        }
        let mut groups: Vec<(Group, Count)> = totals.into_iter().collect();
        let time_of = |group: &Group| match (groupings.first(), group.first()) {
            (Some(Grouping::Time(_)), Some(date)) => date.as_ref().and_then(|date| date.parse::<DateRange>().ok()),
            _ => None,
        };
        groups.sort_by_cached_key(|(group, count)| (time_of(group).is_none(), time_of(group), Reverse(count.events)));
        Ok((Counts { groupings: groupings.to_vec(), groups }, progress))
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
    pub fn write(&self, destination: Destination) -> Result<(), Error> {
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
