//! A picture of text, the pages of a TIFF file, or a photo.

use std::collections::HashSet;

use taleweft_document::{Document, Fields};
use taleweft_pictures::{Metadata, PictureError, Pixels};

use super::pages::assembly::{self, Page};
use super::pages::ocr;
use super::photo;
use crate::content::Context;
use crate::encoding::Decoder;
use crate::error::{Cause, Place};
use crate::fields::{PICTURE_ID, UNREAD_CAUSE, UNREAD_PAGES, present};
use crate::format::InputFormat;
use crate::limits;
use crate::memory::{Made, stamp};
use crate::progress::PageCount;
use crate::record::Record;

/// A picture with so many words is a page, unless it has a caption.
const PAGE_WORDS: usize = 40;

/// A picture without a caption is an icon if no side has so many pixels.
const LEAST_SIDE: usize = 100;

pub(crate) fn record(place: Place, bytes: Vec<u8>, context: &Context) -> Record {
    let (is_named, decoder) = (context.is_only_kind, Decoder::new(context.options.encoding, &[]));
    Record::costly(place, bytes, context.options.clone(), move |id, bytes, count| {
        // Among other files, an icon or a blank page is nothing that anyone means to have read.
        made(id, bytes, count, &decoder).map_err(|cause| match cause {
            Cause::NoText | Cause::NeedsProgram { .. } | Cause::Picture(PictureError::Unsupported) if !is_named => {
                cause.passed_over()
            }
            cause => cause,
        })
    })
}

fn made(id: &str, file: &[u8], count: &PageCount, decoder: &Decoder) -> Result<Made, Cause> {
    let pages: Vec<Page> = (0..frames(file)?).map(|_| Page { lines: Vec::new(), is_scan: true }).collect();
    let (is_one, about) = (pages.len() == 1, Metadata::of(file, |bytes| decoder.decode(bytes)));
    let scan = assembly::document(id, Fields::new(), pages, count, |frame| ocr::recognise(file, frame));
    let as_scan = |scan: Result<_, _>| scan.map(|document| Made { document, is_costly: true, picture: None });
    let is_page = scan.as_ref().is_ok_and(|it| it.text.as_str().split_whitespace().nth(PAGE_WORDS).is_some());
    let is_described = photo::is_described(&about);
    if !is_described && (!is_one || is_page) {
        return as_scan(scan);
    }
    let pixels = match (Pixels::of(file), &scan) {
        (Ok(it), _) if is_described || !it.is_paper() && it.width.max(it.height) >= LEAST_SIDE => it,
        (Err(error), Err(Cause::NoText)) => return Err(error.into()),
        (Err(error @ PictureError::Damaged(_)), Err(_)) if is_one => return Err(error.into()),
        _ => return as_scan(scan),
    };
    let recognised = scan.unwrap_or_else(|cause| {
        let fault = cause.to_string();
        let gap = present([(UNREAD_PAGES, Some("1")), (UNREAD_CAUSE, Some(&*fault))]);
        Document { fields: if matches!(cause, Cause::NoText) { Fields::new() } else { gap }, ..Document::new(id, "") }
    });
    let (mut document, jpeg) = (photo::document(about, recognised), pixels.to_jpeg());
    document.fields.insert(PICTURE_ID.into(), format!("{:016x}", stamp(&jpeg)).into());
    Ok(Made { document, is_costly: true, picture: Some(jpeg) })
}

/// The number of a file's pictures. In TIFF each has a directory, which ends with the place of the next.
fn frames(file: &[u8]) -> Result<usize, Cause> {
    let is_little_endian = file.starts_with(b"II*");
    if !is_little_endian && !file.starts_with(b"MM\0*") {
        return Ok(1);
    }
    let number = |at: usize, length: usize| {
        let bytes = file.get(at..at + length).ok_or_else(|| InputFormat::Picture.cut_short())?;
        let add = |sum: usize, &byte: &u8| sum << 8 | usize::from(byte);
        Ok::<_, Cause>(if is_little_endian { bytes.iter().rev().fold(0, add) } else { bytes.iter().fold(0, add) })
    };
    let (mut seen, mut next) = (HashSet::new(), number(4, 4)?);
    while next != 0 && seen.insert(next) {
        if seen.len() > limits::FRAMES {
            return Err(Cause::TooMany { what: "pages", limit: limits::FRAMES });
        }
        next = number(next + 2 + 12 * number(next, 2)?, 4)?;
    }
    Ok(seen.len())
}
