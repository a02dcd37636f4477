//! CoNLL-U, cut into documents at `# newdoc`.

use std::sync::Arc;

use taleweft_document::Document;

use crate::error::{Cause, InputError, Place};
use crate::format::InputFormat::Conllu;
use crate::limits;
use crate::record::{Loaded, Record, Records, until_lost};
use crate::stream::{Source, Stream};

/// About how many times its size CoNLL-U takes in memory once it is read and written out.
const GROWTH: usize = 8;

pub(crate) fn is_start(head: &[u8]) -> bool {
    let mut lines = head.trim_ascii_start().split(|&byte| byte == b'\n');
    let is_word = |line: &[u8]| line.starts_with(b"1") && memchr::memchr_iter(b'\t', line).count() == 9;
    [&b"# newdoc"[..], b"# sent_id", b"# global."].iter().any(|start| head.starts_with(start))
        || lines.find(|line| !line.starts_with(b"#")).is_some_and(is_word)
}

pub(crate) fn records(mut stream: Stream) -> Records {
    let (mut bytes, mut lines, mut first_line, mut number) = (Vec::new(), 0, 1, 0);
    // A file may declare its `Entity` attributes once for all its documents.
    let mut declaration = Vec::new();
    until_lost(move || {
        let place = stream.source.place.at(first_line);
        let (mut has_words, mut is_declared) = (false, false);
        let next_start = loop {
            let start = bytes.len();
            let length =
                stream.read_line(&mut bytes, limits::PARSED).map_err(|error| place.at(lines + 1).error(error))?;
            if bytes.len() > limits::PARSED || length > limits::RECORD {
                return Err(place.error(Cause::TooLarge { what: "document", limit: limits::PARSED }));
            }
            lines += 1;
            match bytes[start..].strip_prefix(b"#").map(<[u8]>::trim_ascii_start) {
                _ if length == 0 => break start,
                Some(comment) if comment.starts_with(b"newdoc") && has_words => break start,
                Some(comment) if comment.starts_with(b"global.Entity") => {
                    (declaration, is_declared) = (bytes[start..].to_vec(), true);
                }
                Some(_) => {}
                None => has_words |= !bytes[start..].trim_ascii().is_empty(),
            }
        };
        let next = bytes.split_off(next_start);
        let mut document = std::mem::replace(&mut bytes, next);
        if bytes.is_empty() && is_cut_short(&document) {
            return Err(place.at(lines - 1).error(Conllu.cut_short()));
        } else if !has_words {
            return Ok(None);
        }
        let lines_added = if is_declared || declaration.is_empty() { 0 } else { 1 };
        if lines_added == 1 {
            document.splice(..0, declaration.iter().copied());
        }
        let start = place.at(first_line - lines_added);
        (first_line, number) = (lines, number + 1);
        let source = stream.source.clone();
        Ok(Some(Ok(Record::new(place, document.len() * GROWTH, move |_| load(document, number, &source, &start)))))
    })
}

/// Whether a file stops inside a sentence. Many files lack only the last blank line, so that alone shows nothing.
fn is_cut_short(bytes: &[u8]) -> bool {
    let lines = bytes.strip_suffix(b"\n").unwrap_or(bytes).rsplit(|&byte| byte == b'\n');
    let last: Vec<_> = lines.take_while(|line| !line.trim_ascii().is_empty()).map(String::from_utf8_lossy).collect();
    let (comments, rows): (Vec<&str>, Vec<&str>) = last.iter().map(|line| &**line).partition(|it| it.starts_with('#'));
    let comment = |name: &str| comments.iter().find_map(|line| line[1..].trim_start().strip_prefix(name));
    let (Some(latest), Some(first)) = (rows.first(), rows.last()) else {
        let is_ended = comments.is_empty() || bytes.ends_with(b"\n");
        return !is_ended || ["newdoc", "newpar", "sent_id", "text"].into_iter().any(|name| comment(name).is_some());
    };
    let letters = |text: &str| text.chars().filter(|letter| !letter.is_whitespace()).count();
    let written: usize = rows.iter().filter_map(|row| row.split('\t').nth(1)).map(letters).sum();
    let columns = |row: &str| row.trim_end().split('\t').count();
    comment("text =").is_some_and(|text| letters(text) > written)
        || !bytes.ends_with(b"\n") && columns(latest) < columns(first)
}

fn load(bytes: Vec<u8>, number: usize, source: &Arc<Source>, place: &Place) -> Result<Loaded, InputError> {
    let mut document = Document::from_conllu(&source.decode(bytes, place)?)
        .map_err(|error| place.below(error.line - 1).error(Conllu.malformed(error.fault)))?;
    if document.id.is_empty() {
        document.id = format!("{}#{number}", place.file);
    }
    document.validate().map_err(|fault| place.error(fault))?;
    Loaded::incomplete(document, &source.options, place)
}
