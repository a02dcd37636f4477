//! Reads one section of a text, window by window.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;
use taleweft_document::{OrderScore, Text, Vector, Word};
use taleweft_entities::{Candidate, candidates};
use taleweft_neural::{Matrix, Quantized};

use crate::atoms::Boundary;
use crate::long_sentences::join;
use crate::mention_vectors::{Linkable, PackedVector};
use crate::model::Model;
use crate::sentence_vectors::MeanPooling;
use crate::temporal_order::Predicates;
use crate::windows::{clause_break, full_window_end, window_end};
use crate::word_pieces::Pieces;

/// What has been read. Every index counts from the section's first word.
#[derive(Default)]
pub(crate) struct Section {
    pub(crate) words: Vec<Word>,
    /// Each sentence's first word.
    pub(crate) starts: Vec<usize>,
    pub(crate) vectors: Vec<Vector>,
    pub(crate) candidates: Vec<Linkable>,
    pub(crate) order_scores: Vec<OrderScore>,
    predicates: Predicates,
}

/// The part of an encoded window that is kept: whole sentences, or the first clauses of a very long one.
struct Window {
    floats: Matrix,
    states: Quantized,
    atoms: Range<usize>,
    boundaries: Vec<Boundary>,
    is_unfinished: bool,
}

/// A text ready for the model.
pub(crate) struct Reading<'a> {
    pub(crate) model: &'a Model,
    pub(crate) text: &'a Text,
    pub(crate) pieces: &'a Pieces,
    /// The words that another parser found, if it did.
    pub(crate) given: &'a [Word],
    /// Without this, only the sentences' vectors are found.
    pub(crate) wants_words: bool,
}

