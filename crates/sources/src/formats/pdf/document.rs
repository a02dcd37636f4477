//! A PDF's running text, from its own letters or from its scanned pages.

use lopdf::Object;
use taleweft_document::{Date, Document, Fields};

use super::page::PageReader;
use super::scan::Scans;
use super::{lines, load};
use crate::error::Cause;
use crate::fields::{is_date, present};
use crate::format::InputFormat::Pdf;
use crate::formats::pages::assembly::{self, Page};
use crate::formats::pages::ocr;
use crate::limits;
use crate::progress::PageCount;

/// A scan may have a stamp or a number on each page, in no more bytes than these.
const STAMP: usize = 200;

/// A drawing of so many bytes without any text may have its letters as outlines.
const OUTLINES: usize = 50_000;

pub(crate) fn document(id: &str, bytes: &[u8], count: &PageCount) -> Result<Document, Cause> {
    let pdf = load::load(bytes)?;
    let (mut reader, mut pages, mut pictures, mut size) = (PageReader::new(&pdf), Vec::new(), Vec::new(), 0);
    let mut scanned = 0;
    for page in pdf.page_iter() {
        let drawing = reader.draw_page(page)?;
        let unknown = drawing.glyphs.iter().filter(|glyph| glyph.text == "\u{fffd}").count();
        // Fonts that do not say which letters they show leave only recognition.
        let is_illegible = unknown * 5 > drawing.glyphs.len();
        let lines = if is_illegible { Vec::new() } else { lines::lines(drawing.glyphs) };
        let letters: usize = lines.iter().map(|line| line.text.len()).sum();
        size += letters + lines.len() * size_of_val(&lines);
        if size > 2 * limits::TEXT {
            return Err(Cause::TooLarge { what: "text", limit: limits::TEXT });
        }
        scanned += usize::from(drawing.covered > 0.9);
        let has_pictures = drawing.covered > 0.5 && letters < STAMP || drawing.pictures > 0 && letters == 0;
        pages.push(Page { lines, is_scan: has_pictures || is_illegible || letters == 0 && drawing.size > OUTLINES });
        pictures.push(drawing.picture.filter(|_| has_pictures && !is_illegible && drawing.pictures == 1));
    }
    if pages.is_empty() {
        return Err(Pdf.malformed("it has no pages"));
    }
    let (scans, mut fields) = (Scans::new(&pdf, bytes), fields(&pdf));
    // The day of the scanning says nothing of the text.
    if scanned * 2 > pages.len() {
        fields.shift_remove("date");
    }
    assembly::document(id, fields, pages, count, |at| ocr::recognise(&scans.picture(at, pictures[at])?, 0))
}

fn fields(pdf: &lopdf::Document) -> Fields {
    let info = pdf.trailer.get_deref(b"Info", pdf).and_then(Object::as_dict).ok();
    let value = |key: &[u8]| lopdf::decode_text_string(info?.get_deref(key, pdf).ok()?).ok();
    let date = value(b"CreationDate").and_then(|date| Date::from_written(date.trim_start_matches("D:").get(..8)?).ok());
    present([
        ("title", value(b"Title").as_deref()),
        ("author", value(b"Author").as_deref()),
        ("date", date.map(|date| date.to_string()).as_deref().filter(|date| is_date(date))),
    ])
}
