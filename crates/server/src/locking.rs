//! Locks that outlive a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// One request's panic must not end all later ones.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
