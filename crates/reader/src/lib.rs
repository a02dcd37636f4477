//! Text to all that needs the model: words, sentences, trees, supersenses and entities.
//!
//! ```
//! use taleweft_document::Document;
//! use taleweft_reader::Reader;
//!
//! let mut document = Document::new("tea", "Ada made tea. She drank it.");
//! Reader::embedded().read(&mut document);
//! assert_eq!(document.words[5].lemma, "drink");
//! assert_eq!(document.entities[0].mentions.len(), 2);
//! ```

mod assembly;
mod atoms;
mod boundaries;
mod bundle;
mod encoder_inputs;
mod lemmas;
mod linker;
mod loading;
mod long_sentences;
mod mention_vectors;
mod model;
mod normalization;
mod parser;
mod section;
mod sentence_vectors;
mod spanning_tree;
mod tagger;
mod temporal_order;
mod windows;
mod word_pieces;

use std::sync::OnceLock;

use rayon::prelude::*;
use taleweft_document::{Document, Upos, Vector};
use taleweft_entities::Candidate;
pub use taleweft_neural::FormatError;
use taleweft_neural::Matrix;

use crate::assembly::Assembly;
pub use crate::bundle::Bundle;
pub use crate::loading::ModelError;
use crate::model::Model;
use crate::section::{Reading, Section};
use crate::windows::FRAME;
use crate::word_pieces::Pieces;

/// Each thread reads so many sections of a long text before they are put together.
const SECTIONS_PER_ROUND: usize = 16;

/// The trained models, shared by any number of threads.
pub struct Reader {
    bundle: Bundle,
    id: String,
    model: OnceLock<Model>,
}

/// A document's pieces, with their states if they are one window that was encoded already.
struct Prepared {
    pieces: Pieces,
    encoded: Option<Matrix>,
}

impl Reader {
    /// Fills in sentences, vectors, words and entities. Words that are given keep their trees, and gain what they lack.
    ///
    /// A long document is shared among the threads of the current rayon pool, and the result does not depend on them.
    pub fn read(&self, document: &mut Document) {
        self.read_all(&mut [document]);
    }

    /// Gives each document what [`Reader::read`] would. Short ones are read much sooner together.
    pub fn read_all(&self, documents: &mut [&mut Document]) {
        let scorers = &self.model().scorers;
        let texts = self.prepare(documents.iter().map(|document| &**document));
        for (document, text) in documents.iter_mut().zip(texts) {
            let candidates = self.read_words(document, text, document.entities.is_empty());
            if document.entities.is_empty() {
                taleweft_entities::resolve(document, candidates, scorers);
            } else {
                taleweft_entities::complete(document, scorers);
            }
        }
    }

    /// Fills in sentences and words, and gives the words that may head mentions, with their scored links.
    pub fn candidates(&self, document: &mut Document) -> Vec<Candidate> {
        self.read_words(document, self.cut(document), true)
    }

    /// Gives the sentences of a document that has its words their vectors, and changes nothing else.
    pub fn add_vectors(&self, document: &mut Document) {
        document.vectors = self.vectors(document);
    }

    /// A word's vector outside any sentence: the sum of its pieces' vectors.
    pub fn word_vector(&self, word: &str) -> Vec<f32> {
        let mut vector = vec![0.0; self.model().encoder.width()];
        for piece in self.model().vocabulary.of_word(word) {
            vector.iter_mut().zip(self.model().encoder.piece(piece)).for_each(|(sum, value)| *sum += value);
        }
        vector
    }

    /// The vector of a whole text, such as a query.
    pub fn vector(&self, text: &str) -> Vector {
        Vector::mean(&self.vectors(&Document::new("", text)))
    }

    fn vectors(&self, document: &Document) -> Vec<Vector> {
        let mut vectors = Vec::new();
        self.read_sections(document, self.cut(document), false, |sections| {
            vectors.extend(sections.into_iter().flat_map(|section| section.vectors));
        });
        vectors
    }

    fn cut(&self, document: &Document) -> Prepared {
        let Document { text, words, .. } = document;
        let atoms = if words.is_empty() { boundaries::of_text(text.as_str()) } else { boundaries::of_words(document) };
        Prepared { pieces: self.model().vocabulary.encode(atoms), encoded: None }
    }

    /// Cuts the documents, and encodes those that fit in one window side by side.
    fn prepare<'a>(&self, documents: impl Iterator<Item = &'a Document>) -> Vec<Prepared> {
        let Model { vocabulary, encoder, .. } = self.model();
        let mut texts: Vec<_> = documents.map(|document| self.cut(document)).collect();
        let is_short = |text: &&mut Prepared| (1..=encoder.window() - FRAME).contains(&text.pieces.inputs.len());
        let short: Vec<_> = texts.iter_mut().filter(is_short).collect();
        let windows: Vec<_> = short.iter().map(|it| vocabulary.framed(&it.pieces, 0..it.pieces.atoms.len())).collect();
        let states = encoder.encode_all(&windows.iter().map(Vec::as_slice).collect::<Vec<_>>());
        short.into_iter().zip(states).for_each(|(text, states)| text.encoded = Some(states));
        texts
    }

    /// Hands the sections to `take` in order, a round at a time.
    fn read_sections(
        &self,
        document: &Document,
        text: Prepared,
        wants_words: bool,
        mut take: impl FnMut(Vec<Section>),
    ) {
        let (Prepared { pieces, encoded }, Document { text, words, .. }) = (text, document);
        let reading = Reading { model: self.model(), text, pieces: &pieces, given: words, wants_words };
        if encoded.is_some() {
            return take(vec![reading.section(0..pieces.atoms.len(), encoded)]);
        }
        for round in windows::sections(&pieces).chunks(SECTIONS_PER_ROUND * rayon::current_num_threads()) {
            take(round.par_iter().with_max_len(1).map(|atoms| reading.section(atoms.clone(), None)).collect());
        }
    }

    fn read_words(&self, document: &mut Document, text: Prepared, wants_links: bool) -> Vec<Candidate> {
        let mut assembly = Assembly::with_capacity(text.pieces.atoms.len());
        let linker = wants_links.then(|| &self.model().linker);
        self.read_sections(document, text, true, |sections| assembly.extend(sections, document, linker));
        assembly.finish(document)
    }
}

/// Whether [`Reader::read`] has anything to add to a document.
pub fn is_needed(document: &Document) -> bool {
    let has_supersenses = document.words.iter().any(|word| word.supersense.is_some());
    let needs_supersenses =
        document.words.iter().any(|word| matches!(word.upos, Upos::Noun | Upos::Propn | Upos::Verb));
    document.entities.is_empty()
        || document.entities.iter().any(|entity| entity.name.is_empty())
        || document.words.iter().any(|word| word.lemma.is_empty())
        || needs_supersenses && !has_supersenses
}
