//! A file's format by its first bytes.

use std::path::Path;

use crate::compression::Compression;
use crate::containers::mail::{mbox, mime};
use crate::format::InputFormat;
use crate::formats::html::article;
use crate::formats::pages::ocr;
use crate::formats::{conllu, feed, inscript, json, subtitles};
use crate::options::InputOptions;

/// The bytes that tell one kind of XML from another.
pub(crate) const HEAD_BYTES: usize = 2048;

/// The format that a file's first bytes prove. `Zip` and `Doc` stand for all that share their containers.
pub(crate) fn by_signature(head: &[u8]) -> Option<InputFormat> {
    match head {
        [b'%', b'P', b'D', b'F', b'-', ..] => Some(InputFormat::Pdf),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(InputFormat::Zip),
        [b'W', b'A', b'R', b'C', b'/', b'0'..=b'9', ..] => Some(InputFormat::Warc),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(InputFormat::Doc),
        _ if head.starts_with(br"{\rtf") => Some(InputFormat::Rtf),
        // A text may start with the word "GIF89a".
        _ if ocr::is_picture(head) && head.iter().take(HEAD_BYTES).any(|&byte| byte == 0) => Some(InputFormat::Picture),
        _ => matches!(head.get(257..264), Some(b"ustar\x000" | b"ustar  ") if head[..257].contains(&0))
            .then_some(InputFormat::Tar),
    }
}

/// The format that a text's start shows, so that one command can be piped into the next.
pub(crate) fn by_start(head: &[u8]) -> InputFormat {
    let start = String::from_utf8_lossy(&head[..head.len().min(HEAD_BYTES)]).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    if json::is_start(head) {
        InputFormat::Jsonl
    } else if conllu::is_start(head) {
        InputFormat::Conllu
    } else if inscript::is_start(start) {
        InputFormat::Inscript
    } else if feed::is_start(start) {
        InputFormat::Feed
    } else if article::is_start(start) {
        InputFormat::Html
    } else if subtitles::is_start(start) {
        InputFormat::Subtitles
    } else if mbox::is_start(head) {
        InputFormat::Mbox
    } else if mime::is_start(head) {
        InputFormat::Eml
    } else {
        InputFormat::Text
    }
}

pub(crate) fn is_xml(path: &Path) -> bool {
    Compression::split_extension(path).0.is_some_and(|extension| extension == "xml")
}

/// Whether a file of a folder, an archive or a mail is read. Of XML, only feeds and InScript's stories are.
pub(crate) fn is_taken(path: &Path, options: &InputOptions, head: impl FnOnce() -> Vec<u8>) -> bool {
    options.format.is_some_and(|format| !format.is_archive())
        || InputFormat::of_path(path).is_some()
        || InputFormat::is_told_by_content(path)
        || is_xml(path) && matches!(by_start(&head()), InputFormat::Feed | InputFormat::Inscript)
}
