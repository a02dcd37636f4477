//! Files, folders, streams and web pages to documents with their fields.
//!
//! Reading has two steps. [`Inputs::records`] cuts the inputs into [`Record`]s, which is cheap and in order.
//! [`Record::load`] decodes, parses and checks one, which any thread can do.

mod compression;
mod containers;
mod content;
mod dispatch;
mod encoding;
mod error;
mod fields;
mod format;
mod formats;
mod inputs;
mod language;
pub mod limits;
mod memory;
mod meter;
mod options;
mod programs;
mod progress;
mod record;
mod sniffing;
mod stream;
#[cfg(feature = "web")]
mod web;

pub use compression::{Compression, Compressor};
pub use encoding_rs::Encoding;
pub use error::{Cause, InputError, Place};
pub use format::InputFormat;
pub use inputs::file::parse_file;
pub use inputs::listing::Inputs;
pub use memory::{Basket, Harvest, stamp};
pub use options::{DateOrder, InputOptions, Memory};
pub use progress::Tracker;
pub use record::{Loaded, Record, Records};
#[cfg(feature = "web")]
pub use web::{crawl::Crawl, download::download, error::WebError};
