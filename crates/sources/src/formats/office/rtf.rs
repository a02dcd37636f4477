//! Rich Text Format (specification 1.9.1): the body and its notes, as they read with all changes accepted.

use std::collections::HashMap;

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};
use taleweft_document::Document;

use crate::error::Cause;
use crate::fields::{is_date, present};
use crate::format::InputFormat::Rtf;
use crate::formats::prose::{Gap, Prose};
use crate::limits;

/// The groups that are not the body's text. Newer ones mark themselves with `\*`.
const LEFT_OUT: &str = "annotation colortbl fldinst filetbl footer footerf footerl footerr header headerf \
    headerl headerr info listtext nonesttables objdata pict pntext pntxta pntxtb revtbl shprslt stylesheet tc xe";

/// The control words that stand for a sign.
const SIGNS: [(&str, char); 12] = [
    ("bullet", '•'),
    ("emdash", '—'),
    ("emspace", ' '),
    ("endash", '–'),
    ("enspace", ' '),
    ("ldblquote", '“'),
    ("lquote", '‘'),
    ("rdblquote", '”'),
    ("rquote", '’'),
    ("tab", ' '),
    ("~", ' '),
    ("_", '-'),
];

/// Where a group's text goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Destination {
    #[default]
    Body,
    Notes,
    Fonts,
    Title,
    Author,
    Created,
    Nowhere,
}

#[derive(Clone, Copy, Default)]
struct Group {
    destination: Destination,
    font: i32,
    /// How many characters follow a `\u`, for readers that do not know it.
    fallback: usize,
    is_hidden: bool,
    is_deleted: bool,
    is_raised: bool,
    /// Where its text would have gone without a `\*`, which LibreOffice puts before a note too.
    unstarred: Option<Destination>,
}

#[derive(Default)]
struct Reader {
    group: Group,
    prose: Prose,
    notes: Prose,
    title: String,
    author: String,
    created: [i32; 3],
    encoding: Option<&'static Encoding>,
    font_encodings: HashMap<i32, &'static Encoding>,
    /// Text that waits, since one letter may take several bytes or two units of UTF-16.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: usize,
}

pub(crate) fn document(id: &str, rtf: &[u8]) -> Result<Document, Cause> {
    let mut rest = rtf.trim_ascii_start();
    if !rest.starts_with(br"{\rtf") {
        return Err(Rtf.malformed("it does not start like one"));
    }
    let (mut reader, mut outer) = (Reader::default(), Vec::new());
    reader.group.fallback = 1;
    loop {
        let byte = *rest.split_off_first().ok_or_else(|| Rtf.cut_short())?;
        match byte {
            b'{' if outer.len() >= limits::NESTING => return Err(Cause::TOO_DEEP),
            b'{' | b'}' => {
                reader.flush();
                reader.to_skip = 0;
                if byte == b'{' {
                    outer.push(reader.group);
                } else {
                    reader.group = outer.pop().unwrap_or_default();
                    // Some programs close the file's group too early.
                    if outer.is_empty() && !rest.contains(&b'}') {
                        break;
                    }
                }
            }
            b'\\' => reader.control(&mut rest),
            b'\r' | b'\n' => {}
            _ => reader.add_byte(byte),
        }
    }
    let [year, month, day] = reader.created;
    let date = Some(format!("{year:04}-{month:02}-{day:02}")).filter(|date| is_date(date));
    let fields =
        present([("title", Some(&*reader.title)), ("author", Some(&*reader.author)), ("date", date.as_deref())]);
    reader.prose.append(&reader.notes);
    Ok(reader.prose.into_document(id, fields))
}

/// Takes the bytes at the start that belong, as text.
fn take<'a>(rest: &mut &'a [u8], belongs: impl Fn(usize, u8) -> bool) -> &'a str {
    let length = rest.iter().enumerate().take_while(|&(at, &byte)| belongs(at, byte)).count();
    str::from_utf8(rest.split_off(..length).unwrap_or_default()).unwrap_or_default()
}

impl Reader {
    /// Reads what follows a backslash.
    fn control(&mut self, rest: &mut &[u8]) {
        let word = take(rest, |_, byte| byte.is_ascii_alphabetic());
        if word.is_empty() {
            return match take(rest, |at, _| at == 0) {
                "'" => {
                    let digits = take(rest, |at, byte| at < 2 && byte.is_ascii_hexdigit());
                    self.add_byte(u8::from_str_radix(digits, 16).unwrap_or(b' '));
                }
                sign @ ("\\" | "{" | "}") => self.add_byte(sign.as_bytes()[0]),
                "\r" | "\n" => self.word("par", None),
                sign => self.word(sign, None),
            };
        }
        let number = take(rest, |at, byte| byte.is_ascii_digit() || (at, byte) == (0, b'-')).parse::<i32>().ok();
        take(rest, |at, byte| (at, byte) == (0, b' '));
        match (word, number) {
            ("bin", Some(length)) => *rest = rest.get(length.max(0) as usize..).unwrap_or_default(),
            ("u", Some(unit)) => {
                if !self.bytes.is_empty() {
                    self.flush();
                }
                self.units.push(unit as u16);
                self.to_skip = self.group.fallback;
            }
            _ => self.word(word, number),
        }
    }

