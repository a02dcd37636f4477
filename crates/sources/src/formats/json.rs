//! JSON objects, raw or already read: one a line, in an array, or spread over lines.

use std::io::{self, BufRead, Read};

use memchr::memmem;
use serde_json::Value;
use taleweft_document::Document;

use crate::error::{Cause, InputError, Place};
use crate::format::InputFormat;
use crate::limits;
use crate::record::{Loaded, Record, Records, TEXT_GROWTH, until_lost};
use crate::stream::{Source, Stream};

/// In a library's export this field may hold a whole model or story, and stands before the words.
const EXPORT_FIELD: &[u8] = b"\"taleweft_library\"";

pub(crate) fn is_start(head: &[u8]) -> bool {
    let mut signs = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        [signs.next(), signs.next(), signs.next()],
        [Some(b'{'), Some(b'"'), _] | [Some(b'['), Some(b'{'), Some(b'"')]
    )
}

pub(crate) fn records(stream: Stream) -> Records {
    let first_line =
        stream.head.trim_ascii_start().split(|byte| b"\n\r".contains(byte)).next().unwrap_or_default().trim_ascii();
    // A line is the better unit where there is one, since a broken object then spoils no other.
    let is_by_line = !(first_line.starts_with(b"[") || first_line == b"{");
    if is_by_line { by_line(stream) } else { by_bracket(stream) }
}

fn by_line(mut stream: Stream) -> Records {
    let (mut line, mut number, mut is_cut) = (0, 0, false);
    until_lost(move || {
        loop {
            if std::mem::take(&mut is_cut) && !skip_line(&mut stream).unwrap_or(false) {
                return Ok(None);
            }
            line += 1;
            let (place, mut bytes) = (stream.source.place.at(line), Vec::new());
            let mut limit = limits::RECORD;
            if stream.read_line(&mut bytes, limit).map_err(|error| place.error(error))? == 0 {
                return Ok(None);
            }
            if bytes.len() > limit && (may_have_words(&bytes) || memmem::find(&bytes, EXPORT_FIELD).is_some()) {
                limit = limits::PARSED;
                if !bytes.ends_with(b"\n") {
                    stream.read_line(&mut bytes, limit).map_err(|error| place.error(error))?;
                }
            }
            if !bytes.trim_ascii().is_empty() {
                number += 1;
                if bytes.len() > limit {
                    is_cut = !bytes.ends_with(b"\n");
                    return Ok(Some(Err(place.error(Cause::TooLarge { what: "line", limit }))));
                }
                return Ok(Some(Ok(record(bytes, number, &stream, place))));
            }
        }
    })
}

/// Whether the line came to an end. One that goes on and on is not followed.
fn skip_line(stream: &mut Stream) -> io::Result<bool> {
    Ok((&mut stream.bytes).take(limits::PARSED as u64).skip_until(b'\n')? < limits::PARSED)
}

fn by_bracket(mut stream: Stream) -> Records {
    let (mut line, mut number, mut is_in_array) = (1, 0, false);
    until_lost(move || {
        let malformed = |place: &Place, fault: &str| place.error(InputFormat::Jsonl.malformed(fault));
        let mut place = stream.source.place.at(line);
        let (mut object, mut depth, mut is_in_string, mut is_escaped) = (Vec::new(), 0, false, false);
        for byte in (&mut stream.bytes).bytes() {
            let byte = byte.map_err(|error| place.at(line).error(error))?;
            line += usize::from(byte == b'\n');
            if depth == 0 {
                place = place.at(line);
                match byte {
                    b'{' => {}
                    b'[' | b']' => is_in_array = byte == b'[',
                    _ if byte == b',' || byte.is_ascii_whitespace() => {}
                    _ => return Err(malformed(&place, "each document must be an object with a text")),
                }
                if byte != b'{' {
                    continue;
                }
            }
            object.push(byte);
            match (is_in_string, byte) {
                _ if is_escaped => is_escaped = false,
                (true, b'\\') => is_escaped = true,
                (_, b'"') => is_in_string = !is_in_string,
                (false, b'{') => depth += 1,
                (false, b'}') => depth -= 1,
                _ => {}
            }
            if object.len() > limits::RECORD {
                return Err(place.error(Cause::TooLarge { what: "object", limit: limits::RECORD }));
            }
            if depth == 0 {
                number += 1;
                return Ok(Some(Ok(record(object, number, &stream, place))));
            }
        }
        if depth > 0 || is_in_array { Err(malformed(&place, "the file is cut short")) } else { Ok(None) }
    })
}

/// Quotes inside a string are escaped, so this finds only a name or a whole value.
fn may_have_words(json: &[u8]) -> bool {
    memmem::find(json, b"\"words\"").is_some()
}

fn record(bytes: Vec<u8>, number: usize, stream: &Stream, place: Place) -> Record {
    let source = stream.source.clone();
    let weight = bytes.len() * if may_have_words(&bytes) { 3 } else { TEXT_GROWTH };
    Record::new(place, weight, move |place| load(bytes, number, &source, place))
}

fn load(bytes: Vec<u8>, number: usize, source: &Source, place: &Place) -> Result<Loaded, InputError> {
    let json = source.decode(bytes, place)?;
    // Files that were joined end to end have byte order marks inside, and lines from an array end in commas.
    let json = json.trim_start_matches('\u{feff}').trim_end().trim_end_matches(',');
    let malformed = |format, error: serde_json::Error| {
        let message = error.to_string();
        let fault = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the object is cut short; JSON Lines have one whole object a line".into(),
            Some((fault, _)) => format!("{fault} at column {}", error.column()),
            None => message,
        };
        place.below(error.line().saturating_sub(1)).error(Cause::Malformed { format, fault })
    };

    let fault_as_document = match may_have_words(json.as_bytes()).then(|| serde_json::from_str::<Document>(json)) {
        Some(Ok(document)) => {
            document.validate().map_err(|fault| place.error(fault))?;
            let has_words = !document.words.is_empty() || document.text.as_str().trim().is_empty();
            if has_words && memmem::rfind(json.as_bytes(), b"\"chains\"").is_some() {
                return Ok(Loaded { document, is_complete: true });
            }
            return Loaded::incomplete(document, &source.options, place);
        }
        Some(Err(error)) => Some(error),
        None => None,
    };
    let Value::Object(fields) = serde_json::from_str(json).map_err(|error| malformed("JSON", error))? else {
        let fault = r#"each line must be an object, as in {"text": "Ada made tea."}"#.into();
        return Err(place.error(Cause::Malformed { format: "JSON Lines", fault }));
    };
    // A user's own `words` may be a count or a list of strings.
    let has_our_words = fields.get("words").and_then(|words| words.get(0)?.get("upos")).is_some();
    match fault_as_document {
        Some(error) if has_our_words => Err(malformed("as a document that was read before", error)),
        _ => {
            let options = source.options_for(fields.keys());
            Loaded::from_fields(fields, number, &options, place)
        }
    }
}
