//! What a collection is about: its documents, grouped into running stories.
//!
//! The numbers in these files were set on the Wikinews articles of `benches/storyline_labels.json`.

mod description;
mod linking;
mod neighbours;
mod terms;

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use taleweft_document::Date;
use taleweft_library::{Filter, Library, LibraryEntity, Result, Summary};

use self::linking::Group;
use self::terms::{Frequencies, Profile};

/// The storylines of some documents.
#[derive(Clone, Debug, PartialEq)]
pub struct Overview {
    /// The largest storylines, the largest first.
    pub storylines: Vec<Storyline>,
    /// The number of all storylines.
    pub total: usize,
    /// The number of documents that were grouped.
    pub documents: usize,
    /// How many of those share their story with no other.
    pub alone: usize,
}

/// Two or more documents that tell one running story.
#[derive(Clone, Debug, PartialEq)]
pub struct Storyline {
    /// The title of its most typical document, or else that one's first sentence.
    pub title: String,
    /// The date of its first document that has one.
    pub since: Option<Date>,
    /// The date of its last.
    pub until: Option<Date>,
    /// The people, organisations and countries that its documents tell most of.
    pub actors: Vec<LibraryEntity>,
    /// Its most telling words, as a topic for a story or a chronology.
    pub topic: String,
    /// Its documents by date, the undated last.
    pub documents: Vec<Summary>,
}

/// Groups the documents that pass a filter into storylines, and describes the `top` largest.
pub fn overview(library: &Library, filter: &Filter, top: usize) -> Result<Overview> {
    library.snapshot(|library| {
        let mut summaries = library.summaries(filter)?;
        // Ids break the ties, so that the order of adding does not count.
        summaries.sort_by(|a, b| place(a).cmp(&place(b)));
        let (documents, printings) = (summaries.len(), printings(summaries));
        let profiles = profiles(library, &printings)?;
        let mut groups = linking::groups(&profiles);
        let size = |group: &Group| group.members.iter().map(|&member| printings[member].len()).sum::<usize>();
        groups.retain(|group| size(group) > 1);
        groups.sort_by_cached_key(|group| (Reverse(size(group)), group.members.iter().min().copied()));
        let described = |group| description::storyline(library, group, &profiles, &printings);
        Ok(Overview {
            storylines: groups.iter().take(top).map(described).collect::<Result<_>>()?,
            total: groups.len(),
            documents,
            alone: documents - groups.iter().map(size).sum::<usize>(),
        })
    })
}

fn place(summary: &Summary) -> (bool, Option<Date>, &str) {
    (summary.date.is_none(), summary.date, &summary.id)
}

/// Each text with its reprints. They take part as one, or they would make their group seem too tight to join.
fn printings(summaries: Vec<Summary>) -> Vec<Vec<Summary>> {
    let (mut printings, mut places) = (Vec::<Vec<Summary>>::new(), FxHashMap::default());
    for summary in summaries {
        match *places.entry(summary.original.unwrap_or(summary.key)).or_insert(printings.len()) {
            known if known < printings.len() => printings[known].push(summary),
            _ => printings.push(vec![summary]),
        }
    }
    printings
}

/// Each text is fetched twice, since keeping all its terms until they can be weighed would take six times the memory.
fn profiles(library: &Library, printings: &[Vec<Summary>]) -> Result<Vec<Profile>> {
    let counted = |summary: &Summary| {
        let prose = library.prose(summary.key)?;
        Ok(terms::counted(summary.title.as_deref().unwrap_or_default(), prose.text.as_str()))
    };
    let (firsts, mut frequencies) = (|| printings.iter().map(|own| &own[0]), Frequencies::default());
    firsts().try_for_each(|summary| counted(summary).map(|counts| frequencies.add(&counts)))?;
    firsts().map(|summary| counted(summary).map(|counts| frequencies.profile(&counts, summary.date))).collect()
}
