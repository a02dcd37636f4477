//! A connection that a run's threads share.

use std::sync::{Mutex, PoisonError};

use taleweft_library::{Library, Result};

pub(super) struct Shared(Mutex<Library>);

impl Shared {
    pub fn of(library: &Library) -> Result<Self> {
        Ok(Self(Mutex::new(library.reopen()?)))
    }

    /// Keep the question short, since the other threads wait for it.
    pub fn ask<T>(&self, question: impl FnOnce(&Library) -> Result<T>) -> Result<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).snapshot(question)
    }
}
