//! The user's points of interest.

use rusqlite::{Connection, params};
use taleweft_lexicon::places::{Point, PointOfInterest};

use super::names::{Handle, fold};
use super::settling::unsettle;
use crate::sql::{Statements, from_json, to_json};
use crate::{Library, LibraryError, Result};

/// Has the entities that go by a point's names described again.
fn unsettle_names(connection: &Connection, key: &str) -> Result<()> {
    let names: Vec<String> =
        connection.all("SELECT folded FROM point_names WHERE point = ?1", [key], |row| row.get(0))?;
    for name in names {
        let query = "SELECT handle FROM aliases JOIN entities ON key = entity WHERE alias = ?1";
        let mut handles: Vec<String> = connection.all(query, [&name], |row| row.get(0))?;
        handles.extend([true, false].map(|is_person| Handle::of(&name, is_person, "")));
        handles.iter().try_for_each(|handle| unsettle(connection, handle))?;
    }
    Ok(())
}

pub(crate) fn insert_point(connection: &Connection, point: &PointOfInterest, replaces: bool) -> Result<()> {
    let PointOfInterest { name, aliases, point: Point { latitude, longitude }, description } = point;
    let key = fold(name);
    if replaces {
        delete_point(connection, &key)?;
    }
    let values = params![key, name, latitude, longitude, to_json(aliases), description];
    if connection.run("INSERT OR IGNORE INTO points VALUES (?, ?, ?, ?, ?, ?)", values)? > 0 {
        // A point's own name goes before another's alias.
        connection.run("INSERT OR REPLACE INTO point_names VALUES (?1, ?1)", [&key])?;
        for alias in aliases {
            connection.run("INSERT OR IGNORE INTO point_names VALUES (?1, ?2)", [&fold(alias), &key])?;
        }
        unsettle_names(connection, &key)?;
    }
    Ok(())
}

fn delete_point(connection: &Connection, key: &str) -> Result<usize> {
    unsettle_names(connection, key)?;
    connection.run("DELETE FROM points WHERE key = ?1", [key])
}

impl Library {
    /// Stores points of interest, each in the place of any with its name. The entities that go by their names or
    /// aliases, now or later, get their coordinates. Gives the number of different names.
    pub fn add_points(&mut self, points: &[PointOfInterest]) -> Result<usize> {
        self.revise(|connection| points.iter().try_for_each(|point| insert_point(connection, point, true)))?;
        self.settle()?;
        Ok(points.iter().map(|point| fold(&point.name)).collect::<rustc_hash::FxHashSet<_>>().len())
    }

    /// Removes points of interest by their names, all or none.
    pub fn remove_points(&mut self, names: &[String]) -> Result<()> {
        self.revise(|connection| {
            names.iter().try_for_each(|name| match delete_point(connection, &fold(name))? {
                0 => Err(LibraryError::unknown("point of interest", name)),
                _ => Ok(()),
            })
        })?;
        self.settle()
    }

    /// The user's points of interest, by name.
    pub fn points(&self) -> Result<Vec<PointOfInterest>> {
        let query = "SELECT name, aliases, latitude, longitude, description FROM points ORDER BY key";
        self.connection.all(query, [], |row| {
            let point = Point { latitude: row.get(2)?, longitude: row.get(3)? };
            Ok(PointOfInterest { name: row.get(0)?, aliases: from_json(row, 1)?, point, description: row.get(4)? })
        })
    }
}
