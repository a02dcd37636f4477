//! The documents that tell each schema best.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use serde::{Deserialize, Serialize};

use crate::matching::{Match, sentences};
use crate::{Example, Matcher, Outline, Schemas};

/// The examples that a schema keeps.
const KEPT: usize = 3;
/// The characters of passages that one more step is worth, and the most that an example has.
const STEP_WORTH: i64 = 150;
const LONGEST: usize = 3000;

/// The least is the best. The document's hash breaks ties, so that the order of the documents cannot.
type Rank = (Reverse<i64>, u64);

/// For each schema, how many documents tell it and the best few. Parts of a corpus merge in any order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Examples(FxHashMap<usize, Shelf>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Shelf {
    documents: u64,
    best: Vec<(Rank, Example)>,
}

impl Shelf {
    fn offer(&mut self, rank: Rank, example: impl FnOnce() -> Example) {
        if let Err(at @ ..KEPT) = self.best.binary_search_by_key(&rank, |&(rank, _)| rank) {
            self.best.insert(at, (rank, example()));
            self.best.truncate(KEPT);
        }
    }
}

impl Examples {
    /// Looks at one document.
    pub fn add(&mut self, matcher: &Matcher, outline: &Outline) {
        for matches in matcher.matches(outline).chunk_by(|a, b| a.schema == b.schema) {
            let shelf = self.0.entry(matches[0].schema).or_default();
            shelf.documents += 1;
            let ranked = matches.iter().filter_map(|found| Some((rank(outline, found)?, found)));
            if let Some((rank, found)) = ranked.min_by_key(|&(rank, _)| rank) {
                shelf.offer(rank, || {
                    let telling = matcher.telling(outline, found);
                    let (document, title) = (telling.document, outline.title.clone());
                    Example { document, title, steps: telling.steps, passages: telling.passages }
                });
            }
        }
    }

    /// Adds those of other documents, which the same matcher found.
    pub fn merge(&mut self, other: Self) {
        for (schema, Shelf { documents, best }) in other.0 {
            let shelf = self.0.entry(schema).or_default();
            shelf.documents += documents;
            best.into_iter().for_each(|(rank, example)| shelf.offer(rank, || example));
        }
    }

    /// Gives the matcher's schemas their examples and their numbers of documents.
    pub fn attach(mut self, schemas: &mut Schemas) {
        for (number, schema) in schemas.schemas.iter_mut().enumerate() {
            let Shelf { documents, best } = self.0.remove(&number).unwrap_or_default();
            (schema.documents, schema.examples) = (documents, best.into_iter().map(|(_, example)| example).collect());
        }
    }
}

/// Many steps with one hero, in few words.
fn rank(outline: &Outline, found: &Match) -> Option<Rank> {
    let spans = sentences(outline, found).into_iter().map(|sentence| outline.sentences[sentence]);
    let length: usize = spans.map(|span| span.end - span.start).sum();
    let worth = (found.linked + found.told().count()) as i64 * STEP_WORTH - length as i64;
    (length <= LONGEST).then_some((Reverse(worth), outline.signature.rank))
}
