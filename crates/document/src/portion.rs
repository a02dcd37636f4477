//! The start of a long list.

use schemars::JsonSchema;
use serde::Serialize;

/// The first items of a list that may be long.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Some{T}")]
pub struct Portion<T> {
    /// The first items.
    pub items: Vec<T>,
    /// The length of the whole list.
    pub total: usize,
}

impl<T> Portion<T> {
    /// Makes only the `top` items that are shown.
    pub fn of<S>(all: Vec<S>, top: usize, make: impl FnMut(S) -> T) -> Self {
        Self { total: all.len(), items: all.into_iter().take(top).map(make).collect() }
    }

    /// The same, where making one may fail.
    pub fn try_of<S, E>(all: Vec<S>, top: usize, make: impl FnMut(S) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self { total: all.len(), items: all.into_iter().take(top).map(make).collect::<Result<_, E>>()? })
    }
}
