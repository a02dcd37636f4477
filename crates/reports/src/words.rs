//! Documents as a table: a row for each word.

use serde::Serialize;
use taleweft_document::{Document, SmolStr, Upos};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;

/// Each word with its labels.
pub struct Words;

/// One word.
#[derive(Serialize)]
pub struct WordRow {
    document: String,
    sentence: usize,
    word: usize,
    start: usize,
    end: usize,
    form: SmolStr,
    lemma: SmolStr,
    upos: Upos,
    xpos: SmolStr,
    features: SmolStr,
    head: Option<usize>,
    relation: SmolStr,
    supersense: Option<SmolStr>,
    entity: Option<usize>,
    name: Option<String>,
    chapter: Option<usize>,
}

impl Row for WordRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("sentence", Kind::Integer),
        ("word", Kind::Integer),
        ("start", Kind::Integer),
        ("end", Kind::Integer),
        ("form", Kind::Text),
        ("lemma", Kind::Text),
        ("upos", Kind::Text),
        ("xpos", Kind::Text),
        ("features", Kind::Text),
        ("head", Kind::Integer),
        ("relation", Kind::Text),
        ("supersense", Kind::Text),
        ("entity", Kind::Integer),
        ("name", Kind::Text),
        ("chapter", Kind::Integer),
    ];
}

impl Report for Words {
    type Row = WordRow;

    fn rows(&self, document: &Document) -> Vec<WordRow> {
        let words = document.words.iter().zip(document.entities_by_word()).enumerate();
        let rows = words.map(|(at, (word, entity))| WordRow {
            document: document.id.clone(),
            sentence: document.sentence_of(at),
            word: at,
            start: word.start,
            end: word.end,
            form: document.form(at).into(),
            lemma: word.lemma.clone(),
            upos: word.upos,
            xpos: word.xpos.clone(),
            features: word.features.clone(),
            head: word.head,
            relation: word.relation.clone(),
            supersense: word.supersense.clone(),
            entity,
            name: entity.map(|entity| document.entities[entity].name.clone()),
            chapter: document.chapter_at(word.start),
        });
        rows.collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        page.line(0, 0).words(Ink::Plain, document.text.as_str());
    }
}
