//! A user's merging, splitting and renaming of the library's entities.
//!
//! Corrections speak of handles and documents' ids, not of keys, so they hold for whatever is added later.

use std::collections::BTreeSet;
use std::time::Duration;

use rusqlite::{Connection, params};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use taleweft_document::{EntityType, counted};

use super::names::{Handle, fold};
use super::settling::{Stored, settle_for, unsettle};
use crate::file::next_revision;
use crate::journal::{self, Change};
use crate::sql::Statements;
use crate::{DocumentKey, EntityKey, Library, LibraryEntity, LibraryError, Result, packing};

/// A row of the table `corrections`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rule {
    pub handle: String,
    pub document: String,
    pub target: String,
    name: String,
}

impl Library {
    /// Makes `others` part of `entity`, now and in documents to come.
    pub fn merge_entities(&mut self, entity: EntityKey, others: &[EntityKey]) -> Result<LibraryEntity> {
        let name = self.entity(entity)?.name;
        let names = others.iter().map(|&key| Ok(self.entity(key)?.name)).collect::<Result<Vec<_>>>()?;
        let description = format!("Merge {} into {name}", names.join(", "));
        self.correct(&[&[entity], others].concat(), None, |connection| {
            Ok((join_under(connection, entity, others, &name)?, description))
        })
    }

    /// Gives an entity another name. It is still found by the old one.
    pub fn rename_entity(&mut self, entity: EntityKey, name: &str) -> Result<LibraryEntity> {
        let (name, old) = (checked(name)?, self.entity(entity)?.name);
        let description = format!("Rename {old} to {name}");
        self.correct(&[entity], Some(old), |connection| Ok((join_under(connection, entity, &[], name)?, description)))
    }

