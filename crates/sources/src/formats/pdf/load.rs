//! Has `lopdf` parse a file, within a bound on memory.

use std::cell::Cell;

use lopdf::{DecompressError, Dictionary, Document, Error, LoadOptions, Object, ObjectId, Stream};
use memchr::memmem;
use taleweft_document::Remedy;

use super::tokens;
use crate::error::Cause;
use crate::format::InputFormat::Pdf;
use crate::limits;

/// The most memory for a file's objects and streams.
const MEMORY: usize = 1 << 30;

/// The most that one stream of objects, or of their places, unpacks to.
const OBJECT_STREAM: usize = 8 << 20;

thread_local! {
    /// The memory that is left for the file being loaded, or none. The library's filter can hold no state of its own.
    static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(super) fn load(bytes: &[u8]) -> Result<Document, Cause> {
    if memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_none() {
        let remedy = Remedy::set("if it is a web page or text", "format", &[]);
        return Err(Pdf.malformed("it does not start like one").with_remedy(remedy));
    }
    // The library would mend such a file, and quietly give only its first pages.
    if memmem::rfind(&bytes[bytes.len().saturating_sub(64 << 10)..], b"%%EOF").is_none() {
        return Err(Pdf.cut_short());
    }
    let after = |word: &'static str| memmem::find_iter(bytes, word).map(|at| at + word.len());
    let starts = after("obj").filter(|&at| !bytes[..at].ends_with(b"endobj")).chain(after("trailer"));
    ROOM.set(Some(room_after(MEMORY, bytes, starts).ok_or(Cause::TooIntricate)?));
    let options =
        LoadOptions { filter: Some(keep), max_decompressed_size: Some(OBJECT_STREAM), ..LoadOptions::default() };
    match Document::load_mem_with_options(bytes, options) {
        _ if ROOM.get().is_none() => Err(Cause::TooIntricate),
        Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => Err(Cause::TooIntricate),
        // One that opens without a password has been decrypted by now.
        Ok(pdf) if pdf.is_encrypted() => Err(Cause::Encrypted),
        loaded => Ok(loaded?),
    }
}

/// What is left of `room` once the objects at these starts are parsed.
fn room_after(room: usize, bytes: &[u8], mut starts: impl Iterator<Item = usize>) -> Option<usize> {
    starts.try_fold(room, |room, start| room.checked_sub(tokens::memory_of(bytes.get(start..).unwrap_or_default())?))
}

/// Drops all further objects once there is no room for them.
fn keep(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object {
        ROOM.set(ROOM.get().and_then(|room| room_after_stream(room, stream)));
    }
    ROOM.get().map(|_| (id, object.clone()))
}

fn room_after_stream(room: usize, stream: &Stream) -> Option<usize> {
    let room = room.checked_sub(stream.content.len())?;
    let unpacked = stream.dict.has_type(b"ObjStm").then(|| stream.get_plain_content_with_limit(OBJECT_STREAM));
    let Some(Ok(bytes)) = unpacked else { return Some(room) };
    // Its index has a number and an offset for each object, and the same offset may stand there any number of times.
    let first = stream.dict.get(b"First").and_then(Object::as_i64).unwrap_or_default() as usize;
    let index = String::from_utf8_lossy(bytes.get(..first).unwrap_or_default());
    let numbers = index.split(['\r', '\n']).flat_map(|line| line.split('%').take(1).flat_map(str::split_whitespace));
    let offsets = numbers.skip(1).step_by(2).filter_map(|offset| offset.parse::<u32>().ok());
    room_after(room, &bytes, offsets.map(|offset| first + offset as usize))
}

pub(super) fn name<'a>(dictionary: &'a Dictionary, key: &[u8]) -> &'a [u8] {
    dictionary.get(key).and_then(Object::as_name).unwrap_or_default()
}

impl From<Error> for Cause {
    fn from(error: Error) -> Self {
        match error {
            Error::Decryption(_) | Error::InvalidPassword | Error::UnsupportedSecurityHandler(_) => Self::Encrypted,
            Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => {
                Self::TooLarge { what: "PDF's page or font", limit: limits::PAGE }
            }
            other => Pdf.malformed(format!("it is damaged ({other}); fetch or save it again")),
        }
    }
}
