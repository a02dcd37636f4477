//! Where a document came from, in a form that does not depend on how its file was named.

use std::collections::HashMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use taleweft_library::{DocumentKey, Library, LibraryError, Origin, Result};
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

/// For each name the document with that id, or else all that came from the file, folder or address.
pub fn documents_meant(library: &Library, names: &[String]) -> Result<Vec<DocumentKey>> {
    let (mut keys, mut sources) = (Vec::new(), None);
    for name in names {
        match library.key_of(name) {
            Err(unknown @ LibraryError::Unknown { .. }) => {
                let sources = match &mut sources {
                    Some(sources) => sources,
                    none => none.insert(Sources::of(library)?),
                };
                keys.extend(Some(sources.named(name)).filter(|found| !found.is_empty()).ok_or(unknown)?);
            }
            key => keys.push(key?),
        }
    }
    Ok(keys)
}

/// A library's documents by where they came from, so that a shell's long list of names costs one pass.
struct Sources {
    as_stored: HashMap<String, Vec<DocumentKey>>,
    /// Sorted, so a folder's files lie together.
    files: Vec<(PathBuf, DocumentKey)>,
}

impl Sources {
    fn of(library: &Library) -> Result<Self> {
        let (folder, mut sources) =
            (Origins::of(library).folder, Self { as_stored: HashMap::new(), files: Vec::new() });
        for (key, source) in library.sources()? {
            sources.files.extend((!source.contains("://")).then(|| (folder.join(&source), key)));
            sources.as_stored.entry(source).or_default().push(key);
        }
        sources.files.sort();
        Ok(sources)
    }

    fn named(&self, name: &str) -> Vec<DocumentKey> {
        let mut keys = self.as_stored.get(name).cloned().unwrap_or_default();
        if let Some(path) = canonical(name) {
            let from = self.files[self.files.partition_point(|(file, _)| *file < path)..].iter();
            keys.extend(from.take_while(|(file, _)| file.starts_with(&path)).map(|&(_, key)| key));
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// A path as origins spell it, even if its file is gone.
fn canonical(name: &str) -> Option<PathBuf> {
    let path = std::path::absolute(name).ok()?;
    path.ancestors().find_map(|start| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?)))
}
