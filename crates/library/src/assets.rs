//! Stories, learned models and pictures: named bytes that the library keeps without looking inside.

use rusqlite::{Connection, Row, params};
use serde::{Deserialize, Serialize};
use taleweft_document::Fields;

use crate::sql::{Fetched, Statements, from_json, to_json};
use crate::{Library, LibraryError, Result, search};

/// The most bytes of one story, model or picture.
const ASSET_LIMIT: usize = 512 << 20;

/// What an asset is. Each kind has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AssetKind {
    /// A story.
    Story,
    /// A script model, or schemas.
    Model,
    /// A picture, with [`PictureDetails`].
    Picture,
}

impl AssetKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Story, Self::Model, Self::Picture];

    /// The kind's name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Story => "story",
            Self::Model => "model",
            Self::Picture => "picture",
        }
    }
}

/// All about an asset but its bytes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Asset {
    /// Its name.
    pub name: String,
    /// A number that is new with each save, even after the asset was deleted.
    pub revision: i64,
    /// What a list of assets should show, such as a title. Search finds it by the strings among these.
    pub details: Fields,
    /// The number of its bytes.
    pub size: usize,
}

impl Asset {
    fn of(row: &Row) -> Fetched<Self> {
        Ok(Self { name: row.get(0)?, revision: row.get(1)?, details: from_json(row, 2)?, size: row.get(3)? })
    }
}

/// What is kept of a picture beside its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PictureDetails {
    /// What stands under it.
    pub caption: String,
    /// Whose it is.
    pub credit: String,
    /// What it shows, for those who cannot see it.
    pub alternative_text: String,
    /// Its format, such as `image/png`.
    pub media_type: String,
}

impl From<&PictureDetails> for Fields {
    fn from(picture: &PictureDetails) -> Self {
        serde_json::from_str(&to_json(picture)).expect("a struct is an object")
    }
}

impl From<&Asset> for PictureDetails {
    fn from(asset: &Asset) -> Self {
        serde_json::from_value(asset.details.clone().into()).unwrap_or_default()
    }
}

const ASSETS: &str = "SELECT name, revision, details, length(bytes)";

impl Library {
    /// The assets of a kind, by name.
    pub fn assets(&self, kind: AssetKind) -> Result<Vec<Asset>> {
        self.connection.all(&format!("{ASSETS} FROM assets WHERE kind = ?1 ORDER BY name"), [kind.as_str()], Asset::of)
    }

    /// An asset with its bytes.
    pub fn asset(&self, kind: AssetKind, name: &str) -> Result<(Asset, Vec<u8>)> {
        let query = format!("{ASSETS}, bytes FROM assets WHERE kind = ?1 AND name = ?2");
        let found = self.connection.first(&query, [kind.as_str(), name], |row| Ok((Asset::of(row)?, row.get(4)?)))?;
        found.ok_or_else(|| LibraryError::unknown(kind.as_str(), name))
    }

    /// The assets of a kind whose names or details have any of `terms`, the best first.
    pub fn search_assets(&self, kind: AssetKind, terms: &[impl AsRef<str>]) -> Result<Vec<Asset>> {
        let query = format!(
            "{ASSETS} FROM asset_words(?1) CROSS JOIN assets ON key = asset_words.rowid WHERE kind = ?2 ORDER BY rank, key"
        );
        self.connection.all(&query, [&search::any_of(terms), kind.as_str()], Asset::of)
    }

    /// Saves an asset and gives its new revision. It is on the disk when this returns.
    ///
    /// `revision` is the one that was loaded, or none for a new asset. If the library has another by now, this fails
    /// with [`LibraryError::Conflict`] and changes nothing.
    pub fn save_asset(
        &mut self,
        kind: AssetKind,
        name: &str,
        revision: Option<i64>,
        details: &Fields,
        bytes: &[u8],
    ) -> Result<i64> {
        if bytes.len() > ASSET_LIMIT {
            return Err(LibraryError::TooLarge { kind: kind.as_str(), limit: ASSET_LIMIT });
        }
        self.write_wiping(|connection| {
            delete(connection, kind, name, revision)?;
            insert(connection, kind, name, details, bytes)
        })
    }

    /// Deletes an asset, unless it has changed since `revision`.
    pub fn delete_asset(&mut self, kind: AssetKind, name: &str, revision: i64) -> Result<()> {
        self.write_wiping(|connection| {
            delete(connection, kind, name, Some(revision))?;
            connection.run("INSERT INTO asset_words (asset_words) VALUES ('optimize')", [])
        })?;
        self.fold_log().map(drop)
    }

    /// Overwrites the space that a change frees, since a story may be the last to hold a removed document's words.
    pub(crate) fn write_wiping<T>(&mut self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.connection.execute_batch("PRAGMA secure_delete = ON")?;
        let result = self.write(change);
        self.connection.execute_batch("PRAGMA secure_delete = OFF")?;
        result
    }
}

pub(crate) fn insert(
    connection: &Connection,
    kind: AssetKind,
    name: &str,
    details: &Fields,
    bytes: &[u8],
) -> Result<i64> {
    let count = "UPDATE counters SET value = value + 1 WHERE name = 'assets' RETURNING value";
    let revision: i64 = connection.query_row(count, [], |row| row.get(0))?;
    let values = params![kind.as_str(), name, revision, to_json(details), bytes];
    connection.run("INSERT INTO assets VALUES (NULL, ?, ?, ?, ?, ?)", values)?;
    let strings = details.iter().filter(|(name, _)| *name != "media_type").filter_map(|(_, it)| it.as_str());
    let words = strings.chain([name]).collect::<Vec<_>>().join("\n");
    let values = params![connection.last_insert_rowid(), words];
    connection.run("INSERT INTO asset_words (rowid, words) VALUES (?, ?)", values)?;
    Ok(revision)
}

pub(crate) fn delete(connection: &Connection, kind: AssetKind, name: &str, expected: Option<i64>) -> Result<()> {
    let query = "SELECT key, revision FROM assets WHERE kind = ?1 AND name = ?2";
    let found = connection.first(query, [kind.as_str(), name], |row| Ok((row.get::<_, i64>(0)?, row.get(1)?)))?;
    let (key, revision) = found.unzip();
    if revision != expected {
        return Err(LibraryError::Conflict { kind: kind.as_str(), name: name.into(), revision });
    }
    if let Some(key) = key {
        connection.run("DELETE FROM assets WHERE key = ?1", [key])?;
        connection.run("DELETE FROM asset_words WHERE rowid = ?1", [key])?;
    }
    Ok(())
}
