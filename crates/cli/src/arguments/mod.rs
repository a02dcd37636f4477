//! The groups of arguments that several commands share.

mod chains;
mod crawl;
mod events;
mod input;
mod library;
mod output;
mod settings;
mod threads;

use std::fmt::Display;

pub use chains::ChainArguments;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use crawl::CrawlArguments;
pub use events::EventArguments;
pub use input::{InputArguments, SourceArguments};
pub use library::{LibraryArguments, SelectionArguments, entity_meant};
pub use output::OutputArguments;
pub use settings::{SettingsArguments, choice};
pub use threads::ThreadArguments;

/// Parses one of some values by the name that it prints as.
pub fn one_of<T: Copy + Display + Send + Sync>(values: &'static [T]) -> impl TypedValueParser<Value = T> {
    let names = values.iter().map(|value| &*value.to_string().leak());
    let named = |name: String| values.iter().copied().find(|value| value.to_string() == name).ok_or("no such value");
    PossibleValuesParser::new(names).try_map(named)
}
