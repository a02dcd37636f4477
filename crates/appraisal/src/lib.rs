//! A sentence's tone, and its importance in its own document. Both are small heads on what the reader has found.
//!
//! ```
//! use taleweft_appraisal::{Tone, nuclearity, tone};
//! use taleweft_document::Document;
//!
//! let mut document = Document::new("fair", "The fair was a wonderful success. One tent leaked badly.");
//! taleweft_reader::Reader::embedded().read(&mut document);
//! assert_eq!(Tone::of(tone(&document.vectors[0])), Tone::Positive);
//! assert_eq!(nuclearity(&document).len(), 2);
//! ```

mod appraiser;
mod cues;
mod head;
mod nuclearity;
mod tone;

pub use appraiser::Appraiser;
pub use cues::{CUES, cues};
pub use nuclearity::nuclearity;
pub use taleweft_document::Tone;
pub use tone::tone;
