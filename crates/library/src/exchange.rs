//! A library as JSON Lines, and back.
//!
//! Each line is a document with one more field, so any command reads an export. What is no document has no text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use taleweft_document::{Document, Fields, Vector};

use crate::arrival::Imported;
use crate::collections::check_names;
use crate::file::FORMAT_VERSION;
use crate::sql::{Statements, from_json, to_json};
use crate::vectors::{narrowed, widened};
use crate::versions::{self, ExportedVersion};
use crate::{
    Arrival, AssetKind, Coordinates, CorrectedFields, DocumentKey, Edits, Library, LibraryError, Omission, Origin,
    Packed, PointOfInterest, Provenance, Result, Run, Sighting, Succession, entities, extracts, migration,
};

/// The field in which a line of an export has what only a library knows.
pub const EXPORT_FIELD: &str = "taleweft_library";

/// What a line of an export holds beside a document's own JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "holds", rename_all = "lowercase")]
pub enum Exported {
    /// The line is a document.
    Document {
        /// Where it first came from.
        origin: Sighting,
        /// Where else it was seen.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        other_origins: Vec<Sighting>,
        /// Where its reading comes from.
        #[serde(flatten)]
        provenance: Provenance,
        /// The collections that it is in.
        collections: Vec<String>,
        /// Its sentences' vectors end to end, four bits a value, in Base64.
        vectors: String,
    },
    /// The line is something else that a library keeps.
    Extra(Extra),
}

/// Something that a library keeps beside its documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "these are the rows of the file's tables")]
pub enum Extra {
    Asset {
        kind: AssetKind,
        name: String,
        details: Fields,
        bytes: String,
    },
    Correction {
        handle: String,
        document: String,
        target: String,
        name: String,
    },
    Edits {
        document: String,
        edits: Value,
    },
    Details {
        document: String,
        fields: CorrectedFields,
    },
    /// Hashes are in hexadecimal, since many programs take every number in JSON for a float.
    Extract {
        stamp: String,
        contents: Vec<String>,
        packed: String,
    },
    Omission(Omission),
    Point {
        name: String,
        latitude: f64,
        longitude: f64,
        aliases: Vec<String>,
        description: String,
    },
    // `version` is the format's.
    #[serde(rename = "earlier_version")]
    Version(Box<ExportedVersion>),
}

/// A line of an export as a library takes it.
pub enum Import {
    /// A document.
    Document(Box<Arrival>),
    /// Something else, for [`Library::import`].
    Extra(Extra),
}

impl Exported {
    /// The line of a stored document with its origins and vectors.
    pub fn line(mut packed: Packed, sightings: Vec<Sighting>, vectors: &[Vector]) -> Result<Document> {
        let mut sightings = sightings.into_iter();
        let exported = Self::Document {
            origin: sightings.next().unwrap_or_default(),
            other_origins: sightings.collect(),
            provenance: std::mem::take(&mut packed.provenance),
            collections: std::mem::take(&mut packed.collections),
            vectors: STANDARD.encode(narrowed(vectors)),
        };
        Ok(exported.added_to(packed.as_stored().unpack()?))
    }

    fn added_to(&self, mut document: Document) -> Document {
        let mut value = serde_json::to_value(self).expect("its keys are strings");
        value["version"] = FORMAT_VERSION.into();
        document.fields.insert(EXPORT_FIELD.into(), value);
        document
    }

    /// What a line of the export `input` holds. The line has the field [`EXPORT_FIELD`].
    pub fn import(mut document: Document, is_read: bool, input: &str) -> Result<Import> {
        let mut value = document.fields.shift_remove(EXPORT_FIELD).unwrap_or_default();
        let version = value.as_object_mut().and_then(|fields| fields.shift_remove("version")?.as_u64());
        if version.is_some_and(|version| version > FORMAT_VERSION.into()) {
            return Err(LibraryError::Invalid("a newer release wrote this export; upgrade Taleweft".into()));
        }
        match serde_json::from_value(value).map_err(malformed)? {
            Self::Extra(extra) => extra.check().map(|()| Import::Extra(extra)),
            Self::Document { origin, other_origins, mut provenance, collections, vectors } => {
                check_names(&collections)?;
                let (bytes, count) = (STANDARD.decode(vectors).map_err(malformed)?, document.sentences.len());
                if !bytes.is_empty() && bytes.len().is_multiple_of(count) {
                    document.vectors = widened(&bytes, count);
                }
                if version == Some(1) {
                    provenance.space = migration::SPACE.into();
                    provenance.given = migration::given_in(&origin.origin.source);
                }
                let mut arrival =
                    Arrival::new(document, input, Origin::new(&origin.origin.source, &origin.origin.slot));
                let sightings = [origin].into_iter().chain(other_origins).collect();
                arrival.imported = Some(Imported { sightings, provenance, collections });
                (arrival.is_read, arrival.succession) = (is_read, Succession::Never);
                Ok(Import::Document(arrival.into()))
            }
        }
    }
}

