//! Where a document came from, in a form that does not depend on how its file was named.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use taleweft_library::{DocumentKey, Library, Origin, Result};
use taleweft_sources::Place;

/// Tells the origins of one library's documents.
pub(super) struct Origins {
    /// Files under the library's folder are known by their paths from there, so the folder can be moved as a whole.
    folder: PathBuf,
}

impl Origins {
    pub fn of(library: &Library) -> Self {
        let file = fs::canonicalize(library.path()).unwrap_or_else(|_| library.path().into());
        Self { folder: file.parent().unwrap_or(&file).into() }
    }

    pub fn origin(&self, place: &Place, id: &str) -> Origin {
        let path = Path::new(&*place.file);
        let is_stream = path == "stdin" || fs::metadata(path).is_ok_and(|file| !file.is_file());
        if is_stream {
            return Origin::new("", id);
        }
        // An id that was made from the file's name is spelled as the user spelled that.
        let slot = id.strip_prefix(&*place.file).filter(|rest| rest.is_empty() || rest.starts_with('#')).unwrap_or(id);
        Origin::new(fs::canonicalize(path).map_or_else(|_| place.file.to_string(), |path| self.source(&path)), slot)
    }

    fn source(&self, path: &Path) -> String {
        match path.strip_prefix(&self.folder) {
            // The folder may move to another system, too.
            Ok(inside) => inside.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            Err(_) => path.to_string_lossy().into(),
        }
    }
}

/// The document with an id, or else all that came from the file, folder or address of that name.
pub fn documents_meant(library: &Library, name: &str) -> Result<Vec<DocumentKey>> {
    library.key_of(name).map(|key| vec![key]).or_else(|unknown| {
        let path = canonical(name);
        let folder = Origins::of(library).folder;
        let is_under = |source: &str| {
            !source.contains("://") && path.as_ref().is_some_and(|path| folder.join(source).starts_with(path))
        };
        let sources = library.sources()?.into_iter();
        let keys: Vec<DocumentKey> = sources.filter(|(_, it)| it == name || is_under(it)).map(|(key, _)| key).collect();
        if keys.is_empty() { Err(unknown) } else { Ok(keys) }
    })
}

/// A path as origins spell it, even if its file is gone.
fn canonical(name: &str) -> Option<PathBuf> {
    let path = std::path::absolute(name).ok()?;
    path.ancestors().find_map(|start| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?)))
}
