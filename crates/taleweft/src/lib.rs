//! English text to events and narrative chains: who did what to whom, and each actor's way through a text.
//!
//! ```
//! use taleweft::{Document, Pipeline, Report, reports};
//!
//! let document = Pipeline::new()?.read(Document::new("tea", "Ada made tea. She drank it."))?;
//! let chains = reports::Chains::default().rows(&document);
//! assert_eq!(chains[0].name, "Ada");
//! assert_eq!(chains[0].steps, ["make:subj", "drink:subj"]);
//! # Ok::<(), taleweft::Error>(())
//! ```
//!
//! [`Inputs`] lists files and folders, [`Pipeline::stream`] takes them through all cores, and [`Pipeline::report`]
//! writes what it finds to an [`Output`].

mod batch;
#[cfg(feature = "web")]
mod crawling;
pub mod entities;
mod error;
mod image_model;
pub mod library;
pub mod models;
mod pipeline;
pub mod reading;
pub mod relations;
pub mod reports;
pub mod schemas;
pub mod scripts;
pub mod stories;
mod stream;

pub use error::Error;
pub use pipeline::Pipeline;
pub use stream::{Progress, Watcher};
pub use taleweft_document::{self as document, Document, Fields, Portion, Remediable, Remedy};
pub use taleweft_events as events;
pub use taleweft_network::{Edge, Network, NetworkOptions, Node};
pub use taleweft_options::{self as options, encoding_named};
pub use taleweft_reader::ModelError;
pub use taleweft_reports::{Count, Counts, Grouping, Report};
pub use taleweft_sources::{self as sources, InputError, InputFormat, InputOptions, Inputs, Record, Records};
pub use taleweft_tables::{
    self as output, Destination, Ink, Kind, Output, OutputError, OutputFormat, Page, Row, Rows, Screen, Table,
    printable,
};
