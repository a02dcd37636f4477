//! The tables 6.1 to 6.3 of Fahrer's thesis (2016), beside our own figures for the same settings.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;
use taleweft_document::Document;
use taleweft_events::Roles;
use taleweft_scripts::cloze::{self, Sample, Split};
use taleweft_scripts::{Discounting, ModelKind, Monitor, Notation, ScriptError, Settings, WordVectors, Writing};
use taleweft_tables::{Destination, Ink, Kind, OutputError, Row};

use crate::StepWriter;
use crate::cloze::{sample, script_of};

/// The tables' numbers.
pub const THESIS_TABLES: [&str; 3] = ["6.1", "6.2", "6.3"];

/// Published recalls at 10 and at 1, in thousandths. Zeros stand for a blank cell.
type Published = (u16, u16);

/// For each notation: the weighted bigram with markers and without, the unigram, and the bigram and unigram on all skips.
const NOTATIONS: [(Option<Notation>, [Published; 5]); 4] = [
    (None, [(390, 67), (350, 63), (270, 29), (300, 56), (270, 51)]),
    (Some(Notation::Arguments), [(330, 60), (280, 50), (240, 30), (250, 42), (240, 49)]),
    (Some(Notation::Supersenses), [(350, 61), (310, 58), (250, 39), (270, 50), (250, 54)]),
    (Some(Notation::Roles), [(350, 67), (310, 57), (250, 43), (280, 48), (240, 50)]),
];
/// For each discounting, backed off and then interpolated.
const DISCOUNTINGS: [(ModelKind, [Published; 6]); 2] = [
    (ModelKind::WeightedBigram, [(326, 64), (332, 64), (350, 63), (350, 63), (330, 60), (348, 64)]),
    (ModelKind::Bigram, [(303, 56), (309, 57), (306, 55), (314, 56), (0, 0), (0, 0)]),
];
/// For each length of vectors, windows of 1 to 5.
const VECTORS: [(usize, [Published; 5]); 5] = [
    (50, [(299, 74), (309, 72), (306, 69), (305, 64), (301, 65)]),
    (100, [(312, 77), (312, 74), (308, 76), (306, 71), (304, 72)]),
    (150, [(321, 78), (319, 77), (311, 73), (309, 73), (305, 69)]),
    (200, [(329, 79), (320, 77), (314, 75), (312, 73), (306, 70)]),
    (250, [(325, 70), (320, 70), (314, 70), (308, 72), (305, 72)]),
];

/// One cell of the thesis's tables, with our figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct ThesisRow {
    pub table: &'static str,
    pub model: &'static str,
    pub events: String,
    pub setting: String,
    pub tests: Option<usize>,
    pub recall_at_1: Option<f64>,
    pub recall_at_10: Option<f64>,
    pub thesis_recall_at_1: Option<f64>,
    pub thesis_recall_at_10: Option<f64>,
    /// Why we have no figure.
    pub note: Option<String>,
}

impl Row for ThesisRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("table", Kind::Text),
        ("model", Kind::Text),
        ("events", Kind::Text),
        ("setting", Kind::Text),
        ("tests", Kind::Integer),
        ("recall_at_1", Kind::Number),
        ("recall_at_10", Kind::Number),
        ("thesis_recall_at_1", Kind::Number),
        ("thesis_recall_at_10", Kind::Number),
        ("note", Kind::Text),
    ];
}

