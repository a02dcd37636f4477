//! The vectors of sentences and documents.
//!
//! On disk a sentence's values have four bits each, since whole bytes would take four times the room of the text.

use std::array;
use std::sync::LazyLock;

use rusqlite::MAIN_DB;
use taleweft_document::Vector;

use crate::sql::Statements;
use crate::{DocumentKey, Library, LibraryError, Result, SentenceKey};

/// The sixteen values that lose least of a unit vector's 384, which are spread normally (Lloyd and Max).
const LEVELS: [i8; 16] = [-56, -42, -33, -26, -19, -13, -8, -3, 3, 8, 13, 19, 26, 33, 42, 56];

/// The two values that each byte stands for.
static PAIRS: LazyLock<[[i8; 2]; 256]> =
    LazyLock::new(|| array::from_fn(|byte| [LEVELS[byte & 15], LEVELS[byte >> 4]]));

/// The number of the nearest level, for each value as a byte.
static NEAREST: LazyLock<[u8; 256]> = LazyLock::new(|| {
    array::from_fn(|byte| (0..16).min_by_key(|&at| LEVELS[usize::from(at)].abs_diff(byte as i8)).unwrap_or_default())
});

/// Two values a byte. Vectors have an even length.
pub(crate) fn narrowed(vectors: &[Vector]) -> Vec<u8> {
    let nearest = &*NEAREST;
    let level = |value: i8| nearest[usize::from(value.cast_unsigned())];
    vectors.iter().flat_map(|vector| vector.0.as_chunks().0).map(|&[low, high]| level(low) | level(high) << 4).collect()
}

/// The `count` vectors that were narrowed to these bytes.
pub(crate) fn widened(bytes: &[u8], count: usize) -> Vec<Vector> {
    let each = bytes.chunks_exact((bytes.len() / count.max(1)).max(1));
    let pairs = &*PAIRS;
    let widen = |bytes: &[u8]| bytes.iter().map(|&byte| pairs[usize::from(byte)]).collect::<Vec<_>>().into_flattened();
    each.map(|bytes| Vector(widen(bytes).into())).collect()
}

/// The mean vector of each document that has one, in one block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocumentVectors {
    /// The length of each vector.
    pub width: usize,
    values: Vec<i8>,
    /// In order.
    keys: Vec<DocumentKey>,
}

impl DocumentVectors {
    /// One document's vector.
    pub fn of(&self, key: DocumentKey) -> Option<&[i8]> {
        self.keys.binary_search(&key).ok().map(|at| &self.values[at * self.width..][..self.width])
    }

    fn push(&mut self, key: DocumentKey, values: &[i8]) {
        if self.keys.is_empty() {
            self.width = values.len();
        }
        // Those of a reader with another width cannot be compared with the rest.
        if !values.is_empty() && values.len() == self.width {
            self.keys.push(key);
            self.values.extend_from_slice(values);
        }
    }
}

impl Library {
    /// The vectors of one document's sentences.
    pub fn vectors_of(&self, key: DocumentKey) -> Result<Vec<Vector>> {
        let query = "SELECT sentences, bytes FROM documents JOIN sentence_vectors ON document = key WHERE key = ?1";
        let found = self.connection.first(query, [key], |row| Ok(widened(row.get_ref(1)?.as_bytes()?, row.get(0)?)))?;
        found.ok_or_else(|| LibraryError::no_document(key))
    }

    /// The mean vector of each document.
    pub fn document_vectors(&self) -> Result<DocumentVectors> {
        let mut vectors = DocumentVectors::default();
        self.connection.all("SELECT document, bytes FROM document_vectors ORDER BY document", [], |row| {
            vectors.push(row.get(0)?, bytemuck::cast_slice(row.get_ref(1)?.as_bytes()?));
            Ok(())
        })?;
        Ok(vectors)
    }

    /// The vectors, of `width` values, of some sentences. One that has none gets an empty vector.
    pub fn vectors_at(&self, sentences: &[SentenceKey], width: usize) -> Result<Vec<Vector>> {
        let Some(&SentenceKey(mut open, _)) = sentences.first() else { return Ok(Vec::new()) };
        let mut blob = self.connection.blob_open(MAIN_DB, "sentence_vectors", "bytes", open.0, true)?;
        let mut bytes = vec![0; width / 2];
        let vector = |&SentenceKey(document, sentence): &SentenceKey| {
            if std::mem::replace(&mut open, document) != document {
                blob.reopen(document.0)?;
            }
            let is_whole = blob.read_at(&mut bytes, sentence * (width / 2))? == width / 2;
            Ok::<_, LibraryError>(widened(&bytes, 1).pop().filter(|_| is_whole).unwrap_or_default())
        };
        sentences.iter().map(vector).collect()
    }
}
