//! Which stored document an arrival is. Its text decides, and its origin only says where to look first.

use rusqlite::{Params, params};
use serde_json::Value;
use taleweft_document::Fields;

use crate::sql::{Statements, from_json};
use crate::{Arrival, DocumentKey, Library, Result, Run, Succession, origin};

/// What is to become of an arrival.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    /// It is a new document.
    Add,
    /// The library has all of it.
    Keep {
        /// The document.
        key: DocumentKey,
        /// Whether the text is the current one, and not an earlier version.
        is_current: bool,
    },
    /// It gives a document other fields, a new reading or a new version.
    Update {
        /// The document.
        key: DocumentKey,
        /// Its revision now.
        revision: i64,
        /// The fields that it will have, but for those that the user has corrected.
        fields: Fields,
    },
    /// It may be an edit, which only shows when the run has met all texts that are unchanged.
    /// See [`Library::find_predecessors`].
    Wait,
}

/// Whether the document `d` has, or once had, the text with the hash `?1`.
const HAS_TEXT: &str =
    "(d.text_hash = ?1 OR EXISTS (SELECT 1 FROM versions WHERE document = d.key AND text_hash = ?1))";

/// The fields that tell of pages which could not be read. They go once those have been, even if they had no text.
pub(crate) const UNREAD: [&str; 2] = ["unread_pages", "unread_cause"];

impl Library {
    /// Decides what is to become of an arrival, before it is read, since that may be needless.
    pub fn plan(&self, arrival: &Arrival, run: &Run) -> Result<Plan> {
        let predecessor = || run.predecessors.as_ref()?.get(&arrival.record()).copied();
        let may_wait = run.predecessors.is_none() && arrival.succession != Succession::Never;
        let found = match self.recognised(arrival, run)?.or_else(predecessor) {
            None if may_wait && self.knows_origin(arrival, run)? => return Ok(Plan::Wait),
            None => self.copy_of(arrival, run)?,
            found => found,
        };
        Ok(found.map(|key| self.plan_for(key, arrival, run)).transpose()?.flatten().unwrap_or(Plan::Add))
    }

    /// The document that surely is the arrival: one with its text under its name, or with its text and its fields.
    fn recognised(&self, arrival: &Arrival, run: &Run) -> Result<Option<DocumentKey>> {
        if let Some(&key) = run.records.get(&arrival.record()) {
            return Ok(Some(key));
        }
        let Arrival { document, origin, hashes: [text_hash, fields_hash], .. } = arrival;
        let mut found = None;
        if !origin.source.is_empty() && !origin.is_row() {
            let query = format!(
                "SELECT key FROM origins o CROSS JOIN documents d ON key = document
                 WHERE source = ?2 AND slot = ?3 AND {HAS_TEXT} ORDER BY o.text_hash != ?1, number"
            );
            found = self.first_free(&query, params![text_hash, origin.source, origin.slot], arrival, run)?;
        }
        if found.is_none() && (!origin.is_row() || arrival.imported.is_some()) {
            let query = format!("SELECT key FROM documents d WHERE id = ?2 AND {HAS_TEXT}");
            found = self.first_free(&query, params![text_hash, document.id], arrival, run)?;
        }
        if found.is_none() && origin.has_name() {
            let query = "SELECT document FROM origins WHERE text_hash = ?1 AND slot = ?2 LIMIT 64";
            found = self.first_free(query, params![text_hash, origin.slot], arrival, run)?;
        }
        if found.is_none() && !arrival.is_named {
            let query = "SELECT document FROM origins
                         WHERE text_hash = ?1 AND slot = ?2 AND fields_hash = ?3 AND document > ?4
                         ORDER BY document LIMIT 64";
            let after = run.last_alike.get(&arrival.likeness()).copied().unwrap_or_default();
            found = self.first_free(query, params![text_hash, origin.slot, fields_hash, after], arrival, run)?;
        }
        Ok(found)
    }

