//! Schemas for people, as tables, and as a picture.

use serde::Serialize;
use taleweft_document::counted;
use taleweft_schemas::{ClozeScore, Example, Passage, Piece, Schema, SchemaRole, ToldStep, svg};
use taleweft_tables::{Destination, Ink, Kind, OutputError, OutputFormat, Page, Row};

#[derive(Serialize)]
struct SchemaRow<'a> {
    seed: &'a str,
    score: f64,
    verbs: &'a [String],
    steps: Vec<String>,
    roles: &'a [SchemaRole],
    merged: &'a [String],
    documents: u64,
    examples: &'a [Example],
}

impl Row for SchemaRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("seed", Kind::Text),
        ("score", Kind::Number),
        ("verbs", Kind::Texts),
        ("steps", Kind::Texts),
        ("roles", Kind::Text),
        ("merged", Kind::Texts),
        ("documents", Kind::Integer),
        ("examples", Kind::Text),
    ];
}

impl<'a> From<&'a Schema> for SchemaRow<'a> {
    fn from(schema: &'a Schema) -> Self {
        let Schema { seed, score, verbs, roles, merged, documents, examples } = schema;
        Self { seed, score: *score, verbs, steps: schema.steps(), roles, merged, documents: *documents, examples }
    }
}

#[derive(Serialize)]
struct ClozeRow<'a>(&'a ClozeScore);

impl Row for ClozeRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("model", Kind::Text),
        ("tests", Kind::Integer),
        ("candidates", Kind::Integer),
        ("mean_rank", Kind::Number),
        ("recall_at_50", Kind::Number),
    ];
}

/// Writes schemas in any of [`OutputFormat::FOR_PICTURES`].
pub fn write(schemas: &[Schema], destination: Destination) -> Result<(), OutputError> {
    if destination.format == OutputFormat::Svg {
        return destination.output.finish_with(svg(schemas));
    }
    let rows: Vec<SchemaRow> = schemas.iter().map(SchemaRow::from).collect();
    destination.write_rows(&rows, |page| {
        for schema in schemas {
            show(schema, page.line(0, 0));
        }
        page.line(0, 0);
    })
}

/// Writes the results of the paper's cloze test.
pub fn write_cloze(scores: &[ClozeScore], destination: Destination) -> Result<(), OutputError> {
    destination.write_rows(&scores.iter().map(ClozeRow).collect::<Vec<_>>(), |page| {
        for ClozeScore { model, tests, candidates, mean_rank, recall_at_50 } in scores {
            let figures = format!("mean rank {mean_rank:.0} of {candidates}, recall at 50 {recall_at_50:.3}");
            page.line(0, 15).words(Ink::Heading, model).tab(15).words(Ink::Plain, &figures);
            page.words(Ink::Faint, &format!("({tests} tests)"));
        }
        page.line(0, 0);
    })
}

fn show(schema: &Schema, page: &mut Page) {
    page.line(0, 2).words(Ink::Heading, &schema.seed.replace('_', " "));
    let told = counted(schema.documents as usize, "document");
    page.words(Ink::Faint, &format!("· score {:.2} · told in {told}", schema.score));
    for (at, verb) in schema.verbs.iter().enumerate() {
        page.line(2, 6).put(&[(Ink::Faint, &format!("{}.", at + 1))]);
        for piece in schema.step(verb) {
            match piece {
                Piece::Role(role) => page.words(Ink::Name, &schema.roles[role].name),
                Piece::Verb(verb) => page.words(Ink::Verb, &verb),
                Piece::Word(word) => page.words(Ink::Plain, &word),
            };
        }
    }
    for role in schema.roles.iter().filter(|role| !role.fillers.is_empty()) {
        page.line(2, 17).words(Ink::Name, &role.name).tab(17).words(Ink::Faint, &role.fillers.join(", "));
    }
    if let Some(Example { document, title, steps, passages }) = schema.examples.first() {
        let source = title.as_ref().map_or_else(|| document.clone(), |title| format!("{document} · {title}"));
        page.line(2, 4).words(Ink::Faint, &format!("As in {source}"));
        show_passages(passages, steps, page);
    }
}

/// A line for each passage, with the verbs of the steps in colour.
pub(crate) fn show_passages(passages: &[Passage], steps: &[ToldStep], page: &mut Page) {
    for passage in passages {
        let mut start = passage.start;
        page.line(4, 6);
        for word in passage.text.split(char::is_whitespace) {
            let end = start.saturating_add(word.chars().count());
            let is_step = steps.iter().any(|step| (start..end).contains(&step.start));
            page.words(if is_step { Ink::Verb } else { Ink::Plain }, word);
            start = end.saturating_add(1);
        }
    }
}