impl Reading<'_> {
    /// `encoded` has the states of a section that is one window, if they are known.
    pub(crate) fn section(&self, mut rest: Range<usize>, mut encoded: Option<Matrix>) -> Section {
        let (mut section, mut continues) = (Section::default(), false);
        let mut pooling = MeanPooling::default();
        while !rest.is_empty() {
            let window = self.window(rest.clone(), encoded.take());
            if self.wants_words {
                self.add(&window, continues, &mut section);
            }
            let starts = window.atoms.clone().zip(&window.boundaries).filter(|&(at, &boundary)| {
                if at == rest.start && self.given.is_empty() { !continues } else { boundary == Boundary::Sentence }
            });
            let column = |atom: usize| self.column(rest.start, atom);
            pooling.add(&window.floats, column(rest.start)..column(window.atoms.end), starts.map(|(at, _)| column(at)));
            (rest.start, continues) = (window.atoms.end, window.is_unfinished);
        }
        if let Some(order) = &self.model.order {
            section.order_scores =
                order.scores(&std::mem::take(&mut section.predicates), &section.words, &section.starts);
        }
        Section { vectors: pooling.vectors(&self.model.projection), ..section }
    }

    fn window(&self, rest: Range<usize>, mut encoded: Option<Matrix>) -> Window {
        let (pieces, size) = (self.pieces, self.model.encoder.window());
        let mut atoms = rest.start..window_end(pieces, rest.clone(), size);
        let full = full_window_end(pieces, rest.clone(), size);
        loop {
            let (floats, states, boundaries) = self.encode(atoms.clone(), encoded.take());
            let is_whole = atoms.end == rest.end || pieces.atoms[atoms.end].least == Boundary::Sentence;
            let last_start =
                || (1..atoms.len()).rfind(|&at| boundaries[at] == Boundary::Sentence).map(|at| atoms.start + at);
            let (end, is_unfinished) = match is_whole.then_some(atoms.end).or_else(last_start) {
                Some(end) => (end, false),
                None if atoms.end == full => (clause_break(pieces, atoms.clone(), &boundaries), true),
                None => {
                    atoms.end = full;
                    continue;
                }
            };
            return Window { floats, states, atoms: atoms.start..end, boundaries, is_unfinished };
        }
    }

    fn encode(&self, atoms: Range<usize>, encoded: Option<Matrix>) -> (Matrix, Quantized, Vec<Boundary>) {
        let Model { vocabulary, encoder, tagger, .. } = self.model;
        let floats = encoded.unwrap_or_else(|| encoder.encode(&vocabulary.framed(self.pieces, atoms.clone())));
        let states = floats.quantized();
        let placed = atoms.clone().map(|at| (&self.pieces.atoms[at], self.column(atoms.start, at)));
        let boundaries = tagger.boundaries(&states, placed);
        (floats, states, boundaries)
    }

    /// An atom's column in the window that starts at `start`.
    fn column(&self, start: usize, atom: usize) -> usize {
        1 + self.pieces.firsts[atom] - self.pieces.firsts[start]
    }

    /// Labels a window's words and adds them to the section. `continues` says that its first sentence began before.
    fn add(&self, window: &Window, continues: bool, section: &mut Section) {
        let (atoms, start, base) = (&self.pieces.atoms, window.atoms.start, section.words.len());
        let (mut words, mut firsts, mut sentences) = (Vec::<Word>::new(), Vec::new(), Vec::<Range<usize>>::new());
        for (at, &boundary) in window.atoms.clone().zip(&window.boundaries) {
            if boundary > Boundary::Inside || at == start && self.given.is_empty() {
                if boundary == Boundary::Sentence || words.is_empty() {
                    sentences.push(words.len()..words.len());
                }
                words.push(Word { start: atoms[at].span.start, ..Word::default() });
                firsts.push(at);
            }
            if let (Some(sentence), count, Some(word)) = (sentences.last_mut(), words.len(), words.last_mut()) {
                (sentence.end, word.end) = (count, atoms[at].span.end);
            }
        }
        let columns: Vec<_> = firsts.iter().map(|&atom| self.column(start, atom)).collect();
        if self.given.is_empty() {
            self.model.parser.parse(&window.states, &columns, &sentences, &mut words);
        } else {
            self.copy_given(&mut words);
        }
        let forms: Vec<_> = words.iter().map(|word| self.text.slice(word.span())).collect();
        let referring = self.model.tagger.label(&window.states, &columns, &forms, &mut words);
        if let Some(order) = &self.model.order {
            order.project(&window.floats, &columns, &words, base, &mut section.predicates);
        }

        let vectors = self.model.linker.vectors(&window.states);
        let key = |word: usize| FxBuildHasher.hash_one(atoms[firsts[word]].plain.to_lowercase());
        for candidate in candidates(&words, |word| (referring[word].probability, referring[word].r#type)) {
            let word = candidate.word;
            let last =
                (word..words.len()).rfind(|&part| words[part].head == Some(word) && words[part].relation == "flat");
            section.candidates.push(Linkable {
                candidate: Candidate { word: base + word, ..candidate },
                vector: PackedVector::new(&vectors.column(columns[word]).collect::<Vec<_>>()),
                sentence: 0,
                key: key(word),
                last_key: key(last.unwrap_or(word)),
            });
        }

        section.words.extend(words.into_iter().map(|word| Word { head: word.head.map(|head| base + head), ..word }));
        let mut sentences = sentences.into_iter().map(|sentence| base + sentence.start..base + sentence.end);
        if let (true, Some(&first)) = (continues, section.starts.last())
            && let Some(fragment) = sentences.next()
            && self.given.is_empty()
        {
            join(&mut section.words, first, fragment);
        }
        section.starts.extend(sentences.map(|sentence| sentence.start));
    }

    /// Replaces a window's words with the given ones, with heads that count from the window's first.
    fn copy_given(&self, words: &mut [Word]) {
        let (Some(first), count) = (words.first(), words.len()) else { return };
        let base = self.given.partition_point(|word| word.start < first.start);
        for (word, given) in words.iter_mut().zip(&self.given[base..]) {
            *word = Word {
                head: given.head.and_then(|head| head.checked_sub(base)).filter(|&head| head < count),
                ..given.clone()
            };
        }
    }
}
