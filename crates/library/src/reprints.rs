//! Documents that repeat another, word for word or nearly: MinHash over runs of words.

use rusqlite::{Connection, params};

use crate::sql::{Statements, decoded};
use crate::{DocumentKey, Result, overlap, packing};

const RUN_LENGTH: usize = 4;
const HASHES: usize = 64;

/// Two texts are compared if all the hashes of one band agree. At the threshold 99% of pairs are.
const BAND_LENGTH: usize = 3;
const BANDS: usize = 12;

/// Of the runs that either text has, both must have about 70%.
const AGREEING: usize = 45;

/// A form letter fills its bands with thousands of documents that are not quite alike.
const COMPARED_PER_BAND: usize = 64;

/// For each of some hash functions, the low bits of its least value over a text's runs of words.
pub(crate) struct Sketch([u16; HASHES]);

impl Sketch {
    pub fn of(text: &str) -> Self {
        let words = overlap::words(text);
        let factors: [u32; HASHES] = std::array::from_fn(|at| packing::hash(&[at as u8]) as u32 | 1);
        let mut least = [u32::MAX; HASHES];
        for run in words.windows(RUN_LENGTH.min(words.len()).max(1)) {
            let mixed = overlap::shingle(run);
            let (value, offset) = (mixed as u32, (mixed >> 32) as u32);
            for (least, factor) in least.iter_mut().zip(factors) {
                *least = (*least).min(value.wrapping_mul(factor).wrapping_add(offset));
            }
        }
        Self(least.map(|least| least as u16))
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|hash| hash.to_le_bytes()).collect()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, &'static str> {
        let hashes: Vec<u16> = bytes.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes)).collect();
        hashes.try_into().map(Self).map_err(|_| "a sketch has the wrong length")
    }

    /// A text with no words has none, and so is no reprint.
    fn bands(&self) -> Vec<i32> {
        let count = if self.0 == [u16::MAX; HASHES] { 0 } else { BANDS };
        self.bytes().chunks(BAND_LENGTH * 2).take(count).map(|band| packing::hash(band) as i32).collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).filter(|&(&ours, theirs)| ours == theirs).count() >= AGREEING
    }
}

/// The earliest original that a text repeats.
pub(crate) fn original(connection: &Connection, sketch: &Sketch) -> Result<Option<DocumentKey>> {
    let query = "SELECT document, bytes FROM bands JOIN sketches USING (document) WHERE band = ?1 LIMIT ?2";
    let mut found = Vec::new();
    for band in sketch.bands() {
        found.extend(connection.all(query, params![band, COMPARED_PER_BAND], |row| {
            decoded(row, 1, Sketch::from_bytes)?.is_like(sketch).then(|| row.get::<_, DocumentKey>(0)).transpose()
        })?);
    }
    Ok(found.into_iter().flatten().min())
}

pub(crate) fn insert(connection: &Connection, key: DocumentKey, sketch: &Sketch, is_original: bool) -> Result<()> {
    connection.run("INSERT OR IGNORE INTO sketches VALUES (?, ?)", params![key, sketch.bytes()])?;
    for band in sketch.bands().into_iter().filter(|_| is_original) {
        connection.run("INSERT OR IGNORE INTO bands VALUES (?, ?)", params![band, key])?;
    }
    Ok(())
}

/// Forgets a document. Its earliest reprint becomes the original of the others.
pub(crate) fn delete(connection: &Connection, key: DocumentKey) -> Result<()> {
    let sketch_of = |key: DocumentKey| {
        let query = "SELECT bytes FROM sketches WHERE document = ?1";
        connection.first(query, [key], |row| decoded(row, 0, Sketch::from_bytes))
    };
    for band in sketch_of(key)?.iter().flat_map(Sketch::bands) {
        connection.run("DELETE FROM bands WHERE band = ?1 AND document = ?2", params![band, key])?;
    }
    let query = "SELECT key FROM documents WHERE original = ?1 ORDER BY key";
    let Some(heir) = connection.first(query, [key], |row| row.get(0))? else { return Ok(()) };
    connection.run("UPDATE documents SET original = nullif(?2, key) WHERE original = ?1", [key, heir])?;
    sketch_of(heir)?.map_or(Ok(()), |sketch| insert(connection, heir, &sketch, true))
}
