//! The formats that are read. Each has a file that cuts a stream into records.

mod archive;
mod conllu;
mod docx;
mod epub;
mod feed;
mod gutenberg;
pub(crate) mod html;
pub(crate) mod inscript;
mod json;
mod kind;
mod markdown;
mod package;
#[cfg(feature = "pdf")]
mod pdf;
mod prose;
mod table;
mod text;
mod warc;
mod xml;

use std::sync::Arc;

pub(crate) use archive::tar;
pub(crate) use html::{charset, declared_encoding};
pub use kind::InputFormat;
pub(crate) use package::{Seekable, records as zip};
use taleweft_document::{Document, Fields};
pub(crate) use warc::records as warc;

use crate::record::TEXT_GROWTH;
use crate::stream::{Stream, read_all};
use crate::{Cause, InputError, InputOptions, Loaded, Place, Record, Records, limits};

pub(crate) const SAVE_AS: &str = "save it as DOCX, CSV or text, without a password";

impl InputFormat {
    /// The records of a format that is written in letters.
    pub(crate) fn records(self, stream: Stream) -> Records {
        match self {
            Self::Jsonl => json::records(stream),
            Self::Csv => table::records(stream),
            Self::Conllu => conllu::records(stream),
            Self::Inscript => inscript::records(stream),
            Self::Markdown => markdown::records(stream),
            Self::Html => html::records(stream),
            Self::Feed => feed::records(stream),
            _ => text::records(stream),
        }
    }
}

#[cfg(feature = "pdf")]
pub(crate) fn pdf(place: Place, bytes: Vec<u8>, options: Arc<InputOptions>) -> Result<Records, Cause> {
    Ok(only(Ok(Record::new(place, bytes.len().saturating_mul(TEXT_GROWTH), move |place| {
        let document = crate::error::catching(|| pdf::document(&place.file, &bytes));
        Loaded::incomplete(document.map_err(|cause| place.error(cause))?, &options, place)
    }))))
}

#[cfg(not(feature = "pdf"))]
pub(crate) fn pdf(_: Place, _: Vec<u8>, _: Arc<InputOptions>) -> Result<Records, Cause> {
    Err(Cause::Unsupported { what: "a PDF", advice: "build Taleweft with the feature pdf" })
}

/// A file that `parse` turns into one document, given its id and its text.
fn whole(
    Stream { source, bytes, .. }: Stream,
    what: &'static str,
    limit: usize,
    parse: fn(&str, String) -> Result<Document, Cause>,
) -> Records {
    only(read_all(bytes, what, limit).map_err(|cause| source.place.error(cause)).map(|bytes| {
        Record::new(source.place.clone(), bytes.len() * TEXT_GROWTH, move |place| {
            let document = parse(&place.file, source.decode(bytes, place)?).map_err(|cause| place.error(cause))?;
            Loaded::incomplete(document, &source.options, place)
        })
    }))
}

/// Gives each document those of these fields that it lacks.
pub(crate) fn with_fields(records: Records, fields: Fields) -> Records {
    Box::new(records.map(move |record| {
        let (record, fields) = (record?, fields.clone());
        Ok(Record::new(record.place.clone(), record.weight, move |_| {
            let mut loaded = record.load()?;
            fields.into_iter().for_each(|(name, value)| _ = loaded.document.fields.entry(name).or_insert(value));
            Ok(loaded)
        }))
    }))
}

fn too_deep() -> Cause {
    Cause::TooMany { what: "elements inside one another", limit: limits::NESTING }
}

/// The next record or its fault; none at the end; or a fault after which the file cannot be followed.
type Next = Result<Option<Result<Record, InputError>>, InputError>;

fn until_lost(mut next: impl FnMut() -> Next + Send + 'static) -> Records {
    let mut is_over = false;
    Box::new(std::iter::from_fn(move || {
        let found = if is_over { Ok(None) } else { next() };
        is_over = !matches!(found, Ok(Some(_)));
        found.unwrap_or_else(|error| Some(Err(error)))
    }))
}

pub(crate) fn only(record: Result<Record, InputError>) -> Records {
    Box::new(std::iter::once(record))
}
