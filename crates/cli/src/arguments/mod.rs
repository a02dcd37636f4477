//! The groups of arguments that several commands share.

mod crawl;
mod image_model;
mod input;
mod library;
mod output;
mod reader;
mod threads;

pub use crawl::CrawlArguments;
pub use image_model::ImageModelArguments;
pub use input::{InputArguments, SourceArguments};
pub use library::{LibraryArguments, SelectionArguments, entity_meant};
pub use output::OutputArguments;
pub use reader::ReaderArguments;
pub use taleweft::options::one_of;
pub use threads::ThreadArguments;
