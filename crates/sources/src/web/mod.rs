//! URLs as inputs, and the focused crawl.
//!
//! `addresses` decides where a request may connect, `robots` what it may ask for, and `fetch` makes it.

mod addresses;
pub(crate) mod crawl;
pub(crate) mod download;
pub(crate) mod error;
pub(crate) mod fetch;
mod links;
mod robots;
#[cfg(test)]
mod tests;
