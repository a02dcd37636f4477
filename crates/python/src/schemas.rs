//! Narrative schemas.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use taleweft::schemas::{self, Learning, Options, Schema, Shortfall, Tellings};

use crate::crossing::{from_json, table};
use crate::failure::{Result, bad_input};
use crate::job::{Job, Pipeline};

pub fn options(arguments: &str) -> Result<Options> {
    Ok(from_json::<taleweft::options::Schemas>(arguments)?.checked()?)
}

/// Schemas, with a note on each thing that the corpus had too little for.
pub fn with_notes(schemas: schemas::Schemas, shortfalls: &[Shortfall]) -> (Schemas, Vec<String>) {
    (Schemas(schemas.into()), shortfalls.iter().map(Shortfall::to_string).collect())
}

/// The schemas of one corpus.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Schemas(pub Arc<schemas::Schemas>);

#[pymethods]
impl Schemas {
    #[new]
    fn new(file: &str) -> Result<Self> {
        Ok(Self(Arc::new(file.parse().map_err(bad_input)?)))
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> Result<Self> {
        py.detach(|| Ok(Self(schemas::open(&path)?.into())))
    }

    #[staticmethod]
    fn learn(pipeline: &Pipeline, arguments: &str, keep_reprints: bool) -> Result<Job> {
        let learning = Learning { options: options(arguments)?, keep_reprints };
        Job::start(pipeline, move |pipeline, records, caller| {
            let learned = pipeline.learn_schemas(records, &learning, caller)?;
            Ok(with_notes(learned.schemas, &learned.shortfalls))
        })
    }

    /// Only those at these places.
    fn chosen(&self, places: Vec<usize>) -> Self {
        let schemas = places.into_iter().filter_map(|at| self.0.schemas.get(at).cloned()).collect();
        Self(Arc::new(schemas::Schemas { schemas, ..*self.0 }))
    }

    fn tellings(&self, pipeline: &Pipeline) -> Result<Job> {
        let schemas = self.0.clone();
        Job::report(pipeline, move || Ok(Tellings::new(&schemas)))
    }

    fn steps(&self) -> Vec<Vec<String>> {
        self.0.schemas.iter().map(Schema::steps).collect()
    }

    fn table(&self, py: Python) -> Result<Vec<u8>> {
        py.detach(|| table(|to| schemas::write(&self.0.schemas, to)))
    }

    fn svg(&self) -> String {
        schemas::svg(&self.0.schemas)
    }

    fn to_file(&self) -> String {
        self.0.to_file()
    }
}