impl Extra {
    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Asset { bytes, .. } | Self::Extract { packed: bytes, .. } => bytes.len(),
            Self::Version(version) => version.document.words.len() * 256,
            _ => 1 << 10,
        }
    }

    /// A damaged line is refused as it is read, where it spoils nothing else.
    fn check(&self) -> Result<()> {
        match self {
            Self::Asset { bytes, .. } => STANDARD.decode(bytes).map(drop).map_err(malformed),
            Self::Extract { stamp, contents, packed } => {
                contents.iter().chain([stamp]).try_for_each(|hash| hash_from(hash).map(drop))?;
                STANDARD.decode(packed).map(drop).map_err(malformed)
            }
            Self::Omission(omission) => check_names(&omission.collections),
            Self::Edits { edits, .. } => Edits::deserialize(edits).map(drop).map_err(malformed),
            Self::Point { latitude, longitude, .. } => coordinates(*latitude, *longitude).map(drop),
            Self::Correction { .. } | Self::Details { .. } => Ok(()),
            Self::Version(version) => version.document.validate().map_err(malformed),
        }
    }
}

fn coordinates(latitude: f64, longitude: f64) -> Result<Coordinates> {
    Coordinates::new(latitude, longitude).ok_or_else(|| malformed("a point is off the Earth"))
}

fn hash_from(digits: &str) -> Result<i64> {
    u64::from_str_radix(digits, 16).map(u64::cast_signed).map_err(malformed)
}

fn malformed(cause: impl std::fmt::Display) -> LibraryError {
    LibraryError::Invalid(format!("its field {EXPORT_FIELD} is not as an export has it: {cause}"))
}

impl Library {
    /// Shows the line of each earlier version, correction, point of interest, omission, extract, story, model and
    /// picture.
    pub fn export_extras<E: From<LibraryError>>(
        &self,
        mut take: impl FnMut(Document) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut extras = self.connection.all("SELECT handle, document, target, name FROM corrections", [], |row| {
            Ok(Extra::Correction { handle: row.get(0)?, document: row.get(1)?, target: row.get(2)?, name: row.get(3)? })
        })?;
        extras.extend(self.connection.all("SELECT document, edits FROM edits ORDER BY document", [], |row| {
            Ok(Extra::Edits { document: row.get(0)?, edits: from_json(row, 1)? })
        })?);
        for key in self.connection.all("SELECT document FROM details ORDER BY document", [], |row| row.get(0))? {
            extras.push(Extra::Details { document: self.summary(key)?.id, fields: self.corrected_fields(key)? });
        }
        extras.extend(self.points()?.into_iter().map(|PointOfInterest { name, aliases, point, description }| {
            Extra::Point { name, latitude: point.latitude, longitude: point.longitude, aliases, description }
        }));
        extras.extend(self.omissions(&[])?.into_iter().map(Extra::Omission));
        let mut take = |extra: Extra| take(Exported::Extra(extra).added_to(Document::default()));
        let query = "SELECT document, number, replaced FROM versions ORDER BY document, number";
        for (key, number, replaced) in self.connection.all(query, [], |it| Ok((it.get(0)?, it.get(1)?, it.get(2)?)))? {
            let packed = self.version(key, number)?;
            let Provenance { reader, given, .. } = packed.provenance.clone();
            take(Extra::Version(
                ExportedVersion { number, replaced, reader, given, document: packed.unpack()? }.into(),
            ))?;
        }
        extras.into_iter().try_for_each(&mut take)?;
        for (stamp, contents) in extracts::holders(&self.connection)? {
            let Some(packed) = extracts::packed(&self.connection, stamp)? else { continue };
            let (stamp, contents) = (format!("{stamp:x}"), contents.iter().map(|it| format!("{it:x}")).collect());
            take(Extra::Extract { stamp, contents, packed: STANDARD.encode(packed) })?;
        }
        for kind in AssetKind::ALL {
            for listed in self.assets(kind)? {
                let (asset, bytes) = self.asset(kind, &listed.name)?;
                take(Extra::Asset { kind, name: asset.name, details: asset.details, bytes: STANDARD.encode(bytes) })?;
            }
        }
        Ok(())
    }

