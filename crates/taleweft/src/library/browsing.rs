//! A library's documents as a reader leafs through them.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Span, Text};
use taleweft_library::{DocumentKey, Filter, Genre, Heading, Library, Prose, Result, Summary, picture_id};

use crate::Portion;

/// The characters of a text's opening.
const OPENING: usize = 220;

/// A document in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Preview {
    /// What names it.
    #[serde(flatten)]
    pub heading: Heading,
    /// Its first words.
    pub opening: String,
    /// The number of its words.
    pub words: usize,
    /// The collections that it is in.
    pub collections: Vec<String>,
    /// Whether it repeats another document.
    pub is_reprint: bool,
    /// The number of its versions, with the current one.
    pub versions: usize,
    /// What kind of text it is.
    pub genre: Genre,
    /// The id of its picture, if it is a photo.
    pub picture: Option<String>,
}

/// One document's heading.
pub fn heading(library: &Library, key: DocumentKey) -> Result<Heading> {
    Ok(Heading::from(&library.summary(key)?))
}

/// The documents that pass a filter, the last added first, without the `skipped` first ones.
pub fn previews(library: &Library, filter: &Filter, skipped: usize, top: usize) -> Result<Portion<Preview>> {
    library.snapshot(|library| {
        let preview = |&key: &DocumentKey| {
            let (summary, Prose { text, .. }) = (library.summary(key)?, library.prose(key)?);
            let (heading, is_reprint) = (Heading::from(&summary), summary.original.is_some());
            let (genre, picture) = (library.genre(key)?, picture_id(&summary.fields()).map(String::from));
            let Summary { words, collections, versions, .. } = summary;
            Ok(Preview { heading, opening: opening(&text), words, collections, is_reprint, versions, genre, picture })
        };
        let keys = library.keys(filter)?;
        let items = keys.iter().rev().skip(skipped).take(top).map(preview).collect::<Result<_>>()?;
        Ok(Portion { items, total: keys.len() })
    })
}

/// A text's first words, on one line.
pub(super) fn opening(text: &Text) -> String {
    let words: Vec<&str> = text.slice(Span { start: 0, end: OPENING.min(text.len()) }).split_whitespace().collect();
    match words.split_last() {
        Some((_, whole)) if text.len() > OPENING => whole.join(" ") + "…",
        _ => words.join(" "),
    }
}

/// The documents that pass a filter and were added just before and just after one.
pub fn neighbours(library: &Library, filter: &Filter, key: DocumentKey) -> Result<[Option<Heading>; 2]> {
    let keys = library.keys(filter)?;
    let near = [keys.iter().rfind(|&&other| other < key), keys.iter().find(|&&other| other > key)];
    let [before, after] = near.map(|key| key.map(|&key| heading(library, key)).transpose());
    Ok([before?, after?])
}
