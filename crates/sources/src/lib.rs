//! Files, folders, streams and web pages to documents with their fields.
//!
//! Reading has two steps. [`Inputs::records`] cuts the inputs into [`Record`]s, which is cheap and in order.
//! [`Record::load`] decodes, parses and checks one, which any thread can do.

mod compression;
mod content;
mod encoding;
mod error;
mod fields;
mod formats;
mod inputs;
mod language;
pub mod limits;
mod meter;
mod options;
mod record;
mod stream;
#[cfg(feature = "web")]
mod web;

pub use compression::{Compression, Compressor};
pub use encoding_rs::Encoding;
pub use error::{Cause, InputError, Place};
pub use fields::DateOrder;
pub use formats::InputFormat;
pub use inputs::{Inputs, parse_file};
pub use options::InputOptions;
pub use record::{Loaded, Record, Records};
#[cfg(feature = "web")]
pub use web::{Crawl, WebError};
