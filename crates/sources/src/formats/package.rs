//! Zip files, and the parts of a document that is one.

use std::collections::HashMap;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::sync::Arc;

use taleweft_document::Fields;
use zip::ZipArchive;
use zip::result::ZipError;

use super::xml;
use crate::error::Cause;
use crate::fields::{is_date, present};
use crate::format::InputFormat;
use crate::limits;
use crate::meter::{Meter, is_swollen};
use crate::stream::{Seekable, read_all};

pub(crate) type Zip = ZipArchive<BufReader<Box<dyn Seekable>>>;

pub(crate) struct Package {
    pub zip: Zip,
    /// The bytes of the file.
    pub size: u64,
    meter: Arc<Meter>,
    /// The bytes that may still be unpacked.
    room: usize,
}

impl Package {
    pub fn open(mut file: Box<dyn Seekable>, meter: Arc<Meter>) -> Result<Self, Cause> {
        let size = file.seek(SeekFrom::End(0))?;
        let zip = ZipArchive::new(BufReader::new(file))?;
        // The meter stops an archive that lies about this.
        if zip.decompressed_size().is_some_and(|unpacked| is_swollen(size, unpacked.try_into().unwrap_or(u64::MAX))) {
            return Err(Cause::Swollen);
        }
        Ok(Self { zip, size, meter, room: limits::BINARY })
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// The parts of one kind that a part of an Office file links to, by the links' ids.
    pub fn related(&mut self, part: &str, kind: &str, format: InputFormat) -> Result<HashMap<String, String>, Cause> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let mut parts = HashMap::new();
        if let Some(links) = self.part(&format!("{folder}/_rels/{name}.rels"), format)? {
            xml::walk(&links, format, |_, step| {
                let xml::Step::Open(link) = step else { return };
                let value = |name| xml::attribute(link, name).unwrap_or_default();
                parts.extend(value("Type").ends_with(kind).then(|| (value("Id"), resolve(part, &value("Target")))));
            })?;
        }
        Ok(parts)
    }

    /// The title, author and date in a part of properties, which calls them by these names.
    pub fn properties(&mut self, part: &str, format: InputFormat, names: [&str; 3]) -> Result<Fields, Cause> {
        let texts = self.part(part, format)?.and_then(|xml| xml::texts(&xml, format, &names).ok()).unwrap_or_default();
        let [title, author, date] = names.map(|name| texts.get(name)?.first().map(String::as_str));
        Ok(present([("title", title), ("author", author), ("date", date.filter(|date| is_date(date)))]))
    }

    /// A part's text, if there is such a part. The formats allow only UTF-8 and UTF-16.
    pub fn part(&mut self, name: &str, format: InputFormat) -> Result<Option<String>, Cause> {
        let part = match self.zip.by_name(name) {
            Err(ZipError::FileNotFound) => return Ok(None),
            part => self.meter.unpacked(part?),
        };
        let bytes = read_all(part, "document", self.room).map_err(|cause| match cause {
            Cause::TooLarge { what, .. } => Cause::TooLarge { what, limit: limits::BINARY },
            other => other,
        })?;
        self.room -= bytes.len();
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Ok(Some(text.into_owned())),
            _ => Err(format.malformed(format!("its part {name} is not UTF-8"))),
        }
    }

    pub fn needed_part(&mut self, name: &str, format: InputFormat) -> Result<String, Cause> {
        self.part(name, format)?.ok_or_else(|| format.malformed(format!("its part {name} is missing")))
    }
}

/// The name of the part that a link in the part `base` leads to.
pub(super) fn resolve(base: &str, link: &str) -> String {
    let link = percent_encoding::percent_decode_str(link.split('#').next().unwrap_or(link)).decode_utf8_lossy();
    let mut steps: Vec<&str> = base.split('/').collect();
    steps.truncate(if link.starts_with('/') { 0 } else { steps.len() - 1 });
    for step in link.split('/') {
        match step {
            ".." => _ = steps.pop(),
            "." | "" => {}
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) | ZipError::InvalidPassword => Self::Encrypted,
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                Self::Unsupported { what: "packed in a rare way", advice: "unpack it first" }
            }
            other => Self::Damaged(io::Error::other(other)),
        }
    }
}