    fn word(&mut self, word: &str, number: Option<i32>) {
        self.flush();
        let is_fallback = std::mem::take(&mut self.to_skip) > 0;
        let (group, is_on, value) = (&mut self.group, number != Some(0), number.unwrap_or_default());
        let is_text = matches!(group.destination, Destination::Body | Destination::Notes);
        let is_shown = is_text && !group.is_hidden && !group.is_deleted;
        let outer = group.unstarred.take().unwrap_or(group.destination);
        match word {
            "footnote" if outer == Destination::Body => {
                (group.destination, group.is_raised) = (Destination::Notes, false);
                self.notes.gap(Gap::Paragraph);
            }
            "*" => (group.destination, group.unstarred) = (Destination::Nowhere, Some(outer)),
            "fonttbl" => group.destination = Destination::Fonts,
            "title" if self.title.is_empty() => group.destination = Destination::Title,
            "author" => group.destination = Destination::Author,
            "creatim" => group.destination = Destination::Created,
            "yr" if group.destination == Destination::Created => self.created[0] = value,
            "mo" if group.destination == Destination::Created => self.created[1] = value,
            "dy" if group.destination == Destination::Created => self.created[2] = value,
            "mac" => self.encoding = Some(MACINTOSH),
            "ansicpg" => self.encoding = of_code_page(value),
            "fcharset" => self.font_encodings.extend(of_charset(value).map(|encoding| (group.font, encoding))),
            "f" => group.font = value,
            "uc" => group.fallback = value.max(0) as usize,
            "v" => group.is_hidden = is_on,
            "deleted" => group.is_deleted = is_on,
            "super" | "up" => group.is_raised = is_on,
            "nosupersub" | "sub" => group.is_raised = false,
            "plain" => (group.is_hidden, group.is_deleted, group.is_raised) = (false, false, false),
            "par" | "cell" | "nestcell" | "row" | "sect" | "page" if is_shown => self.flow().gap(Gap::Paragraph),
            "line" if is_shown => self.flow().gap(Gap::Line),
            _ if LEFT_OUT.split(' ').any(|name| name == word) => group.destination = Destination::Nowhere,
            _ => self
                .units
                .extend(SIGNS.iter().find(|(name, _)| *name == word && !is_fallback).map(|&(_, sign)| sign as u16)),
        }
    }

    fn flow(&mut self) -> &mut Prose {
        if self.group.destination == Destination::Notes { &mut self.notes } else { &mut self.prose }
    }

    fn add_byte(&mut self, byte: u8) {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.group.destination != Destination::Nowhere {
            self.bytes.push(byte);
        }
    }

    /// Writes the text that waits. Its units came before its bytes.
    fn flush(&mut self) {
        if self.units.is_empty() && self.bytes.is_empty() {
            return;
        }
        let encoding = self.font_encodings.get(&self.group.font).copied().or(self.encoding).unwrap_or(WINDOWS_1252);
        // A control word may stand between the two units of one letter.
        let half = self.units.pop_if(|unit| (0xd800..0xdc00).contains(unit) && self.bytes.is_empty());
        let text = String::from_utf16_lossy(&self.units) + &encoding.decode_without_bom_handling(&self.bytes).0;
        self.units = half.into_iter().collect();
        self.bytes.clear();
        match self.group.destination {
            Destination::Body | Destination::Notes => match self.group {
                Group { is_hidden: true, .. } | Group { is_deleted: true, .. } => {}
                Group { is_raised: true, .. } => self.flow().push_raised(&text),
                _ => self.flow().push(&text),
            },
            Destination::Title => self.title += &text,
            Destination::Author => self.author += &text,
            _ => {}
        }
    }
}

fn of_code_page(page: i32) -> Option<&'static Encoding> {
    codepage::to_encoding_no_replacement(page.try_into().ok()?)
}

fn of_charset(charset: i32) -> Option<&'static Encoding> {
    let pages = [(77, 10000), (128, 932), (129, 949), (134, 936), (136, 950), (161, 1253), (162, 1254), (163, 1258)];
    let more = [(0, 1252), (177, 1255), (178, 1256), (186, 1257), (204, 1251), (222, 874), (238, 1250)];
    of_code_page(pages.into_iter().chain(more).find(|&(known, _)| known == charset)?.1)
}
