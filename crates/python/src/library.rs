//! The library, with its search and its stories.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use taleweft::Records;
use taleweft::library::{
    self, AddOptions, EntityKey, Filter, LibraryEntity, Removal, RereadOptions, Reviewed, only_entity,
};
use taleweft::options::{Quotes, Selection};
use taleweft::stories::{self, Finder, Query, StoryRequest, stored};

use crate::crossing::{from_json, table, to_json};
use crate::document::Document;
use crate::failure::{Result, wrong_call};
use crate::job::{Job, Outcome, Pipeline};
use crate::stories::Story;

fn filter(library: &library::Library, selection: &str) -> Result<Filter> {
    let selection: Selection = from_json(selection)?;
    let entities = selection.mentioning.iter().map(|name| Ok(library.entities_meant(name)?[0].key));
    Ok(Filter { entities: entities.collect::<Result<_>>()?, ..selection.filter() })
}

/// A library. Each call has a connection of its own, so threads may share it and there is nothing to close.
#[pyclass(frozen, module = "taleweft._native")]
pub struct Library {
    path: PathBuf,
    pipeline: Pipeline,
    finder: Arc<Finder>,
}

impl Library {
    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    pub fn records(&self, selection: &str, needs: &library::Needs) -> Result<Records> {
        let library = library::Library::open(&self.path)?;
        Ok(library::records_for(&library, &filter(&library, selection)?, needs)?)
    }

    fn job<T: Outcome>(
        &self,
        work: impl FnOnce(library::Library, &Finder) -> Result<T> + Send + 'static,
    ) -> Result<Job> {
        let (path, finder) = (self.path(), self.finder.clone());
        Job::start(&self.pipeline, move |_, _, _| work(library::Library::open(&path)?, &finder))
    }

    /// Corrects the entity of a name, and gives the row of the one that comes of it.
    fn correct(
        &self,
        name: String,
        change: impl FnOnce(&mut library::Library, EntityKey) -> Result<LibraryEntity> + Send + 'static,
    ) -> Result<Job> {
        self.job(move |mut library, _| {
            let entity = only_entity(&library, &name)?.key;
            let corrected = change(&mut library, entity)?;
            table(|to| library::write_entities(&library, &Filter::default(), &[corrected], to))
        })
    }
}

#[pymethods]
impl Library {
    #[new]
    fn new(py: Python, pipeline: &Pipeline, path: PathBuf, create: bool) -> Result<Self> {
        let open = if create { library::Library::open_or_create } else { library::Library::open };
        let (path, pipeline) = (py.detach(|| open(&path))?.path().into(), pipeline.0.clone());
        Ok(Self { path, finder: Finder::new(pipeline.clone().into()).into(), pipeline: Pipeline(pipeline) })
    }

    fn add(
        &self,
        pipeline: &Pipeline,
        collections: Vec<String>,
        again: bool,
        image_model: Option<PathBuf>,
    ) -> Result<Job> {
        let (path, options) = (self.path(), AddOptions { collections, again });
        Job::start(pipeline, move |pipeline, records, caller| {
            let pipeline = image_model.iter().try_fold(pipeline.clone(), |own, name| own.with_image_model(name))?;
            let added = pipeline.add(&mut library::Library::open(&path)?, records, &options, caller)?;
            Ok((to_json(&added), added.progress.documents))
        })
    }

    fn reread(&self, pipeline: &Pipeline, from_text: bool, selection: String) -> Result<Job> {
        let path = self.path();
        Job::start(pipeline, move |pipeline, _, caller| {
            let mut library = library::Library::open(&path)?;
            let filter = filter(&library, &selection)?;
            let reread = pipeline.reread(&mut library, &filter, RereadOptions { from_text }, caller)?;
            Ok((to_json(&reread), reread.progress.documents))
        })
    }

    fn removal_notes(&self, names: Vec<String>, selection: String) -> Result<Job> {
        self.job(move |library, _| Ok(to_json(&Removal::of(&library, &names, &filter(&library, &selection)?)?.notes())))
    }

    fn remove(&self, names: Vec<String>, selection: String) -> Result<Job> {
        self.job(move |mut library, _| {
            let filter = filter(&library, &selection)?;
            let removed = library::remove(&mut library, &names, &filter)?;
            Ok(to_json(&(removed.removed, removed.note())))
        })
    }

