//! The formats' names, and how each is known: by its signature, extension, media type or first bytes.

use std::path::Path;
use std::str::FromStr;

use super::{conllu, feed, html, inscript, json};
use crate::{Cause, Compression};

/// What an input holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// One document's text.
    Text,
    /// JSON objects, raw or already read: one a line, or in an array.
    Jsonl,
    /// A table with a header, and commas, semicolons, tabs or bars between its columns.
    Csv,
    /// Trees from a Universal Dependencies parser.
    Conllu,
    /// A story of the InScript corpus, in XML.
    Inscript,
    /// CommonMark, with tables, footnotes and front matter.
    Markdown,
    /// A web page, of which the article is read.
    Html,
    /// A PDF with text in it.
    Pdf,
    /// A Word document.
    Docx,
    /// An e-book.
    Epub,
    /// RSS or Atom.
    Feed,
    /// A web archive.
    Warc,
    /// A zip archive of files in any of these formats.
    Zip,
    /// A tar archive of files in any of these formats.
    Tar,
}

/// Each format's name in messages, its extensions, of which the first is its name, and its media types.
const FORMATS: &[(InputFormat, &str, &[&str], &[&str])] = &[
    (InputFormat::Text, "text", &["text", "txt"], &["text/plain"]),
    (InputFormat::Jsonl, "JSON", &["jsonl", "json", "ndjson"], &["application/json", "application/x-ndjson"]),
    (InputFormat::Csv, "CSV", &["csv", "tsv"], &["text/csv", "text/tab-separated-values"]),
    (InputFormat::Conllu, "CoNLL-U", &["conllu", "conll"], &[]),
    (InputFormat::Inscript, "InScript XML", &["inscript"], &[]),
    (InputFormat::Markdown, "Markdown", &["markdown", "md"], &["text/markdown"]),
    (InputFormat::Html, "HTML", &["html", "htm", "xhtml"], &["text/html", "application/xhtml+xml"]),
    (InputFormat::Pdf, "PDF", &["pdf"], &["application/pdf"]),
    (
        InputFormat::Docx,
        "DOCX",
        &["docx"],
        &["application/vnd.openxmlformats-officedocument.wordprocessingml.document"],
    ),
    (InputFormat::Epub, "EPUB", &["epub"], &["application/epub+zip"]),
    (InputFormat::Feed, "RSS or Atom", &["feed", "rss", "atom"], &["application/rss+xml", "application/atom+xml"]),
    (InputFormat::Warc, "WARC", &["warc", "wet"], &["application/warc"]),
    (InputFormat::Zip, "zip", &["zip"], &["application/zip"]),
    (InputFormat::Tar, "tar", &["tar", "tgz", "txz"], &["application/x-tar"]),
];

impl InputFormat {
    /// Each format's name with its other names.
    pub fn names() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
        FORMATS.iter().map(|(_, _, names, _)| (names[0], &names[1..]))
    }

    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        FORMATS.iter().find(|(_, _, names, _)| names.contains(&extension)).map(|&(format, ..)| format)
    }

    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        Self::of_extension(&Compression::split_extension(path).0?)
    }

    /// Whether a name leaves the format open. Corpora often hold texts with no extension, or with a number.
    pub(crate) fn is_told_by_content(path: &Path) -> bool {
        Compression::split_extension(path).0.is_none_or(|extension| extension.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The format that a server's `Content-Type` gives, or the address where that is vague.
    pub(crate) fn of_served(url: &str, content_type: &str) -> Result<Option<Self>, Cause> {
        let media_type = content_type.split(';').next().unwrap_or_default().trim().to_lowercase();
        let by_name = Self::of_path(Path::new(url.split(['?', '#']).next().unwrap_or(url)));
        match FORMATS.iter().find(|(.., media_types)| media_types.contains(&media_type.as_str())) {
            Some((Self::Text, ..)) => Ok(by_name.or(Some(Self::Text))),
            Some(&(format, ..)) => Ok(Some(format)),
            None if ["image/", "audio/", "video/", "font/", "css", "script"]
                .iter()
                .any(|it| media_type.contains(it)) =>
            {
                Err(Cause::Unsupported { what: "a picture, a recording or a part of a page", advice: "name a page" })
            }
            None => Ok(by_name),
        }
    }

    /// The format that a file's first bytes prove.
    pub(crate) fn of_signature(head: &[u8]) -> Option<Self> {
        match head {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [b'W', b'A', b'R', b'C', b'/', b'0'..=b'9', ..] => Some(Self::Warc),
            _ => matches!(head.get(257..264), Some(b"ustar\x000" | b"ustar  ") if head[..257].contains(&0))
                .then_some(Self::Tar),
        }
    }

    /// The format that a stream's first bytes show, so that one command can be piped into the next.
    pub(crate) fn of_head(head: &[u8]) -> Self {
        let start = String::from_utf8_lossy(&head[..head.len().min(2048)]).to_lowercase();
        let start = start.trim_start_matches('\u{feff}').trim_start();
        if json::is_start(head) {
            Self::Jsonl
        } else if conllu::is_start(head) {
            Self::Conllu
        } else if inscript::is_start(start) {
            Self::Inscript
        } else if feed::is_start(start) {
            Self::Feed
        } else if html::is_start(start) {
            Self::Html
        } else {
            Self::Text
        }
    }

    pub(crate) fn has_signature(self) -> bool {
        self.is_archive() || matches!(self, Self::Pdf | Self::Docx | Self::Epub)
    }

    pub(crate) fn is_archive(self) -> bool {
        matches!(self, Self::Warc | Self::Zip | Self::Tar)
    }

    /// Whether it is one text for people to read.
    pub(crate) fn is_prose(self) -> bool {
        matches!(self, Self::Text | Self::Markdown | Self::Html | Self::Pdf | Self::Docx | Self::Epub)
    }

    pub(crate) fn cut_short(self) -> Cause {
        self.malformed("it is cut short; fetch or save it again")
    }

    pub(crate) fn malformed(self, fault: impl Into<String>) -> Cause {
        let format = FORMATS.iter().find(|(format, ..)| *format == self).map_or("", |(_, title, ..)| title);
        Cause::Malformed { format, fault: fault.into() }
    }
}

impl FromStr for InputFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::of_extension(name).ok_or_else(|| {
            let names: Vec<_> = Self::names().map(|(name, _)| name).collect();
            format!("{name:?} is no input format; use one of: {}", names.join(", "))
        })
    }
}
