//! A text's cast.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;
use taleweft_document::{Document, EntityType, Gender, Number, counted};
use taleweft_events::{Notation, Pairs};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::{Report, TraitCells};

/// A page shows no more of an entity's names, mentions or quotes than this.
const SHOWN: [usize; 3] = [8, 8, 3];

/// Each entity with its mentions, profile and quotes, the most mentioned first.
#[derive(Default)]
pub struct Entities {
    /// Whether to list also those that are mentioned once, have no proper name and say nothing.
    pub all: bool,
    /// The only type to list.
    pub r#type: Option<EntityType>,
}

/// One entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntityRow {
    /// The document's id.
    pub document: String,
    /// The entity's index in the document.
    pub entity: usize,
    /// Its name.
    pub name: String,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// Its other proper names.
    pub aliases: Vec<String>,
    /// The number of its mentions.
    pub count: usize,
    /// Each mention's text.
    pub mentions: Vec<String>,
    /// Where each mention starts.
    pub starts: Vec<usize>,
    /// The slots that it fills, in order.
    pub actions: Vec<String>,
    /// What it says.
    pub quotes: Vec<String>,
    /// Its gender as the text refers to it.
    pub gender: Option<Gender>,
    /// Its number as the text refers to it.
    pub number: Option<Number>,
    /// What it does, undergoes, has and is called.
    #[serde(flatten)]
    pub traits: TraitCells,
    /// The chapters that mention it.
    pub chapters: Vec<usize>,
}

impl Row for EntityRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("entity", Kind::Integer),
        ("name", Kind::Text),
        ("type", Kind::Text),
        ("aliases", Kind::Texts),
        ("count", Kind::Integer),
        ("mentions", Kind::Texts),
        ("starts", Kind::Integers),
        ("actions", Kind::Texts),
        ("quotes", Kind::Texts),
        ("gender", Kind::Text),
        ("number", Kind::Text),
        ("does", Kind::Texts),
        ("does_counts", Kind::Integers),
        ("undergoes", Kind::Texts),
        ("undergoes_counts", Kind::Integers),
        ("has", Kind::Texts),
        ("has_counts", Kind::Integers),
        ("called", Kind::Texts),
        ("called_counts", Kind::Integers),
        ("chapters", Kind::Integers),
    ];
}

impl Report for Entities {
    type Row = EntityRow;

    fn rows(&self, document: &Document) -> Vec<EntityRow> {
        let rows =
            document.entities.iter().zip(document.traits(|_| true)).enumerate().map(|(number, (entity, traits))| {
                EntityRow {
                    document: document.id.clone(),
                    entity: number,
                    name: entity.name.clone(),
                    r#type: entity.r#type,
                    aliases: entity.aliases.clone(),
                    count: entity.mentions.len(),
                    mentions: entity.mentions.iter().map(|mention| document.on_one_line(mention.span())).collect(),
                    starts: entity.mentions.iter().map(|mention| mention.start).collect(),
                    actions: Vec::new(),
                    quotes: Vec::new(),
                    gender: entity.gender,
                    number: entity.number,
                    traits: traits.into(),
                    chapters: {
                        let chapters = entity.mentions.iter().filter_map(|mention| document.chapter_at(mention.start));
                        chapters.collect::<BTreeSet<_>>().into_iter().collect()
                    },
                }
            });
        let mut rows: Vec<EntityRow> = rows.collect();
        for (chain, steps) in document.chains.iter().zip(Pairs.write(document, &document.chains)) {
            rows[chain.entity].actions = steps;
        }
        for quote in &document.quotes {
            if let Some(speaker) = quote.speaker {
                rows[speaker].quotes.push(document.on_one_line(quote.span()));
            }
        }
        rows.retain(|row| {
            let head = &document.words[document.entities[row.entity].mentions[0].head];
            let is_given = document.entities[row.entity].renamed;
            let is_named = (is_given || head.upos == taleweft_document::Upos::Propn) && row.r#type != EntityType::Time;
            (self.all || row.count > 1 || is_named || !row.quotes.is_empty())
                && self.r#type.is_none_or(|only| only == row.r#type)
        });
        rows.sort_by_key(|row| Reverse(row.count));
        rows
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let rows = self.rows(document);
        page.heading(document);
        if rows.is_empty() {
            page.line(2, 2).words(Ink::Faint, "no entities");
        }
        for row in rows {
            page.line(2, 4).words(Ink::Name, &row.name);
            let kind = row.gender.map_or(row.r#type.to_string(), |gender| format!("{}, {gender}", row.r#type));
            page.put(&[(Ink::Faint, &format!("({kind}, {})", counted(row.count, "mention")))]);
            show_list(page, "also", Ink::Name, &row.aliases, SHOWN[0], ", ");
            show_list(page, "mentions", Ink::Plain, &row.mentions, SHOWN[1], " · ");
            row.traits.show(page, 4);
            show_list(page, "says", Ink::Plain, &row.quotes, SHOWN[2], " ");
        }
    }
}

fn show_list(page: &mut Page, label: &str, ink: Ink, items: &[String], most: usize, between: &str) {
    if !items.is_empty() {
        page.line(4, 14).words(Ink::Faint, label).tab(14).words(ink, &items[..items.len().min(most)].join(between));
    }
    if items.len() > most {
        page.words(Ink::Faint, &format!("and {} more", items.len() - most));
    }
}
