//! When each sentence of an undated document takes place, kept apart so that a date filter decodes no document.

use rusqlite::{Connection, params};
use taleweft_document::{Date, Document};

use crate::filter::day_number;
use crate::sql::Statements;
use crate::{DocumentKey, Library, Result};

/// For each sentence its first and last day, in four bytes each. With no date, the first lies after the last.
/// There are none if the document has a date of its own, or no sentence has.
pub(crate) fn days(document: &Document) -> Vec<u8> {
    let sentences = if document.date().is_none() { document.sentences.len() } else { 0 };
    let dates = Vec::from_iter((0..sentences).map(|sentence| document.sentence_date(sentence).map(|date| date.when)));
    if dates.iter().all(Option::is_none) {
        return Vec::new();
    }
    let days = dates.into_iter().flat_map(|date| {
        date.map_or([1, 0], |date| [date.start().first_day(), date.end().last_day()].map(|day| day_number(day) as i32))
    });
    days.flat_map(i32::to_le_bytes).collect()
}

pub(crate) fn insert(connection: &Connection, key: DocumentKey, days: &[u8]) -> Result<()> {
    if !days.is_empty() {
        connection.run("INSERT INTO sentence_dates (document, days) VALUES (?1, ?2)", params![key, days])?;
    }
    Ok(())
}

impl Library {
    /// The undated documents that tell of some time from `since` to `until`, each with whether each sentence does.
    pub fn sentences_between(&self, since: Option<Date>, until: Option<Date>) -> Result<Vec<(DocumentKey, Vec<bool>)>> {
        self.require_search_tables()?;
        let since = since.map_or(i64::MIN, |date| day_number(date.first_day()));
        let until = until.map_or(i64::MAX, |date| day_number(date.last_day()));
        let fits = |[first, last]: &[[u8; 4]; 2]| {
            let [first, last] = [first, last].map(|&day| i64::from(i32::from_le_bytes(day)));
            first <= last && since <= last && first <= until
        };
        let mut documents = self.connection.all("SELECT document, days FROM sentence_dates", [], |row| {
            let days = row.get_ref(1)?.as_bytes()?.as_chunks().0.as_chunks().0;
            Ok((row.get(0)?, Vec::from_iter(days.iter().map(fits))))
        })?;
        documents.retain(|(_, sentences)| sentences.contains(&true));
        Ok(documents)
    }
}
