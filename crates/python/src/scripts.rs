//! Script models.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use taleweft::options;
use taleweft::scripts::{self, parse_steps, slot_of, word_vector};

use crate::crossing::{from_json, table, to_json};
use crate::failure::Result;
use crate::job::{Job, Pipeline};

/// A script model.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Model(pub Arc<scripts::Model>);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python, bytes: &[u8]) -> Result<Self> {
        py.detach(|| Ok(Self(scripts::Model::from_bytes(bytes, word_vector)?.into())))
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> Result<Self> {
        py.detach(|| Ok(Self(scripts::open(&path)?.into())))
    }

    /// The settings that the user's options give.
    #[staticmethod]
    fn settings_for(options: &str) -> Result<String> {
        Ok(to_json(&from_json::<options::Model>(options)?.settings()?))
    }

    #[staticmethod]
    fn learn(pipeline: &Pipeline, settings: &str) -> Result<Job> {
        let settings = from_json(settings)?;
        Job::start(pipeline, |pipeline, records, caller| Ok(Self(pipeline.learn(records, settings, caller)?.0.into())))
    }

    #[staticmethod]
    fn cloze(pipeline: &Pipeline, settings: &str, options: &str) -> Result<Job> {
        let test = from_json::<options::Cloze>(options)?.test(from_json(settings)?)?;
        Job::start(pipeline, move |pipeline, records, caller| {
            let (rows, _) = pipeline.cloze(records, &test, caller)?;
            table(|to| scripts::write_cloze(to, &rows))
        })
    }

    fn predict(&self, pipeline: &Pipeline, chain: String, options: &str) -> Result<Job> {
        let (model, options::Predict { top, entity, rank }) = (self.0.clone(), from_json(options)?);
        Job::compute(pipeline, move |pipeline| {
            let question = scripts::read_gap(pipeline, &model, &chain, entity.as_deref())?;
            Ok(to_json(&model.predict_by(rank, &question.gap, top.get())))
        })
    }

    fn generate(&self, pipeline: &Pipeline, start: String, options: &str) -> Result<Job> {
        let (model, options) = (self.0.clone(), from_json::<options::Generate>(options)?);
        Job::compute(pipeline, move |pipeline| {
            let start = scripts::read_start(pipeline, &model, &start, options.entity.as_deref())?;
            let chain = options.chain(&model, &start.gap.before)?;
            // Steps that the caller wrote come back as they were written.
            let shown = chain.iter().map(|step| if start.entity.is_some() { slot_of(step) } else { step });
            Ok(to_json(&shown.collect::<Vec<_>>()))
        })
    }

    fn score(&self, pipeline: &Pipeline, steps: &str) -> Result<Job> {
        let (model, steps) = (self.0.clone(), parse_steps(steps)?);
        Job::compute(pipeline, move |_| Ok(model.score(&steps).iter().map(|step| step.score).collect::<Vec<_>>()))
    }

    fn order(&self, pipeline: &Pipeline, steps: &str) -> Result<Job> {
        let (model, steps) = (self.0.clone(), parse_steps(steps)?);
        Job::compute(pipeline, move |_| Ok(to_json(&model.order(&steps)?)))
    }

    fn settings(&self) -> String {
        to_json(self.0.settings())
    }

    fn documents(&self) -> usize {
        self.0.documents()
    }

    fn slots(&self) -> Vec<(&str, u32)> {
        self.0.slots().collect()
    }

    fn to_bytes(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    fn save(&self, py: Python, path: PathBuf) -> Result<()> {
        py.detach(|| Ok(scripts::save(&self.0, scripts::create(&path)?)?))
    }
}
