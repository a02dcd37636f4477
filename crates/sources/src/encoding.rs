//! Bytes to text, in the encoding that is named or else detected.

use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Decodes the pieces of one file.
#[derive(Clone, Default)]
pub(crate) struct Decoder {
    /// The encoding of pieces that are not UTF-8, if the file or the user has named one.
    pub named: Option<&'static Encoding>,
    /// The file's start, which tells more than a short piece does.
    head: Vec<u8>,
    of_head: OnceLock<Option<&'static Encoding>>,
}

impl Decoder {
    pub fn new(named: Option<&'static Encoding>, head: &[u8]) -> Self {
        Self { named, head: head.into(), of_head: OnceLock::new() }
    }

    pub fn decode(&self, bytes: &[u8]) -> String {
        let of_head = || *self.of_head.get_or_init(|| (!is_utf_8(&self.head)).then(|| detect(&self.head)));
        let encoding =
            if is_utf_8(bytes) { UTF_8 } else { self.named.or_else(of_head).unwrap_or_else(|| detect(bytes)) };
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }
}

/// The detector rules UTF-8 out for one stray byte or a cut letter, which would garble all the others.
fn is_utf_8(bytes: &[u8]) -> bool {
    let (mut letters, mut strays) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        letters += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        strays += usize::from(!chunk.invalid().is_empty());
    }
    letters >= strays
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    // English has too few accents to tell the Latin encodings apart, so a British domain stands for its language.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

/// The encoding that a media type names.
pub(crate) fn charset(content_type: &str) -> Option<&'static Encoding> {
    label_after(content_type, "charset")
}

/// The encoding whose label is the value of `key`.
pub(crate) fn label_after(text: &str, key: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let value = text.split_once(key)?.1.trim_start().strip_prefix('=')?;
    let label = value.split(['"', '\'', ' ', ';', '/', '?']).find(|label| !label.is_empty())?;
    Encoding::for_label_no_replacement(label.as_bytes())
}
