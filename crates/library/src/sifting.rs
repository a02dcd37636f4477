//! Telling that a stored document lacks a word, in a small part of the time that decoding it takes.

use std::cell::LazyCell;

use memchr::memmem;

use crate::{Packed, packing};

impl Packed {
    /// A test that is false only for a word, in lower case, which is nowhere in the text, the lemmas or the names.
    pub fn may_have(&self) -> impl Fn(&str) -> bool {
        // The columns spell out every string that the text does not.
        let bytes = LazyCell::new(|| {
            let mut bytes = packing::columns_of(&self.analysis).ok()?;
            self.naming.names().chain([self.text().as_str()]).for_each(|part| bytes.extend(part.as_bytes()));
            bytes.make_ascii_lowercase();
            Some(bytes)
        });
        move |word| {
            !word.is_ascii() || bytes.as_ref().is_none_or(|bytes| memmem::find(bytes, word.as_bytes()).is_some())
        }
    }
}