    /// Takes the appearances in some `documents`, or under some `names`, out of an entity.
    ///
    /// They go to the entity called `name`, which is made if there is none other than this one. Later documents with a
    /// name that both have go to the one whose company they keep.
    pub fn split_entity(
        &mut self,
        entity: EntityKey,
        documents: &[DocumentKey],
        names: &[String],
        name: Option<&str>,
    ) -> Result<LibraryEntity> {
        let old = self.entity(entity)?;
        let names: FxHashSet<String> = names.iter().map(|name| fold(name)).collect();
        let documents: FxHashSet<&DocumentKey> = documents.iter().collect();
        self.correct(&[entity], None, |connection| {
            let all = Stored::all_of(connection, entity)?;
            let is_named = |it: &Stored| names.contains(&fold(&it.name));
            let (leaving, staying): (Vec<_>, Vec<_>) =
                all.iter().partition(|it| documents.contains(&it.document) || is_named(it));
            if leaving.is_empty() || staying.is_empty() {
                let share = if leaving.is_empty() { "none" } else { "all" };
                return Err(LibraryError::Invalid(format!("that is {share} of {:?}; choose a part of it", old.name)));
            }
            let name = checked(name.unwrap_or(&leaving[0].name))?;
            let (source, is_person) = (handle_of(connection, entity)?, old.r#type == EntityType::Person);
            let kept: FxHashSet<&String> = staying.iter().map(|it| &it.handle).collect();
            let mut target = Handle::of(name, is_person, "");
            if target == source || kept.contains(&target) {
                target = Handle::of(name, is_person, &split_mark(&leaving[0].id));
            }
            for appearance in &leaving {
                correct(connection, &appearance.handle, &appearance.id, &target, name)?;
                // Whoever goes back to their own name takes it along, which also ends a merge.
                if (is_named(appearance) || appearance.handle == target) && !kept.contains(&appearance.handle) {
                    correct(connection, &appearance.handle, "", &target, name)?;
                }
            }
            // Later documents are compared with both sides.
            let left: FxHashSet<&String> = leaving.iter().map(|it| &it.handle).collect();
            for appearance in staying.iter().filter(|it| left.contains(&it.handle)) {
                correct(connection, &appearance.handle, &appearance.id, &source, &old.name)?;
            }
            unsettle(connection, &source)?;
            let count = leaving.iter().map(|it| it.document).collect::<FxHashSet<_>>().len();
            let description = format!("Split {name} from {} in {}", old.name, counted(count, "document"));
            Ok((conclude(connection, &target, name)?, description))
        })
    }

    /// Makes a change to the rules about some entities, and notes it in the journal.
    fn correct(
        &mut self,
        about: &[EntityKey],
        former_name: Option<String>,
        change: impl FnOnce(&Connection) -> Result<(EntityKey, String)>,
    ) -> Result<LibraryEntity> {
        let key = self.revise(|connection| {
            let mut handles = about.iter().map(|&key| handle_of(connection, key)).collect::<Result<Vec<_>>>()?;
            let before = rules(connection)?;
            let (key, description) = change(connection)?;
            // The description also names whoever was split off.
            handles.push(handle_of(connection, key)?);
            let after = rules(connection)?;
            let [added, removed] =
                [(&after, &before), (&before, &after)].map(|(a, b)| a.difference(b).cloned().collect::<Vec<_>>());
            let change = Change { added, removed, handles, former_name, edits: Vec::new() };
            mark_documents(connection, &change)?;
            journal::record(connection, &description, None, None, &change)?;
            Ok(key)
        })?;
        self.entity(key)
    }
}

fn join_under(connection: &Connection, entity: EntityKey, others: &[EntityKey], name: &str) -> Result<EntityKey> {
    let target = handle_of(connection, entity)?;
    for &key in others.iter().chain([&entity]) {
        let source = handle_of(connection, key)?;
        connection.run("UPDATE corrections SET target = ?2 WHERE target = ?1", [&source, &target])?;
        correct(connection, &source, "", &target, name)?;
        // What context has joined stays so, whatever it says later of other forms of the name, or of namesakes.
        let is_by_context = |it: &&Stored| it.handle != source || Handle::parse(&source).is_person;
        for appearance in Stored::all_of(connection, key)?.iter().filter(is_by_context) {
            correct(connection, &appearance.handle, &appearance.id, &target, name)?;
        }
        unsettle(connection, &source)?;
    }
    conclude(connection, &target, name)
}

fn rules(connection: &Connection) -> Result<BTreeSet<Rule>> {
    let rules = connection.all("SELECT handle, document, target, name FROM corrections", [], |row| {
        Ok(Rule { handle: row.get(0)?, document: row.get(1)?, target: row.get(2)?, name: row.get(3)? })
    })?;
    Ok(rules.into_iter().collect())
}

/// Puts the rules back as they were before a change.
pub(crate) fn revert(connection: &Connection, change: &Change) -> Result<()> {
    mark_documents(connection, change)?;
    for Rule { handle, document, target, .. } in &change.added {
        connection.run("DELETE FROM corrections WHERE handle = ?1 AND document = ?2", [handle, document])?;
        [handle, target].into_iter().try_for_each(|handle| unsettle(connection, handle))?;
    }
    for Rule { handle, document, target, name } in &change.removed {
        correct(connection, handle, document, target, name)?;
        unsettle(connection, target)?;
    }
    if let Some((target, name)) = change.handles.first().zip(change.former_name.as_ref()) {
        connection.run("UPDATE corrections SET name = ?2 WHERE target = ?1", [target, name])?;
    }
    settle_for(connection, Duration::MAX)?;
    mark_documents(connection, change)
}

/// Gives a new revision to the documents that a change shows in, since those who have them open must fetch them again.
fn mark_documents(connection: &Connection, change: &Change) -> Result<()> {
    let update = "UPDATE documents SET revision = ?2 WHERE key IN (
                  SELECT document FROM entities CROSS JOIN appearances ON entity = key WHERE entities.handle = ?1)";
    let targets: BTreeSet<&String> = change.added.iter().chain(&change.removed).map(|rule| &rule.target).collect();
    let revision = next_revision(connection)?;
    targets.into_iter().try_for_each(|target| connection.run(update, params![target, revision]).map(drop))
}

/// What tells an entity that was split off in a document from its namesake. It may outlive that document, and so does
/// not give its id away.
pub(super) fn split_mark(id: &str) -> String {
    format!("split {:x}", packing::hash(id.as_bytes()))
}

fn checked(name: &str) -> Result<&str> {
    let fault = || LibraryError::Invalid(format!("{name:?} cannot name an entity; use letters or digits"));
    Some(name.trim()).filter(|name| !fold(name).is_empty()).ok_or_else(fault)
}

pub(crate) fn handle_of(connection: &Connection, entity: EntityKey) -> Result<String> {
    let handle = connection.first("SELECT handle FROM entities WHERE key = ?1", [entity], |row| row.get(0))?;
    handle.ok_or_else(|| LibraryError::no_entity(entity))
}

pub(crate) fn correct(connection: &Connection, handle: &str, document: &str, target: &str, name: &str) -> Result<()> {
    connection.run("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?)", [handle, document, target, name])?;
    unsettle(connection, handle)
}

/// Names the entity `target`, settles all, and gives its key.
fn conclude(connection: &Connection, target: &str, name: &str) -> Result<EntityKey> {
    connection.run("UPDATE corrections SET name = ?2 WHERE target = ?1", [target, name])?;
    unsettle(connection, target)?;
    settle_for(connection, Duration::MAX)?;
    let key = connection.first("SELECT key FROM entities WHERE handle = ?1", [target], |row| row.get(0))?;
    key.ok_or_else(|| LibraryError::unknown("entity", name))
}
