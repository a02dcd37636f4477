//! Deleting the corrections that speak only of documents that are removed.

use rusqlite::{Connection, params};
use rustc_hash::FxHashSet;

use super::corrections::split_mark;
use super::names::{Handle, fold};
use super::settling::unsettle;
use crate::journal::{self, Change};
use crate::sql::{Statements, to_json};
use crate::{DocumentKey, Library, Result};

/// The corrections for all documents, and what the removed ones had to do with them.
pub(crate) struct Forgetting {
    /// The handles that are corrected everywhere.
    general: Vec<String>,
    /// Those of them that a removed document may have given rise to.
    touched: FxHashSet<String>,
    ids: FxHashSet<String>,
}

impl Forgetting {
    pub fn new(connection: &Connection) -> Result<Self> {
        let general = connection.all("SELECT handle FROM corrections WHERE document = ''", [], |row| row.get(0))?;
        Ok(Self { general, touched: FxHashSet::default(), ids: FxHashSet::default() })
    }

    /// Looks at a document that is about to be erased.
    pub fn note(&mut self, library: &Library, key: DocumentKey, id: &str) -> Result<()> {
        self.ids.insert(id.into());
        if self.general.is_empty() {
            return Ok(());
        }
        let query =
            "SELECT a.handle, e.handle FROM appearances a JOIN entities e ON e.key = entity WHERE document = ?1";
        let handles: Vec<[String; 2]> = library.connection.all(query, [key], |row| Ok([row.get(0)?, row.get(1)?]))?;
        self.touched.extend(handles.into_flattened().into_iter().filter(|handle| self.general.contains(handle)));
        // An earlier version has no appearances, so its names are looked for among its words.
        for version in library.versions(key)?.into_iter().filter(|version| version.replaced.is_some()) {
            let words = fold(library.version(key, version.number)?.text().as_str());
            self.touched.extend(self.general.iter().filter(|it| words.contains(Handle::parse(it).block)).cloned());
        }
        Ok(())
    }

    /// Deletes the documents' own corrections, and each general one whose name no other document has.
    pub fn finish(self, connection: &Connection) -> Result<()> {
        let mut kept = FxHashSet::default();
        if !self.touched.is_empty() {
            connection.all("SELECT handle FROM appearances", [], |row| {
                kept.extend(self.touched.get(row.get_ref(0)?.as_str()?));
                Ok(())
            })?;
        }
        let rows: Vec<[String; 3]> = connection.all("SELECT handle, document, target FROM corrections", [], |row| {
            Ok([row.get(0)?, row.get(1)?, row.get(2)?])
        })?;
        for [handle, document, target] in &rows {
            let is_gone = match Handle::parse(handle).mark {
                _ if !document.is_empty() => self.ids.contains(document),
                // A bare surname is known by its document.
                mark if self.ids.contains(mark) => true,
                mark if has_id(connection, mark)? => false,
                _ => self.touched.contains(handle) && !kept.contains(handle),
            };
            if is_gone {
                connection.run("DELETE FROM corrections WHERE handle = ?1 AND document = ?2", [handle, document])?;
                [handle, target].into_iter().try_for_each(|handle| unsettle(connection, handle))?;
            }
        }
        // What stays must not be known by a removed document's id.
        for [.., target] in &rows {
            let handle = Handle::parse(target);
            let id = handle.mark.strip_prefix("split ").unwrap_or(handle.mark);
            if self.ids.contains(id) {
                let renamed = Handle { mark: &split_mark(id), ..handle }.to_string();
                connection.run("UPDATE corrections SET target = ?2 WHERE target = ?1", [target, &renamed])?;
                connection
                    .run("UPDATE OR REPLACE corrections SET handle = ?2 WHERE handle = ?1", [target, &renamed])?;
                unsettle(connection, target)?;
            }
        }
        self.clear_journal(connection)
    }

    /// The journal loses the removed documents' ids, and each correction that names someone whom only they had.
    fn clear_journal(&self, connection: &Connection) -> Result<()> {
        let corrections = journal::all(connection)?;
        let unmarked = |handle: &str| Handle { mark: "", ..Handle::parse(handle) }.to_string();
        let mut known = FxHashSet::default();
        if corrections.iter().any(|it| !it.change.handles.is_empty()) {
            let query = "SELECT handle FROM appearances UNION SELECT target FROM corrections";
            known.extend(connection.all(query, [], |row| Ok(unmarked(row.get_ref(0)?.as_str()?)))?);
        }
        let is_gone =
            |handle: &String| self.ids.contains(Handle::parse(handle).mark) || !known.contains(&unmarked(handle));
        for mut correction in corrections {
            let Change { added, removed, handles, .. } = &mut correction.change;
            let count = added.len() + removed.len();
            for rules in [&mut *added, &mut *removed] {
                rules.retain(|rule| !self.ids.contains(&rule.document));
            }
            let named = added.iter().chain(&*removed).flat_map(|rule| [&rule.handle, &rule.target]);
            let is_void = named.chain(&*handles).any(is_gone) || count > 0 && added.is_empty();
            if is_void {
                journal::delete(connection, &correction)?;
            } else if added.len() + removed.len() < count {
                let values = params![correction.number, to_json(&correction.change)];
                connection.run("UPDATE journal SET change = ?2 WHERE number = ?1", values)?;
            }
        }
        Ok(())
    }
}

fn has_id(connection: &Connection, id: &str) -> Result<bool> {
    Ok(connection.first("SELECT 1 FROM documents WHERE id = ?1", [id], |_| Ok(()))?.is_some())
}
