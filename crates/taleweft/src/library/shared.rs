//! A connection that a run's threads share.

use std::sync::{Mutex, PoisonError};

use taleweft_library::{Library, Result};

pub(super) struct Shared(Mutex<Library>);

impl From<Library> for Shared {
    fn from(library: Library) -> Self {
        Self(Mutex::new(library))
    }
}

impl Shared {
    pub fn of(library: &Library) -> Result<Self> {
        library.reopen().map(Self::from)
    }

    /// Keep the question short, since the other threads wait for it.
    pub fn ask<T>(&self, question: impl FnOnce(&Library) -> Result<T>) -> Result<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).snapshot(question)
    }
}
