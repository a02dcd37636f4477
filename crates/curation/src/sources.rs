//! The documents that an imported story quotes.

use std::collections::BTreeMap;

use taleweft_document::Span;
use taleweft_library::{Filter, Library, LibraryError, Result};
use taleweft_story::{Passage, Story, without_folders};

/// Gives passages their documents' whole ids again, which an export has cut to the last part.
///
/// Of several documents with that name, a passage takes the one that has its words in its place.
pub fn find_sources(library: &Library, story: &mut Story) -> Result<()> {
    let mut quoted = BTreeMap::<String, Vec<&mut Passage>>::new();
    for passage in story.steps.iter_mut().flat_map(|step| &mut step.passages) {
        if without_folders(&passage.document) == passage.document {
            quoted.entry(passage.document.clone()).or_default().push(passage);
        }
    }
    if quoted.is_empty() {
        return Ok(());
    }
    let mut namesakes = BTreeMap::<String, Vec<_>>::new();
    library.each_summary(&Filter::default(), |summary| {
        let name = without_folders(&summary.id);
        if quoted.contains_key(&name) {
            namesakes.entry(name).or_default().push((summary.id, summary.key));
        }
        Ok::<(), LibraryError>(())
    })?;
    for (name, mut documents) in namesakes {
        let mut passages = quoted.remove(&name).unwrap_or_default();
        documents.sort_by_key(|(id, _)| *id != name);
        // The only document of that name may have been edited since, and its earlier text is still the source.
        let is_alone = documents.len() == 1;
        for (id, key) in documents {
            let text = (!is_alone).then(|| library.prose(key)).transpose()?.map(|prose| prose.text);
            let is_there = |&&mut Passage { start, end, text: ref words, .. }: &&mut Passage| {
                text.as_ref()
                    .is_none_or(|text| start <= end && end <= text.len() && text.slice(Span { start, end }) == words)
            };
            let found: Vec<_>;
            (found, passages) = passages.into_iter().partition(is_there);
            found.into_iter().for_each(|passage| passage.document.clone_from(&id));
        }
    }
    Ok(())
}