/// A table's number, and one of its settings by name, in full and with its figures.
type Cell = (&'static str, String, Settings, Published);

fn cells() -> Vec<Cell> {
    use ModelKind::{Bigram, Unigram, WeightedBigram, Word2vec};
    let mut cells = Vec::new();
    for (notation, figures) in NOTATIONS {
        let models = [
            ("markers", Settings::new(WeightedBigram)),
            ("no markers", Settings { markers: false, ..Settings::new(WeightedBigram) }),
            ("adjacent", Settings::new(Unigram)),
            ("skip all", Settings::new(Bigram)),
            ("skip all", Settings { skip: Settings::SKIP_ALL, ..Settings::new(Unigram) }),
        ];
        for ((name, settings), figures) in models.into_iter().zip(figures) {
            cells.push(("6.1", name.into(), settings.with_notation(notation), figures));
        }
        cells.extend(notation.is_none().then(|| ("6.1", String::new(), Settings::new(Word2vec), (330, 79))));
    }
    for (model, figures) in DISCOUNTINGS {
        for (at, figures) in figures.into_iter().enumerate() {
            let ((discounting, name, _), backoff) = (Discounting::ALL[at / 2], at % 2 == 0);
            let name = format!("{name}, {}", if backoff { "backed off" } else { "interpolated" });
            cells.push((
                "6.2",
                name,
                Settings { discounting, backoff, markers: false, ..Settings::new(model) },
                figures,
            ));
        }
    }
    for (dimensions, figures) in VECTORS {
        for (window, figures) in (1..).zip(figures) {
            let settings = Settings { dimensions, window, ..Settings::new(Word2vec) };
            cells.push(("6.3", format!("{dimensions} dimensions, window {window}"), settings, figures));
        }
    }
    cells
}

/// A scenario's roles are the names of its participants' labels.
fn samples(scenarios: &mut BTreeMap<String, Vec<Document>>, writing: &Writing) -> Result<Vec<Sample>, ScriptError> {
    let mut samples = Vec::new();
    for documents in scenarios.values_mut() {
        let labels = documents.iter().filter_map(|document| document.fields.get("participants")?.as_array()).flatten();
        let roles: BTreeSet<_> = labels.filter_map(|label| label.as_str()).filter(|&label| label != "other").collect();
        let roles = Some(roles.into_iter().map(|role| role.to_owned() + "\n").collect());
        let writer = StepWriter::matching(&Writing { roles, ..writing.clone() }, Roles::by_any_sense)?;
        samples.par_extend(documents.par_iter_mut().map(|document| sample(&writer, document)));
    }
    Ok(samples)
}

/// Every setting of some of the [`THESIS_TABLES`], with InScript's stories to test them on.
pub struct ThesisTest {
    cells: Vec<Cell>,
    scenarios: BTreeMap<String, Vec<Document>>,
}

impl ThesisTest {
    /// A test that has no stories yet.
    pub fn new(tables: &[impl AsRef<str>]) -> Self {
        let mut cells = cells();
        cells.retain(|cell| tables.iter().any(|table| table.as_ref() == cell.0));
        Self { cells, scenarios: BTreeMap::new() }
    }

    /// The number of settings.
    pub fn settings(&self) -> usize {
        self.cells.len()
    }

    /// Takes a story, and refuses any other document.
    pub fn add(&mut self, document: Document) -> Result<(), ScriptError> {
        let fault = || ScriptError::Settings(format!("the tables need InScript, and {} is not from it", document.id));
        self.scenarios.entry(script_of(&document).ok_or_else(fault)?.0).or_default().push(document);
        Ok(())
    }

    /// Tests each setting.
    pub fn run(self, vectors: WordVectors, monitor: &Monitor) -> Result<Vec<ThesisRow>, ScriptError> {
        let Self { cells, mut scenarios } = self;
        let mut rows = Vec::new();
        for cells in cells.chunk_by(|a, b| a.2.writing == b.2.writing) {
            let samples = samples(&mut scenarios, &cells[0].2.writing)?;
            for (table, setting, settings, (ten, first)) in cells {
                let (ranks, note) = match cloze::run(&samples, settings, Split::LeaveOneOut, vectors, monitor) {
                    Err(ScriptError::Discounting(why)) => (None, Some(why)),
                    ranks => (Some(ranks?), None),
                };
                let published = |figure: u16| (figure > 0).then(|| f64::from(figure) / 1000.0);
                rows.push(ThesisRow {
                    table,
                    model: settings.model.as_str(),
                    events: settings.writing.name(),
                    setting: setting.clone(),
                    tests: ranks.as_ref().map(|ranks| ranks.tests()),
                    recall_at_1: ranks.as_ref().map(|ranks| ranks.recall(1).value),
                    recall_at_10: ranks.as_ref().map(|ranks| ranks.recall(10).value),
                    thesis_recall_at_1: published(*first),
                    thesis_recall_at_10: published(*ten),
                    note,
                });
            }
        }
        Ok(rows)
    }
}

/// Writes the thesis's tables beside ours.
pub fn write_thesis(destination: Destination, rows: &[ThesisRow]) -> Result<(), OutputError> {
    let shown = |figure: Option<f64>| figure.map_or("  -  ".into(), |figure| format!("{figure:.3}"));
    destination.write_rows(rows, |page| {
        for rows in rows.chunk_by(|a, b| a.table == b.table) {
            page.line(0, 2).words(Ink::Heading, &format!("Table {}", rows[0].table)).tab(60);
            page.put(&[(Ink::Faint, "at 10 (thesis)  at 1 (thesis)")]);
            for row in rows {
                let [ten, their_ten, first, their_first] =
                    [row.recall_at_10, row.thesis_recall_at_10, row.recall_at_1, row.thesis_recall_at_1].map(shown);
                page.line(2, 4).words(Ink::Faint, &row.events).tab(15).words(Ink::Name, row.model).tab(32);
                page.words(Ink::Plain, &row.setting).tab(60);
                page.put(&[(Ink::Plain, &format!("{ten} ({their_ten})   {first} ({their_first})"))]);
                page.words(Ink::Faint, row.note.as_deref().unwrap_or_default());
            }
        }
        page.line(0, 0).words(Ink::Faint, "Our chains, and so our tests, differ from the thesis's.");
    })
}
