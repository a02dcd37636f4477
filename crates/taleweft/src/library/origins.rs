//! Where a document came from, in a form that does not depend on how its file was named.

use std::collections::HashMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use taleweft_library::{Arrival, DocumentKey, Library, LibraryError, Origin, Result, Succession};
use taleweft_sources::{Loaded, Place};

/// Tells the origins of one library's documents.
pub(super) enum Origins {
    /// Files under the library's folder are known by their paths from there, so the folder can be moved as a whole.
    Under(PathBuf),
    /// An upload has a name, but that is no place.
    Uploads,
}

/// What an input's name stands for.
enum Input {
    /// A file, or a member of one, as origins spell it.
    File(String),
    Stream,
    Address,
    /// A document that a program has handed over.
    Memory,
}

impl Origins {
    pub fn of(library: &Library) -> Self {
        Self::Under(folder_of(library))
    }

    pub fn arrival(&self, place: &Place, Loaded { document, is_complete }: Loaded) -> Arrival {
        let (name, id) = (&*place.file, document.id.as_str());
        // An id that was made from the file's name is spelled as the user spelled that.
        let slot = id.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('#')).unwrap_or(id);
        let (origin, is_named, succession) = match (self.input(name), document.field("captured")) {
            (Input::File(source), _) => (Origin::new(source, slot), false, Succession::IfAlike),
            (Input::Stream, _) => (Origin::new("", slot), false, Succession::Never),
            // Each capture of a page is a record of its own day.
            (Input::Address, Some(time)) => (Origin::new(name, time), true, Succession::Never),
            (Input::Address, None) => (Origin::new(name, slot), slot.is_empty(), Succession::IfAlike),
            (Input::Memory, _) => match Origin::new(name, slot) {
                row if row.is_row() => (row, false, Succession::IfAlike),
                named => (named, true, Succession::Always),
            },
        };
        let mut arrival = Arrival::new(document, name, origin);
        arrival.is_named |= is_named;
        (arrival.is_read, arrival.succession) = (is_complete, succession);
        arrival
    }

    /// An input's name, spelled the same however it was given.
    pub fn source(&self, name: &str) -> String {
        match (self, self.input(name)) {
            (_, Input::File(source)) => source,
            (Self::Under(folder), Input::Memory) if Path::new(name).is_dir() => {
                let source = source(folder, &canonical(name).unwrap_or_else(|| name.into()));
                if source.is_empty() { ".".into() } else { source.trim_end_matches(['/', '\\']).into() }
            }
            _ => name.into(),
        }
    }

    fn input(&self, name: &str) -> Input {
        let Self::Under(folder) = self else { return Input::Stream };
        if name.contains("://") {
            return Input::Address;
        }
        // A member of an archive has that archive's path before its own.
        let path = Path::new(name);
        let found = path.ancestors().find_map(|start| Some((start, fs::metadata(start).ok()?)));
        match found.filter(|(_, file)| !file.is_dir()) {
            Some((start, file)) if file.is_file() && start != "stdin" => {
                let file = fs::canonicalize(start).unwrap_or_else(|_| start.into());
                let member = name.get(start.as_os_str().len()..).unwrap_or_default();
                Input::File(source(folder, &file) + member)
            }
            None if !path.starts_with("stdin") => Input::Memory,
            _ => Input::Stream,
        }
    }
}

fn folder_of(library: &Library) -> PathBuf {
    let file = fs::canonicalize(library.path()).unwrap_or_else(|_| library.path().into());
    file.parent().unwrap_or(&file).into()
}

fn source(folder: &Path, path: &Path) -> String {
    match path.strip_prefix(folder) {
        // The folder may move to another system, too.
        Ok(inside) => inside.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
        Err(_) => path.to_string_lossy().into(),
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

/// The documents that came from some files, folders or addresses.
pub(super) fn documents_from(library: &Library, names: &[String]) -> Result<Vec<DocumentKey>> {
    let sources = Sources::of(library)?;
    Ok(names.iter().flat_map(|name| sources.named(name)).collect())
}

/// A library's documents by where they came from, so that a shell's long list of names costs one pass.
struct Sources {
    as_stored: HashMap<String, Vec<DocumentKey>>,
    /// Sorted, so a folder's files lie together.
    files: Vec<(PathBuf, DocumentKey)>,
}

impl Sources {
    fn of(library: &Library) -> Result<Self> {
        let (folder, mut sources) = (folder_of(library), Self { as_stored: HashMap::new(), files: Vec::new() });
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
