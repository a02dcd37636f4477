//! The header by which a model file tells its kind and version, and shows that it is whole.

const MAGIC: &[u8; 8] = b"taleweft";

/// Why a model file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// The file is something else.
    #[error("it is not a Taleweft {0} model")]
    Kind(&'static str),
    /// The file is of a version that this release does not know.
    #[error("its format is version {found}, and this release reads version {known}; upgrade Taleweft")]
    Version {
        /// The file's version.
        found: u32,
        /// Ours.
        known: u32,
    },
    /// The file was cut short or changed.
    #[error("it is damaged (its checksum is wrong); copy or make it again")]
    Damaged,
    /// The file is whole, but lacks something or contradicts itself.
    #[error("its content does not fit: {0}")]
    Content(String),
}

/// A kind of model file. The header is `taleweft`, the kind padded with zeros to 8 bytes, and then the version and
/// the payload's CRC-32, each in 4 little-endian bytes.
#[derive(Clone, Copy, Debug)]
pub struct Seal {
    /// Its name, of at most 8 bytes.
    pub kind: &'static str,
    /// The version of its payload.
    pub version: u32,
}

impl Seal {
    /// The header to write before a payload.
    pub fn header(self, payload: &[u8]) -> Vec<u8> {
        [&self.name()[..], &self.version.to_le_bytes(), &crc32fast::hash(payload).to_le_bytes()].concat()
    }

    /// Checks a file, and gives its payload.
    pub fn open(self, file: &[u8]) -> Result<&[u8], FormatError> {
        let payload = self.payload(file)?;
        if Self::checksum_in(file) == Some(crc32fast::hash(payload)) { Ok(payload) } else { Err(FormatError::Damaged) }
    }

    /// Checks only a file's kind and version.
    pub(crate) fn payload(self, file: &[u8]) -> Result<&[u8], FormatError> {
        let rest = file.strip_prefix(&self.name()).ok_or(FormatError::Kind(self.kind))?;
        let (&version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        match u32::from_le_bytes(version) {
            found if found != self.version => Err(FormatError::Version { found, known: self.version }),
            _ => rest.get(size_of::<u32>()..).ok_or(FormatError::Damaged),
        }
    }

    /// The checksum that a file's header states.
    pub fn checksum_in(file: &[u8]) -> Option<u32> {
        file.get(20..)?.first_chunk().copied().map(u32::from_le_bytes)
    }

    fn name(self) -> [u8; 16] {
        let mut name = [0; 16];
        name[..8].copy_from_slice(MAGIC);
        name[8..][..self.kind.len()].copy_from_slice(self.kind.as_bytes());
        name
    }
}
