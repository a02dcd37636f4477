//! A stored document as a reader meets it: in short parts with their events marked, with its actors and quotes.
//!
//! ```
//! use taleweft::reading::{Reading, Wording};
//! use taleweft::{Document, Pipeline};
//!
//! let reading = Reading::new(Pipeline::new()?.read(Document::new("tea", "Ada made tea. She drank it."))?);
//! let part = reading.part(0, &Wording::Plain)?;
//! assert_eq!(part.lines[1].to_string(), "Ada drank tea");
//! # Ok::<(), taleweft::Error>(())
//! ```

pub use taleweft_reading::*;
