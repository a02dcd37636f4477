//! A user's merging, splitting and renaming of the library's entities.
//!
//! Corrections speak of handles and documents' ids, not of keys, so they hold for whatever is added later.

use std::time::Duration;

use rusqlite::Connection;
use rustc_hash::FxHashSet;
use taleweft_document::EntityType;

use super::names::{Handle, fold};
use super::settling::{Stored, settle_for, unsettle};
use crate::sql::Statements;
use crate::{DocumentKey, EntityKey, Library, LibraryEntity, LibraryError, Result, packing};

impl Library {
    /// Makes `others` part of `entity`, now and in documents to come.
    pub fn merge_entities(&mut self, entity: EntityKey, others: &[EntityKey]) -> Result<LibraryEntity> {
        let name = self.entity(entity)?.name;
        self.join_under(entity, others, &name)
    }

    /// Gives an entity another name. It is still found by the old one.
    pub fn rename_entity(&mut self, entity: EntityKey, name: &str) -> Result<LibraryEntity> {
        self.join_under(entity, &[], checked(name)?)
    }

    /// Takes the appearances in some `documents`, or under some `names`, out of an entity.
    ///
    /// They go to the entity called `name`, which is made if there is none other than this one.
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
        let key = self.revise(|connection| {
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
            for appearance in leaving {
                let is_general = is_named(appearance) && !kept.contains(&appearance.handle);
                let query = "DELETE FROM corrections WHERE handle = ?1 AND document = ?2";
                connection.run(query, [&appearance.handle, &appearance.id])?;
                correct(connection, &appearance.handle, if is_general { "" } else { &appearance.id }, &target, name)?;
            }
            unsettle(connection, &source)?;
            conclude(connection, &target, name)
        })?;
        self.entity(key)
    }

    fn join_under(&mut self, entity: EntityKey, others: &[EntityKey], name: &str) -> Result<LibraryEntity> {
        let key = self.revise(|connection| {
            let target = handle_of(connection, entity)?;
            for &key in others.iter().chain([&entity]) {
                let source = handle_of(connection, key)?;
                connection.run("UPDATE corrections SET target = ?2 WHERE target = ?1", [&source, &target])?;
                correct(connection, &source, "", &target, name)?;
                // Those that context brought here stay, whatever the context says later.
                for appearance in Stored::all_of(connection, key)?.iter().filter(|it| it.handle != source) {
                    correct(connection, &appearance.handle, &appearance.id, &target, name)?;
                }
                unsettle(connection, &source)?;
            }
            conclude(connection, &target, name)
        })?;
        self.entity(key)
    }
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

fn handle_of(connection: &Connection, entity: EntityKey) -> Result<String> {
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