    fn first_free(
        &self,
        query: &str,
        values: impl Params,
        arrival: &Arrival,
        run: &Run,
    ) -> Result<Option<DocumentKey>> {
        let mut statement = self.connection.prepare_cached(query)?;
        for key in statement.query_map(values, |row| row.get(0))? {
            let key = key?;
            if run.is_free(arrival, key) && !self.is_other_photo(key, &arrival.document.fields)? {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn knows_origin(&self, Arrival { origin, .. }: &Arrival, run: &Run) -> Result<bool> {
        let query = "SELECT 1 FROM origins WHERE source = ?1 AND slot = ?2 AND number <= ?3";
        Ok(self.connection.first(query, params![origin.source, origin.slot, run.last_origin], |_| Ok(()))?.is_some())
    }

    /// A document with the text of an arrival that has no id, unless their fields tell them apart, as an outlet or a
    /// date does a reprint.
    fn copy_of(&self, arrival: &Arrival, run: &Run) -> Result<Option<DocumentKey>> {
        if arrival.is_named {
            return Ok(None);
        }
        let query = "SELECT key, fields FROM documents WHERE text_hash = ?1 UNION ALL
                     SELECT document, fields FROM versions WHERE text_hash = ?1 LIMIT 64";
        let twins: Vec<(DocumentKey, Fields)> =
            self.connection.all(query, [arrival.text_hash()], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
        for (key, fields) in twins.into_iter().filter(|(key, _)| run.is_free(arrival, *key)) {
            if are_nested(&self.given_fields(key, fields)?, &arrival.document.fields) {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// What an arrival changes of the document that it is, unless that has been removed meanwhile.
    fn plan_for(&self, key: DocumentKey, arrival: &Arrival, run: &Run) -> Result<Option<Plan>> {
        let query = "SELECT text_hash, revision, fields FROM documents WHERE key = ?1";
        let stored: Option<(i64, i64, Fields)> =
            self.connection.first(query, [key], |row| Ok((row.get(0)?, row.get(1)?, from_json(row, 2)?)))?;
        let Some((text_hash, revision, stored)) = stored else { return Ok(None) };
        // Only a change at an origin changes a document. So an old copy undoes no edit, and a file no restoring.
        let may_change = !arrival.origin.source.is_empty() && arrival.imported.is_none();
        let seen = if may_change { origin::last_seen(&self.connection, key, &arrival.origin)? } else { None };
        if text_hash != arrival.text_hash() {
            let fields = arrival.document.fields.clone();
            let is_edited = seen.is_some_and(|[text_hash, _]| text_hash != arrival.text_hash());
            return Ok(Some(if is_edited {
                Plan::Update { key, revision, fields }
            } else {
                Plan::Keep { key, is_current: false }
            }));
        }
        let (given, overwrites) =
            (self.given_fields(key, stored.clone())?, seen.is_some_and(|it| it != arrival.hashes));
        let mut fields = given.clone();
        if overwrites && !arrival.document.fields.contains_key(UNREAD[0]) {
            fields.retain(|name, _| !UNREAD.contains(&name.as_str()));
        }
        // An export brings back the user's own corrections, which are no news from the input.
        let is_news =
            |(name, value): &(&String, &Value)| arrival.imported.is_none() || stored.get(*name) != Some(*value);
        for (name, value) in arrival.document.fields.iter().filter(is_news) {
            if overwrites || fields.get(name).is_none_or(|old| old.is_null()) {
                fields.insert(name.clone(), value.clone());
            }
        }
        let is_rewritten = run.rewrites && !run.present.contains(&key);
        Ok(Some(if fields == given && !is_rewritten {
            Plan::Keep { key, is_current: true }
        } else {
            Plan::Update { key, revision, fields }
        }))
    }
}

/// Whether one has all the values of the other.
pub(crate) fn are_nested(first: &Fields, second: &Fields) -> bool {
    let has_all = |whole: &Fields, part: &Fields| {
        part.iter().all(|(name, value)| value.is_null() || whole.get(name) == Some(value))
    };
    has_all(first, second) || has_all(second, first)
}
