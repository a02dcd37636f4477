//! The inputs that adding left out, so that the gaps in a collection can be seen long after the run.

use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::collections::{collection_names, column};
use crate::sql::Statements;
use crate::{Library, Result};

/// An input that was left out, or some of it, when it was last added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Omission {
    /// Its file, folder or address. A file under the library's folder has its path from there.
    pub source: String,
    /// Its first problem.
    pub cause: String,
    /// The number of its problems.
    pub problems: usize,
    /// The collections that it was meant for.
    pub collections: Vec<String>,
}

impl Omission {
    /// One that the library has for the same source stays.
    pub(crate) fn insert(&self, connection: &Connection) -> Result<()> {
        let values = params![self.source, self.cause, self.problems, column(&self.collections)];
        connection.run("INSERT OR IGNORE INTO omissions VALUES (?, ?, ?, ?)", values).map(drop)
    }
}

impl Library {
    /// What was left out of any of some collections, or with none of the whole library, by source.
    pub fn omissions(&self, collections: &[String]) -> Result<Vec<Omission>> {
        let query = "SELECT source, cause, problems, collections FROM omissions ORDER BY source";
        let mut all = self.connection.all(query, [], |row| {
            let collections = collection_names(row, 3)?;
            Ok(Omission { source: row.get(0)?, cause: row.get(1)?, problems: row.get(2)?, collections })
        })?;
        let is_meant = |own: &String| collections.iter().any(|name| name.trim() == own);
        all.retain(|omission| collections.is_empty() || omission.collections.iter().any(is_meant));
        Ok(all)
    }

    /// Forgets the omissions of some sources, and notes some new ones.
    pub fn replace_omissions(&mut self, sources: &[String], new: &[Omission]) -> Result<()> {
        if sources.is_empty() && new.is_empty() {
            return Ok(());
        }
        self.write_wiping(|connection| {
            sources.iter().chain(new.iter().map(|it| &it.source)).try_for_each(|source| delete(connection, source))?;
            new.iter().try_for_each(|omission| omission.insert(connection))
        })
    }
}

fn delete(connection: &Connection, source: &str) -> Result<()> {
    connection.run("DELETE FROM omissions WHERE source = ?1", [source]).map(drop)
}

/// Deletes the omissions that would tell of removed documents, given their files' `names`: those of parts of the files,
/// and those of the files and their folders unless other documents are from there.
pub(crate) fn forget(connection: &Connection, mut names: Vec<String>) -> Result<()> {
    const IS_USED: &str = "SELECT 1 FROM origins WHERE instr(source, ?1) = 1 UNION ALL
                           SELECT 1 FROM documents WHERE instr(id, ?1) = 1";
    names.sort_unstable();
    let sources: Vec<String> = connection.all("SELECT source FROM omissions", [], |row| row.get(0))?;
    for source in sources {
        let find = |start: &str| names.binary_search_by(|name| name.as_str().cmp(start));
        let is_part = source.match_indices('/').any(|(end, _)| end > 0 && find(&source[..end]).is_ok());
        let holds = names.get(find(&source).unwrap_or_else(|next| next)).is_some_and(|name| name.starts_with(&source));
        if is_part || holds && connection.first(IS_USED, [&source], |_| Ok(()))?.is_none() {
            delete(connection, &source)?;
        }
    }
    Ok(())
}