    /// Takes back what [`Library::export_extras`] gave, once the `run` has put the export's documents. It overwrites
    /// nothing: an asset whose name stands for something else here gets a number after it.
    ///
    /// Gives the document that has gained edits or corrected fields, which are still to be applied to it.
    pub fn import(&mut self, extra: &Extra, run: &Run) -> Result<Option<DocumentKey>> {
        match extra {
            Extra::Asset { kind, name, details, bytes } => {
                self.import_asset(*kind, name, details, &STANDARD.decode(bytes).map_err(malformed)?)?;
            }
            Extra::Correction { handle, document, target, name } => {
                let id = if document.is_empty() { Some(String::new()) } else { self.id_here(document, run)? };
                let Some(id) = id else { return Ok(None) };
                self.revise(|connection| {
                    let query = "SELECT 1 FROM corrections WHERE handle = ?1 AND document = ?2";
                    let is_known = connection.first(query, [handle, &id], |_| Ok(()))?.is_some();
                    if is_known { Ok(()) } else { entities::correct(connection, handle, &id, target, name) }
                })?;
            }
            Extra::Edits { document, edits } => {
                let Some(id) = self.id_here(document, run)? else { return Ok(None) };
                let insert = "INSERT OR IGNORE INTO edits VALUES (?, ?)";
                let is_new = self.write(|connection| connection.run(insert, [&id, &to_json(edits)]))? > 0;
                return Ok(run.imported.get(document).copied().filter(|_| is_new));
            }
            Extra::Details { document, fields } => {
                let Some(&key) = run.imported.get(document) else { return Ok(None) };
                if self.corrected_fields(key)? == CorrectedFields::default() {
                    self.write(|connection| fields.save(connection, key))?;
                    return Ok(Some(key));
                }
            }
            Extra::Extract { stamp, contents, packed } => {
                let contents = contents.iter().map(|hash| hash_from(hash)).collect::<Result<Vec<_>>>()?;
                let (stamp, packed) = (hash_from(stamp)?, STANDARD.decode(packed).map_err(malformed)?);
                self.write(|connection| extracts::insert(connection, stamp, &contents, Some(&packed)))?;
            }
            Extra::Omission(omission) => self.write(|connection| omission.insert(connection))?,
            Extra::Point { name, latitude, longitude, aliases, description } => {
                let point = coordinates(*latitude, *longitude)?;
                let (name, aliases, description) = (name.clone(), aliases.clone(), description.clone());
                let point = PointOfInterest { name, aliases, point, description };
                self.revise(|connection| entities::insert_point(connection, &point, false))?;
            }
            Extra::Version(version) => {
                let Some(&key) = run.imported.get(&version.document.id) else { return Ok(None) };
                self.revise_library(|library| {
                    versions::import(&library.connection, library.summary(key)?.key, version)
                })?;
            }
        }
        Ok(None)
    }

    /// The id that a document of an export has in this library, where another may have had its own.
    fn id_here(&self, id: &str, run: &Run) -> Result<Option<String>> {
        run.imported.get(id).map(|&key| Ok(self.summary(key)?.id)).transpose()
    }

    fn import_asset(&mut self, kind: AssetKind, name: &str, details: &Fields, bytes: &[u8]) -> Result<()> {
        for name in [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})"))) {
            match self.asset(kind, &name) {
                Ok((asset, stored)) if stored == bytes && asset.details == *details => break,
                Ok(_) => {}
                Err(LibraryError::Unknown { .. }) => {
                    return self.save_asset(kind, &name, None, details, bytes).map(drop);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
