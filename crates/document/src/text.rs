//! Text that is sliced by code points, as Python slices it.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Chapter, chapter};

/// A stretch of a [`Text`] in code points, end excluded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Span {
    /// The first code point.
    pub start: usize,
    /// The code point after the last.
    pub end: usize,
}

impl Span {
    /// Whether `other` lies wholly inside this span.
    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// A text as the user gave it, with an index between code points and bytes.
#[derive(Clone, Debug, Default, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Text {
    string: String,
    /// The (code point, byte) offsets just after each character of several bytes. English has few of them.
    wide: Vec<(usize, usize)>,
    chapters: OnceLock<Vec<Chapter>>,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.string == other.string
    }
}

impl Text {
    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The length in code points.
    pub fn len(&self) -> usize {
        let (offset, byte) = self.wide.last().copied().unwrap_or_default();
        offset + (self.string.len() - byte)
    }

    /// Whether the text has no characters.
    pub fn is_empty(&self) -> bool {
        self.string.is_empty()
    }

    /// The text of a span.
    ///
    /// # Panics
    /// If the span runs backwards or past the end.
    pub fn slice(&self, span: Span) -> &str {
        &self.string[self.byte_of_offset(span.start)..self.byte_of_offset(span.end)]
    }

    /// Its chapters in order, if it has numbered headings. They are looked for once.
    pub fn chapters(&self) -> &[Chapter] {
        self.chapters.get_or_init(|| chapter::find(&self.string))
    }

    /// The byte at which the code point `offset` starts.
    pub fn byte_of_offset(&self, offset: usize) -> usize {
        let before = &self.wide[..self.wide.partition_point(|&(after, _)| after <= offset)];
        let (from, byte) = before.last().copied().unwrap_or_default();
        byte + (offset - from)
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        let mut wide = Vec::new();
        if !string.is_ascii() {
            let characters = string.char_indices().enumerate().filter(|(_, (_, c))| !c.is_ascii());
            wide.extend(characters.map(|(offset, (byte, c))| (offset + 1, byte + c.len_utf8())));
        }
        Self { string, wide, chapters: OnceLock::new() }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Self {
        string.to_owned().into()
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.string)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn slices_count_code_points(string in "[a é€🎉]{0,30}", a in 0..31usize, b in 0..31usize) {
            let (text, count) = (Text::from(string.as_str()), string.chars().count());
            let span = Span { start: a.min(b).min(count), end: a.max(b).min(count) };
            let expected: String = string.chars().take(span.end).skip(span.start).collect();
            prop_assert_eq!(text.slice(span), expected);
            prop_assert_eq!(text.len(), count);
        }
    }
}
