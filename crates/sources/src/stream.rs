//! An input's bytes on their way to UTF-8.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use taleweft_document::Document;

use crate::encoding::Decoder;
use crate::error::{Cause, InputError, Place};
use crate::options::InputOptions;
use crate::record::{Record, Records, only};

const BUFFER: usize = 256 << 10;

pub(crate) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// What the records of one file share.
#[derive(Clone)]
pub(crate) struct Source {
    pub place: Place,
    pub options: Arc<InputOptions>,
    /// Whether the options can be meant for no other kind of file than this one.
    pub is_only_kind: bool,
    decoder: Decoder,
}

/// A file's bytes. They are decoded one record at a time, so that a bad one spoils no other.
pub(crate) struct Stream {
    pub source: Arc<Source>,
    /// The first bytes, which `bytes` still has.
    pub head: Vec<u8>,
    pub bytes: BufReader<Box<dyn Read + Send>>,
    /// A carriage return where that alone ends the lines, and else a line feed.
    line_end: u8,
}

impl Stream {
    /// `declared` is the encoding that the file or its server names. Only a byte order mark outweighs it.
    pub fn open(
        place: Place,
        bytes: Box<dyn Read + Send>,
        declared: Option<&'static Encoding>,
        options: Arc<InputOptions>,
        is_only_kind: bool,
    ) -> Result<Self, Cause> {
        let (head, bytes) = peek(bytes, 8)?;
        let (wide, narrow) = match options.encoding {
            Some(named) if [UTF_16LE, UTF_16BE].contains(&named) => (is_binary(&head).then_some(named), None),
            named => (None, named),
        };
        let declared = declared.filter(|_| !(is_only_kind && options.encoding.is_some()));
        let known = Encoding::for_bom(&head).map(|(marked, _)| marked).or(declared).or(wide);
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(known.filter(|&encoding| encoding != UTF_8))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        let (head, bytes) = peek(Box::new(decoded), 8)?;
        if is_binary(&head[..head.len().min(512)]) {
            return Err(Cause::Binary);
        }
        let decoder = Decoder::new(known.map(|_| UTF_8).or(narrow), &head);
        let source = Arc::new(Source { place, options, is_only_kind, decoder });
        let has_only_returns = !head.contains(&b'\n') && head.trim_ascii_end().contains(&b'\r');
        let line_end = if has_only_returns { b'\r' } else { b'\n' };
        Ok(Self { source, head, line_end, bytes: BufReader::with_capacity(BUFFER, bytes) })
    }

    /// A file that `parse` turns into one document, given its id and its text.
    pub fn whole(
        self,
        what: &'static str,
        limit: usize,
        parse: fn(&str, String) -> Result<Document, Cause>,
    ) -> Records {
        let Self { source, bytes, .. } = self;
        only(read_all(bytes, what, limit).map_err(|cause| source.place.error(cause)).map(|bytes| {
            Record::parsed(source.place.clone(), bytes.len(), source.options.clone(), move |id| {
                parse(id, source.decode(bytes, &source.place).map_err(|error| error.cause)?)
            })
        }))
    }

    /// Makes `head` as long as it can be, however the bytes arrive.
    pub fn with_full_head(self) -> io::Result<Self> {
        let (head, bytes) = peek(Box::new(self.bytes), BUFFER)?;
        let decoder = Decoder::new(self.source.decoder.named, &head);
        let source = Arc::new(Source { decoder, ..Arc::unwrap_or_clone(self.source) });
        Ok(Self { source, head, bytes: BufReader::with_capacity(BUFFER, bytes), line_end: self.line_end })
    }

    /// Adds a line to `buffer`, or as much of it as keeps the buffer within one byte over `limit`.
    pub fn read_line(&mut self, buffer: &mut Vec<u8>, limit: usize) -> io::Result<usize> {
        let room = (limit + 1).saturating_sub(buffer.len()) as u64;
        let length = (&mut self.bytes).take(room).read_until(self.line_end, buffer)?;
        if let Some(end) = buffer.last_mut().filter(|end| **end == self.line_end) {
            *end = b'\n';
        }
        Ok(length)
    }
}

impl Source {
    /// The text of the bytes that start at `place`.
    pub fn decode(&self, bytes: Vec<u8>, place: &Place) -> Result<String, InputError> {
        String::from_utf8(bytes).or_else(|error| match error.as_bytes() {
            bytes if bytes.contains(&0) => Err(place.error(Cause::Binary)),
            bytes => Ok(self.decoder.decode(bytes)),
        })
    }

    /// The options for rows with these fields. Among other kinds of files, a name that they lack is meant for those.
    pub fn options_for<'a>(&self, names: impl Iterator<Item = &'a String> + Clone) -> Cow<'_, InputOptions> {
        if self.is_only_kind { Cow::Borrowed(&self.options) } else { self.options.fitted_to(names) }
    }

    pub fn with_options(&self, options: InputOptions) -> Arc<Self> {
        Arc::new(Self { options: Arc::new(options), ..self.clone() })
    }
}

/// A stray zero is some program's slip, but many are no text.
fn is_binary(head: &[u8]) -> bool {
    memchr::memchr_iter(0, head).count() > (head.len() / 100).max(1)
}

/// All the bytes of something that has a limit.
pub(crate) fn read_all(stream: impl Read, what: &'static str, limit: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    let length = stream.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if length > limit { Err(Cause::TooLarge { what, limit }) } else { Ok(bytes) }
}

pub(crate) fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// The stream's first bytes (`least` or more, if it has them), and the whole stream.
pub(crate) fn peek(mut stream: Box<dyn Read + Send>, least: usize) -> io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let (mut head, mut length) = (vec![0; least.max(8 << 10)], 0);
    while length < least {
        match stream.read(&mut head[length..]) {
            Ok(0) => {
                // A terminal would wait again if it were asked again.
                stream = Box::new(io::empty());
                break;
            }
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    head.truncate(length);
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
