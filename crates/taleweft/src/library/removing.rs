//! Removing documents by their names, or by a filter.

use std::collections::HashSet;

use serde::Serialize;

use taleweft_document::counted;
use taleweft_library::{Filter, Library};

use super::origins::documents_meant;

use crate::{Destination, Error, Ink, Kind, Row};

/// What a removal did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Removed {
    /// The documents that are gone.
    pub removed: usize,
    /// Those that left the filter's collections, and stay in others.
    pub kept: usize,
}

impl Row for Removed {
    const COLUMNS: &[(&str, Kind)] = &[("removed", Kind::Integer), ("kept", Kind::Integer)];
}

/// Removes the documents that pass a filter and, if there are `names`, have one as their id, file or folder.
///
/// If the filter has collections, a document that is also in another only leaves those. An unknown name removes nothing.
pub fn remove(library: &mut Library, names: &[String], filter: &Filter) -> Result<Removed, Error> {
    if filter.without_reprints {
        return Err(Error::WrongCall("skipping reprints would remove the originals; name the documents".into()));
    }
    if names.is_empty() && *filter == Filter::default() {
        return Err(Error::WrongCall("name the documents to remove, or choose some, as by their collection".into()));
    }
    let named: HashSet<_> = documents_meant(library, names)?.into_iter().collect();
    let (mut removed, mut kept) = (Vec::new(), Vec::new());
    for summary in library.summaries(filter)?.into_iter().filter(|it| names.is_empty() || named.contains(&it.key)) {
        let is_elsewhere = summary.collections.iter().any(|name| filter.collections.iter().all(|it| it.trim() != name));
        if is_elsewhere && !filter.collections.is_empty() { &mut kept } else { &mut removed }.push(summary.key);
    }
    library.remove(&removed)?;
    filter.collections.iter().try_for_each(|collection| library.remove_from(collection, &kept))?;
    Ok(Removed { removed: removed.len(), kept: kept.len() })
}

impl Removed {
    /// Writes this as one line.
    pub fn write(self, destination: Destination) -> Result<(), Error> {
        let mut line = format!("Removed {}", counted(self.removed, "document"));
        line.extend((self.kept > 0).then(|| format!(", and kept {} for other collections", self.kept)));
        Ok(destination.write_rows(&[self], |page| _ = page.line(0, 2).words(Ink::Plain, &line))?)
    }
}
