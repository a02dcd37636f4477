//! How far a slow record has come, and whether anyone still waits for it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// The pages of one record that text recognition has to read.
#[derive(Default)]
pub(crate) struct PageCount {
    pub done: AtomicUsize,
    pub all: AtomicUsize,
    pub is_cancelled: AtomicBool,
}

impl PageCount {
    pub fn has_scans(&self) -> bool {
        self.all.load(Relaxed) > 0
    }
}

/// Follows the loading of a scan. Dropping it stops that after the pages in hand.
pub struct Tracker(pub(crate) Arc<PageCount>);

impl Tracker {
    /// The share of the scanned pages that is done, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.0.done.load(Relaxed) as f64 / self.0.all.load(Relaxed).max(1) as f64
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}
