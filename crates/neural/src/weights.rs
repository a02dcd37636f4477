//! A sealed safetensors file, whose 8-bit tensors are used where they lie.

use std::borrow::Cow;

use bytes::Bytes;
use safetensors::tensor::{Dtype, Metadata, SafeTensors};

use crate::{FormatError, Seal};

/// A model's named tensors.
pub struct Weights {
    tensors: Metadata,
    data: Bytes,
}

/// Rows of signed bytes, each row with its scale.
#[derive(Clone)]
pub struct Table {
    pub(crate) bytes: Bytes,
    pub(crate) scales: Vec<f32>,
    pub(crate) width: usize,
}

impl Table {
    /// A row's values.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[row];
        self.bytes[row * self.width..][..self.width].iter().map(move |&byte| f32::from(byte as i8) * scale)
    }
}

/// The bytes of a model's file, which clones share.
#[derive(Clone)]
pub struct ModelFile {
    bytes: Bytes,
    /// Whether it lies in the program, or in a file whose checksum was right. Then most of it may never be touched.
    is_whole: bool,
}

impl From<Cow<'static, [u8]>> for ModelFile {
    fn from(file: Cow<'static, [u8]>) -> Self {
        match file {
            Cow::Borrowed(embedded) => Self::embedded(embedded),
            Cow::Owned(read) => Self { bytes: read.into(), is_whole: false },
        }
    }
}

impl ModelFile {
    /// A file that is part of the program.
    pub const fn embedded(bytes: &'static [u8]) -> Self {
        Self { bytes: Bytes::from_static(bytes), is_whole: true }
    }

    /// All of it, with its header.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Checks its seal and reads its index.
    pub fn weights(&self, seal: Seal) -> Result<Weights, FormatError> {
        let payload = if self.is_whole { seal.payload(&self.bytes) } else { seal.open(&self.bytes) }?;
        let (length, tensors) =
            SafeTensors::read_metadata(payload).map_err(|error| FormatError::Content(error.to_string()))?;
        Ok(Weights { tensors, data: self.bytes.slice_ref(&payload[size_of::<u64>() + length..]) })
    }
}

impl Weights {
    /// Checks a file's seal and reads its index. Borrowed bytes count as [embedded](ModelFile::embedded).
    pub fn open(file: Cow<'static, [u8]>, seal: Seal) -> Result<Self, FormatError> {
        ModelFile::from(file).weights(seal)
    }

    /// Another model's file, which this one holds as a tensor of bytes.
    pub fn file(&self, name: &str) -> Result<ModelFile, FormatError> {
        Ok(ModelFile { bytes: self.bytes(name, Dtype::U8, &self.shape::<1>(name)?)?, is_whole: true })
    }

    /// A value of the file's metadata.
    pub fn note(&self, key: &str) -> Result<&str, FormatError> {
        let note = self.tensors.metadata().as_ref().and_then(|notes| notes.get(key));
        note.map(String::as_str).ok_or_else(|| FormatError::Content(format!("its metadata lacks {key:?}")))
    }

    /// The shape of a tensor with `N` dimensions.
    pub fn shape<const N: usize>(&self, name: &str) -> Result<[usize; N], FormatError> {
        let shape = self.tensors.info(name).and_then(|info| info.shape[..].try_into().ok());
        shape.ok_or_else(|| FormatError::Content(format!("it has no tensor {name} of {N} dimensions")))
    }

    /// A tensor of floats, row after row.
    pub fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, FormatError> {
        let bytes = self.bytes(name, Dtype::F32, shape)?;
        let floats: Vec<f32> = bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect();
        if floats.iter().all(|value| value.is_finite()) {
            Ok(floats)
        } else {
            Err(FormatError::Content(format!("{name} has values that are no numbers")))
        }
    }

    /// `name.weight` in 8 bits, with `name.scale`.
    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<Table, FormatError> {
        let bytes = self.bytes(&format!("{name}.weight"), Dtype::I8, &[rows, width])?;
        Ok(Table { bytes, scales: self.floats(&format!("{name}.scale"), &[rows])?, width })
    }

    fn bytes(&self, name: &str, dtype: Dtype, shape: &[usize]) -> Result<Bytes, FormatError> {
        match self.tensors.info(name) {
            Some(info) if info.dtype == dtype && info.shape == shape && !shape.contains(&0) => {
                Ok(self.data.slice(info.data_offsets.0..info.data_offsets.1))
            }
            _ => Err(FormatError::Content(format!("it has no {dtype} tensor {name} of shape {shape:?}"))),
        }
    }
}
