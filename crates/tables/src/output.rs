//! The file or stream that results are written to. A file appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use taleweft_sources::{Compression, Compressor};
use tempfile::NamedTempFile;

use crate::{OutputError, printable};

/// Where results go. Dropped without [`Output::finish`], it leaves any file of its name as it was.
pub struct Output<'a> {
    name: String,
    sink: Sink<'a>,
    /// The file that is being written, and the name that it gets when it is whole.
    draft: Option<(NamedTempFile, PathBuf)>,
    is_terminal: bool,
}

enum Sink<'a> {
    Plain(Box<dyn Write + Send + 'a>),
    Packed(Box<dyn Compressor>),
}

impl<'a> Output<'a> {
    /// Any writer, such as a `&mut Vec<u8>`.
    pub fn new(writer: impl Write + Send + 'a) -> Self {
        Self { name: "the output".into(), sink: Sink::Plain(Box::new(writer)), draft: None, is_terminal: false }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self { is_terminal: io::stdout().is_terminal(), ..Self::new(io::stdout()) }
    }

    /// A file, packed if its name ends in `.gz`, `.xz` or `.zst`. A pipe or a device is written in place.
    pub fn create(path: &Path) -> Result<Self, OutputError> {
        let name = path.display().to_string();
        let open = || {
            if is_database(path) {
                return Err(io::Error::other(
                    "it is a library or another database, which would be lost; choose another name",
                ));
            }
            let (file, draft) = if is_stream(path) {
                (OpenOptions::new().append(true).open(path)?, None)
            } else {
                let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
                let draft = draft_for(&target)?;
                (draft.as_file().try_clone()?, Some((draft, target)))
            };
            let is_terminal = file.is_terminal();
            let sink = match Compression::split_extension(path).1 {
                Some(compression) => Sink::Packed(compression.pack(file)?),
                None => Sink::Plain(Box::new(file)),
            };
            Ok(Self { name: name.clone(), sink, draft, is_terminal })
        };
        open().map_err(|source| OutputError::Write { name: name.clone(), source })
    }

    /// The file's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a terminal shows what is written.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The file to remove if the process is stopped before [`Output::finish`].
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| draft.path())
    }

    /// Writes whole lines of data. On a terminal their control characters are spelled out.
    pub fn put(&mut self, lines: &[u8]) -> Result<(), OutputError> {
        if self.is_terminal {
            return self.put_raw(printable(&String::from_utf8_lossy(lines)).as_bytes());
        }
        self.put_raw(lines)
    }

    /// Writes bytes as they are: a [`Page`](crate::Page) with its colours, or a binary format.
    pub fn put_raw(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.write_all(bytes).map_err(|error| self.error(error))
    }

    /// Writes all that there is to write, as [`Output::put`] does, and finishes.
    pub fn finish_with(mut self, text: impl AsRef<[u8]>) -> Result<(), OutputError> {
        self.put(text.as_ref())?;
        self.finish()
    }

    /// Writes the rest, and gives a file its name.
    pub fn finish(mut self) -> Result<(), OutputError> {
        let mut finish = || {
            match &mut self.sink {
                Sink::Plain(writer) => writer.flush()?,
                Sink::Packed(compressor) => compressor.end()?,
            }
            if let Some((draft, target)) = self.draft.take() {
                draft.as_file().sync_all()?;
                draft.persist(target)?;
            }
            Ok(())
        };
        finish().map_err(|error| self.error(error))
    }

    fn error(&self, source: io::Error) -> OutputError {
        OutputError::Write { name: self.name.clone(), source }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Plain(writer) => writer,
            Sink::Packed(compressor) => compressor,
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Closing a file drops the process's locks on it, so this is only for one that is about to be replaced.
fn is_database(path: &Path) -> bool {
    let mut header = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header == *b"SQLite format 3\0"
}

/// `/dev/stdout` may lead to a plain file, which the shell still has open.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
        // Windows has no metadata for `NUL` or a named pipe, whose full names start so.
        || std::path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}

/// A hidden file beside `target`, with the permissions that writing to `target` would have left.
fn draft_for(target: &Path) -> io::Result<NamedTempFile> {
    let permissions = match OpenOptions::new().write(true).open(target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".taleweft-").make_in(folder, |path| File::create_new(path))?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    Ok(draft)
}
