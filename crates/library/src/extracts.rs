//! What is kept of a file beside its documents: a photo's picture, and what slow programs have made of it.
//!
//! An extract has its documents' words, so it goes when one of them is removed.

use std::collections::BTreeMap;
use std::io::Read;

use rusqlite::{Connection, params};
use taleweft_document::{Document, Fields};

use crate::photos::picture_id;
use crate::sql::{Statements, from_json};
use crate::{AssetKind, DocumentKey, Library, PictureDetails, Result, assets, packing};

/// The most bytes of an extract, which is the limit of the files that they are made of.
const LARGEST: u64 = 256 << 20;

/// What is to be kept beside one document.
pub struct Keepsake {
    content: i64,
    /// Each by its stamp, and packed unless the library has it.
    extracts: Vec<(i64, Option<Vec<u8>>)>,
    picture: Option<(String, PictureDetails, Vec<u8>)>,
}

/// Many photos have no text, and so are known by their pictures.
fn content(text_hash: i64, fields: &Fields) -> i64 {
    picture_id(fields).map_or(text_hash, |id| packing::hash(id.as_bytes()))
}

impl Keepsake {
    /// `jpeg` is the picture of a document that is a photo.
    pub fn new(document: &Document, jpeg: Option<&[u8]>) -> Self {
        let field = |name: &str| document.field(name).unwrap_or_default().to_owned();
        let credits = Vec::from_iter(["author", "credit"].into_iter().filter_map(|name| document.field(name)));
        let details = PictureDetails {
            caption: field("caption"),
            credit: credits.join(", "),
            media_type: "image/jpeg".into(),
            ..PictureDetails::default()
        };
        Self {
            content: content(packing::hash(document.text.as_str().as_bytes()), &document.fields),
            extracts: Vec::new(),
            picture: picture_id(&document.fields).zip(jpeg).map(|(id, jpeg)| (id.into(), details, jpeg.into())),
        }
    }

    /// Adds an extract that the document holds some of. Its bytes are needed only the first time.
    pub fn add_extract(&mut self, stamp: i64, bytes: Option<&[u8]>) {
        self.extracts.push((stamp, bytes.and_then(|bytes| zstd::encode_all(bytes, 0).ok())));
    }

    /// About how many bytes it holds.
    pub fn weight(&self) -> usize {
        let extracts = self.extracts.iter().filter_map(|(_, packed)| packed.as_ref());
        extracts.chain(self.picture.iter().map(|(.., jpeg)| jpeg)).map(Vec::len).sum()
    }
}

impl Library {
    /// The extract with a stamp.
    pub fn extract(&self, stamp: i64) -> Result<Option<Vec<u8>>> {
        let unpack = |packed: Vec<u8>| {
            let mut bytes = Vec::new();
            let size = zstd::Decoder::new(&packed[..]).ok()?.take(LARGEST).read_to_end(&mut bytes).ok()?;
            (size < LARGEST as usize).then_some(bytes)
        };
        Ok(packed(&self.connection, stamp)?.and_then(unpack))
    }

    /// Saves them in one transaction. A picture that the library has keeps its words.
    pub fn keep(&mut self, keepsakes: &[Keepsake]) -> Result<()> {
        if keepsakes.is_empty() {
            return Ok(());
        }
        self.write(|connection| {
            for Keepsake { content, extracts, picture } in keepsakes {
                for (stamp, packed) in extracts {
                    insert(connection, *stamp, &[*content], packed.as_deref())?;
                }
                let query = "SELECT 1 FROM assets WHERE kind = 'picture' AND name = ?1";
                if let Some((id, details, jpeg)) = picture
                    && connection.first(query, [id], |_| Ok(()))?.is_none()
                {
                    assets::insert(connection, AssetKind::Picture, id, &details.into(), jpeg)?;
                }
            }
            Ok(())
        })
    }
}

pub(crate) fn packed(connection: &Connection, stamp: i64) -> Result<Option<Vec<u8>>> {
    connection.first("SELECT packed FROM extracts WHERE stamp = ?1", [stamp], |row| row.get(0))
}

/// Each extract's stamp, with the contents of the documents that hold some of it.
pub(crate) fn holders(connection: &Connection) -> Result<BTreeMap<i64, Vec<i64>>> {
    let mut holders = BTreeMap::<i64, Vec<i64>>::new();
    let pairs = connection.all("SELECT stamp, content FROM extracted", [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    pairs.into_iter().for_each(|(stamp, content)| holders.entry(stamp).or_default().push(content));
    Ok(holders)
}

pub(crate) fn insert(connection: &Connection, stamp: i64, contents: &[i64], packed: Option<&[u8]>) -> Result<()> {
    for &content in contents {
        connection.run("INSERT OR IGNORE INTO extracted VALUES (?, ?)", [content, stamp])?;
    }
    if let Some(packed) = packed {
        connection.run("INSERT OR REPLACE INTO extracts VALUES (?, ?)", params![stamp, packed])?;
    }
    Ok(())
}

/// Deletes the extracts of a document that is about to be removed, and gives the pictures of all its versions.
pub(crate) fn forget(connection: &Connection, key: DocumentKey) -> Result<Vec<String>> {
    let query = "SELECT text_hash, fields FROM documents WHERE key = ?1 UNION ALL
                 SELECT text_hash, fields FROM versions WHERE document = ?1";
    let texts: Vec<(i64, Fields)> = connection.all(query, [key], |row| Ok((row.get(0)?, from_json(row, 1)?)))?;
    for content in texts.iter().map(|(text_hash, fields)| content(*text_hash, fields)) {
        connection
            .run("DELETE FROM extracts WHERE stamp IN (SELECT stamp FROM extracted WHERE content = ?1)", [content])?;
        connection.run("DELETE FROM extracted WHERE content = ?1", [content])?;
    }
    Ok(texts.iter().filter_map(|(_, fields)| picture_id(fields)).map(String::from).collect())
}
