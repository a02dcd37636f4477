//! A scanned page as a file for text recognition: its own picture where that can be taken out, or else Poppler's.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::OnceLock;

use lopdf::{Dictionary, Document, Object, Stream};
use tempfile::NamedTempFile;

use crate::error::Cause;
use crate::formats::pages::ocr;
use crate::limits;
use crate::programs::PDFTOPPM;

/// The pixels along a drawn page's longer side: 300 to the inch of A4.
const PIXELS: &str = "3508";

pub(super) struct Scans<'a> {
    pdf: &'a Document,
    bytes: &'a [u8],
    /// A copy for Poppler, since the PDF may have come from an archive or an upload.
    copy: OnceLock<io::Result<NamedTempFile>>,
}

impl<'a> Scans<'a> {
    pub fn new(pdf: &'a Document, bytes: &'a [u8]) -> Self {
        Self { pdf, bytes, copy: OnceLock::new() }
    }

    /// The page with this index, which may consist of `picture` alone.
    pub fn picture(&self, page: usize, picture: Option<&Stream>) -> Result<Vec<u8>, Cause> {
        if let Some(file) = picture.and_then(|picture| self.as_file(picture)) {
            return Ok(file);
        }
        let copy = self
            .copy
            .get_or_init(|| NamedTempFile::new().and_then(|mut file| file.write_all(self.bytes).map(|()| file)));
        let number = (page + 1).to_string();
        let mut arguments = Vec::from(["-f", &number, "-l", &number, "-gray", "-scale-to", PIXELS].map(OsString::from));
        arguments.push(copy.as_ref().map_err(|error| PDFTOPPM.failure(error))?.path().into());
        PDFTOPPM.run(&arguments, Vec::new())
    }

    fn as_file(&self, picture: &Stream) -> Option<Vec<u8>> {
        let entry = |key: &[u8]| picture.dict.get_deref(key, self.pdf).ok();
        let number = |key: &[u8]| u32::try_from(entry(key)?.as_i64().ok()?).ok();
        let list = |key: &[u8]| entry(key).map_or(Vec::new(), |it| it.as_array().cloned().unwrap_or(vec![it.clone()]));
        let mut filters = list(b"Filter");
        let coding =
            filters.pop_if(|last| matches!(last.as_name(), Ok(b"DCTDecode" | b"JPXDecode" | b"CCITTFaxDecode")));
        let mut outer = picture.clone();
        let bytes = if filters.is_empty() {
            outer.content
        } else {
            outer.dict.set("Filter", filters);
            outer.get_plain_content_with_limit(limits::BINARY).ok()?
        };
        let is_inverted = list(b"Decode").first().is_some_and(|first| first.as_float().is_ok_and(|it| it == 1.0));
        let (width, height) = (number(b"Width")?, number(b"Height")?);
        let mut tiff = Tiff { width, height, bits: 1, samples: 1, compression: 1, is_white_zero: is_inverted };
        match coding.as_ref().map(Object::as_name) {
            _ if entry(b"SMask").or(entry(b"Mask")).is_some() => return None,
            Some(Ok(b"CCITTFaxDecode")) => {
                let about = list(b"DecodeParms").pop()?;
                let about: &Dictionary = self.pdf.dereference(&about).ok()?.1.as_dict().ok()?;
                let is_set = |key: &[u8]| about.get(key).and_then(Object::as_bool).unwrap_or(false);
                if about.get(b"K").and_then(Object::as_i64).ok()? >= 0 || is_set(b"EncodedByteAlign") {
                    return None;
                }
                (tiff.compression, tiff.is_white_zero) = (4, is_set(b"BlackIs1") == is_inverted);
            }
            Some(_) => return Some(bytes).filter(|bytes| !is_inverted && ocr::is_picture(bytes)),
            None if matches!(list(b"ColorSpace").first().map(Object::as_name), Some(Ok(b"Indexed"))) => return None,
            None => {
                tiff.bits = number(b"BitsPerComponent").unwrap_or(1);
                let size = |samples: u32| {
                    (u64::from(width) * u64::from(samples * tiff.bits)).div_ceil(8).checked_mul(height.into())
                };
                let kinds = [(1, 1), (4, 1), (8, 1), (8, 3)].into_iter().filter(|&(bits, _)| bits == tiff.bits);
                tiff.samples = kinds.map(|(_, samples)| samples).find(|&it| size(it) == Some(bytes.len() as u64))?;
            }
        }
        Some(tiff.file(&bytes))
    }
}

/// The layout of a picture's bytes, in the terms of TIFF 6.0.
struct Tiff {
    width: u32,
    height: u32,
    bits: u32,
    samples: u32,
    compression: u32,
    is_white_zero: bool,
}

impl Tiff {
    /// A file with one strip, and after that its directory.
    fn file(&self, strip: &[u8]) -> Vec<u8> {
        let (length, padded) = (strip.len() as u32, strip.len().next_multiple_of(2));
        let photometric = if self.samples == 3 { 2 } else { u32::from(!self.is_white_zero) };
        let tags: [(u16, u32); 9] = [
            (256, self.width),
            (257, self.height),
            (258, self.bits),
            (259, self.compression),
            (262, photometric),
            (273, 8),
            (277, self.samples),
            (278, self.height),
            (279, length),
        ];
        let mut file = [b"II*\0", &(8 + padded as u32).to_le_bytes(), strip].concat();
        file.resize(8 + padded, 0);
        file.extend((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            // One value of the type LONG.
            file.extend([&tag.to_le_bytes()[..], &[4, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
        }
        file.extend([0; 4]);
        file
    }
}
