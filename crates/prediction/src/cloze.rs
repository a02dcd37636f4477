//! The cloze test on documents.

use serde::{Deserialize, Serialize};
use taleweft_document::Document;
use taleweft_scripts::cloze::{self, Measure, Ranks, Sample, Split};
use taleweft_scripts::{Model, Monitor, ScriptError, Settings, WordVectors};
use taleweft_tables::{Destination, Ink, Kind, OutputError, Row};

use crate::StepWriter;
use crate::steps::make_bare;

/// A cloze test. InScript's stories get the thesis's protocol, and any other corpus is split by document.
#[derive(Clone, Debug, Default)]
pub struct Cloze {
    /// The model to test.
    pub settings: Settings,
    /// A model to compare it with, test by test.
    pub against: Option<Settings>,
    /// How many of the ten folds are tested. Without it, all of InScript and one fold of any other corpus.
    pub folds: Option<usize>,
}

/// How one model did on one scenario, or on all.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "docs/scripts.md describes the columns")]
pub struct ClozeRow {
    pub model: &'static str,
    pub events: String,
    pub scenario: Option<String>,
    pub tests: usize,
    pub recall_at_1: f64,
    pub recall_at_10: f64,
    pub mean_reciprocal_rank: f64,
    pub margin_at_1: Option<f64>,
    pub margin_at_10: Option<f64>,
    pub against: Option<&'static str>,
    pub gain_at_1: Option<f64>,
    pub gain_at_10: Option<f64>,
    pub p_at_1: Option<f64>,
    pub p_at_10: Option<f64>,
}

impl Row for ClozeRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("model", Kind::Text),
        ("events", Kind::Text),
        ("scenario", Kind::Text),
        ("tests", Kind::Integer),
        ("recall_at_1", Kind::Number),
        ("recall_at_10", Kind::Number),
        ("mean_reciprocal_rank", Kind::Number),
        ("margin_at_1", Kind::Number),
        ("margin_at_10", Kind::Number),
        ("against", Kind::Text),
        ("gain_at_1", Kind::Number),
        ("gain_at_10", Kind::Number),
        ("p_at_1", Kind::Number),
        ("p_at_10", Kind::Number),
    ];
}

impl ClozeRow {
    fn new(settings: &Settings, scenario: Option<&str>, ranks: &Ranks, other: Option<(&Settings, &Ranks)>) -> Self {
        let gain = |top| other.and_then(|(_, other)| ranks.gain(other, top));
        Self {
            model: settings.model.as_str(),
            events: settings.writing.name(),
            scenario: scenario.map(Into::into),
            tests: ranks.tests(),
            recall_at_1: ranks.recall(1).value,
            recall_at_10: ranks.recall(10).value,
            mean_reciprocal_rank: ranks.mean_reciprocal_rank().value,
            margin_at_1: ranks.recall(1).margin(),
            margin_at_10: ranks.recall(10).margin(),
            against: other.map(|(settings, _)| settings.model.as_str()),
            gain_at_1: gain(1).map(|gain| gain.value),
            gain_at_10: gain(10).map(|gain| gain.value),
            p_at_1: gain(1).and_then(Measure::p_value),
            p_at_10: gain(10).and_then(Measure::p_value),
        }
    }
}

/// A story's scenario and the spans of its script's events, if it is from InScript.
pub(crate) fn script_of(document: &Document) -> Option<(String, Vec<(usize, usize)>)> {
    let spans = Deserialize::deserialize(document.fields.get("script_events")?).ok()?;
    Some((document.field("scenario")?.into(), spans))
}

pub(crate) fn sample(writer: &StepWriter, document: &mut Document) -> Sample {
    let script = script_of(document);
    if script.is_some() {
        make_bare(document);
    }
    let chains = writer.selection.select(&writer.prepare(document));
    let mut tests = Vec::new();
    for (number, chain) in chains.iter().enumerate() {
        for (at, step) in chain.steps.iter().enumerate() {
            let verb = document.words[document.events[step.event].word].start;
            let is_labelled = |spans: &[(usize, usize)]| spans.iter().any(|span| (span.0..span.1).contains(&verb));
            if script.as_ref().is_none_or(|(_, spans)| step.role.is_core() && is_labelled(spans)) {
                tests.push((number, at));
            }
        }
    }
    let scenario = script.map(|(scenario, _)| scenario).unwrap_or_default();
    Sample { scenario, id: document.id.clone(), chains: writer.write(document, &chains), tests }
}

