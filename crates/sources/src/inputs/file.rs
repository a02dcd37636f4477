//! One input, and how its bytes are opened.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use crate::content::{Chooser, Content, Context};
use crate::dispatch;
use crate::error::{Cause, InputError, Place};
use crate::meter::Meter;
use crate::options::InputOptions;
use crate::record::{Records, only};
use crate::stream::Seekable;

pub(super) struct InputFile {
    pub path: PathBuf,
    /// Unknown for a pipe.
    pub size: Option<u64>,
    pub origin: Origin,
}

/// Where an input's bytes are. For the last two, its path is only a name.
pub(super) enum Origin {
    Named,
    /// With the name of the folder that the user named.
    Folder(Arc<str>),
    Web,
    Memory(Arc<[u8]>),
}

impl InputFile {
    pub fn records(&self, options: &Arc<InputOptions>, is_only_kind: bool, taken: Arc<AtomicU64>) -> Records {
        let input = match &self.origin {
            Origin::Folder(folder) => folder.clone(),
            _ => place_of(&self.path).file,
        };
        let content = self.content(options, is_only_kind, taken);
        Box::new(content.map_or_else(|error| only(Err(error)), dispatch::records).map(move |record| {
            let mut record = record?;
            record.input = input.clone();
            Ok(record)
        }))
    }

    /// All of a file that is no document.
    pub fn text(&self, options: &Arc<InputOptions>) -> Result<String, InputError> {
        self.content(options, true, Arc::default())?.text()
    }

    fn content(
        &self,
        options: &Arc<InputOptions>,
        is_only_kind: bool,
        taken: Arc<AtomicU64>,
    ) -> Result<Content, InputError> {
        let (place, meter) = (place_of(&self.path), Meter::new(taken));
        let context =
            Context { options: options.clone(), meter: meter.clone(), depth: 0, chooser: Chooser::User, is_only_kind };
        let open = || -> Result<Content, Cause> {
            let (bytes, again): (Box<dyn Seekable>, Option<Box<dyn Seekable>>) = match &self.origin {
                Origin::Web => {
                    return Err(Cause::Unsupported { what: "a URL", advice: "save it as a file, and name that" });
                }
                Origin::Memory(bytes) => {
                    (Box::new(Cursor::new(bytes.clone())), Some(Box::new(Cursor::new(bytes.clone()))))
                }
                _ if is_stdin(&self.path) => {
                    return Ok(Content::named(place.clone(), meter.packed(io::stdin()), context));
                }
                _ => {
                    let file = File::open(&self.path)?;
                    let again = self.size.map(|_| file.try_clone()).transpose()?;
                    (Box::new(file), again.map(|file| Box::new(file) as _))
                }
            };
            let seekable = again.map(|bytes| Box::new(meter.packed(bytes)) as _);
            Ok(Content { seekable, ..Content::named(place.clone(), meter.packed(bytes), context) })
        };
        open().map_err(|cause| place.error(cause))
    }
}

/// A file of the user's settings, such as a list of roles, decoded as any text is. `format` names it in an error.
pub fn parse_file<T: FromStr<Err: Display>>(path: &Path, format: &'static str) -> Result<T, InputError> {
    let parsed = InputFile { path: path.into(), size: None, origin: Origin::Named }.text(&Arc::default())?.parse();
    parsed.map_err(|fault: T::Err| place_of(path).error(Cause::Malformed { format, fault: fault.to_string() }))
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn is_url(path: &Path) -> bool {
    let scheme = path.to_str().and_then(|path| path.split_once("://")).map(|(scheme, _)| scheme.to_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

pub(super) fn place_of(path: &Path) -> Place {
    let shorter = path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty());
    Place::new(if is_stdin(path) { "stdin".into() } else { shorter.unwrap_or(path).to_string_lossy() })
}