    fn versions(&self, names: Vec<String>) -> Result<Job> {
        self.job(move |library, _| table(|to| library::write_versions(&library, &names, to)))
    }

    fn restore(&self, name: String, version: Option<usize>) -> Result<Job> {
        let path = self.path();
        Job::start(&self.pipeline, move |pipeline, _, _| {
            let mut library = library::Library::open(&path)?;
            let key = library::only_document(&library, &name)?;
            Ok(pipeline.restore(&mut library, key, version)?)
        })
    }

    #[pyo3(name = "correct")]
    fn correct_details(&self, names: Vec<String>, details: &str) -> Result<Job> {
        let (path, details) = (self.path(), from_json(details)?);
        Job::start(&self.pipeline, move |pipeline, _, _| {
            let mut library = library::Library::open(&path)?;
            let keys = library::documents_meant(&library, &names)?;
            let corrected = pipeline.correct(&mut library, &keys, &details)?;
            table(|to| library::write_details(&corrected, to))
        })
    }

    fn list(&self, selection: String) -> Result<Job> {
        self.job(move |library, _| {
            let filter = filter(&library, &selection)?;
            table(|to| library::write_list(&library, &filter, to))
        })
    }

    fn collections(&self) -> Result<Job> {
        self.job(|library, _| table(|to| library::write_collections(&library, to)))
    }

    fn unread(&self, collections: Vec<String>, dismiss: bool) -> Result<Job> {
        self.job(move |mut library, _| {
            let unread = table(|to| library::write_unread(&library, &collections, to))?;
            if dismiss {
                library::dismiss_unread(&mut library, &collections)?;
            }
            Ok(unread)
        })
    }

    fn document(&self, id: String) -> Result<Job> {
        self.job(move |library, _| Ok(Document(library.document(library.key_of(&id)?)?.into())))
    }

    fn entities(&self, words: String, kind: Option<&str>, top: usize, selection: String) -> Result<Job> {
        let kind = kind.map(str::parse).transpose().map_err(wrong_call)?;
        self.job(move |library, _| {
            let filter = filter(&library, &selection)?;
            let entities = library.entities(&filter, &words, kind, top)?;
            table(|to| library::write_entities(&library, &filter, &entities, to))
        })
    }

    fn join_again(&self, selection: String) -> Result<Job> {
        self.job(move |mut library, _| {
            let filter = filter(&library, &selection)?;
            Ok(to_json(&library::join_again(&mut library, &filter)?))
        })
    }

    fn merge(&self, name: String, others: Vec<String>) -> Result<Job> {
        self.correct(name, move |library, entity| {
            let others = others.iter().map(|name| Ok(only_entity(library, name)?.key)).collect::<Result<Vec<_>>>()?;
            Ok(library.merge_entities(entity, &others)?)
        })
    }

    fn split(&self, name: String, documents: Vec<String>, named: Vec<String>, new: Option<String>) -> Result<Job> {
        self.correct(name, move |library, entity| {
            let documents = library::documents_meant(library, &documents)?;
            Ok(library.split_entity(entity, &documents, &named, new.as_deref())?)
        })
    }

    fn rename(&self, name: String, new: String) -> Result<Job> {
        self.correct(name, move |library, entity| Ok(library.rename_entity(entity, &new)?))
    }

    fn review(&self, document: Option<String>, top: usize, selection: String) -> Result<Job> {
        self.job(move |library, _| {
            let reviewed = Reviewed::named(&library, document.as_deref(), filter(&library, &selection)?)?;
            let doubts = library::review(&library, &reviewed, top)?.items;
            table(|to| library::write_doubts(&doubts, to))
        })
    }

    fn answer(&self, id: String, accept: bool, document: Option<String>, selection: String) -> Result<Job> {
        self.job(move |mut library, _| {
            let reviewed = Reviewed::named(&library, document.as_deref(), filter(&library, &selection)?)?;
            Ok(library::answer(&mut library, &reviewed, &id, accept)?.description)
        })
    }

    fn corrections(&self) -> Result<Job> {
        self.job(|library, _| {
            let corrections = library.corrections()?;
            table(|to| library::write_corrections(&library, &corrections, to))
        })
    }

