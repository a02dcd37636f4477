//! The commands that make a table of any documents.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Deserialize;
use taleweft::events::{ChainOptions, EventFilter, Order};
use taleweft::relations::{Across, Reach};
use taleweft::reports::{ChainChoices, NotationName};
use taleweft::{Grouping, NetworkOptions, reports};

use crate::crossing::{from_json, table};
use crate::failure::{Result, wrong_call};
use crate::job::{Job, Pipeline};
use crate::library::Library;
use crate::schemas::Schemas;

#[derive(Deserialize)]
struct EventArguments {
    verb: Vec<String>,
    subject: Vec<String>,
    object: Vec<String>,
    happened: bool,
}

fn chosen_events(arguments: &str) -> Result<reports::Events> {
    let EventArguments { verb, subject, object, happened } = from_json(arguments)?;
    let filter = EventFilter::default().verbs(verb).subjects(subject).objects(object);
    Ok(reports::Events { filter, only_happened: happened })
}

/// Which chains to take, and how to write them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ChainArguments {
    events: Option<NotationName>,
    roles: Option<PathBuf>,
    select: Option<String>,
    nominal: bool,
    prepositions: bool,
    order: Option<OrderName>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum OrderName {
    Text,
    Time,
}

impl ChainArguments {
    pub fn choices(self) -> Result<ChainChoices> {
        let selection = self.select.as_deref().map(str::parse).transpose().map_err(wrong_call)?.unwrap_or_default();
        let order = if self.order == Some(OrderName::Time) { Order::Time } else { Order::Text };
        let options = ChainOptions { nominal: self.nominal, prepositions: self.prepositions, order };
        Ok(ChainChoices { notation: self.events, roles: self.roles, selection, options })
    }
}

#[derive(Deserialize)]
struct AcrossArguments {
    relation: Vec<String>,
    min_score: f32,
    similar: Option<NonZeroUsize>,
    partners: Option<NonZeroUsize>,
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
    fn events(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || chosen_events(&arguments))
    }

    #[staticmethod]
    fn triples(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || chosen_events(&arguments).map(reports::Triples))
    }

    #[staticmethod]
    fn counts(pipeline: &Pipeline, arguments: &str, by: Vec<String>) -> Result<Job> {
        let groupings = by.iter().map(|name| name.parse()).collect::<Result<Vec<Grouping>, _>>();
        let (events, groupings) = (chosen_events(arguments)?, groupings.map_err(wrong_call)?);
        Job::start(pipeline, move |pipeline, records, caller| {
            let (counts, progress) = pipeline.count(records, &events, &groupings, caller)?;
            table(|to| progress.unless_all_failed(|| counts.write(to)))
        })
    }

    #[staticmethod]
    fn chains(pipeline: &Pipeline, arguments: String) -> Result<Job> {
        Job::report(pipeline, move || Ok(from_json::<ChainArguments>(&arguments)?.choices()?.report()?))
    }

    #[staticmethod]
    fn network(
        pipeline: &Pipeline,
        arguments: &str,
        unnamed: bool,
        min_weight: usize,
        library: Option<&Library>,
    ) -> Result<Job> {
        let options = NetworkOptions { events: chosen_events(arguments)?, unnamed, min_weight };
        let library = library.map(Library::path);
        Job::start(pipeline, move |pipeline, records, caller| {
            let library = library.as_deref().map(taleweft::library::Library::open).transpose()?;
            let (network, progress) = pipeline.network(records, library.as_ref(), &options, caller)?;
            table(|to| progress.unless_all_failed(|| network.write(to)))
        })
    }

    #[staticmethod]
    fn pairs(pipeline: &Pipeline) -> Result<Job> {
        Job::start(pipeline, |pipeline, records, caller| table(|to| pipeline.relate_pairs(records, to, caller)))
    }

    #[staticmethod]
    fn across(pipeline: &Pipeline, arguments: &str, schemas: Option<&Schemas>) -> Result<Job> {
        let (AcrossArguments { relation, min_score, similar, partners }, usual) =
            (from_json(arguments)?, Reach::default());
        let across = Across {
            reach: Reach {
                documents: similar.map_or(usual.documents, usize::from),
                sentences: partners.map_or(usual.sentences, usize::from),
            },
            relations: relation.iter().map(|name| name.parse()).collect::<Result<_, _>>().map_err(wrong_call)?,
            min_score,
            schemas: schemas.map(|schemas| (*schemas.0).clone()),
        };
        let mut job = Job::start(pipeline, move |pipeline, records, caller| {
            table(|to| pipeline.relate_across(records, &across, to, caller))
        })?;
        job.needs_vectors = true;
        Ok(job)
    }
}
