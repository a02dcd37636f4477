//! Adding records to a library, with no more reading than they need.

use std::fmt;
use std::sync::Arc;

use taleweft_document::{Document, counted};
use taleweft_library::{
    Arrival, EXPORT_FIELD, Exported, Extra, Import, Keepsake, Library, LibraryError, Outcome, Plan, Prepared, Run,
};
use taleweft_sources::{Cause, InputError, Loaded, Place, Record, Records};

use super::harvesting::Harvester;
use super::omissions::{Mending, Noting};
use super::origins::Origins;
use super::waiting::{Resumed, Waiting};
use super::{Shared, editing};
use crate::batch::Begun;
use crate::{Destination, Error, Ink, Kind, Pipeline, Progress, Row, Watcher};

/// How to add documents.
#[derive(Clone, Debug, Default)]
pub struct AddOptions {
    /// The collections to put them in, beside any that they are in already.
    pub collections: Vec<String>,
    /// Whether to read even those that the library has.
    pub again: bool,
}

/// What a run of adding did.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Added {
    /// The new documents.
    pub added: usize,
    /// Those that got a new version, other fields or a new reading.
    pub replaced: usize,
    /// Those that the library had already.
    pub unchanged: usize,
    /// The new documents that repeat another.
    pub reprints: usize,
    /// The new documents that got a longer id, because another had theirs.
    pub renamed: usize,
    /// The files, sheets and rows that were passed over with a note.
    pub skipped: usize,
    /// The pages that were left out.
    pub unread_pages: usize,
    /// The inputs that could not be read, or not wholly.
    pub failed: usize,
    /// The run's counts of words and failures.
    #[serde(skip)]
    pub progress: Progress,
}

impl Row for Added {
    const COLUMNS: &[(&str, Kind)] = &[
        ("added", Kind::Integer),
        ("replaced", Kind::Integer),
        ("unchanged", Kind::Integer),
        ("reprints", Kind::Integer),
        ("renamed", Kind::Integer),
        ("skipped", Kind::Integer),
        ("unread_pages", Kind::Integer),
        ("failed", Kind::Integer),
    ];
}

impl fmt::Display for Added {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = format!("Added {}", counted(self.added, "document"));
        line.extend((self.reprints > 0).then(|| format!(" ({})", counted(self.reprints, "reprint"))));
        line.extend((self.replaced > 0).then(|| format!(", replaced {}", self.replaced)));
        line.extend((self.unchanged > 0).then(|| format!(", left {} unchanged", self.unchanged)));
        line.extend(self.progress.gaps().iter().map(|gap| format!("; {gap}")));
        formatter.write_str(&line)
    }
}

impl Added {
    /// Writes this as one line.
    pub fn write(self, destination: Destination) -> Result<(), Error> {
        Ok(destination.write_rows(&[self], |page| _ = page.line(0, 2).words(Ink::Plain, &self.to_string()))?)
    }
}

impl Pipeline {
    /// Reads records into a library, and joins their entities with those that it has.
    ///
    /// Documents are saved every few seconds. If the run is cancelled or killed those stay, and the next run with the
    /// same inputs skips them. Inputs that recall from the library's [`memory`](super::memory) are not recognised or
    /// converted again either.
    pub fn add(
        &self,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        self.add_from(&Origins::of(library), library, records, options, watcher)
    }

    /// Like [`Pipeline::add`], but no text is a new version of another. It is for uploads, whose names are not places.
    pub fn add_beside(
        &self,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        self.add_from(&Origins::Uploads, library, records, options, watcher)
    }

    fn add_from(
        &self,
        origins: &Origins,
        library: &mut Library,
        records: Records,
        options: &AddOptions,
        watcher: &mut dyn Watcher,
    ) -> Result<Added, Error> {
        library.require_space(self.vector_space())?;
        let run = Run::new(library, &options.collections, options.again)?;
        let (again, added, waiting) = (options.again, Added::default(), Waiting::default());
        let mut adding =
            Adding { pipeline: self, origins, again, run, added, waiting, mending: Mending::new(library)? };
        let mut noting = Noting { watcher, origins, collections: &options.collections, omissions: Default::default() };
        let mut progress = adding.pass(library, records, &mut noting)?;
        let mut waiting = std::mem::take(&mut adding.waiting);
        if waiting.count > 0 {
            let arrival = |record: Record| Ok(origins.arrival(&record.place.clone(), record.load()?));
            let arrivals = waiting.records()?.map(|record| record.and_then(arrival).map_err(Error::from));
            library.snapshot(|library| library.find_predecessors(arrivals, &mut adding.run))?;
            let before = Progress { documents: progress.documents - waiting.count, ..progress };
            let mut resumed = Resumed { watcher: &mut noting, before };
            let rest = adding.pass(library, waiting.records()?, &mut resumed)?;
            progress = resumed.total(&rest);
        }
        library.replace_omissions(&adding.mending.mended, &Vec::from_iter(noting.omissions.into_values()))?;
        let Progress { skipped, unread_pages, failures: failed, .. } = progress;
        Ok(Added { skipped, unread_pages, failed, progress, ..adding.added })
    }
}

/// A run under way.
struct Adding<'a> {
    pipeline: &'a Pipeline,
    origins: &'a Origins,
    again: bool,
    run: Run,
    added: Added,
    waiting: Waiting,
    mending: Mending,
}

