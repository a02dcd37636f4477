//! A text's lines, and the paragraphs that they make.

use std::ops::Range;

use taleweft_document::Document;

pub(crate) struct Line {
    pub(crate) words: Range<usize>,
    /// Whether a blank line or the text's start is before it.
    pub(crate) follows_blank: bool,
}

/// The lines that have words.
pub(crate) fn lines(document: &Document) -> Vec<Line> {
    let mut lines = Vec::<Line>::new();
    for (at, word) in document.words.iter().enumerate() {
        let gap = if at > 0 && document.words[at - 1].end < word.start { document.gap_before(at) } else { " " };
        let breaks = match gap {
            " " => 0,
            _ => {
                gap.matches(['\n', '\u{2028}']).count().max(gap.matches('\r').count())
                    + 2 * gap.matches('\u{2029}').count()
            }
        };
        match lines.last_mut().filter(|_| breaks == 0) {
            Some(line) => line.words.end = at + 1,
            None => lines.push(Line { words: at..at + 1, follows_blank: breaks != 1 }),
        }
    }
    lines
}

/// Blank lines part paragraphs. So does a line break after a sentence, unless the text's lines are wrapped.
pub(super) fn paragraphs(lines: &[Line], sentences: &[u32]) -> Vec<Range<usize>> {
    let starts_sentence = |line: &Line| sentences[line.words.start - 1] != sentences[line.words.start];
    let broken = || lines.iter().filter(|line| !line.follows_blank);
    let between = broken().filter(|line| starts_sentence(line)).count();
    let is_wrapped = (broken().count() - between) * 2 >= between;
    let mut paragraphs = Vec::<Range<usize>>::new();
    for line in lines {
        match paragraphs.last_mut().filter(|_| !line.follows_blank && (is_wrapped || !starts_sentence(line))) {
            Some(paragraph) => paragraph.end = line.words.end,
            None => paragraphs.push(line.words.clone()),
        }
    }
    paragraphs
}

/// Whether some words end as a sentence does, perhaps inside marks or brackets.
pub(super) fn ends_sentence(document: &Document, words: Range<usize>) -> bool {
    let text = document.text_of(words).trim_end_matches(['"', '”', '\'', '’', ')', ']', '_', '*']);
    text.ends_with(['.', '?', '!', '…', '—', '-', ':'])
}
