//! A story and its exports.

use pyo3::prelude::*;
use taleweft::stories::{self, ExportFormat, StoryError, Titles};

use crate::crossing::{table, to_json};
use crate::failure::{Result, wrong_call};

/// Steps joined into storylines, with the published stories that its exports may link to.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Story(pub stories::Story, pub Titles);

#[pymethods]
impl Story {
    #[new]
    fn new(json: &str, published: Titles) -> Result<Self> {
        Ok(Self(json.parse::<stories::Story>().map_err(StoryError::from)?, published))
    }

    /// The author's whole copy, as `new` takes it.
    fn whole(&self) -> (String, Titles) {
        (to_json(&self.0), self.1.clone())
    }

    /// The export format that a file's name asks for.
    #[staticmethod]
    fn format_of(name: &str) -> Result<String> {
        let endings = ExportFormat::ALL.map(ExportFormat::extension).join(", .");
        let unknown = || wrong_call(format!("end the file's name in one of: .{endings}"));
        Ok(ExportFormat::of_name(name).ok_or_else(unknown)?.to_string())
    }

    /// The steps of the main line, each with the credits of its passages.
    fn main_line(&self) -> Vec<(String, Vec<String>)> {
        let credits = |step: &stories::Step| step.passages.iter().map(stories::Passage::credit_line).collect();
        self.0.main_line().into_iter().map(|step| (to_json(step), credits(step))).collect()
    }

    fn minutes(&self) -> f64 {
        self.0.minutes()
    }

    fn table(&self, py: Python) -> Result<Vec<u8>> {
        py.detach(|| table(|to| stories::write_story(&self.0, to)))
    }

    fn export(&self, py: Python, format: &str) -> Result<String> {
        let format = format.parse().map_err(wrong_call)?;
        Ok(py.detach(|| stories::export(&self.0, format, &self.1)).map_err(StoryError::from)?)
    }

    fn export_file(&self, py: Python, format: &str) -> Result<Vec<u8>> {
        let format = format.parse().map_err(wrong_call)?;
        Ok(py.detach(|| stories::export_file(&self.0, format, &self.1)).map_err(StoryError::from)?)
    }
}
