//! A picture of text, or the pages of a TIFF file.

use std::collections::HashSet;

use taleweft_document::Fields;

use super::pages::assembly::{self, Page};
use super::pages::ocr;
use crate::content::Context;
use crate::error::{Cause, Place};
use crate::format::InputFormat;
use crate::limits;
use crate::record::Record;

pub(crate) fn record(place: Place, bytes: Vec<u8>, context: &Context) -> Record {
    let is_named = context.is_only_kind;
    Record::scanned(place, bytes.len(), context.options.clone(), move |id, count| {
        let pages = (0..frames(&bytes)?).map(|_| Page { lines: Vec::new(), is_scan: true }).collect();
        // Among other files, most pictures are photographs that nobody means to have read.
        assembly::document(id, Fields::new(), pages, count, |frame| ocr::recognise(&bytes, frame)).map_err(|cause| {
            match cause {
                Cause::NoText | Cause::NeedsProgram { .. } if !is_named => cause.passed_over(),
                cause => cause,
            }
        })
    })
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
