//! Removing documents by their names, or by a filter.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::counted;
use taleweft_library::{DocumentKey, Filter, Library, picture_id};

use super::attachments::left_behind;
use super::origins::{documents_from, documents_meant};
use super::unlearning::Unlearning;
use crate::stories::{CurationError, stored};
use crate::{Destination, Error, Ink, Kind, Row};

/// The most ids that a note names.
const NAMED: usize = 10;

/// What a removal did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Removed {
    /// The documents that are gone.
    pub removed: usize,
    /// Those that left the filter's collections, and stay in others.
    pub kept: usize,
    /// Whether their words are still on the disk, for another program that is reading the library.
    #[serde(skip)]
    pub is_lingering: bool,
}

impl Row for Removed {
    const COLUMNS: &[(&str, Kind)] = &[("removed", Kind::Integer), ("kept", Kind::Integer)];
}

/// A story that quotes a document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct QuotingStory {
    /// Its id.
    pub id: String,
    /// Its title.
    pub title: String,
    /// Whether visitors may play it.
    pub published: bool,
}

/// A removal that is still to be carried out, with what a user should know first.
#[derive(Debug)]
pub struct Removal {
    /// The stories that quote the documents, and will keep those words.
    pub stories: Vec<QuotingStory>,
    documents: Vec<DocumentKey>,
    /// Those that only leave `collections`.
    kept: Vec<DocumentKey>,
    collections: Vec<String>,
    /// The ids of other documents from a file whose path is the id of one that goes, or attached to one.
    namesakes: Vec<String>,
    unlearning: Unlearning,
}

/// Removes the documents that pass a filter and, if there are `names`, have one as their id, file or folder.
/// [`Removal`] tells first what that entails.
pub fn remove(library: &mut Library, names: &[String], filter: &Filter) -> Result<Removed, Error> {
    Removal::of(library, names, filter)?.carry_out(library)
}

impl Removal {
    /// That of the documents that pass a filter and, if there are `names`, have one as their id, file or folder.
    ///
    /// If the filter has collections, a document that is also in another only leaves those. An unknown name is an error.
    pub fn of(library: &Library, names: &[String], filter: &Filter) -> Result<Self, Error> {
        if filter.without_reprints {
            return Err(Error::WrongCall("skipping reprints would remove the originals; name the documents".into()));
        }
        if names.is_empty() && *filter == Filter::default() {
            return Err(Error::WrongCall(
                "name the documents to remove, or choose some, as by their collection".into(),
            ));
        }
        library.snapshot(|library| {
            let named: HashSet<_> = documents_meant(library, names)?.into_iter().collect();
            let from_there: HashSet<_> = documents_from(library, names)?.into_iter().collect();
            let (mut removed, mut kept, mut namesakes) = (Vec::new(), Vec::new(), Vec::new());
            for summary in library.summaries(filter)? {
                let is_other = |name: &String| filter.collections.iter().all(|it| it.trim() != name);
                if !names.is_empty() && !named.contains(&summary.key) {
                    namesakes.extend(from_there.contains(&summary.key).then_some(summary.id));
                } else if !filter.collections.is_empty() && summary.collections.iter().any(is_other) {
                    kept.push(summary.key);
                } else {
                    removed.push(summary.key);
                }
            }
            let listed: HashSet<String> = namesakes.iter().cloned().collect();
            namesakes.extend(left_behind(library, &removed)?.into_iter().filter(|id| !listed.contains(id)));
            Ok(Self { kept, collections: filter.collections.clone(), namesakes, ..Self::of_keys(library, removed)? })
        })
    }

    /// That of some documents.
    pub fn of_keys(library: &Library, mut documents: Vec<DocumentKey>) -> Result<Self, Error> {
        library.snapshot(|library| {
            documents.retain(|&key| library.summary(key).is_ok());
            let (stories, unlearning) = (quoting(library, &documents)?, Unlearning::of(library, &documents)?);
            let (kept, collections, namesakes) = Default::default();
            Ok(Self { stories, documents, kept, collections, namesakes, unlearning })
        })
    }

