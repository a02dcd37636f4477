//! The schemas that each document tells.

use serde::Serialize;
use taleweft_document::Document;
use taleweft_schemas::{Matcher, Outline, Schemas, Telling};
use taleweft_tables::{Ink, Kind, Page, Row};

use crate::Report;
use crate::schemas::show_passages;

/// The report of the schemas that each document tells, who plays their roles, and the steps that it leaves out.
pub struct Tellings(Matcher);

impl Tellings {
    /// A report on these schemas.
    pub fn new(schemas: &Schemas) -> Self {
        Self(Matcher::new(schemas))
    }
}

/// One schema that a document tells.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TellingRow(pub Telling);

impl Row for TellingRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("document", Kind::Text),
        ("schema", Kind::Integer),
        ("seed", Kind::Text),
        ("score", Kind::Number),
        ("roles", Kind::Text),
        ("steps", Kind::Text),
        ("missing", Kind::Texts),
        ("passages", Kind::Text),
    ];
}

impl Report for Tellings {
    type Row = TellingRow;

    fn rows(&self, document: &Document) -> Vec<TellingRow> {
        self.0.tellings(&Outline::of(document)).into_iter().map(TellingRow).collect()
    }

    fn show(&self, document: &Document, page: &mut Page) {
        let tellings = self.rows(document);
        page.heading(document);
        if tellings.is_empty() {
            page.line(2, 2).words(Ink::Faint, "no schemas");
        }
        for TellingRow(Telling { seed, roles, steps, missing, passages, .. }) in tellings {
            let told: Vec<&str> = steps.iter().map(|step| step.verb.as_str()).collect();
            page.line(2, 4).words(Ink::Heading, &format!("{seed}:")).words(Ink::Verb, &told.join(" → "));
            if !missing.is_empty() {
                page.words(Ink::Faint, &format!("(leaves out {})", missing.join(", ")));
            }
            for player in roles {
                page.line(4, 6).words(Ink::Faint, &format!("{}:", player.role)).words(Ink::Name, &player.name);
            }
            show_passages(&passages, &steps, page);
        }
    }
}
