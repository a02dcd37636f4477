//! Sentences' vectors at one bit a value, which is small enough for a search to keep in memory.

use std::sync::Arc;

use rusqlite::MAIN_DB;
use taleweft_document::Vector;

use crate::vectors::narrowed;
use crate::{DocumentKey, Library, Result};

impl Library {
    /// The codes of the sentences of some documents, whose vectors have `width` values.
    pub fn binary_codes(&self, documents: &[DocumentKey], width: usize) -> Result<Vec<Arc<[BinaryCode]>>> {
        let Some(first) = documents.first() else { return Ok(Vec::new()) };
        let mut blob = self.connection.blob_open(MAIN_DB, "sentence_vectors", "bytes", first.0, true)?;
        let mut bytes = Vec::new();
        let codes = |document: &DocumentKey| {
            blob.reopen(document.0)?;
            bytes.resize(blob.len(), 0);
            blob.read_at_exact(&mut bytes, 0)?;
            Ok(bytes.chunks_exact((width / 2).max(1)).map(BinaryCode::of_narrowed).collect())
        };
        documents.iter().map(codes).collect()
    }
}

/// The signs of a vector's first 384 values. How many differ follows the angle between two vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BinaryCode([u64; 6]);

impl BinaryCode {
    /// A vector's code.
    pub fn of(vector: &Vector) -> Self {
        Self::of_narrowed(&narrowed(std::slice::from_ref(vector)))
    }

    /// A narrowed value's top bit is its sign. The bits take an order of their own, the same for every vector.
    fn of_narrowed(bytes: &[u8]) -> Self {
        let mut signs = [0; 6];
        for (bits, [a, b, c, d]) in signs.iter_mut().zip(bytes.as_chunks::<8>().0.as_chunks::<4>().0) {
            let tops = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes) & 0x8888_8888_8888_8888;
            *bits = tops(a) | tops(b) >> 1 | tops(c) >> 2 | tops(d) >> 3;
        }
        Self(signs)
    }

    /// How many signs differ.
    #[inline(always)]
    pub fn distance(&self, other: &Self) -> u32 {
        let mut differing = 0;
        for at in 0..self.0.len() {
            differing += (self.0[at] ^ other.0[at]).count_ones();
        }
        differing
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 32, ..ProptestConfig::default() })]

        #[test]
        fn codes_differ_where_values_do(pairs in prop::collection::vec(any::<(i8, i8)>(), 384)) {
            let (first, second): (Vec<i8>, Vec<i8>) = pairs.iter().copied().unzip();
            let distance = BinaryCode::of(&Vector(first.into())).distance(&BinaryCode::of(&Vector(second.into())));
            prop_assert_eq!(distance as usize, pairs.iter().filter(|(a, b)| (*a > 0) != (*b > 0)).count());
        }
    }
}