impl Cloze {
    /// The models that are tested: first that of `against`.
    pub fn models(&self) -> Vec<&Settings> {
        self.against.iter().chain([&self.settings]).collect()
    }

    /// Checks the settings, and gives the way from a document to its sample for each model.
    pub fn sampler(&self) -> Result<impl Fn(Document) -> Vec<Sample> + Sync, ScriptError> {
        let writer = |settings: &Settings| settings.check().and_then(|()| StepWriter::new(&settings.writing));
        let writers = self.models().into_iter().map(writer).collect::<Result<Vec<_>, _>>()?;
        Ok(move |mut document| writers.iter().map(|writer| sample(writer, &mut document)).collect())
    }

    /// Tests each model on its own samples. A model's last row has the mean of its scenarios.
    ///
    /// `base` is the model that the settings start from.
    pub fn run(
        &self,
        samples: &[Vec<Sample>],
        base: Option<&Model>,
        vectors: WordVectors,
        monitor: &Monitor,
    ) -> Result<Vec<ClozeRow>, ScriptError> {
        let has_scenarios = samples[0].iter().any(|sample| !sample.scenario.is_empty());
        if has_scenarios && samples[0].iter().any(|sample| sample.scenario.is_empty()) {
            let fault = "InScript's stories are tested in their own way; give them without other documents";
            return Err(ScriptError::Settings(fault.into()));
        }
        let split = self.folds.map_or(if has_scenarios { Split::LeaveOneOut } else { Split::Folds(1) }, Split::Folds);
        let models = self.models();
        let runs = models.iter().zip(samples).map(|(settings, own)| {
            cloze::run_from(base.filter(|_| settings.start_from.is_some()), own, settings, split, vectors, monitor)
        });
        let ranks = runs.collect::<Result<Vec<Ranks>, _>>()?;

        let mut rows = Vec::new();
        for (number, (settings, own)) in models.iter().zip(&ranks).enumerate() {
            let other = (number > 0).then(|| (models[0], &ranks[0]));
            for ((name, own), (_, first)) in own.scenarios().zip(ranks[0].scenarios()).filter(|_| has_scenarios) {
                rows.push(ClozeRow::new(settings, Some(name), &own, other.map(|(settings, _)| (settings, &first))));
            }
            rows.push(ClozeRow::new(settings, None, own, other));
        }
        Ok(rows)
    }
}

/// Writes a cloze test's results.
pub fn write_cloze(destination: Destination, rows: &[ClozeRow]) -> Result<(), OutputError> {
    let within = |value: f64, margin: Option<f64>| match margin {
        Some(margin) => format!("{value:.3} ± {margin:.3}"),
        None => format!("{value:<13.3}"),
    };
    let gained = |gain: f64, p: Option<f64>| match p {
        Some(p) if p < 0.001 => format!("{gain:+.3} (p < 0.001)"),
        Some(p) => format!("{gain:+.3} (p = {p:.3})"),
        None => format!("{gain:+.3}"),
    };
    destination.write_rows(rows, |page| {
        for rows in rows.split_inclusive(|row| row.scenario.is_none()) {
            page.line(0, 2).words(Ink::Heading, rows[0].model).words(Ink::Faint, &format!("on {}", rows[0].events));
            page.line(18, 18).put(&[(Ink::Faint, "  tests  recall at 1    recall at 10   reciprocal rank")]);
            for row in rows {
                let (first, ten) =
                    (within(row.recall_at_1, row.margin_at_1), within(row.recall_at_10, row.margin_at_10));
                page.line(2, 18).words(Ink::Name, row.scenario.as_deref().unwrap_or("all")).tab(18);
                page.put(&[(Ink::Plain, &format!("{:7}  {first}  {ten}  {:.3}", row.tests, row.mean_reciprocal_rank))]);
                if let (None, Some(other), Some(first), Some(ten)) =
                    (&row.scenario, row.against, row.gain_at_1, row.gain_at_10)
                {
                    let gains = format!("{} at 1, {} at 10", gained(first, row.p_at_1), gained(ten, row.p_at_10));
                    page.line(2, 4).words(Ink::Plain, &format!("against {other}: {gains}"));
                }
            }
        }
    })
}
