//! Narrative schemas: learning them from a corpus, writing them out, and finding them in documents.
//!
//! ```
//! use taleweft::schemas::{Learning, Matcher, Outline};
//! use taleweft::{Document, InputOptions, Inputs, Pipeline};
//!
//! let (pipeline, mut problems) = (Pipeline::new()?, Vec::new());
//! let records = Inputs::new(["../../samples"], InputOptions::default()).records();
//! let learned = pipeline.learn_schemas(records, &Learning::default(), &mut problems)?;
//! let document = pipeline.read(Document::new("news", "Police arrested Bo Lind. They charged him with theft."))?;
//! for telling in Matcher::new(&learned.schemas).tellings(&Outline::of(&document)) {
//!     println!("{} without {:?}", telling.seed, telling.missing);
//! }
//! # Ok::<(), taleweft::Error>(())
//! ```

mod learning;

use std::path::Path;

pub use learning::{Learned, Learning};
pub use taleweft_reports::schemas::{write, write_cloze};
pub use taleweft_reports::{TellingRow, Tellings};
pub use taleweft_schemas::*;

use crate::scripts::GENERAL;
use crate::{Error, Output};

/// The built-in schemas, which were learned from news, lives, film plots and tales. They have no examples.
pub fn general() -> Schemas {
    include_str!("../../../../models/general.schemas").parse().expect("the embedded models are whole")
}

/// Opens a file that [`save`] wrote, or the built-in schemas by their name, [`GENERAL`].
pub fn open(path: &Path) -> Result<Schemas, Error> {
    if path.as_os_str() == GENERAL {
        return Ok(general());
    }
    Ok(taleweft_sources::parse_file(path, "as schemas")?)
}

/// Writes schemas so that this release and every later one can [`open`] them.
pub fn save(schemas: &Schemas, output: Output) -> Result<(), Error> {
    Ok(output.finish_with(schemas.to_file())?)
}
