//! The commands that make a table of any documents.

use pyo3::prelude::*;
use taleweft::library::Needs;
use taleweft::{Grouping, Report, options, reports};

use crate::crossing::{from_json, table};
use crate::failure::{Result, wrong_call};
use crate::job::{Job, Pipeline};
use crate::library::Library;
use crate::schemas::Schemas;

/// Starts a job that ends with the table of a report on the chosen events.
fn on_events<R: Report + 'static>(pipeline: &Pipeline, arguments: &str, make: fn(reports::Events) -> R) -> Result<Job> {
    let options = from_json::<options::Events>(arguments)?;
    let needs = Needs::of_events(&options, pipeline.0.has_aliases());
    let job = Job::start(pipeline, move |pipeline, records, caller| {
        let (pipeline, records) = pipeline.grouping(options.actors()?, records, caller)?;
        table(|to| pipeline.report(records, &make(options.report()), to, caller))
    })?;
    Ok(job.needing(needs))
}

/// Each method starts a job that ends with a table.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Reports;

#[pymethods]
impl Reports {
    #[staticmethod]
    fn words(pipeline: &Pipeline) -> Result<Job> {
        Job::start(pipeline, |pipeline, records, caller| table(|to| pipeline.write_documents(records, to, caller)))
    }

    #[staticmethod]
    fn entities(pipeline: &Pipeline, kind: Option<&str>, all: bool) -> Result<Job> {
        let r#type = kind.map(str::parse).transpose().map_err(wrong_call)?;
        Job::report(pipeline, move || Ok(reports::Entities { all, r#type }))
    }

    #[staticmethod]
    fn quotes(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || Ok(from_json::<options::Quotes>(&arguments)?.report()?))
    }

    #[staticmethod]
    fn events(pipeline: &Pipeline, arguments: &str) -> Result<Job> {
        on_events(pipeline, arguments, |events| events)
    }

    #[staticmethod]
    fn triples(pipeline: &Pipeline, arguments: &str) -> Result<Job> {
        on_events(pipeline, arguments, reports::Triples)
    }

    #[staticmethod]
    fn counts(pipeline: &Pipeline, arguments: &str, by: Vec<String>) -> Result<Job> {
        let groupings = by.iter().map(|name| name.parse()).collect::<Result<Vec<Grouping>, _>>();
        let (options, groupings) = (from_json::<options::Events>(arguments)?, groupings.map_err(wrong_call)?);
        let needs = Needs::of_events(&options, pipeline.0.has_aliases());
        let job = Job::start(pipeline, move |pipeline, records, caller| {
            let (pipeline, records) = pipeline.grouping(options.actors()?, records, caller)?;
            let (counts, progress) = pipeline.count(records, &options.report(), &groupings, caller)?;
            table(|to| progress.unless_all_failed(|| counts.write(to)))
        })?;
        Ok(job.needing(needs))
    }

    #[staticmethod]
    fn chains(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || Ok(from_json::<options::Chains>(&arguments)?.report()?))
    }

    #[staticmethod]
    fn partial_chains(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || {
            Ok(reports::PartialChains::from(from_json::<options::Chains>(&arguments)?.report()?))
        })
    }

    #[staticmethod]
    fn network(pipeline: &Pipeline, arguments: &str, library: Option<&Library>) -> Result<Job> {
        let options = from_json::<options::Network>(arguments)?;
        let library = library.map(Library::path);
        let needs = Needs::of_events(&options.events, pipeline.0.has_aliases());
        let job = Job::start(pipeline, move |pipeline, records, caller| {
            let library = library.as_deref().map(taleweft::library::Library::open).transpose()?;
            let (pipeline, records) = pipeline.grouping(options.events.actors()?, records, caller)?;
            let (network, progress) = pipeline.network(records, library.as_ref(), &options.into(), caller)?;
            table(|to| progress.unless_all_failed(|| network.write(to)))
        })?;
        Ok(job.needing(needs))
    }

    #[staticmethod]
    fn pairs(pipeline: &Pipeline) -> Result<Job> {
        Job::start(pipeline, |pipeline, records, caller| table(|to| pipeline.relate_pairs(records, to, caller)))
    }

    #[staticmethod]
    fn across(pipeline: &Pipeline, arguments: &str, schemas: Option<&Schemas>) -> Result<Job> {
        let across = from_json::<options::Across>(arguments)?.search(schemas.map(|schemas| (*schemas.0).clone()))?;
        let job = Job::start(pipeline, move |pipeline, records, caller| {
            table(|to| pipeline.relate_across(records, &across, to, caller))
        })?;
        Ok(job.needing(Needs::Vectors))
    }
}
