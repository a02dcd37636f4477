//! A font's letters and their widths.

use std::cell::OnceCell;

use lopdf::{Dictionary, Document, Encoding, Object};
use rustc_hash::FxHashMap;
use taleweft_document::SmolStr;

use super::glyph_names::GlyphNames;
use super::load::name;
use super::standard_fonts;
use crate::error::Cause;

/// The largest table from codes to letters, after unpacking.
const TABLE_BYTES: usize = 4 << 20;

pub(super) struct Font<'a> {
    pdf: &'a Document,
    dictionary: &'a Dictionary,
    /// A composite font's encoding, or a simple one's table of letters.
    encoding: Option<Encoding<'a>>,
    names: OnceCell<GlyphNames<'a>>,
    /// Composite fonts nearly always take two bytes for a letter.
    pub code_length: usize,
    /// First code, last code and width in ems, in order.
    widths: Vec<(u32, u32, f32)>,
    default_width: Option<f32>,
    /// The height of its letters at size 1. A Type 3 font may draw them at any scale.
    pub em: f32,
    known: FxHashMap<u32, (SmolStr, f32)>,
}

impl<'a> Font<'a> {
    pub fn new(pdf: &'a Document, font: &'a Dictionary) -> Result<Self, Cause> {
        let resolve = |object: &'a Object| pdf.dereference(object).map_or(object, |(_, object)| object);
        let list = |of: &'a Dictionary, key: &[u8]| of.get_deref(key, pdf).and_then(Object::as_array).ok();
        let number = |object: &'a Object| resolve(object).as_float().ok();
        let value = |of: &'a Dictionary, key: &[u8]| number(of.get(key).ok()?);
        let run = |first: f32, widths: &'a [Object], unit: f32| {
            let codes = (first as u32..=u32::from(u16::MAX)).zip(widths);
            codes.map(move |(code, width)| (code, code, number(width).unwrap_or_default() * unit))
        };

        let descendant = list(font, b"DescendantFonts").and_then(|fonts| resolve(fonts.first()?).as_dict().ok());
        let mut widths = Vec::new();
        let default_width = if let Some(descendant) = descendant {
            let mut items = list(descendant, b"W").into_iter().flatten().map(resolve);
            while let (Some(first), Some(next), true) =
                (items.next().and_then(number), items.next(), widths.len() < 1 << 16)
            {
                match (next, number(next)) {
                    (Object::Array(each), _) => widths.extend(run(first, each, 0.001)),
                    (_, Some(last)) => {
                        widths.push((first as u32, last as u32, items.next().and_then(number).unwrap_or(0.0) / 1000.0));
                    }
                    _ => break,
                }
            }
            Some(value(descendant, b"DW").unwrap_or(1000.0) / 1000.0)
        } else {
            let unit = list(font, b"FontMatrix").and_then(|matrix| number(matrix.first()?)).unwrap_or(0.001).abs();
            let each = list(font, b"Widths").map_or(&[][..], Vec::as_slice);
            widths.extend(run(value(font, b"FirstChar").unwrap_or(0.0), each, unit));
            None
        };
        widths.sort_by_key(|&(first, ..)| first);

        let drawn = || widths.iter().map(|&(.., width)| width).filter(|&width| width > 0.0);
        let mean = drawn().sum::<f32>() / drawn().count() as f32;
        let em = if name(font, b"Subtype") == b"Type3" && mean.is_finite() && !(0.15..=1.5).contains(&mean) {
            2.0 * mean
        } else {
            1.0
        };

        let has_table = descendant.is_some() || font.has(b"ToUnicode");
        let encoding = match has_table.then(|| font.get_font_encoding_with_limit(pdf, TABLE_BYTES)) {
            Some(Err(error @ lopdf::Error::Decompress(_))) => return Err(error.into()),
            // The library's last resort, a table for single bytes, would give nonsense here.
            Some(Ok(Encoding::OneByteEncoding(_))) | None => None,
            Some(encoding) => encoding.ok(),
        };
        let (code_length, (names, known)) = (if descendant.is_some() { 2 } else { 1 }, Default::default());
        Ok(Self { pdf, dictionary: font, encoding, names, code_length, widths, default_width, em, known })
    }

    /// What a code shows, and its width in ems.
    pub fn glyph(&mut self, bytes: &[u8]) -> &(SmolStr, f32) {
        let code = bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
        self.known.entry(code).or_insert_with(|| {
            let mapped = self.encoding.as_ref().and_then(|encoding| encoding.bytes_to_string(bytes).ok());
            let names = || self.names.get_or_init(|| GlyphNames::new(self.pdf, self.dictionary));
            let named = || (self.code_length == 1).then(|| names().text(bytes[0])).flatten();
            let unknown = || {
                if bytes[0] < b' ' && self.code_length == 1 && self.widths.is_empty() { " " } else { "\u{fffd}" }.into()
            };
            let text =
                mapped.filter(|text| !["", "\0", "\u{fffd}"].contains(&&**text)).or_else(named).unwrap_or_else(unknown);
            let before = &self.widths[..self.widths.partition_point(|&(first, ..)| first <= code)];
            let width = before.last().filter(|(_, last, _)| code <= *last).map(|run| run.2).or(self.default_width);
            let font = String::from_utf8_lossy(name(self.dictionary, b"BaseFont"));
            let width = width.unwrap_or_else(|| text.chars().map(|letter| standard_fonts::width(&font, letter)).sum());
            (without_ligatures(&text).into(), width)
        })
    }
}

pub(super) fn without_ligatures(text: &str) -> String {
    let ligatures = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl"), ('ﬅ', "st"), ('ﬆ', "st")];
    ligatures.iter().fold(text.to_owned(), |text, (ligature, letters)| text.replace(*ligature, letters))
}
