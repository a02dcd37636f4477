//! Counts an input's bytes, for the progress and to stop one that unpacks without measure.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Cause;
use crate::limits;

/// The bytes of one input, through all its layers of packing.
#[derive(Default)]
pub(crate) struct Meter {
    /// What has been taken from all inputs.
    all: Arc<AtomicU64>,
    packed: AtomicU64,
    unpacked: AtomicU64,
}

impl Meter {
    pub fn new(all: Arc<AtomicU64>) -> Arc<Self> {
        Arc::new(Self { all, ..Self::default() })
    }

    /// Counts the input's own bytes.
    pub fn packed<R>(self: &Arc<Self>, bytes: R) -> Metered<R> {
        Metered { bytes, meter: self.clone(), is_unpacked: false }
    }

    /// Counts what a decompressor gives, and fails once that is out of proportion.
    pub fn unpacked<R>(self: &Arc<Self>, bytes: R) -> Metered<R> {
        Metered { bytes, meter: self.clone(), is_unpacked: true }
    }

    pub fn add_packed(&self, count: usize) {
        self.packed.fetch_add(count as u64, Relaxed);
        self.all.fetch_add(count as u64, Relaxed);
    }

    pub fn is_exceeded(&self) -> bool {
        is_swollen(self.packed.load(Relaxed), self.unpacked.load(Relaxed))
    }
}

/// Whether so few bytes unpack to more than any text does.
pub(crate) fn is_swollen(packed: u64, unpacked: u64) -> bool {
    unpacked > packed.saturating_mul(limits::UNPACKING_RATIO).saturating_add(limits::UNPACKED_FREELY)
}

pub(crate) struct Metered<R> {
    bytes: R,
    meter: Arc<Meter>,
    is_unpacked: bool,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_unpacked && self.meter.is_exceeded() {
            return Err(io::Error::other(Cause::Swollen));
        }
        let count = self.bytes.read(buffer)?;
        if self.is_unpacked {
            self.meter.unpacked.fetch_add(count as u64, Relaxed);
        } else {
            self.meter.add_packed(count);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
