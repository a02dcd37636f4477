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
use taleweft_document::{Document, OrderScore, Upos, Vector, Word};
use taleweft_entities::Candidate;
pub use taleweft_neural::FormatError;
use taleweft_neural::Matrix;

pub use crate::bundle::Bundle;
pub use crate::loading::ModelError;
use crate::mention_vectors::Linkable;
use crate::model::Model;
use crate::section::{Reading, Section};
use crate::windows::FRAME;
use crate::word_pieces::Pieces;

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
            let linkables = self.read_words(document, text);
            if document.entities.is_empty() {
                let candidates = self.linked(document, linkables);
                taleweft_entities::resolve(document, &candidates, scorers);
            } else {
                taleweft_entities::complete(document, scorers);
            }
        }
    }

    /// Fills in sentences and words, and gives the words that may head mentions, with their scored links.
    pub fn candidates(&self, document: &mut Document) -> Vec<Candidate> {
        let linkables = self.read_words(document, self.cut(document));
        self.linked(document, linkables)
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
        self.sections(document, self.cut(document), false).into_iter().flat_map(|section| section.vectors).collect()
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

    fn sections(&self, document: &Document, Prepared { pieces, encoded }: Prepared, wants_words: bool) -> Vec<Section> {
        let Document { text, words, .. } = document;
        let reading = Reading { model: self.model(), text, pieces: &pieces, given: words, wants_words };
        if encoded.is_some() {
            return vec![reading.section(0..pieces.atoms.len(), encoded)];
        }
        windows::sections(&pieces).into_par_iter().with_max_len(1).map(|atoms| reading.section(atoms, None)).collect()
    }

    fn linked(&self, document: &Document, mut linkables: Vec<Linkable>) -> Vec<Candidate> {
        linkables.iter_mut().for_each(|linkable| linkable.sentence = document.sentence_of(linkable.candidate.word));
        let links = self.model().linker.links(&linkables);
        linkables.into_iter().zip(links).map(|(linkable, links)| Candidate { links, ..linkable.candidate }).collect()
    }

    fn read_words(&self, document: &mut Document, text: Prepared) -> Vec<Linkable> {
        let (is_raw, mut sections) = (document.words.is_empty(), self.sections(document, text, true));
        document.vectors = sections.iter_mut().flat_map(|section| section.vectors.drain(..)).collect();
        let mut words = Vec::with_capacity(sections.iter().map(|section| section.words.len()).sum());
        let (mut starts, mut candidates) = (Vec::new(), Vec::new());
        document.order_scores.clear();
        for mut section in sections {
            let base = words.len();
            let moved = |own: &OrderScore| OrderScore { first: base + own.first, second: base + own.second, ..*own };
            document.order_scores.extend(section.order_scores.iter().map(moved));
            starts.extend(section.starts.iter().map(|start| base + start));
            section.candidates.iter_mut().for_each(|own| own.candidate.word += base);
            candidates.append(&mut section.candidates);
            words
                .extend(section.words.into_iter().map(|word| Word { head: word.head.map(|head| base + head), ..word }));
        }
        if is_raw {
            starts.push(words.len());
            document.words = words;
            document.sentences = starts.windows(2).map(|pair| document.span_of(pair[0]..pair[1])).collect();
        } else {
            for (given, word) in document.words.iter_mut().zip(words) {
                *given = Word { head: given.head, ..word };
            }
        }
        candidates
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
