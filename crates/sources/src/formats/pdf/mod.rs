//! A PDF's running text. `load` parses the file, `page` finds where its letters stand, and `layout` makes paragraphs.

mod font;
mod layout;
mod load;
mod page;
mod tokens;

use lopdf::{DecompressError, Dictionary, Error, Object};
use taleweft_document::{Date, Document, Fields};

use crate::InputFormat::Pdf;
use crate::fields::present;
use crate::{Cause, limits};

pub(super) fn document(id: &str, bytes: &[u8]) -> Result<Document, Cause> {
    let pdf = load::load(bytes)?;
    let mut reader = page::PageReader::new(&pdf);
    let pages: Vec<_> = pdf.page_iter().map(|page| reader.lines(page)).collect::<Result<_, _>>()?;
    if pages.is_empty() {
        return Err(Pdf.malformed("it has no pages"));
    }
    let letters = || pages.iter().flatten().flat_map(|line| line.text.chars());
    if letters().filter(|&letter| letter == char::REPLACEMENT_CHARACTER).count() * 5 > letters().count() {
        let what = "a PDF whose fonts do not say which letters they show";
        return Err(Cause::Unsupported { what, advice: "run it through text recognition (OCR), or export it again" });
    }
    // A scan may have a stamp or a number on each page, or a library's cover sheet.
    let with_text = pages.iter().filter(|lines| lines.iter().map(|line| line.text.len()).sum::<usize>() > 60).count();
    if letters().next().is_none() || (reader.has_pictures && with_text * 10 < pages.len() && pages.len() > 1) {
        return Err(Cause::Scanned);
    }
    Ok(Document { fields: fields(&pdf), ..Document::new(id, layout::text(pages)) })
}

fn name<'a>(dictionary: &'a Dictionary, key: &[u8]) -> &'a [u8] {
    dictionary.get(key).and_then(Object::as_name).unwrap_or_default()
}

fn fields(pdf: &lopdf::Document) -> Fields {
    let info = pdf.trailer.get_deref(b"Info", pdf).and_then(Object::as_dict).ok();
    let value = |key: &[u8]| lopdf::decode_text_string(info?.get_deref(key, pdf).ok()?).ok();
    let date = value(b"CreationDate").and_then(|date| Date::from_written(date.trim_start_matches("D:").get(..8)?).ok());
    present([
        ("title", value(b"Title").as_deref()),
        ("author", value(b"Author").as_deref()),
        ("date", date.map(|date| date.to_string()).as_deref()),
    ])
}

impl From<Error> for Cause {
    fn from(error: Error) -> Self {
        match error {
            Error::Decryption(_) | Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) => Self::Encrypted,
            Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => {
                Self::TooLarge { what: "PDF's page or font", limit: limits::PAGE }
            }
            other => Pdf.malformed(format!("it is damaged ({other}); fetch or save it again")),
        }
    }
}
