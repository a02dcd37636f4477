//! What all requests share.

use std::sync::{Arc, LazyLock, Mutex};

use taleweft::library::{DocumentKey, Filter, Library, Overview, overview};
use taleweft::models::{LoadedModels, SavedModels};
use taleweft::reading::Reading;
use taleweft::stories::Finder;
use taleweft::{Error, Pipeline};

use crate::fault::Result;
use crate::jobs::Jobs;
use crate::locking::lock;
use crate::recent::Recent;

/// The most idle connections that are kept.
const SPARE_CONNECTIONS: usize = 8;

pub(crate) struct App {
    /// For jobs.
    pub(crate) pipeline: Pipeline,
    /// For what someone waits for. It has threads of its own, so it answers while a job runs.
    pub(crate) prompt: Arc<Pipeline>,
    pub(crate) finder: Finder,
    /// Open documents, by their keys and revisions.
    pub(crate) readings: Recent<(DocumentKey, i64), Reading>,
    models: Recent<i64, LoadedModels>,
    storylines: Recent<(i64, Filter), Overview>,
    pub(crate) jobs: Jobs,
    /// The connection that others are opened from.
    first: Mutex<Library>,
    spare: Mutex<Vec<Library>>,
}

impl App {
    pub(crate) fn new(pipeline: Pipeline, library: Library) -> std::result::Result<Self, Error> {
        let prompt = Arc::new(pipeline.apart()?);
        Ok(Self {
            pipeline,
            finder: Finder::new(prompt.clone()),
            prompt,
            readings: Recent::new(),
            models: Recent::new(),
            storylines: Recent::new(),
            jobs: Jobs::default(),
            first: Mutex::new(library),
            spare: Mutex::default(),
        })
    }

    /// What was learned from a collection, or with an empty name from the whole library.
    pub(crate) fn models(&self, collection: &str) -> Result<Arc<LoadedModels>> {
        self.library(|library| {
            library.snapshot(|library| {
                let saved = SavedModels::of(library, collection)?;
                self.models.get(saved.revision, || Ok(saved.open(library)?))
            })
        })
    }

    /// Those, or else the built-in ones.
    pub(crate) fn models_or_general(&self, collection: &str, is_general: bool) -> Result<Arc<LoadedModels>> {
        static GENERAL: LazyLock<Arc<LoadedModels>> = LazyLock::new(|| LoadedModels::general().into());
        if is_general { Ok(GENERAL.clone()) } else { self.models(collection) }
    }

    /// All running stories of the documents that pass a filter.
    pub(crate) fn storylines(&self, filter: &Filter) -> Result<Arc<Overview>> {
        self.library(|library| {
            library.snapshot(|library| {
                let group = || Ok(overview(library, filter, usize::MAX)?);
                self.storylines.get((library.revision()?, filter.clone()), group)
            })
        })
    }

    /// Does some work on a connection of its own, so that no request waits for another.
    pub(crate) fn library<T>(&self, work: impl FnOnce(&mut Library) -> Result<T>) -> Result<T> {
        let spare = lock(&self.spare).pop();
        let mut library = spare.map_or_else(|| lock(&self.first).reopen(), Ok)?;
        let result = work(&mut library);
        let mut spare = lock(&self.spare);
        if spare.len() < SPARE_CONNECTIONS {
            spare.push(library);
        }
        result
    }
}
