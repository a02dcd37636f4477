//! Where each word stands: in which sentence, paragraph and quotation.

mod quotations;

use std::ops::Range;

use taleweft_document::{Document, Tree};

pub(crate) struct Layout<'a> {
    pub(crate) document: &'a Document,
    pub(crate) tree: Tree<'a>,
    /// Each quotation's words, marks included, in the order of their starts.
    pub(crate) quotes: Vec<Range<usize>>,
    sentences: Vec<u32>,
    paragraphs: Vec<u32>,
    /// Each word's innermost quotation.
    innermost: Vec<Option<u32>>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        let count = document.words.len();
        let mut sentences = Vec::with_capacity(count);
        for (number, &sentence) in (0..).zip(&document.sentences) {
            sentences.resize(document.words_in(sentence).end, number);
        }
        let paragraphs = paragraphs(document, &sentences);
        let tree = Tree::new(&document.words);
        let mut layout = Self { document, tree, quotes: vec![], sentences, paragraphs, innermost: vec![None; count] };
        layout.quotes = quotations::find(&layout);
        for (number, words) in (0..).zip(&layout.quotes) {
            layout.innermost[words.clone()].fill(Some(number));
        }
        layout
    }

    pub(crate) fn sentence(&self, word: usize) -> usize {
        self.sentences[word] as usize
    }

    pub(crate) fn paragraph(&self, word: usize) -> usize {
        self.paragraphs[word] as usize
    }

    pub(crate) fn quote(&self, word: usize) -> Option<usize> {
        self.innermost[word].map(|quote| quote as usize)
    }

    pub(crate) fn starts_sentence(&self, word: usize) -> bool {
        word == 0 || self.sentences[word - 1] != self.sentences[word]
    }

    pub(crate) fn starts_paragraph(&self, word: usize) -> bool {
        word == 0 || self.paragraphs[word - 1] != self.paragraphs[word]
    }

    /// A verb's subject, or that of the clause which it continues: "she turned and said".
    pub(crate) fn subject(&self, verb: usize) -> Option<usize> {
        let words = &self.document.words;
        let continues = |word: usize| matches!(words[word].base_relation(), "conj" | "advcl" | "xcomp" | "parataxis");
        let clauses = std::iter::successors(Some(verb), |&verb| words[verb].head.filter(|_| continues(verb)));
        clauses.take(4).find_map(|verb| self.tree.child_by(verb, "nsubj"))
    }
}

/// Blank lines part paragraphs. So does a line break after a sentence, unless the text's lines are wrapped.
fn paragraphs(document: &Document, sentences: &[u32]) -> Vec<u32> {
    let breaks = |word: usize| {
        let gap = document.gap_before(word);
        gap.matches(['\n', '\u{2028}']).count().max(gap.matches('\r').count()) + 2 * gap.matches('\u{2029}').count()
    };
    let breaks: Vec<usize> = (1..sentences.len()).map(breaks).collect();
    let places = || breaks.iter().zip(sentences.windows(2)).map(|(&count, pair)| (count, pair[0] != pair[1]));
    let [inside, between] = [false, true].map(|starts| places().filter(|&place| place == (1, starts)).count());
    let starts = places().map(|(count, starts)| count > 1 || count == 1 && starts && inside * 2 < between);
    let numbers = starts.scan(0, |number, starts| {
        *number += u32::from(starts);
        Some(*number)
    });
    [0].into_iter().chain(numbers).collect()
}