    fn undo(&self, number: Option<i64>) -> Result<Job> {
        let path = self.path();
        Job::start(&self.pipeline, move |pipeline, _, _| {
            Ok(pipeline.undo(&mut library::Library::open(&path)?, number)?.description)
        })
    }

    fn quotes(&self, pipeline: &Pipeline, arguments: &str, selection: String) -> Result<Job> {
        let (path, quotes) = (self.path(), from_json::<Quotes>(arguments)?.report()?);
        Job::start(pipeline, move |pipeline, _, caller| {
            let library = library::Library::open(&path)?;
            let filter = filter(&library, &selection)?;
            let speakers = quotes.speaker.as_ref().map(|name| library.entities_meant(name)).transpose()?;
            let speaker = speakers.as_ref().map(|speakers| &speakers[0]);
            table(|to| pipeline.quotes(&library, &filter, speaker, quotes.only_direct, to, caller))
        })
    }

    fn storylines(&self, top: usize, selection: String) -> Result<Job> {
        self.job(move |library, _| {
            let overview = library::overview(&library, &filter(&library, &selection)?, top)?;
            table(|to| library::write_storylines(&overview, to))
        })
    }

    fn timeline(
        &self,
        name: String,
        with: Option<String>,
        developments: bool,
        top: Option<usize>,
        selection: String,
    ) -> Result<Job> {
        self.job(move |library, finder| {
            let library = library.freeze()?;
            if developments || with.is_some() || top.is_some() || library::named_by(&library, &name)?.is_empty() {
                let selection: Selection = from_json(&selection)?;
                let query = Query { top: top.unwrap_or(usize::MAX), ..Query::new(name) };
                let with = with.map(|name| library.entities_meant(&name)).transpose()?.map(|it| it[0].key);
                let chronology =
                    finder.chronology(&library, &query.among(selection.filter(), selection.mentioning), with)?;
                return Ok((table(|to| stories::write_chronology(&chronology, to))?, to_json(&chronology.notice)));
            }
            let entity = library.entities_meant(&name)?.swap_remove(0);
            let moments = library::timeline(&library, entity.key, &filter(&library, &selection)?)?;
            Ok((table(|to| library::write_timeline(&library, &entity, &moments, to))?, to_json(&())))
        })
    }

    fn find(&self, query: &str, selection: &str) -> Result<Job> {
        let selection: Selection = from_json(selection)?;
        let query = from_json::<Query>(query)?.among(selection.filter(), selection.mentioning);
        self.job(move |library, finder| {
            let library = library.freeze()?;
            let mut results = finder.search(&library, &query)?;
            let hits = std::mem::take(&mut results.hits);
            Ok((table(|to| stories::write_hits(&library, &hits, to))?, crate::crossing::to_json(&results)))
        })
    }

    fn story(&self, request: &str) -> Result<Job> {
        let request: StoryRequest = from_json(request)?;
        self.job(move |library, finder| Ok(Story(finder.story(&library, &request)?, stories::Titles::new())))
    }

    fn suggest(&self, story: &Story, step: String, top: usize, pictures: bool) -> Result<Job> {
        let story = story.0.clone();
        self.job(move |library, finder| {
            let library = library.freeze()?;
            if pictures {
                let hits = finder.suggest_pictures(&library, &story, &step, top)?;
                return table(|to| stories::write_hits(&library, &hits, to));
            }
            let groups = finder.suggest(&library, &story, &step, top)?;
            table(|to| stories::write_suggestions(&library, &groups, to))
        })
    }

    fn stories(&self) -> Result<Job> {
        self.job(|library, _| table(|to| stories::write_stories(stored::list(&library)?, to)))
    }

    fn open_story(&self, id: String) -> Result<Job> {
        self.job(move |library, _| {
            let (mut story, _) = stored::load(&library, &id)?;
            stored::embed_pictures(&library, &mut story)?;
            Ok(Story(story, stories::Audience::Visitor.titles(&library)?))
        })
    }

    fn save_story(&self, story: &Story, id: String, publish: bool) -> Result<Job> {
        let story = stories::Story { published: publish, ..story.0.clone() };
        self.job(move |mut library, _| Ok(stored::save_new(&mut library, &id, &story)?))
    }

    fn delete_story(&self, id: String) -> Result<Job> {
        self.job(move |mut library, _| Ok(stored::delete(&mut library, &id, None)?))
    }
}
