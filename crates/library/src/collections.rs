//! The named parts of a library. A document's row lists its own, each name between line feeds.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::sql::{Fetched, Statements};
use crate::{DocumentKey, Library, LibraryError, Result};

/// A named part of a library.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Collection {
    /// Its name.
    pub name: String,
    /// The number of its documents.
    pub documents: usize,
    /// The number of their words.
    pub words: usize,
}

impl Library {
    /// The collections by name. One exists as long as it has a document.
    pub fn collections(&self) -> Result<Vec<Collection>> {
        let query = "SELECT collections, count(*), sum(words) FROM documents GROUP BY collections";
        let groups: Vec<(Vec<String>, usize, usize)> =
            self.connection.all(query, [], |row| Ok((collection_names(row, 0)?, row.get(1)?, row.get(2)?)))?;
        let mut collections = BTreeMap::<String, Collection>::new();
        for (names, documents, words) in groups {
            for name in names {
                let collection = collections.entry(name.clone()).or_insert(Collection { name, ..Default::default() });
                collection.documents += documents;
                collection.words += words;
            }
        }
        Ok(collections.into_values().collect())
    }

    /// Puts stored documents in a collection, beside any that they are in already.
    pub fn add_to(&mut self, collection: &str, keys: &[DocumentKey]) -> Result<()> {
        let added = [collection.to_owned()];
        check_names(&added)?;
        self.revise(|connection| keys.iter().try_for_each(|&key| extend(connection, key, &added)))
    }

    /// Takes documents out of one collection. They stay in the library.
    pub fn remove_from(&mut self, collection: &str, keys: &[DocumentKey]) -> Result<()> {
        let update = "UPDATE documents SET collections = replace(collections, ?2, char(10)) WHERE key = ?1";
        let name = column(&[collection.to_owned()]);
        self.revise(|connection| keys.iter().try_for_each(|key| connection.run(update, params![key, name]).map(drop)))
    }

    /// The name as it stands in the documents' column, if the library has such a collection.
    pub(crate) fn require_collection(&self, name: &String) -> Result<String> {
        let (query, marked) = ("SELECT 1 FROM documents WHERE instr(collections, ?)", column([name]));
        if self.connection.first(query, [&marked], |_| Ok(()))?.is_some() {
            return Ok(marked);
        }
        let names: Vec<String> = self.collections()?.into_iter().map(|collection| collection.name).take(20).collect();
        Err(LibraryError::unknown_among("collection", name.trim(), &names))
    }
}

pub(crate) fn check_names(names: &[String]) -> Result<()> {
    match names.iter().find(|name| name.trim().is_empty() || name.contains(char::is_control)) {
        Some(name) => Err(LibraryError::Invalid(format!("{name:?} cannot name a collection; use a line of text"))),
        None => Ok(()),
    }
}

/// Puts a document in some collections, beside those that it is in.
pub(crate) fn extend(connection: &Connection, key: DocumentKey, added: &[String]) -> Result<()> {
    if added.is_empty() {
        return Ok(());
    }
    let old =
        connection.first("SELECT collections FROM documents WHERE key = ?1", [key], |it| collection_names(it, 0))?;
    let old = old.ok_or_else(|| LibraryError::no_document(key))?;
    let new = column(old.iter().chain(added));
    if new != column(&old) {
        connection.run("UPDATE documents SET collections = ?2 WHERE key = ?1", params![key, new])?;
    }
    Ok(())
}

pub(crate) fn collection_names(row: &Row, column: usize) -> Fetched<Vec<String>> {
    Ok(row.get_ref(column)?.as_str()?.split('\n').filter(|name| !name.is_empty()).map(String::from).collect())
}

pub(crate) fn column<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: BTreeSet<&str> = names.into_iter().map(|name| name.trim()).collect();
    names.into_iter().fold("\n".to_owned(), |column, name| column + name + "\n")
}
