//! Script models.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use taleweft::scripts::{self, Cloze, Sampling, Settings, parse_steps, word_vector};

use crate::crossing::{from_json, table, to_json};
use crate::failure::{Result, wrong_call};
use crate::job::{Job, Pipeline};
use crate::reports::ChainArguments;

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

    /// A model's usual settings, with the user's choice of chains and the user's `changes`.
    #[staticmethod]
    fn settings_for(model: Option<&str>, chains: &str, bare: bool, changes: &str) -> Result<String> {
        let usual = model.map(str::parse).transpose()?.map_or_else(Settings::default, Settings::new);
        let mut usual = from_json::<ChainArguments>(chains)?.choices()?.applied_to(usual)?;
        usual.writing.bare = bare;
        let mut settings = json!(usual);
        for (name, value) in from_json::<Map<String, Value>>(changes)? {
            let value = if name == "skip" && value == "all" { Settings::SKIP_ALL.into() } else { value };
            *settings.get_mut(&name).ok_or_else(|| wrong_call(format!("there is no option {name:?}")))? = value;
        }
        let settings: Settings = serde_json::from_value(settings).map_err(wrong_call)?;
        settings.check()?;
        Ok(to_json(&settings))
    }

    #[staticmethod]
    fn learn(pipeline: &Pipeline, settings: &str) -> Result<Job> {
        let settings = from_json(settings)?;
        Job::start(pipeline, |pipeline, records, caller| Ok(Self(pipeline.learn(records, settings, caller)?.0.into())))
    }

    #[staticmethod]
    fn cloze(pipeline: &Pipeline, settings: &str, against: Option<&str>, folds: Option<usize>) -> Result<Job> {
        if folds.is_some_and(|folds| !(1..=scripts::cloze::FOLDS).contains(&folds)) {
            return Err(wrong_call(format!("the folds must be from 1 to {}", scripts::cloze::FOLDS)));
        }
        let settings: Settings = from_json(settings)?;
        let against = against.map(str::parse).transpose()?.map(|model| settings.rival(model));
        let test = Cloze { settings, against, folds };
        Job::start(pipeline, move |pipeline, records, caller| {
            let (rows, _) = pipeline.cloze(records, &test, caller)?;
            table(|to| scripts::write_cloze(to, &rows))
        })
    }

    fn predict(&self, pipeline: &Pipeline, chain: String, top: usize, entity: Option<String>) -> Result<Job> {
        let model = self.0.clone();
        Job::compute(pipeline, move |pipeline| {
            let question = scripts::read_gap(pipeline, &model, &chain, entity.as_deref())?;
            Ok(to_json(&model.predict(&question.gap, top)))
        })
    }

    fn generate(
        &self,
        pipeline: &Pipeline,
        start: &str,
        steps: usize,
        seed: Option<u64>,
        temperature: f64,
    ) -> Result<Job> {
        let (model, start) = (self.0.clone(), parse_steps(start)?);
        let sampling = seed.map(|seed| Sampling { seed, temperature });
        Job::compute(pipeline, move |_| Ok(to_json(&model.generate(&start, steps, sampling)?)))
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
