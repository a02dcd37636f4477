//! A passage with names in brackets, and the way back from it to the document.

use std::ops::Range;

use taleweft_document::Span;
use taleweft_library::EntityKey;

use super::Source;

pub(crate) struct Clarified {
    pub text: String,
    /// Where the passage starts in its document.
    start: usize,
    /// Each note's offset in the document, and its bytes in the text.
    notes: Vec<(usize, Range<usize>)>,
}

impl Clarified {
    /// The document's words that some bytes of the text have. A note stands for the letter that it is attached to.
    pub fn span_of(&self, bytes: Range<usize>) -> Span {
        let letter_at = |byte: usize| match self.notes.iter().find(|(_, own)| own.contains(&byte)) {
            Some((offset, own)) => offset.saturating_sub(usize::from(self.text[own.clone()].starts_with(' '))),
            None => {
                let noted =
                    self.notes.iter().filter(|(_, own)| own.end <= byte).map(|(_, own)| &self.text[own.clone()]);
                self.start + self.text[..byte].chars().count() - noted.flat_map(str::chars).count()
            }
        };
        let last = self.text[..bytes.end].char_indices().next_back().map_or(0, |(byte, _)| byte);
        Span { start: letter_at(bytes.start), end: letter_at(last) + 1 }
    }

    /// The name that follows the word which ends at an offset.
    pub fn name_after(&self, offset: usize) -> Option<&str> {
        let mut notes = self.notes.iter().filter(|(own, _)| *own == offset);
        let name = notes.find_map(|(_, bytes)| self.text[bytes.clone()].strip_prefix(" [")?.strip_suffix(']'))?;
        Some(name.trim_end_matches("’s"))
    }
}

impl Source {
    /// Some sentences with the names that they need.
    pub(crate) fn with_names(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> Clarified {
        let mut notes: Vec<_> = self.gaps(sentences.clone(), familiar).into_iter().filter_map(|gap| gap.note).collect();
        notes.sort();
        let Span { mut start, end } = self.span(sentences);
        let mut clarified = Clarified { text: String::new(), start, notes: Vec::new() };
        for (offset, note) in notes {
            clarified.text += self.document.text.slice(Span { start, end: offset });
            clarified.notes.push((offset, clarified.text.len()..clarified.text.len() + note.len()));
            clarified.text += &note;
            start = offset;
        }
        clarified.text += self.document.text.slice(Span { start, end });
        clarified
    }

    /// Some sentences with names in brackets, if they need any.
    pub(super) fn clarified(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> Option<String> {
        let mut text = self.with_names(sentences.clone(), familiar).text;
        // A bracket that never opened would look like a part of ours.
        for (debris, rest) in [("[]", ""), (" (])", ""), ("(]; ", "("), ("(], ", "(")] {
            text = text.replace(debris, rest);
        }
        Some(text).filter(|text| text != self.text(sentences))
    }
}
