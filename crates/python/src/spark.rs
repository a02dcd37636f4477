//! Learning, cut into parts whose results Spark adds up.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use taleweft::schemas::{Counts, Examples, Matcher, Outline, learn};
use taleweft::scripts::{self, ScriptError, Settings, StepWriter, Tally, word_vector};

use crate::crossing::{from_json, to_json};
use crate::document::part;
use crate::failure::{Result, bad_input};
use crate::job::{Job, Pipeline};
use crate::schemas::{Schemas, options, with_notes};
use crate::scripts::Model;

/// Counts as two columns.
type Rows = (Vec<String>, Vec<u64>);

fn outline(bytes: &[u8]) -> Result<Outline> {
    Outline::from_bytes(bytes).ok_or_else(|| bad_input("the executors must all have the same release of Taleweft"))
}

fn merged(parts: &[PyBackedStr]) -> Result<Examples> {
    let mut examples = Examples::default();
    for part in parts {
        examples.merge(serde_json::from_str(part).map_err(bad_input)?);
    }
    Ok(examples)
}

/// What `taleweft.spark` runs on executors, and on the driver at the end.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Parts;

#[pymethods]
impl Parts {
    /// Streams some of each document's lists, as a line of JSON.
    #[staticmethod]
    fn lines(pipeline: &Pipeline, names: Vec<String>) -> Result<Job> {
        Job::stream(pipeline, move |document| {
            let parts = names.iter().filter_map(|name| Some(format!("\"{name}\":{}", part(&document, name)?)));
            format!("{{{}}}\n", parts.collect::<Vec<_>>().join(",")).into_bytes()
        })
    }

    /// Refuses wrong options of reading on the driver, before any task fails on them.
    #[staticmethod]
    fn check_reading(options: &str) -> Result<()> {
        from_json::<taleweft::options::Input>(options).map(drop)
    }

    /// Refuses a model whose parts don't add up.
    #[staticmethod]
    fn check_counted(settings: &str) -> Result<()> {
        let model = from_json::<Settings>(settings)?.model;
        if model.is_counted() { Ok(()) } else { Err(ScriptError::NotCounted(model.as_str()).into()) }
    }

    /// Ends with a script model's counts of all the records.
    #[staticmethod]
    fn tally(pipeline: &Pipeline, settings: &str) -> Result<Job> {
        let settings: Settings = from_json(settings)?;
        Job::start(pipeline, |pipeline, records, caller| {
            let (writer, mut tally) = (StepWriter::new(&settings.writing)?, Tally::new(settings)?);
            let add = |chains: Vec<scripts::Chain>| {
                tally.add(&chains);
                Ok(())
            };
            pipeline.stream(records, caller, |mut document| writer.chains(&mut document), add)?;
            Ok(tally.rows().into_iter().unzip::<_, _, Vec<_>, Vec<_>>())
        })
    }

    #[staticmethod]
    fn model(pipeline: &Pipeline, settings: &str, rows: Rows) -> Result<Job> {
        let mut tally = Tally::new(from_json(settings)?)?;
        Job::compute(pipeline, move |_| {
            rows.0.into_iter().zip(rows.1).try_for_each(|(key, count)| tally.add_row(&key, count))?;
            Ok(Model(scripts::Model::from_tally(tally, word_vector)?.into()))
        })
    }

    /// Streams each document's bands, rank and outline. Spark's numbers are signed, and these keep their order.
    #[staticmethod]
    fn outlines(pipeline: &Pipeline) -> Result<Job> {
        let signed = |number: u64| i64::MIN.wrapping_add_unsigned(number);
        Job::stream(pipeline, move |document| {
            let outline = Outline::of(&document);
            (outline.signature.bands.map(signed).to_vec(), signed(outline.signature.rank), outline.to_bytes())
        })
    }

    /// For each first word of a schema count's key, the least sum that matters.
    #[staticmethod]
    fn thresholds() -> Vec<(&'static str, u64)> {
        Counts::thresholds().collect()
    }

    #[staticmethod]
    fn count(py: Python, outlines: Vec<PyBackedBytes>, arguments: &str) -> Result<Rows> {
        let (method, mut counts) = (options(arguments)?.method, Counts::default());
        py.detach(|| {
            for bytes in &outlines {
                counts.merge(&Counts::of(&outline(bytes)?, method));
            }
            Ok(counts.rows().into_iter().unzip())
        })
    }

    /// Ends with schemas that have no examples yet, and any notes.
    #[staticmethod]
    fn schemas(pipeline: &Pipeline, arguments: &str, rows: Rows) -> Result<Job> {
        let (options, mut counts) = (options(arguments)?, Counts::default());
        Job::compute(pipeline, move |_| {
            rows.0.into_iter().zip(rows.1).try_for_each(|(key, sum)| counts.add_row(&key, sum)).map_err(bad_input)?;
            let (schemas, shortfalls) = learn(&counts, &options);
            Ok(with_notes(schemas, &shortfalls))
        })
    }

    /// The best examples among those that were found before, and in these outlines.
    #[staticmethod]
    fn examples(
        py: Python,
        schemas: &Schemas,
        found: Vec<PyBackedStr>,
        outlines: Vec<PyBackedBytes>,
    ) -> Result<String> {
        py.detach(|| {
            let (matcher, mut examples) = (Matcher::new(&schemas.0), merged(&found)?);
            for bytes in &outlines {
                examples.add(&matcher, &outline(bytes)?);
            }
            Ok(to_json(&examples))
        })
    }

    #[staticmethod]
    fn with_examples(schemas: &Schemas, found: Vec<PyBackedStr>) -> Result<Schemas> {
        let mut schemas = (*schemas.0).clone();
        merged(&found)?.attach(&mut schemas);
        Ok(Schemas(schemas.into()))
    }
}
