//! `taleweft._native`, on which the package in `python/` is built. It reads arguments and calls the API.
//!
//! Options and nested results cross as JSON, and tables as Parquet, so each keeps the one form that the API gives it.
//! Whatever may take long is a [`job::Job`], which runs apart from Python's threads.

mod crossing;
mod document;
mod failure;
mod input;
mod job;
mod library;
mod reports;
mod schemas;
mod scripts;
mod spark;
mod stories;
mod waiting;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use taleweft::Output;

use crate::failure::Result;

#[pymodule(name = "_native")]
fn native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<document::Document>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<job::Pipeline>()?;
    module.add_class::<library::Library>()?;
    module.add_class::<reports::Reports>()?;
    module.add_class::<schemas::Schemas>()?;
    module.add_class::<scripts::Model>()?;
    module.add_class::<spark::Parts>()?;
    module.add_class::<stories::Story>()?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(write_file, module)?)
}

/// Runs the `taleweft` command, and gives its exit code.
#[pyfunction]
fn command(py: Python, words: Vec<OsString>, program: Vec<OsString>) -> u8 {
    py.detach(|| taleweft_cli::run(words, program))
}

/// Writes a file whole or not at all.
#[pyfunction]
fn write_file(py: Python, path: PathBuf, content: &[u8]) -> Result<()> {
    py.detach(|| {
        let mut output = Output::create(&path)?;
        output.put_raw(content)?;
        Ok(output.finish()?)
    })
}