    /// The collections whose learned scripts go too, since they hold words that no other document has. The whole
    /// library is the one without a name.
    pub fn forgotten(&self) -> &[String] {
        &self.unlearning.forgotten
    }

    /// What a user should know first, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let them = if self.documents.len() == 1 { "this document" } else { "these documents" };
        let story = |QuotingStory { id, published, .. }: &QuotingStory| {
            let kind = if *published { "published story" } else { "story" };
            format!("the {kind} {id:?} still quotes {them}, and keeps those words until you edit or delete it")
        };
        let scripts = |collection: &String| {
            let source = if collection.is_empty() { "the whole library".into() } else { format!("{collection:?}") };
            format!("the scripts learned from {source} hold words of {them} alone, and go too; learn them again")
        };
        let mut notes: Vec<String> =
            self.stories.iter().map(story).chain(self.forgotten().iter().map(scripts)).collect();
        if !self.namesakes.is_empty() {
            let more = if self.namesakes.len() > NAMED { ", …" } else { "" };
            let ids = self.namesakes[..self.namesakes.len().min(NAMED)].join(", ");
            notes.push(format!("other texts came from the same file, and stay under their own ids: {ids}{more}"));
        }
        notes
    }

    /// What it would do.
    pub fn outcome(&self) -> Removed {
        Removed { removed: self.documents.len(), kept: self.kept.len(), is_lingering: false }
    }

    /// Removes the documents with their versions and corrections, and wipes them from the file.
    pub fn carry_out(self, library: &mut Library) -> Result<Removed, Error> {
        self.unlearning.carry_out(library)?;
        self.collections.iter().try_for_each(|collection| library.remove_from(collection, &self.kept))?;
        Ok(Removed { is_lingering: !library.remove(&self.documents)?, ..self.outcome() })
    }
}

fn quoting(library: &Library, documents: &[DocumentKey]) -> Result<Vec<QuotingStory>, Error> {
    let mut photos: HashSet<String> = HashSet::new();
    for &key in documents {
        photos.extend(picture_id(&library.summary(key)?.fields()).map(String::from));
    }
    let (documents, mut stories) = (HashSet::<_>::from_iter(documents), Vec::new());
    for summary in stored::list(library)?.into_iter().filter(|_| !documents.is_empty()) {
        let story = match stored::load(library, &summary.id) {
            // Nobody can play it either.
            Err(CurationError::Invalid(_)) => continue,
            loaded => loaded?.0,
        };
        if story.steps.iter().filter_map(|step| step.picture.as_ref()).any(|picture| photos.contains(&picture.id)) {
            stories.push(QuotingStory { id: summary.id, title: summary.title, published: summary.published });
            continue;
        }
        for passage in story.steps.iter().flat_map(|step| &step.passages) {
            // Version 1 of the library kept no earlier texts, so there the id alone must tell.
            let found = library.quoted(&passage.document, passage.start, &passage.text)?.map(|found| found.key);
            if found.or_else(|| library.key_of(&passage.document).ok()).is_some_and(|key| documents.contains(&key)) {
                stories.push(QuotingStory { id: summary.id, title: summary.title, published: summary.published });
                break;
            }
        }
    }
    Ok(stories)
}

impl Removed {
    /// What a user should know afterwards.
    pub fn note(self) -> Option<&'static str> {
        self.is_lingering.then_some(
            "another program is reading the library, so the removed words stay on the disk until the last one closes it",
        )
    }

    /// Writes this as one line.
    pub fn write(self, destination: Destination) -> Result<(), Error> {
        self.write_as("Removed", destination)
    }

    /// The same, with other words for what was done.
    pub fn write_as(self, verb: &str, destination: Destination) -> Result<(), Error> {
        let mut line = format!("{verb} {}", counted(self.removed, "document"));
        line.extend((self.kept > 0).then(|| format!(", and kept {} for other collections", self.kept)));
        Ok(destination.write_rows(&[self], |page| _ = page.line(0, 2).words(Ink::Plain, &line))?)
    }
}
