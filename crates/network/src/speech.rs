//! Who speaks to whom in one document.

use taleweft_document::Document;

/// What each edge of such a network is called.
pub(crate) const RELATION: &str = "speak to";

/// The speaker, the addressee and the words of each quote or piece of reported speech that has both.
pub(crate) fn turns(document: &Document) -> impl Iterator<Item = (usize, usize, String)> {
    document.speech().into_iter().filter_map(|(quote, _)| {
        let words = || document.excerpt(quote.span(), document.words_in(quote.span()).start);
        Some((quote.speaker?, quote.addressee?, words()))
    })
}
