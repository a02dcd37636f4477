//! The formats' names, extensions and media types.

use std::path::Path;
use std::str::FromStr;

use crate::compression::Compression;
use crate::error::Cause;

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
    /// A PDF, with text or with scanned pages.
    Pdf,
    /// A Word document.
    Docx,
    /// A document or a presentation of Word or PowerPoint before 2007, which LibreOffice converts.
    Doc,
    /// An OpenDocument text or presentation.
    Odt,
    /// Rich Text Format.
    Rtf,
    /// A PowerPoint presentation.
    Pptx,
    /// A workbook of Excel or LibreOffice, whose sheets are tables.
    Spreadsheet,
    /// One mail, with its attachments.
    Eml,
    /// A mailbox.
    Mbox,
    /// One mail as Outlook saves it.
    Msg,
    /// SubRip or WebVTT.
    Subtitles,
    /// A picture of text.
    Picture,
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
    (InputFormat::Doc, "DOC", &["doc", "ppt"], &["application/msword"]),
    (InputFormat::Odt, "OpenDocument", &["odt", "odp"], &["application/vnd.oasis.opendocument.text"]),
    (InputFormat::Rtf, "RTF", &["rtf"], &["application/rtf", "text/rtf"]),
    (
        InputFormat::Pptx,
        "PPTX",
        &["pptx"],
        &["application/vnd.openxmlformats-officedocument.presentationml.presentation"],
    ),
    (InputFormat::Spreadsheet, "as a spreadsheet", &["spreadsheet", "xlsx", "xlsm", "xls", "ods"], &[]),
    (InputFormat::Eml, "as a mail", &["eml"], &["message/rfc822"]),
    (InputFormat::Mbox, "mbox", &["mbox", "mbx"], &["application/mbox"]),
    (InputFormat::Msg, "as a mail of Outlook", &["msg"], &["application/vnd.ms-outlook"]),
    (InputFormat::Subtitles, "as subtitles", &["subtitles", "srt", "vtt"], &["text/vtt", "application/x-subrip"]),
    (
        InputFormat::Picture,
        "as a picture",
        &["picture", "png", "jpg", "jpeg", "tif", "tiff", "webp", "bmp", "gif", "jp2"],
        &["image/png", "image/jpeg", "image/tiff"],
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
            // Servers give Markdown and tables as plain text. A page's source that is given so is meant as text.
            Some((Self::Text, ..)) => {
                Ok(by_name.filter(|it| *it != Self::Html && !it.has_signature()).or(Some(Self::Text)))
            }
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

    pub(crate) fn has_signature(self) -> bool {
        self.is_archive()
            || self.is_package()
            || matches!(self, Self::Pdf | Self::Doc | Self::Rtf | Self::Msg | Self::Picture)
    }

    /// Whether it is one document in a zip file.
    pub(crate) fn is_package(self) -> bool {
        matches!(self, Self::Docx | Self::Epub | Self::Odt | Self::Pptx | Self::Spreadsheet)
    }

    pub(crate) fn is_archive(self) -> bool {
        matches!(self, Self::Warc | Self::Zip | Self::Tar)
    }

    /// Whether it is one text for people to read.
    pub(crate) fn is_prose(self) -> bool {
        use InputFormat::*;
        matches!(self, Text | Markdown | Html | Pdf | Docx | Epub | Odt | Rtf | Pptx | Subtitles)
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
