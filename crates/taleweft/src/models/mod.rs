//! What a library has learned from one of its collections: schemas, and a script model.

mod diagrams;

pub use diagrams::Diagram;
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Fields};
use taleweft_library::{Asset, AssetKind, Filter, Library, LibraryError};
pub use taleweft_prediction::{Forecast, Guess};
use taleweft_schemas::{Matcher, Outline, Schemas, Telling};

use crate::library::records;
use crate::scripts::{self, Model, ModelKind, Ranking, Settings, read_gap, word_vector};
use crate::{Error, Pipeline, Portion, Watcher, schemas};

/// What the two assets' names start with. The collection's follows, which is empty for the whole library.
const SCHEMAS: &str = "schemas/";
const MODEL: &str = "script/";

/// What was learned from one collection, without opening it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Lesson")]
pub struct SavedModels {
    /// The collection, or nothing for the whole library.
    pub collection: String,
    /// The number of documents that it had then.
    pub documents: u64,
    /// The number of schemas.
    pub schemas: u64,
    /// A number that is new each time that it is learned.
    pub revision: i64,
}

impl SavedModels {
    /// All that a library has learned.
    pub fn all(library: &Library) -> Result<Vec<Self>, Error> {
        let saved = |Asset { name, revision, details, .. }: Asset| {
            let count = |name: &str| details.get(name).and_then(|count| count.as_u64()).unwrap_or(0);
            let collection = name.strip_prefix(SCHEMAS)?.into();
            Some(Self { collection, documents: count("documents"), schemas: count("schemas"), revision })
        };
        Ok(library.assets(AssetKind::Model)?.into_iter().filter_map(saved).collect())
    }

    /// That of one collection, or with an empty name that of the whole library.
    pub fn of(library: &Library, collection: &str) -> Result<Self, Error> {
        let hint = "; learn them first".into();
        let unknown = LibraryError::Unknown { what: "scripts for the collection", name: collection.into(), hint };
        Ok(Self::all(library)?.into_iter().find(|saved| saved.collection == collection).ok_or(unknown)?)
    }

    /// The one with the most schemas, of those that cover a document in these collections.
    pub fn covering(library: &Library, collections: &[String]) -> Result<Option<Self>, Error> {
        let covers = |saved: &Self| saved.collection.is_empty() || collections.contains(&saved.collection);
        Ok(Self::all(library)?.into_iter().filter(covers).max_by_key(|saved| saved.schemas))
    }

    /// Opens it.
    pub fn open(&self, library: &Library) -> Result<LoadedModels, Error> {
        let bytes = |start: &str| library.asset(AssetKind::Model, &format!("{start}{}", self.collection));
        let schemas = String::from_utf8_lossy(&bytes(SCHEMAS)?.1).parse::<Schemas>();
        let schemas = schemas.map_err(|fault| LibraryError::Invalid(format!("cannot open the schemas: {fault}")))?;
        Ok(LoadedModels::new(schemas, Model::from_bytes(&bytes(MODEL)?.1, word_vector)?))
    }
}

impl Pipeline {
    /// Learns schemas and a script model from a collection, or with an empty name from all, and keeps them in the
    /// library in the place of earlier ones.
    pub fn learn_models(
        &self,
        library: &mut Library,
        collection: &str,
        watcher: &mut dyn Watcher,
    ) -> Result<SavedModels, Error> {
        let filter = Filter::collection(collection);
        let learned = self.learn_schemas(records(library, &filter)?, &Default::default(), watcher)?;
        let originals = records(library, &Filter { without_reprints: true, ..filter })?;
        let (model, _) = self.learn(originals, Settings::new(ModelKind::Network), watcher)?;
        let counts = [("documents", learned.progress.documents), ("schemas", learned.schemas.schemas.len())];
        let details = Fields::from_iter(counts.map(|(name, count)| (name.into(), count.into())));
        // The schemas come last, since they are what shows that both are there.
        for (start, bytes) in [(MODEL, model.to_bytes()), (SCHEMAS, learned.schemas.to_file().into_bytes())] {
            let name = format!("{start}{collection}");
            let old = library.assets(AssetKind::Model)?.into_iter().find(|asset| asset.name == name);
            library.save_asset(AssetKind::Model, &name, old.map(|old| old.revision), &details, &bytes)?;
        }
        SavedModels::of(library, collection)
    }
}

/// The schemas and the script model of one collection, or the built-in ones.
pub struct LoadedModels {
    schemas: Schemas,
    matcher: Matcher,
    model: Model,
}

impl LoadedModels {
    fn new(schemas: Schemas, model: Model) -> Self {
        Self { matcher: Matcher::new(&schemas), schemas, model }
    }

    /// The built-in ones.
    pub fn general() -> Self {
        Self::new(schemas::general(), scripts::general())
    }

    /// The script model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// What usually comes after the start of a story, for an entity, or else for the one who takes part in most of it.
    pub fn forecast(
        &self,
        pipeline: &Pipeline,
        start: &str,
        entity: Option<&str>,
        ranking: Ranking,
        top: usize,
    ) -> Result<Forecast, Error> {
        Ok(Forecast::new(&self.model, read_gap(pipeline, &self.model, start, entity)?, ranking, top))
    }

    /// The schemas that a document tells.
    pub fn tellings(&self, document: &Document, top: usize) -> Portion<Telling> {
        Portion::of(self.matcher.tellings(&Outline::of(document)), top, |telling| telling)
    }
}
