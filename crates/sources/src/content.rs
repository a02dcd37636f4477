//! The bytes of a file, an upload, an archive's member or a response, on their way to the right format.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::formats::{self, Seekable};
use crate::meter::Meter;
use crate::stream::{Stream, peek, read_all};
use crate::{Cause, Compression, InputError, InputFormat, InputOptions, Place, Records, limits};

const NOT_PROSE: Cause = Cause::Unsupported { what: "data and not a page", advice: "name it as an input" };

pub(crate) struct Content {
    pub place: Place,
    pub bytes: Box<dyn Read + Send>,
    /// The same bytes, where a zip archive could be read in place.
    pub seekable: Option<Box<dyn Seekable>>,
    /// What its name or its media type says.
    pub format: Option<InputFormat>,
    /// What its media type says.
    pub encoding: Option<&'static Encoding>,
    pub context: Context,
}

/// What an archive hands down to its members.
#[derive(Clone)]
pub(crate) struct Context {
    pub options: Arc<InputOptions>,
    pub meter: Arc<Meter>,
    /// The number of archives around the content.
    pub depth: usize,
    /// Whether the user has not chosen the content. It then may not bring its own ids, or a library's export.
    pub only_prose: bool,
    /// Whether the user has named the content, and nothing of another kind. The options are then surely meant for it.
    pub is_only_kind: bool,
}

impl Context {
    pub fn inside(&self) -> Result<Self, Cause> {
        if self.only_prose {
            return Err(NOT_PROSE);
        } else if self.depth >= limits::ARCHIVE_DEPTH {
            return Err(Cause::TooMany { what: "archives inside one another", limit: limits::ARCHIVE_DEPTH });
        }
        Ok(Self { depth: self.depth + 1, is_only_kind: false, ..self.clone() })
    }
}

impl Content {
    /// Content whose format its place's name tells, if anything does.
    pub fn named(place: Place, bytes: impl Read + Send + 'static, context: Context) -> Self {
        let format = InputFormat::of_path(Path::new(&*place.file));
        Self { place, bytes: Box::new(bytes), seekable: None, format, encoding: None, context }
    }

    /// Content that was served with this `Content-Type`, unless that is something without text.
    pub fn served(url: &str, content_type: &str, bytes: Vec<u8>, context: Context) -> Result<Self, Cause> {
        Ok(Self {
            format: InputFormat::of_served(url, content_type)?,
            encoding: formats::charset(content_type.as_bytes()),
            ..Self::named(Place::new(url), Cursor::new(bytes), context)
        })
    }

    pub fn records(self) -> Records {
        let place = self.place.clone();
        self.open().unwrap_or_else(|cause| formats::only(Err(place.error(cause))))
    }

    /// All of a file that is no document, decoded as any text is.
    pub fn text(mut self) -> Result<String, InputError> {
        let (place, options) = (self.place.clone(), self.context.options.clone());
        let stream = self.unpack().and_then(|_| Stream::open(self.place, self.bytes, None, options, true));
        let Stream { source, bytes, .. } = stream.map_err(|cause| place.error(cause))?;
        source.decode(read_all(bytes, "file", limits::OTHER_FILE).map_err(|cause| place.error(cause))?, &place)
    }

    /// Takes off any compression, and gives the first bytes under it.
    fn unpack(&mut self) -> Result<Vec<u8>, Cause> {
        let (mut head, mut bytes) = peek(std::mem::replace(&mut self.bytes, Box::new(io::empty())), 8)?;
        let named = Compression::split_extension(Path::new(&*self.place.file)).1;
        if let Some(compression) = Compression::of_head(&head) {
            (head, bytes) = peek(Box::new(self.context.meter.unpacked(compression.unpack(bytes)?)), 8)?;
            self.seekable = None;
        } else if named.is_some_and(|named| named.signature().starts_with(&head)) {
            return Err(Cause::Damaged(io::ErrorKind::UnexpectedEof.into()));
        }
        self.bytes = bytes;
        Ok(head)
    }

    fn open(mut self) -> Result<Records, Cause> {
        let mut head = self.unpack()?;
        let Self { place, mut bytes, seekable, format, encoding, context } = self;
        if head.starts_with(b"\xd0\xcf\x11\xe0") {
            // Word keeps both in its older container.
            return Err(Cause::Unsupported { what: "an encrypted or old Office file", advice: formats::SAVE_AS });
        }
        // A signature outweighs `--from`, which then speaks of an archive's members.
        let asked = context.options.format.filter(|format| context.depth == 0 || !format.is_archive());
        let is_open = InputFormat::is_told_by_content(Path::new(&*place.file));
        let shown = || is_open.then(|| InputFormat::of_head(&head)).filter(|&shown| shown != InputFormat::Text);
        let format = match asked {
            Some(_) if context.is_only_kind => asked,
            Some(_) if !context.only_prose => format.or_else(shown).or(asked),
            _ => format,
        };
        let format = InputFormat::of_signature(&head).or(format);
        if let Some(format) = format.filter(|format| format.has_signature() && head.is_empty()) {
            return Err(format.malformed("the file is empty; fetch or save it again"));
        }
        match format {
            Some(InputFormat::Pdf) => formats::pdf(place, read_all(bytes, "PDF", limits::BINARY)?, context.options),
            Some(InputFormat::Tar) => formats::tar(place, bytes, context.inside()?),
            Some(InputFormat::Warc) => Ok(formats::warc(place, bytes, context.inside()?)),
            Some(InputFormat::Docx | InputFormat::Epub | InputFormat::Zip) => {
                let file = match seekable {
                    Some(file) => file,
                    None => Box::new(Cursor::new(read_all(bytes, "zip file", limits::BINARY)?)),
                };
                formats::zip(place, file, context)
            }
            _ => {
                let mut encoding = encoding;
                let found = format.unwrap_or_else(|| InputFormat::of_head(&head));
                if matches!(found, InputFormat::Html | InputFormat::Feed) && encoding.is_none() {
                    (head, bytes) = peek(bytes, formats::html::DECLARATION_BYTES)?;
                    encoding = formats::declared_encoding(&head);
                }
                let stream = Stream::open(place, bytes, encoding, context.options, context.is_only_kind)?;
                let format = format.unwrap_or_else(|| InputFormat::of_head(&stream.head));
                if context.only_prose && !format.is_prose() && format != InputFormat::Feed {
                    return Err(NOT_PROSE);
                }
                Ok(format.records(stream))
            }
        }
    }
}
