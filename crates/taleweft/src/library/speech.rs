//! What is said across a library, by speakers under the names that it has for them.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Document, Fields, Quote};
use taleweft_library::{DocumentKey, EntityKey, Filter, Library, LibraryEntity, Packed, Result};
use taleweft_network::{Builder, Network, NetworkOptions, Part};
use taleweft_reports::{QuoteRow, Quotes, Report};

use super::Heading;
use super::stored::records_by;
use crate::output::Sink;
use crate::{Destination, Error, Ink, Pipeline, Portion, Progress, Watcher};

/// A quote or a piece of reported speech, with what names its document to a reader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Saying {
    /// What is said.
    #[serde(flatten)]
    pub quote: QuoteRow,
    /// Its document.
    pub heading: Heading,
}

impl Pipeline {
    /// Writes what is said in the documents that pass a filter, or what one entity says there.
    pub fn quotes(
        &self,
        library: &Library,
        filter: &Filter,
        speaker: Option<&LibraryEntity>,
        only_direct: bool,
        destination: Destination,
        watcher: &mut dyn Watcher,
    ) -> Result<Progress, Error> {
        let (key, speaker) = speaker.map(|it| (it.key, it.name.clone())).unzip();
        let fetch = move |library: &Library, document, packed| spoken(library, document, packed, key);
        let records = records_by(library, &mentioning(filter, key), fetch)?;
        self.report(records, &Quotes { speaker, only_direct }, destination, watcher)
    }
}

/// The first `top` things that are said in the documents that pass a filter, the latest document first.
pub fn sayings(
    library: &Library,
    filter: &Filter,
    speaker: Option<EntityKey>,
    only_direct: bool,
    top: usize,
) -> Result<Portion<Saying>> {
    library.snapshot(|library| {
        let name = speaker.map(|key| library.entity(key)).transpose()?.map(|entity| entity.name);
        let report = Quotes { speaker: name, only_direct };
        let mut summaries = library.summaries(&mentioning(filter, speaker))?;
        summaries.sort_by_key(|summary| Reverse((summary.date, summary.key)));
        let counts =
            speaker.map(|speaker| library.speech_counts(speaker, only_direct)).transpose()?.unwrap_or_default();
        let mut sayings = Portion { items: Vec::new(), total: 0 };
        for summary in &summaries {
            let wanted = top - sayings.items.len();
            // Only the documents that are shown need to be decoded.
            if let Some(count) = counts.get(&summary.key).filter(|&&count| count == 0 || wanted == 0) {
                sayings.total += count;
                continue;
            }
            let document = spoken(library, summary.key, library.packed(summary.key)?, speaker)?()?;
            let rows = report.rows(&document);
            sayings.total += rows.len();
            sayings.items.extend(rows.into_iter().take(wanted).map(|quote| Saying { quote, heading: summary.into() }));
        }
        Ok(sayings)
    })
}

/// Writes a row for each, with its document's title and date.
pub fn write_sayings(sayings: Vec<Saying>, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for Saying { quote, heading: Heading { title, date, .. } } in sayings {
        let fields = [("title".into(), title.into()), ("date".into(), date.map(|date| date.to_string()).into())];
        sink.add(quote, || Fields::from_iter(fields), |row, page| _ = page.line(0, 2).words(Ink::Plain, &row.text))?;
    }
    Ok(sink.finish()?)
}

/// Who speaks to whom in some of a library's documents, so many times or more.
pub fn speech_network(library: &Library, documents: &[DocumentKey], min_weight: usize) -> Result<Network> {
    let options = NetworkOptions { speech: true, min_weight, ..NetworkOptions::default() };
    library.snapshot(|library| {
        let mut builder = Builder::new(Some(library));
        for &key in documents {
            builder.add(Part::of(&library.document(key)?, &[], &options))?;
        }
        builder.finish(min_weight)
    })
}

fn mentioning(filter: &Filter, speaker: Option<EntityKey>) -> Filter {
    Filter { entities: filter.entities.iter().copied().chain(speaker).collect(), ..filter.clone() }
}

/// Gives what decodes a document with the library's names for its entities. With a `speaker`, others' quotes have none.
fn spoken(
    library: &Library,
    key: DocumentKey,
    packed: Packed,
    speaker: Option<EntityKey>,
) -> Result<impl FnOnce() -> Result<Document> + use<>> {
    let cast = library.entities_in(key)?;
    Ok(move || {
        let mut document = packed.unpack()?;
        let mut is_wanted = vec![false; document.entities.len()];
        for (number, joined) in cast {
            if let Some(entity) = document.entities.get_mut(number) {
                (entity.name, is_wanted[number]) = (joined.name, Some(joined.key) == speaker);
            }
        }
        if speaker.is_some() {
            let forget = |quote: &mut Quote| quote.speaker = quote.speaker.filter(|&entity| is_wanted[entity]);
            document.quotes.iter_mut().chain(&mut document.reported_speech).for_each(forget);
        }
        Ok(document)
    })
}
