//! The stages from text to chains, with the model and the threads that they share.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};
use taleweft_appraisal::Appraiser;
use taleweft_document::{Document, Vector};
use taleweft_events::Groups;
use taleweft_reader::{ModelError, Reader};
use taleweft_relations::Relater;
use taleweft_sources::{Loaded, Record};

use crate::Error;
use crate::entities::{Aliases, correct};
use crate::image_model::LoadedModel;

/// The most threads that a pipeline starts, whatever it is asked for.
const THREAD_LIMIT: usize = 512;

/// Reads documents. Make one and keep it: it loads its model once, when a document first needs it.
///
/// A clone shares the model and the threads.
#[derive(Clone)]
pub struct Pipeline {
    reader: Arc<Reader>,
    relater: Arc<Relater>,
    appraiser: Arc<Appraiser>,
    pub(crate) pool: Arc<ThreadPool>,
    aliases: Option<Arc<Aliases>>,
    /// The groups by which reports call the actors.
    groups: Option<Arc<Groups>>,
    pub(crate) image_model: Option<Arc<LoadedModel>>,
}

impl Pipeline {
    /// A pipeline with the embedded model, on all cores.
    pub fn new() -> Result<Self, Error> {
        Self::with_threads(thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }

    /// A pipeline that keeps to so many cores. Its results are the same for any number.
    pub fn with_threads(threads: NonZeroUsize) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.get().min(THREAD_LIMIT)).build();
        let pool = pool.map_err(|error| Error::Threads(error.to_string()))?.into();
        let reader = Arc::new(Reader::embedded());
        let relater = Relater::of(&reader).expect("the embedded models are whole").into();
        let appraiser = Appraiser::of(&reader).expect("the embedded models are whole").into();
        Ok(Self { reader, relater, appraiser, aliases: None, groups: None, image_model: None, pool })
    }

    /// A pipeline with this one's model and as many threads of its own, so that its work never queues behind a long run.
    pub fn apart(&self) -> Result<Self, Error> {
        let threads = NonZeroUsize::new(self.pool.current_num_threads()).unwrap_or(NonZeroUsize::MIN);
        Ok(Self { pool: Self::with_threads(threads)?.pool, ..self.clone() })
    }

    /// Reads with another reader and all its heads: a built-in one by its name, or else the one in a file.
    pub fn with_reader(self, name_or_file: &Path) -> Result<Self, Error> {
        let reader = Arc::new(self.pool.install(|| Reader::open(name_or_file))?);
        let refused = |cause| ModelError::Refused { path: name_or_file.into(), cause };
        let (relater, appraiser) = (Relater::of(&reader).map_err(refused)?, Appraiser::of(&reader).map_err(refused)?);
        Ok(Self { reader, relater: relater.into(), appraiser: appraiser.into(), ..self })
    }

    /// The reader's name and a fingerprint of its weights and heads, such as `quick+1a2b3c4d`.
    pub fn reader_id(&self) -> &str {
        self.reader.id()
    }

    /// The name of the space of the reader's sentence vectors. Vectors of two spaces cannot be compared.
    pub fn vector_space(&self) -> &str {
        self.reader.vector_space()
    }

    /// What the user must be told if the reader's file has an encoder without its heads.
    pub fn reader_warning(&self) -> Option<String> {
        self.reader.warning()
    }

    /// The reader's model of relations.
    pub fn relater(&self) -> &Arc<Relater> {
        &self.relater
    }

    /// The reader's heads for tone and nuclearity.
    pub fn appraiser(&self) -> &Arc<Appraiser> {
        &self.appraiser
    }

    /// Corrects the entities of every document by the list in a file, also of those that were read before.
    pub fn with_aliases(self, list: &Path) -> Result<Self, Error> {
        Ok(Self { aliases: Some(Arc::new(taleweft_sources::parse_file(list, "as a list of aliases")?)), ..self })
    }

    /// Whether it corrects documents by a list of aliases.
    pub fn has_aliases(&self) -> bool {
        self.aliases.is_some()
    }

    pub(crate) fn has_aliases_for(&self, document: &Document) -> bool {
        self.aliases.as_ref().is_some_and(|aliases| aliases.names_any(document))
    }

    pub(crate) fn with_groups(self, groups: Groups) -> Self {
        Self { groups: Some(Arc::new(groups)), ..self }
    }

    pub(crate) fn without_aliases(self) -> Self {
        Self { aliases: None, ..self }
    }

    /// Calls a document's actors by their groups, and tells for each entity whether it is in one.
    pub(crate) fn group(&self, document: &mut Document) -> Vec<bool> {
        self.groups.as_ref().map(|groups| groups.rename(document)).unwrap_or_default()
    }

    /// Tells what the photos show that it adds to a library, with the model in a folder. A name such as
    /// `timm/resnet18.a1_in1k` is fetched from the model hub once, and kept in the user's cache.
    pub fn with_image_model(self, name_or_folder: &Path) -> Result<Self, Error> {
        Ok(Self { image_model: Some(LoadedModel::open(name_or_folder)?.into()), ..self })
    }

    /// Adds all that a document lacks, from words to chains. A long one is shared among the threads.
    ///
    /// ```
    /// use taleweft::{Document, Pipeline};
    ///
    /// let document = Pipeline::new()?.read(Document::new("tea", "Ada made tea. She drank it."))?;
    /// let verbs: Vec<&str> = document.events.iter().map(|event| event.verb.as_str()).collect();
    /// assert_eq!(verbs, ["make", "drink"]);
    /// # Ok::<(), taleweft::Error>(())
    /// ```
    pub fn read(&self, document: Document) -> Result<Document, Error> {
        let loaded = Record::from(document).load()?;
        Ok(self.pool.install(|| self.complete(loaded)))
    }

    /// Reads a raw text without asking whether it is English, which a few words cannot show.
    pub(crate) fn read_any(&self, document: Document) -> Document {
        self.pool.install(|| self.complete(Loaded { document, is_complete: false }))
    }

    /// What a text means, to compare with sentences' vectors.
    pub fn vector(&self, text: &str) -> Vector {
        self.pool.install(|| self.reader().vector(text))
    }

    /// Runs work on the pipeline's threads, so that rayon's iterators in it keep to their number.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    pub(crate) fn complete(&self, mut loaded: Loaded) -> Document {
        if needs_reader(&loaded) {
            self.reader().read(&mut loaded.document);
        }
        self.annotate(loaded)
    }

    /// The stages after the reader.
    pub(crate) fn annotate(&self, Loaded { mut document, is_complete }: Loaded) -> Document {
        document.fields.shift_remove(taleweft_library::EXPORT_FIELD);
        if !is_complete {
            taleweft_events::annotate(&mut document);
        }
        if let Some(aliases) = &self.aliases {
            correct(&mut document, aliases);
        }
        document
    }

    /// Gives a document that was read before its sentences' vectors, unless it has them.
    pub(crate) fn with_vectors(&self, mut document: Document) -> Document {
        if document.vectors.len() != document.sentences.len() {
            self.reader().add_vectors(&mut document);
        }
        document
    }

    pub(crate) fn reader(&self) -> &Reader {
        &self.reader
    }
}

pub(crate) fn needs_reader(loaded: &Loaded) -> bool {
    !loaded.is_complete && taleweft_reader::is_needed(&loaded.document)
}
