//! Puts a text's sections together as they are read, so that a book's mentions never all keep their vectors at once.

use taleweft_document::{Document, OrderScore, Vector, Word};
use taleweft_entities::Candidate;

use crate::linker::{Linker, REACH};
use crate::mention_vectors::Linkable;
use crate::section::Section;

/// What has been read so far. Every index counts from the text's start.
#[derive(Default)]
pub(crate) struct Assembly {
    words: Vec<Word>,
    /// Each sentence's first word.
    starts: Vec<usize>,
    vectors: Vec<Vector>,
    order_scores: Vec<OrderScore>,
    candidates: Vec<Candidate>,
    /// The last of the candidates, to which later ones may still link.
    in_reach: Vec<Linkable>,
}

impl Assembly {
    pub(crate) fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), ..Self::default() }
    }

    /// Adds the next sections. Their mentions become candidates only if there is a `linker`.
    pub(crate) fn extend(&mut self, sections: Vec<Section>, document: &Document, linker: Option<&Linker>) {
        let linked = self.in_reach.len();
        sections.into_iter().for_each(|section| self.push(section, document));
        let Some(linker) = linker else { return self.in_reach.clear() };
        let forgotten = self.candidates.len() - linked;
        for (linkable, mut links) in self.in_reach[linked..].iter().zip(linker.links(&self.in_reach, linked)) {
            links.iter_mut().for_each(|link| link.antecedent += forgotten);
            self.candidates.push(Candidate { links, ..linkable.candidate });
        }
        self.in_reach.drain(..self.in_reach.len().saturating_sub(REACH));
    }

    fn push(&mut self, section: Section, document: &Document) {
        let base = self.words.len();
        let moved = |own: &OrderScore| OrderScore { first: base + own.first, second: base + own.second, ..*own };
        self.order_scores.extend(section.order_scores.iter().map(moved));
        self.starts.extend(section.starts.iter().map(|start| base + start));
        self.vectors.extend(section.vectors);
        let moved = |word: Word| Word { head: word.head.map(|head| base + head), ..word };
        self.words.extend(section.words.into_iter().map(moved));
        for mut linkable in section.candidates {
            let word = base + linkable.candidate.word;
            linkable.candidate.word = word;
            linkable.sentence = if document.words.is_empty() {
                self.starts.partition_point(|&start| start <= word).saturating_sub(1)
            } else {
                document.sentence_of(word)
            };
            self.in_reach.push(linkable);
        }
    }

    /// Gives the document what was read. Words that it had keep their trees.
    pub(crate) fn finish(self, document: &mut Document) -> Vec<Candidate> {
        let Self { mut words, mut starts, vectors, order_scores, candidates, .. } = self;
        (document.vectors, document.order_scores) = (vectors, order_scores);
        if document.words.is_empty() {
            starts.push(words.len());
            words.shrink_to_fit();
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
