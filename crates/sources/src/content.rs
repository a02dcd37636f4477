//! The bytes of a file, an upload, an archive's member or a response, with what is known of them.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use taleweft_document::Fields;

use crate::compression::Compression;
use crate::encoding::charset;
use crate::error::{Cause, InputError, Place};
use crate::fields::present;
use crate::format::InputFormat;
use crate::limits;
use crate::meter::Meter;
use crate::options::InputOptions;
use crate::record::Record;
use crate::stream::{Seekable, Stream, peek, read_all};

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
    /// What its documents inherit, such as the address that it was fetched from.
    pub fields: Fields,
    pub context: Context,
}

/// What an archive or a mail holds.
pub(crate) enum Member {
    File(Content),
    Document(Record),
}

/// Members in order, with whatever could not be read in its place among them.
pub(crate) type Members = Box<dyn Iterator<Item = Result<Member, InputError>> + Send>;

/// Who has chosen some content. A stranger's may not bring a library's export, with its ids and corrections.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chooser {
    User,
    /// The sender of a mail.
    Sender,
    /// A link or a web archive, which may bring only prose.
    Web,
}

/// What an archive hands down to its members.
#[derive(Clone)]
pub(crate) struct Context {
    pub options: Arc<InputOptions>,
    pub meter: Arc<Meter>,
    /// The number of archives and mails around the content.
    pub depth: usize,
    pub chooser: Chooser,
    /// Whether the user has named the content, and nothing of another kind. The options are then surely meant for it.
    pub is_only_kind: bool,
}

impl Context {
    pub fn inside(&self) -> Result<Self, Cause> {
        if self.depth >= limits::ARCHIVE_DEPTH {
            return Err(Cause::TooMany { what: "archives or mails inside one another", limit: limits::ARCHIVE_DEPTH });
        }
        Ok(Self { depth: self.depth + 1, is_only_kind: false, ..self.clone() })
    }

    /// Checks that whoever chose the content may bring this format.
    pub fn admit(&self, format: InputFormat) -> Result<(), Cause> {
        match self.chooser {
            Chooser::Web if !format.is_prose() && format != InputFormat::Feed => Err(NOT_PROSE),
            Chooser::Sender if matches!(format, InputFormat::Jsonl | InputFormat::Conllu) => {
                Err(Cause::Unsupported { what: "a stranger's data", advice: "save it, and name it" }.passed_over())
            }
            _ => Ok(()),
        }
    }
}

impl Content {
    /// Content whose format its place's name tells, if anything does.
    pub fn named(place: Place, bytes: impl Read + Send + 'static, context: Context) -> Self {
        let format = InputFormat::of_path(Path::new(&*place.file));
        Self { place, bytes: Box::new(bytes), seekable: None, format, encoding: None, fields: Fields::new(), context }
    }

    /// Content that was served with this `Content-Type`, unless that is something without text.
    pub fn served(url: &str, content_type: &str, bytes: Vec<u8>, context: Context) -> Result<Self, Cause> {
        Ok(Self {
            format: InputFormat::of_served(url, content_type)?,
            encoding: charset(content_type),
            fields: present([("source", Some(url))]),
            ..Self::named(Place::new(url), Cursor::new(bytes), context)
        })
    }

    /// All of a file that is no document, decoded as any text is.
    pub fn text(mut self) -> Result<String, InputError> {
        let (place, options) = (self.place.clone(), self.context.options.clone());
        let stream = self.unpack().and_then(|_| Stream::open(self.place, self.bytes, None, options, true));
        let Stream { source, bytes, .. } = stream.map_err(|cause| place.error(cause))?;
        source.decode(read_all(bytes, "file", limits::OTHER_FILE).map_err(|cause| place.error(cause))?, &place)
    }

    /// Takes off any compression, and gives the first bytes under it.
    pub fn unpack(&mut self) -> Result<Vec<u8>, Cause> {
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
}
