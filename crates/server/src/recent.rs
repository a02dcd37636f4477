//! The few large things that were used last, such as an open novel, so that each request need not decode them.

use std::sync::{Arc, Mutex};

use crate::fault::Result;
use crate::locking::lock;

const KEPT: usize = 4;

type Slot<V> = Arc<Mutex<Option<Arc<V>>>>;

/// A key has the revision in it, so what is kept is never out of date.
pub(crate) struct Recent<K, V>(Mutex<Vec<(K, Slot<V>)>>);

impl<K: PartialEq, V> Recent<K, V> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Requests for one key wait for the first to make it, and those for others do not.
    pub(crate) fn get(&self, key: K, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let slot = {
            let mut all = lock(&self.0);
            let slot = all.iter().position(|(own, _)| *own == key).map(|at| all.remove(at).1).unwrap_or_default();
            all.insert(0, (key, slot.clone()));
            all.truncate(KEPT);
            slot
        };
        let mut slot = lock(&slot);
        let value = slot.clone().map_or_else(|| make().map(Arc::new), Ok)?;
        Ok(slot.insert(value).clone())
    }
}
