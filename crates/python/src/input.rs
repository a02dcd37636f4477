//! What Python feeds a job, as records.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use serde::Deserialize;
use taleweft::sources::{Loaded, Place};
use taleweft::{InputFormat, InputOptions, Inputs, Record, Records, library, options};

use crate::crossing::from_json;
use crate::document::Document;
use crate::failure::{Result, wrong_call};
use crate::job::Batch;
use crate::library::Library;

/// About how many bytes the work on a word that was read before will hold.
const WORD_WEIGHT: usize = 300;

/// One thing to read.
#[derive(FromPyObject)]
pub enum Input<'py> {
    /// One document's name for messages, its format and its bytes.
    Memory(String, String, Vec<u8>),
    /// A document that has been read, after its name.
    Read(String, Bound<'py, Document>),
    /// Those of a library's documents that pass a filter.
    Library(Bound<'py, Library>, String),
    /// Files, folders or URLs.
    Paths(Vec<PathBuf>),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    #[serde(flatten)]
    input: options::Input,
    /// A library that is being added to, and so is no input.
    spare: Option<PathBuf>,
    /// The library that remembers what was recognised or converted before.
    recall: Option<PathBuf>,
}

/// A library's documents come with what the job `needs`.
pub fn batch(inputs: Vec<Input>, options: &str, needs: &library::Needs) -> Result<Batch> {
    let Options { input, spare, recall } = from_json(options)?;
    let options = InputOptions { memory: recall.as_deref().map(library::memory), ..input.into() };
    let mut batch = Batch::new();
    for input in inputs {
        let (options, spare) = (options.clone(), spare.clone());
        batch.push(match input {
            Input::Memory(name, format, bytes) => {
                let format: InputFormat = format.parse().map_err(wrong_call)?;
                let options = InputOptions { format: Some(format), encoding: None, ..options };
                Box::new(move || in_memory(&name, bytes, options))
            }
            Input::Read(name, document) => {
                let document = document.get().0.clone();
                Box::new(move || already_read(&name, document))
            }
            Input::Library(library, filter) => {
                let (library_file, py) = (library.get(), library.py());
                let records = py.detach(|| library_file.records(&filter, needs))?;
                Box::new(|| records)
            }
            Input::Paths(paths) => Box::new(move || {
                let mut inputs = Inputs::new(paths, options);
                spare.iter().for_each(|library| inputs.spare_library(library));
                inputs.records()
            }),
        });
    }
    Ok(batch)
}

/// A text takes the way of a file's line, so that it gives just what the command line gives.
fn in_memory(name: &str, bytes: Vec<u8>, options: InputOptions) -> Records {
    let place = Place::new(name);
    Box::new(Inputs::from_bytes(name, bytes, options).records().map(move |record| {
        let mut record = record.map_err(|error| place.error(error.cause))?;
        record.place = place.clone();
        Ok(record)
    }))
}

fn already_read(name: &str, document: Arc<taleweft::Document>) -> Records {
    let weight = document.words.len() * WORD_WEIGHT;
    let load = |_: &Place| Ok(Loaded { document: Arc::unwrap_or_clone(document), is_complete: true });
    Box::new(iter::once(Ok(Record::new(Place::new(name), weight, load))))
}
