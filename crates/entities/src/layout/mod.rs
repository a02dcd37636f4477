//! Where each word stands: in which sentence, paragraph and quotation.

mod dashes;
mod labels;
mod lines;
mod quotations;

use std::cmp::Reverse;
use std::ops::Range;

use taleweft_document::{Document, Tree};

pub(crate) use self::labels::{LabelledTurn, labelled_turns};
pub(crate) use self::lines::{Line, lines};

pub(crate) struct Layout<'a> {
    pub(crate) document: &'a Document,
    pub(crate) tree: Tree<'a>,
    pub(crate) paragraphs: Vec<Range<usize>>,
    /// Each quotation's words, marks included, in the order of their starts.
    pub(crate) quotes: Vec<Range<usize>>,
    pub(crate) labelled: &'a [LabelledTurn],
    sentence_of: Vec<u32>,
    paragraph_of: Vec<u32>,
    /// Each word's innermost quotation.
    innermost: Vec<Option<u32>>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(document: &'a Document, lines: &[Line], labelled: &'a [LabelledTurn]) -> Self {
        let count = document.words.len();
        let (mut sentence_of, mut paragraph_of) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (number, &sentence) in (0..).zip(&document.sentences) {
            sentence_of.resize(document.words_in(sentence).end, number);
        }
        let paragraphs = lines::paragraphs(lines, &sentence_of);
        (0..).zip(&paragraphs).for_each(|(number, words)| paragraph_of.resize(words.end, number));
        let (tree, innermost) = (Tree::new(&document.words), vec![None; count]);
        let mut layout =
            Self { document, tree, paragraphs, quotes: vec![], labelled, sentence_of, paragraph_of, innermost };
        let turns = labelled.iter().map(|turn| turn.speech.clone());
        layout.quotes = nested(turns.chain(dashes::find(&layout, lines)).chain(quotations::find(&layout)).collect());
        for (number, words) in (0..).zip(&layout.quotes) {
            layout.innermost[words.clone()].fill(Some(number));
        }
        layout
    }

    /// The words of the label before a quotation, if it has one.
    pub(crate) fn label(&self, quote: usize) -> Option<Range<usize>> {
        let at = self.labelled.binary_search_by_key(&self.quotes[quote].start, |turn| turn.speech.start).ok()?;
        Some(self.labelled[at].label.clone())
    }

    /// Whether a dash opens a quotation.
    pub(crate) fn has_dash(&self, quote: &Range<usize>) -> bool {
        self.document.form(quote.start).starts_with(dashes::DASHES)
    }

    /// A quotation's last word before any closing mark.
    pub(crate) fn last_word(&self, quote: &Range<usize>) -> usize {
        let is_closed = quote.len() > 1 && self.document.form(quote.end - 1).chars().all(quotations::is_mark);
        quote.end - 1 - usize::from(is_closed)
    }

    pub(crate) fn sentence(&self, word: usize) -> usize {
        self.sentence_of[word] as usize
    }

    pub(crate) fn paragraph(&self, word: usize) -> usize {
        self.paragraph_of[word] as usize
    }

    pub(crate) fn quote(&self, word: usize) -> Option<usize> {
        self.innermost[word].map(|quote| quote as usize)
    }

    pub(crate) fn starts_sentence(&self, word: usize) -> bool {
        word == 0 || self.sentence_of[word - 1] != self.sentence_of[word]
    }

    pub(crate) fn starts_paragraph(&self, word: usize) -> bool {
        word == 0 || self.paragraph_of[word - 1] != self.paragraph_of[word]
    }

    /// A verb's subject, or that of the clause which it continues: "she turned and said".
    pub(crate) fn subject(&self, verb: usize) -> Option<usize> {
        let words = &self.document.words;
        let continues = |word: usize| matches!(words[word].base_relation(), "conj" | "advcl" | "xcomp" | "parataxis");
        let clauses = std::iter::successors(Some(verb), |&verb| words[verb].head.filter(|_| continues(verb)));
        clauses.take(4).find_map(|verb| self.tree.child_by(verb, "nsubj"))
    }
}

/// Quotations in the order of their starts, without those that share a start with another or run out of it.
fn nested(mut quotes: Vec<Range<usize>>) -> Vec<Range<usize>> {
    quotes.sort_unstable_by_key(|words| (words.start, Reverse(words.end)));
    quotes.dedup_by_key(|words| words.start);
    let mut ends = Vec::new();
    quotes.retain(|words| {
        ends.retain(|&end| end > words.start);
        let fits = ends.last().is_none_or(|&end| words.end <= end);
        ends.extend(fits.then_some(words.end));
        fits
    });
    quotes
}
