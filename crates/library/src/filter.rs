//! Choosing documents.

use rusqlite::params_from_iter;
use rusqlite::types::Value;
use rustc_hash::FxHashSet;
use taleweft_document::Date;

use crate::sql::Statements;
use crate::{DocumentKey, EntityKey, Genre, Library, Result, photos};

/// Chooses documents. One must pass every part that is given, and the default passes all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// It is in one of these collections, each of which must exist.
    pub collections: Vec<String>,
    /// It mentions all of these entities.
    pub entities: Vec<EntityKey>,
    /// Its date does not end before this one starts.
    pub since: Option<Date>,
    /// Its date does not start after this one ends.
    pub until: Option<Date>,
    /// Each of these fields has this value, or is a list with it. The case of ASCII letters does not count.
    pub fields: Vec<(String, String)>,
    /// It is of this genre.
    pub genre: Option<Genre>,
    /// It is a photo.
    pub pictures: bool,
    /// Of the documents that pass and are reprints of one another, only the first is kept.
    pub without_reprints: bool,
}

impl Filter {
    /// The documents of one collection, or with an empty name all.
    pub fn collection(name: &str) -> Self {
        Self { collections: Vec::from_iter((!name.trim().is_empty()).then(|| name.into())), ..Self::default() }
    }
}

/// A day as a number that sorts as it does.
pub(crate) fn day_number(day: Date) -> i64 {
    i64::from(day.year()) * 10_000 + i64::from(day.month().unwrap_or(0)) * 100 + i64::from(day.day().unwrap_or(0))
}

const HAS_FIELD: &str = "EXISTS (
    SELECT 1 FROM json_each(d.fields) f, json_each(iif(f.type = 'array', f.value, '[0]')) item
    WHERE f.key = ? COLLATE NOCASE AND ? COLLATE NOCASE = CASE
        WHEN f.type IN ('true', 'false', 'null') THEN f.type
        ELSE CAST(iif(f.type = 'array', item.value, f.value) AS TEXT) END)";

impl Library {
    /// The documents that pass a filter, in the order in which they were added.
    pub fn keys(&self, filter: &Filter) -> Result<Vec<DocumentKey>> {
        let (condition, values) = self.condition(filter)?;
        let query = format!("SELECT key, coalesce(original, key) FROM documents d WHERE {condition} ORDER BY key");
        let rows: Vec<(DocumentKey, DocumentKey)> =
            self.connection.all(&query, params_from_iter(values), |row| Ok((row.get(0)?, row.get(1)?)))?;
        let mut met = FxHashSet::default();
        let kept = rows.into_iter().filter(|&(_, original)| !filter.without_reprints || met.insert(original));
        Ok(kept.map(|(key, _)| key).collect())
    }

    /// All but the reprints as SQL about `documents d`, with its values.
    pub(crate) fn condition(&self, filter: &Filter) -> Result<(String, Vec<Value>)> {
        let (mut parts, mut values) = (vec!["1".to_owned()], Vec::<Value>::new());
        if !filter.collections.is_empty() {
            let names = filter.collections.iter().map(|name| self.require_collection(name).map(Value::from));
            values.extend(names.collect::<Result<Vec<_>>>()?);
            parts.push(format!("({})", vec!["instr(d.collections, ?)"; values.len()].join(" OR ")));
        }
        for &entity in &filter.entities {
            parts.push("d.key IN (SELECT document FROM appearances WHERE entity = ?)".into());
            values.push(entity.into());
        }
        let since = filter.since.map(|date| ("d.last_day >= ?", date.first_day()));
        for (part, day) in since.into_iter().chain(filter.until.map(|date| ("d.first_day <= ?", date.last_day()))) {
            parts.push(part.into());
            values.push(day_number(day).into());
        }
        for (name, value) in &filter.fields {
            parts.push(HAS_FIELD.into());
            values.extend([name.clone().into(), value.clone().into()]);
        }
        if let Some(genre) = filter.genre {
            self.require_search_tables()?;
            parts.push("d.key IN (SELECT document FROM genres WHERE genre = ?)".into());
            values.push(genre.to_string().into());
        }
        parts.extend(filter.pictures.then(|| photos::IS_PHOTO.into()));
        Ok((parts.join(" AND "), values))
    }
}