enum Item {
    Document(Place, Arc<str>, Box<Prepared>, Option<Keepsake>),
    Extra(Extra),
}

impl Adding<'_> {
    /// The threads guess at each record's plan and read what that needs. Only the writer's plan counts.
    fn pass(&mut self, library: &mut Library, records: Records, watcher: &mut dyn Watcher) -> Result<Progress, Error> {
        let (Self { pipeline, origins, again, .. }, shared, outset) = (&*self, Shared::of(library)?, self.run.clone());
        let (pipeline, origins, again) = (*pipeline, *origins, *again);
        let harvester = Harvester { library: &shared, model: pipeline.image_model.as_deref(), met: Default::default() };
        let work = |record: Record| {
            let (place, input, basket) = (record.place.clone(), record.input.clone(), record.basket());
            let failure = |error: LibraryError| place.error(Cause::Library(error.to_string()));
            let (mut loaded, harvest) = (record.load()?, basket.as_ref().and_then(|basket| basket.get()));
            let Document { text, fields, .. } = &loaded.document;
            // A row without text still has its fields to keep.
            if text.as_str().trim().is_empty() && fields.is_empty() {
                return Err(place.error(Cause::PassedOver(Cause::NoText.into())));
            }
            let keepsake = harvest.map_or(Ok(None), |harvest| harvester.keepsake(harvest, &mut loaded.document));
            let keepsake = keepsake.map_err(|cause| place.error(cause))?;
            let arrival = match imported(origins, &place, loaded)? {
                Import::Document(arrival) => *arrival,
                Import::Extra(extra) => {
                    let weight = extra.weight();
                    return Ok(Begun::Done(0, (Item::Extra(extra), weight)));
                }
            };
            let look_up = |library: &Library| {
                let plan = library.plan(&arrival, &outset)?;
                let needs_entry = matches!(plan, Plan::Add | Plan::Update { .. });
                Ok((needs_entry.then(|| pipeline.stock(library, &arrival, &plan, again)).transpose()?, plan))
            };
            let (stock, plan) = shared.ask(look_up).map_err(failure)?;
            let item = move |prepared: Prepared| {
                let weight = prepared.0.weight() + prepared.1.as_ref().map_or(0, |(_, entry)| entry.weight());
                let weight = weight + keepsake.as_ref().map_or(0, Keepsake::weight);
                (Item::Document(place, input, prepared.into(), keepsake), weight)
            };
            Ok(match stock {
                Some(stock) => pipeline.prepare(arrival, stock, |arrival, entry| item((arrival, Some((plan, entry))))),
                None => Begun::Done(0, item((arrival, None))),
            })
        };
        pipeline.write_all(library, records, watcher, work, &mut |library, items| self.save(library, items))
    }

    fn save(&mut self, library: &mut Library, mut items: Vec<Item>) -> Result<(), Error> {
        let keepsakes = items.iter_mut().filter_map(|item| match item {
            Item::Document(.., keepsake) => keepsake.take(),
            Item::Extra(_) => None,
        });
        library.keep(&Vec::from_iter(keepsakes))?;
        let mut documents = Vec::new();
        for item in items {
            match item {
                Item::Document(place, input, prepared, _) => {
                    self.mending.meet(self.origins, &place.file, &input);
                    documents.push((place, *prepared));
                }
                Item::Extra(extra) => {
                    // It may speak of the documents before it.
                    self.put(library, std::mem::take(&mut documents))?;
                    if let Some(key) = library.import(&extra, &self.run)? {
                        editing::apply_stored(library, key)?;
                    }
                }
            }
        }
        self.put(library, documents)
    }

    fn put(&mut self, library: &mut Library, documents: Vec<(Place, Prepared)>) -> Result<(), Error> {
        if documents.is_empty() {
            return Ok(());
        }
        let (pipeline, again) = (self.pipeline, self.again);
        let prepare = |library: &Library, arrival: &Arrival, plan: &Plan| {
            let stock = pipeline.stock(library, arrival, plan, again)?;
            let begun = || pipeline.prepare(arrival, stock, |_, entry| entry);
            Ok(pipeline.install(|| begun().finish(|loaded| pipeline.complete(loaded)).1))
        };
        let (places, prepared): (Vec<Place>, Vec<Prepared>) = documents.into_iter().unzip();
        for (outcome, place) in library.put(prepared, &mut self.run, &prepare)?.into_iter().zip(places) {
            match outcome {
                Outcome::Added { is_renamed, is_reprint } => {
                    self.added.added += 1;
                    self.added.renamed += usize::from(is_renamed);
                    self.added.reprints += usize::from(is_reprint);
                }
                Outcome::Replaced => self.added.replaced += 1,
                Outcome::Unchanged => self.added.unchanged += 1,
                Outcome::Waiting(arrival) => self.waiting.push(&place, &arrival)?,
            }
        }
        Ok(())
    }
}

/// What a record brings: a document, or else a part of an export.
fn imported(origins: &Origins, place: &Place, loaded: Loaded) -> Result<Import, InputError> {
    if !loaded.document.fields.contains_key(EXPORT_FIELD) {
        return Ok(Import::Document(origins.arrival(place, loaded).into()));
    }
    let import = Exported::import(loaded.document, loaded.is_complete, &place.file);
    import.map_err(|error| place.error(Cause::Library(error.to_string())))
}
