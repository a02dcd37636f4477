//! A library's documents and collections, a line for each.

use serde::Serialize;
use serde_json::Value;
use taleweft_document::counted;
use taleweft_document::{Date, Fields};
use taleweft_library::{Collection, Filter, Genre, Library, Summary};

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// One document of a library. Its fields follow these in a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DocumentRow {
    /// Its id.
    pub id: String,
    /// The number of its words.
    pub words: usize,
    /// The number of its sentences.
    pub sentences: usize,
    /// The collections that it is in.
    pub collections: Vec<String>,
    /// The id of the document that it repeats.
    pub reprint_of: Option<String>,
    /// The number of its versions, with the current one.
    pub versions: usize,
    /// What kind of text it is.
    pub genre: Genre,
}

impl Row for DocumentRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("id", Kind::Text),
        ("words", Kind::Integer),
        ("sentences", Kind::Integer),
        ("collections", Kind::Texts),
        ("reprint_of", Kind::Text),
        ("versions", Kind::Integer),
        ("genre", Kind::Text),
    ];
}

#[derive(Serialize)]
struct CollectionRow(Collection);

impl Row for CollectionRow {
    const COLUMNS: &[(&str, Kind)] = &[("name", Kind::Text), ("documents", Kind::Integer), ("words", Kind::Integer)];
}

/// Writes a line for each document that passes a filter.
pub fn write_list(library: &Library, filter: &Filter, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    library.snapshot(|library| {
        let genres = library.genres()?;
        library.each_summary(filter, |mut summary: Summary| {
            let reprint_of = summary.original.map(|original| library.summary(original)).transpose()?.map(|it| it.id);
            let (id, collections) = (std::mem::take(&mut summary.id), std::mem::take(&mut summary.collections));
            let Summary { words, sentences, versions, .. } = summary;
            let genre = genres.get(&summary.key).copied().unwrap_or(Genre::Other);
            let row = DocumentRow { id, words, sentences, collections, reprint_of, versions, genre };
            let says_more = |(name, value): &(String, Value)| name != "genre" || value != genre.as_str();
            let fields = || summary.fields().into_iter().filter(says_more).collect();
            sink.add(row, fields, |row, page| show(row, summary.title.as_deref(), summary.date, page))
                .map_err(Error::from)
        })
    })?;
    Ok(sink.finish()?)
}

fn show(row: &DocumentRow, title: Option<&str>, date: Option<Date>, page: &mut Page) {
    let mut details: Vec<String> = date.iter().map(Date::to_string).collect();
    details.extend((row.genre != Genre::Other).then(|| row.genre.to_string()));
    details.push(counted(row.words, "word"));
    details.extend((!row.collections.is_empty()).then(|| format!("in {}", row.collections.join(", "))));
    details.extend((row.versions > 1).then(|| counted(row.versions, "version")));
    details.extend(row.reprint_of.iter().map(|original| format!("reprint of {original}")));
    page.line(0, 4).put(&[(Ink::Heading, &row.id)]).tab(18);
    if let Some(title) = title {
        page.words(Ink::Plain, title);
    }
    page.put(&[(Ink::Faint, &format!("({})", details.join("; ")))]);
}

/// Writes a line for each collection.
pub fn write_collections(library: &Library, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for collection in library.collections()? {
        sink.add(
            CollectionRow(collection),
            Fields::new,
            |CollectionRow(Collection { name, documents, words }), page| {
                let size = format!("({}; {})", counted(*documents, "document"), counted(*words, "word"));
                page.line(0, 4).put(&[(Ink::Heading, name)]).tab(18).put(&[(Ink::Faint, &size)]);
            },
        )?;
    }
    Ok(sink.finish()?)
}
