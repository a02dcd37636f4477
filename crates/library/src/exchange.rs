//! A library as JSON Lines, and back.
//!
//! Each line is a document with one more field, so any command reads an export. What is no document has no text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use taleweft_document::{Document, Fields, Vector};

use crate::collections::check_names;
use crate::file::FORMAT_VERSION;
use crate::sql::{Statements, from_json, to_json};
use crate::vectors::{narrowed, widened};
use crate::{AssetKind, Coordinates, Edits, Library, LibraryError, Origin, Packed, PointOfInterest, Result, entities};

/// The field in which a line of an export has what only a library knows.
pub const EXPORT_FIELD: &str = "taleweft_library";

/// What a line of an export holds beside a document's own JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "holds", rename_all = "lowercase")]
pub enum Exported {
    /// The line is a document.
    Document {
        /// Where it came from.
        origin: Origin,
        /// The version of the reader that read it.
        reader: String,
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
    Asset { kind: AssetKind, name: String, details: Fields, bytes: String },
    Correction { handle: String, document: String, target: String, name: String },
    Edits { document: String, edits: Value },
    Point { name: String, latitude: f64, longitude: f64, aliases: Vec<String>, description: String },
}

impl Exported {
    /// The line of a stored document with its vectors.
    pub fn line(mut packed: Packed, vectors: &[Vector]) -> Result<Document> {
        let exported = Self::Document {
            origin: std::mem::take(&mut packed.origin),
            reader: std::mem::take(&mut packed.reader),
            collections: std::mem::take(&mut packed.collections),
            vectors: STANDARD.encode(narrowed(vectors)),
        };
        Ok(exported.added_to(packed.unpack()?))
    }

    fn added_to(&self, mut document: Document) -> Document {
        let mut value = serde_json::to_value(self).expect("its keys are strings");
        value["version"] = FORMAT_VERSION.into();
        document.fields.insert(EXPORT_FIELD.into(), value);
        document
    }

    /// Takes the export's field out of a line that has it, and gives the document its vectors back.
    pub fn take_from(document: &mut Document) -> Result<Option<Self>> {
        let Some(mut value) = document.fields.shift_remove(EXPORT_FIELD) else { return Ok(None) };
        let version = value.as_object_mut().and_then(|fields| fields.shift_remove("version")?.as_u64());
        if version.is_some_and(|version| version > FORMAT_VERSION.into()) {
            return Err(LibraryError::Invalid("a newer release wrote this export; upgrade Taleweft".into()));
        }
        let exported = serde_json::from_value(value).map_err(malformed)?;
        match &exported {
            Self::Document { vectors, collections, .. } => {
                check_names(collections)?;
                let (bytes, count) = (STANDARD.decode(vectors).map_err(malformed)?, document.sentences.len());
                if !bytes.is_empty() && bytes.len().is_multiple_of(count) {
                    document.vectors = widened(&bytes, count);
                }
            }
            Self::Extra(extra) => extra.check()?,
        }
        Ok(Some(exported))
    }
}

impl Extra {
    /// A damaged line is refused as it is read, where it spoils nothing else.
    fn check(&self) -> Result<()> {
        match self {
            Self::Asset { bytes, .. } => STANDARD.decode(bytes).map(drop).map_err(malformed),
            Self::Edits { edits, .. } => Edits::deserialize(edits).map(drop).map_err(malformed),
            Self::Point { latitude, longitude, .. } => coordinates(*latitude, *longitude).map(drop),
            Self::Correction { .. } => Ok(()),
        }
    }
}

fn coordinates(latitude: f64, longitude: f64) -> Result<Coordinates> {
    Coordinates::new(latitude, longitude).ok_or_else(|| malformed("a point is off the Earth"))
}

fn malformed(cause: impl std::fmt::Display) -> LibraryError {
    LibraryError::Invalid(format!("its field {EXPORT_FIELD} is not as an export has it: {cause}"))
}

impl Library {
    /// Shows the line of each correction, point of interest, story, model and picture.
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
        extras.extend(self.points()?.into_iter().map(|PointOfInterest { name, aliases, point, description }| {
            Extra::Point { name, latitude: point.latitude, longitude: point.longitude, aliases, description }
        }));
        let mut take = |extra: Extra| take(Exported::Extra(extra).added_to(Document::default()));
        extras.into_iter().try_for_each(&mut take)?;
        for kind in AssetKind::ALL {
            for listed in self.assets(kind)? {
                let (asset, bytes) = self.asset(kind, &listed.name)?;
                take(Extra::Asset { kind, name: asset.name, details: asset.details, bytes: STANDARD.encode(bytes) })?;
            }
        }
        Ok(())
    }

    /// Takes back what [`Library::export_extras`] gave, and overwrites nothing. An asset whose name stands for
    /// something else here gets a number after it.
    pub fn import(&mut self, extra: &Extra) -> Result<()> {
        match extra {
            Extra::Asset { kind, name, details, bytes } => {
                let bytes = STANDARD.decode(bytes).map_err(malformed)?;
                for name in [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})"))) {
                    match self.asset(*kind, &name) {
                        Ok((asset, stored)) if stored == bytes && asset.details == *details => break,
                        Ok(_) => {}
                        Err(LibraryError::Unknown { .. }) => {
                            return self.save_asset(*kind, &name, None, details, &bytes).map(drop);
                        }
                        Err(error) => return Err(error),
                    }
                }
                Ok(())
            }
            Extra::Correction { handle, document, target, name } => self.revise(|connection| {
                let query = "SELECT 1 FROM corrections WHERE handle = ?1 AND document = ?2";
                let is_known = connection.first(query, [handle, document], |_| Ok(()))?.is_some();
                if is_known { Ok(()) } else { entities::correct(connection, handle, document, target, name) }
            }),
            Extra::Edits { document, edits } => self.write(|connection| {
                connection.run("INSERT OR IGNORE INTO edits VALUES (?, ?)", [document, &to_json(edits)]).map(drop)
            }),
            Extra::Point { name, latitude, longitude, aliases, description } => {
                let point = coordinates(*latitude, *longitude)?;
                let (name, aliases, description) = (name.clone(), aliases.clone(), description.clone());
                let point = PointOfInterest { name, aliases, point, description };
                self.revise(|connection| entities::insert_point(connection, &point, false))
            }
        }
    }
}
