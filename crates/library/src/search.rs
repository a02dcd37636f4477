//! Sentences and documents by their words, with stemming. Scoring them is for whoever asks.

use std::ops::Range;

use rusqlite::{Connection, Row, params};
use taleweft_document::{Document, Upos};

use crate::sql::{Fetched, Statements};
use crate::{
    Citations, DocumentKey, Genre, Library, LibraryError, Result, SentenceKey, entities, forms, genres, sentence_dates,
};

/// The longest text has fewer sentences than fit in this many bits.
pub(crate) const SENTENCE_BITS: u32 = 25;

/// The tables that version 1 lacked.
pub(crate) const TABLES: &str = include_str!("search.sql");

/// What the indexes are given of one document.
pub(crate) struct Indexed {
    sentences: Vec<IndexedSentence>,
    forms: Vec<(usize, String)>,
    days: Vec<u8>,
    genre: Genre,
    citations: Citations,
}

impl Indexed {
    pub(crate) fn of(document: &Document) -> Self {
        let (forms, days) = (forms::rows(document), sentence_dates::days(document));
        Self {
            sentences: indexed_sentences(document),
            forms,
            days,
            genre: genres::of(document),
            citations: Citations::of(document),
        }
    }
}

struct IndexedSentence {
    bytes: Range<usize>,
    /// The names of the entities that it mentions by other words.
    names: String,
}

impl Library {
    /// The document and number of every sentence with any of `terms`, in order.
    ///
    /// A term of several words is a phrase, and no sign in it has a special meaning. A sentence also has the names of
    /// those whom it calls "he" or "the chancellor".
    pub fn sentences_having(&self, terms: &[impl AsRef<str>]) -> Result<Vec<SentenceKey>> {
        self.connection.all("SELECT rowid FROM sentence_words(?1) ORDER BY rowid", [any_of(terms)], sentence_of_row)
    }

    /// Every document with any of `terms` in its text or its title, in order.
    pub fn documents_having(&self, terms: &[impl AsRef<str>]) -> Result<Vec<DocumentKey>> {
        self.documents_matching(any_of(terms))
    }

    /// Every document with any of `terms` in its title, in order.
    pub fn titles_having(&self, terms: &[impl AsRef<str>]) -> Result<Vec<DocumentKey>> {
        self.documents_matching(format!("title : ({})", any_of(terms)))
    }

    fn documents_matching(&self, query: String) -> Result<Vec<DocumentKey>> {
        self.connection.all("SELECT rowid FROM document_words(?1) ORDER BY rowid", [query], |row| row.get(0))
    }

    /// The number of documents that have a term, which tells how common it is.
    pub fn documents_with(&self, term: &str) -> Result<usize> {
        let query = "SELECT count(*) FROM document_words(?1)";
        Ok(self.connection.first(query, [any_of(&[term])], |row| row.get(0))?.unwrap_or(0))
    }

    /// Makes and fills the [`TABLES`] in the file (`main`) or in memory (`temp`).
    pub(crate) fn add_search_tables(&self, database: &str) -> Result<()> {
        self.connection.execute_batch(&TABLES.replace("main.", &format!("{database}.")))?;
        for key in self.connection.all("SELECT key FROM documents", [], |row| row.get(0))? {
            let document = match self.document(key) {
                // It is named when someone asks for it, and must not keep the others from opening.
                Err(LibraryError::Damaged(_)) => continue,
                document => document?,
            };
            forms::insert(&self.connection, key, &forms::rows(&document))?;
            sentence_dates::insert(&self.connection, key, &sentence_dates::days(&document))?;
            genres::insert(&self.connection, key, genres::of(&document))?;
        }
        Ok(())
    }

    /// A file of version 1 that may not be written gets the [`TABLES`] only when a search needs them.
    pub(crate) fn require_search_tables(&self) -> Result<()> {
        if !self.connection.table_exists(None, "sentence_dates")? {
            self.connection.pragma_update(None, "query_only", false)?;
            let added = self.add_search_tables("temp");
            self.connection.pragma_update(None, "query_only", true)?;
            added?;
        }
        Ok(())
    }
}

pub(crate) fn sentence_of_row(row: &Row) -> Fetched<SentenceKey> {
    let rowid: i64 = row.get(0)?;
    Ok(SentenceKey(DocumentKey(rowid >> SENTENCE_BITS), (rowid & ((1 << SENTENCE_BITS) - 1)) as usize))
}

/// FTS5's query for any of some phrases. The empty phrase matches nothing.
pub(crate) fn any_of(terms: &[impl AsRef<str>]) -> String {
    let phrases: Vec<String> = terms.iter().map(|term| term.as_ref().replace(['"', '\0'], " ")).collect();
    format!("\"{}\"", phrases.join("\" OR \""))
}

fn indexed_sentences(document: &Document) -> Vec<IndexedSentence> {
    let bytes_of = |start, end| document.text.byte_of_offset(start)..document.text.byte_of_offset(end);
    let blank = document.sentences.iter().map(|span| bytes_of(span.start, span.end));
    let mut sentences: Vec<_> = blank.map(|bytes| IndexedSentence { bytes, names: String::new() }).collect();
    let is_pronoun = |word: usize| document.words[word].upos == Upos::Pron;
    for entity in &document.entities {
        if entity.mentions.iter().all(|mention| is_pronoun(mention.head)) && entity.members.is_empty() {
            continue;
        }
        let (is_named, mut last) = (entities::is_named(document, entity), None);
        for mention in entity.mentions.iter().filter(|mention| is_named || is_pronoun(mention.head)) {
            let number = document.sentence_of(mention.head);
            let IndexedSentence { bytes, names } = &mut sentences[number];
            if last.replace(number) != Some(number) && !document.text.as_str()[bytes.clone()].contains(&entity.name) {
                names.extend([&entity.name, "\n"]);
            }
        }
    }
    sentences
}

pub(crate) fn insert(
    connection: &Connection,
    key: DocumentKey,
    title: Option<&str>,
    text: &str,
    Indexed { sentences, forms, days, genre, citations }: &Indexed,
) -> Result<()> {
    let mut insert = connection.prepare_cached("INSERT INTO sentence_words (rowid, words, names) VALUES (?, ?, ?)")?;
    for (row, sentence) in (key.0 << SENTENCE_BITS..).zip(sentences) {
        insert.execute(params![row, &text[sentence.bytes.clone()], sentence.names])?;
    }
    forms::insert(connection, key, forms)?;
    sentence_dates::insert(connection, key, days)?;
    genres::insert(connection, key, *genre)?;
    citations.insert(connection, key)?;
    let insert = "INSERT INTO document_words (rowid, words, title) VALUES (?, ?, ?)";
    connection.run(insert, params![key, text, title]).map(drop)
}

pub(crate) fn delete(connection: &Connection, key: DocumentKey, sentences: usize) -> Result<()> {
    for row in (key.0 << SENTENCE_BITS..).take(sentences) {
        connection.run("DELETE FROM sentence_words WHERE rowid = ?1", [row])?;
    }
    forms::delete(connection, key, sentences)?;
    connection.run("DELETE FROM sentence_dates WHERE document = ?1", [key])?;
    connection.run("DELETE FROM citations WHERE document = ?1", [key])?;
    connection.run("DELETE FROM genres WHERE document = ?1", [key])?;
    connection.run("DELETE FROM document_words WHERE rowid = ?1", [key]).map(drop)
}
