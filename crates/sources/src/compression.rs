//! gzip, xz and zstd, for inputs and outputs.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::Path;

/// A way to pack a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// `.gz`
    Gzip,
    /// `.xz`
    Xz,
    /// `.zst`
    Zstd,
}

impl Compression {
    /// A file's format extension in lower case, and its compression: `jsonl` and xz for `news.jsonl.xz`.
    pub fn split_extension(path: &Path) -> (Option<String>, Option<Self>) {
        let extension = |path: &Path| path.extension().and_then(OsStr::to_str).map(str::to_lowercase);
        let compression = match extension(path).as_deref() {
            Some("gz") => Self::Gzip,
            Some("xz") => Self::Xz,
            Some("zst" | "zstd") => Self::Zstd,
            _ => return (extension(path), None),
        };
        (extension(&path.with_extension("")), Some(compression))
    }

    /// The bytes that its files begin with.
    pub(crate) fn signature(self) -> &'static [u8] {
        match self {
            Self::Gzip => b"\x1f\x8b",
            Self::Xz => b"\xfd7zXZ\0",
            Self::Zstd => b"\x28\xb5\x2f\xfd",
        }
    }

    /// The compression of a stream that begins with `head`.
    pub(crate) fn of_head(head: &[u8]) -> Option<Self> {
        let found = [Self::Gzip, Self::Xz, Self::Zstd].into_iter().find(|it| head.starts_with(it.signature()));
        // pzstd begins with a frame that decoders skip.
        found.or(head.starts_with(b"\x50\x2a\x4d\x18").then_some(Self::Zstd))
    }

    /// Unpacks a stream, through all its members.
    pub(crate) fn unpack(self, stream: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::read::MultiGzDecoder::new(stream)),
            Self::Xz => Box::new(liblzma::read::XzDecoder::new_multi_decoder(stream)),
            Self::Zstd => Box::new(zstd::Decoder::new(stream)?),
        })
    }

    /// Packs what is written, at a level that keeps up with reading.
    pub fn pack<W: Write + Send + 'static>(self, output: W) -> io::Result<Box<dyn Compressor>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::write::GzEncoder::new(output, flate2::Compression::new(3))),
            Self::Xz => Box::new(liblzma::write::XzEncoder::new(output, 1)),
            Self::Zstd => Box::new(zstd::Encoder::new(output, 3)?),
        })
    }
}

/// A writer that packs, and must be told when the data ends.
pub trait Compressor: Write + Send {
    /// Writes the rest.
    fn end(&mut self) -> io::Result<()>;
}

impl<W: Write + Send> Compressor for flate2::write::GzEncoder<W> {
    fn end(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

impl<W: Write + Send> Compressor for liblzma::write::XzEncoder<W> {
    fn end(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

impl<W: Write + Send> Compressor for zstd::Encoder<'static, W> {
    fn end(&mut self) -> io::Result<()> {
        self.do_finish()
    }
}
