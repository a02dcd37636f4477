//! Which texts are edits of documents that are no longer at their origins.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::Fields;

use crate::overlap::{overlap, shingles, words};
use crate::recognition::{UNREAD, are_nested};
use crate::sql::Statements;
use crate::{Arrival, DocumentKey, Library, LibraryError, Origin, Result, Run, Succession, picture_id};

/// An edit keeps more than this share of the shorter text. With the same id, which speaks for an edit, less will do.
const KEPT: f64 = 0.5;
const KEPT_WITH_ID: f64 = 1.0 / 3.0;

/// The most documents that one text is compared with.
const COMPARED: usize = 8;

/// A missing row is looked up by so many of its pairs of words, each of which leads to at most so many rows.
const PAIRS_PER_ROW: usize = 24;
const ROWS_PER_PAIR: usize = 32;

/// A document that an arrival may follow.
struct Candidate {
    likeness: f64,
    record: u64,
    input: i64,
    key: DocumentKey,
}

impl Library {
    /// Decides which document, if any, each arrival that had to wait is a new version of. They can then be put again.
    ///
    /// The closest pairs are made first, so a new row never takes the place of one that was edited.
    pub fn find_predecessors<E: From<LibraryError>>(
        &self,
        waiting: impl Iterator<Item = Result<Arrival, E>>,
        run: &mut Run,
    ) -> Result<(), E> {
        let mut candidates = Vec::new();
        let mut rows: Option<(String, MissingRows)> = None;
        for arrival in waiting {
            let arrival = arrival?;
            let mut found = if arrival.origin.is_row() {
                let source = &arrival.origin.source;
                let missing = match rows.take().filter(|(known, _)| known == source) {
                    Some(known) => known,
                    None => (source.clone(), MissingRows::of(self, &arrival.origin, run)?),
                };
                rows.insert(missing).1.like(self, &arrival)?
            } else {
                self.alike(&arrival, self.missing(&arrival.origin, run)?.into_iter().rev().take(COMPARED))?
            };
            found.retain(|&(_, key)| run.is_free(&arrival, key));
            let (record, input) = (arrival.record(), arrival.input);
            candidates.extend(found.into_iter().map(|(likeness, key)| Candidate { likeness, record, input, key }));
        }
        candidates.sort_by(|a, b| b.likeness.total_cmp(&a.likeness));
        let (mut predecessors, mut followed) = (FxHashMap::default(), FxHashSet::default());
        for Candidate { record, input, key, .. } in candidates {
            if !predecessors.contains_key(&record) && followed.insert(key) {
                predecessors.insert(record, key);
                run.taken.insert((input, key));
            }
        }
        run.predecessors = Some(predecessors);
        Ok(())
    }

    /// The documents that stood at an origin before the run, and that it has not met.
    fn missing(&self, origin: &Origin, run: &Run) -> Result<Vec<DocumentKey>> {
        let query = "SELECT document FROM origins WHERE source = ?1 AND slot = ?2 AND number <= ?3 ORDER BY number";
        let mut keys =
            self.connection.all(query, params![origin.source, origin.slot, run.last_origin], |it| it.get(0))?;
        keys.retain(|key| !run.present.contains(key));
        Ok(keys)
    }

    /// Those of some documents that an arrival may be an edit of, each with how alike the two are.
    fn alike(&self, arrival: &Arrival, keys: impl Iterator<Item = DocumentKey>) -> Result<Vec<(f64, DocumentKey)>> {
        let least = match arrival.succession {
            Succession::Always => -1.0,
            _ if arrival.origin.has_name() => KEPT_WITH_ID,
            _ => KEPT,
        };
        let (own, mut found) = (words(arrival.document.text.as_str()), Vec::new());
        for key in keys {
            let [kept, likeness] = overlap(&own, &words(self.prose(key)?.text.as_str()));
            let stored = self.summary(key)?.fields();
            // A photo may get quite another caption, or turn out to be a page. Two without captions are not alike.
            let is_successor = match (picture_id(&stored), picture_id(&arrival.document.fields)) {
                (Some(old), Some(new)) => old == new || !own.is_empty() && kept > least,
                (Some(_), None) if stored.contains_key(UNREAD[0]) => true,
                _ => kept > least,
            };
            if is_successor {
                found.push((likeness, key));
            }
        }
        Ok(found)
    }
}

/// The rows that a table has lost, ready to be looked up by their words.
#[derive(Default)]
struct MissingRows {
    by_text: FxHashMap<i64, VecDeque<(DocumentKey, Fields)>>,
    by_pair: FxHashMap<i64, Vec<DocumentKey>>,
}

impl MissingRows {
    fn of(library: &Library, origin: &Origin, run: &Run) -> Result<Self> {
        let mut rows = Self::default();
        for key in library.missing(origin, run)? {
            let text = library.prose(key)?.text;
            let same_text = rows.by_text.entry(crate::packing::hash(text.as_str().as_bytes())).or_default();
            same_text.push_back((key, library.given_fields(key, library.summary(key)?.fields())?));
            for pair in shingles(&words(text.as_str()), 2).into_iter().take(PAIRS_PER_ROW) {
                let keys = rows.by_pair.entry(pair).or_default();
                keys.extend((keys.len() < ROWS_PER_PAIR).then_some(key));
            }
        }
        Ok(rows)
    }

    fn like(&mut self, library: &Library, arrival: &Arrival) -> Result<Vec<(f64, DocumentKey)>> {
        let fields = &arrival.document.fields;
        // Only its other columns have changed. That comes before any edit of a text.
        if let Some(rows) = self.by_text.get_mut(&arrival.text_hash()) {
            let first = |fits: fn(&Fields, &Fields) -> bool| rows.iter().take(64).position(|row| fits(&row.1, fields));
            let at = first(are_nested).or_else(|| first(mostly_agree));
            if let Some((key, _)) = at.and_then(|at| rows.remove(at)) {
                return Ok(vec![(2.0, key)]);
            }
        }
        let mut votes = FxHashMap::<DocumentKey, usize>::default();
        for pair in shingles(&words(arrival.document.text.as_str()), 2) {
            self.by_pair.get(&pair).into_iter().flatten().for_each(|&key| *votes.entry(key).or_default() += 1);
        }
        let mut keys: Vec<DocumentKey> = votes.keys().copied().collect();
        keys.sort_unstable_by_key(|key| (Reverse(votes[key]), *key));
        let mut near = Vec::new();
        for key in keys.into_iter().take(COMPARED) {
            let stored = library.given_fields(key, library.summary(key)?.fields())?;
            // Yesterday's bulletin reads much like today's.
            let differs = |name: &str| stored.get(name).zip(fields.get(name)).is_some_and(|(old, new)| old != new);
            near.extend((!differs("title") && !differs("date") && mostly_agree(&stored, fields)).then_some(key));
        }
        library.alike(arrival, near.into_iter())
    }
}

/// Whether at most one of the fields that both have differs, or at most half.
fn mostly_agree(first: &Fields, second: &Fields) -> bool {
    let shared = first.iter().filter_map(|(name, value)| Some(second.get(name)? == value));
    let (same, different): (Vec<bool>, Vec<bool>) = shared.partition(|&is_same| is_same);
    different.len() <= same.len().max(1)
}
