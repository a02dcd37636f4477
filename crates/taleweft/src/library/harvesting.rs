//! What adding keeps beside documents, so that no file is recognised, converted or looked at twice.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use taleweft_document::Document;
use taleweft_library::{AssetKind, Keepsake, Library, picture_id};
use taleweft_pictures::Pixels;
use taleweft_sources::{Cause, Harvest, Memory, stamp};

use super::shared::Shared;
use crate::image_model::LoadedModel;

/// What the library in this file remembers, for [`Inputs::recall_from`](crate::Inputs::recall_from).
pub fn memory(library: &Path) -> Arc<dyn Memory> {
    Arc::new(Extracts { path: library.into(), library: OnceLock::new() })
}

/// The library is opened for the first file that needs it.
struct Extracts {
    path: PathBuf,
    library: OnceLock<Option<Shared>>,
}

impl fmt::Debug for Extracts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(formatter)
    }
}

/// A library that fails remembers nothing. The run that writes to it tells why.
impl Memory for Extracts {
    fn recall(&self, stamp: i64) -> Option<Vec<u8>> {
        let library = self.library.get_or_init(|| Library::open(&self.path).ok().map(Shared::from));
        library.as_ref()?.ask(|library| library.extract(stamp)).ok()?
    }
}

/// Takes in the harvests of one run, on any thread.
pub(super) struct Harvester<'a> {
    pub library: &'a Shared,
    pub model: Option<&'a LoadedModel>,
    /// The extracts that were handed on, since each row of a workbook brings the same.
    pub met: Mutex<HashSet<i64>>,
}

impl Harvester<'_> {
    /// With an image model, a photo also gets the field `shows`.
    pub fn keepsake(&self, harvest: &Harvest, document: &mut Document) -> Result<Option<Keepsake>, Cause> {
        if harvest.stamp.is_none() && harvest.picture.is_none() {
            return Ok(None);
        }
        let mut keepsake = Keepsake::new(document, harvest.picture.as_deref());
        if let Some(stamp) = harvest.stamp {
            let is_first = |_: &&[u8]| self.met.lock().unwrap_or_else(PoisonError::into_inner).insert(stamp);
            keepsake.add_extract(stamp, harvest.extract.as_deref().filter(is_first));
        }
        let Some((model, id)) = self.model.zip(picture_id(&document.fields)) else { return Ok(Some(keepsake)) };
        let failure = |error: taleweft_library::LibraryError| Cause::Library(error.to_string());
        let stamp = stamp(format!("{} {id}", model.stamp).as_bytes());
        let names = match self.library.ask(|library| library.extract(stamp)).map_err(failure)? {
            Some(known) => String::from_utf8_lossy(&known).into_owned(),
            None => {
                let stored = || self.library.ask(|library| Ok(library.asset(AssetKind::Picture, id)?.1));
                let jpeg = harvest.picture.clone().map_or_else(stored, Ok).map_err(failure)?;
                let names = model.network.shows(&Pixels::of(&jpeg)?).join("\n");
                keepsake.add_extract(stamp, Some(names.as_bytes()));
                names
            }
        };
        document.fields.insert("shows".into(), names.lines().collect());
        Ok(Some(keepsake))
    }
}
