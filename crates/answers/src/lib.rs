//! A cross-encoder, which reads a question and a passage together. It ranks passages, and marks the answer's words.
//!
//! ```
//! use taleweft_answers::{Answerer, Passage};
//!
//! let sentences = ["The ferry was painted red.", "The ferry was built by Ada Orwin in 1902."];
//! let passages = sentences.map(|sentence| Passage { title: "The Kelder ferry", sentence });
//! let answerer = Answerer::embedded();
//! let readings = answerer.read("Who built the ferry?", &passages);
//! assert!(readings[1].score > readings[0].score);
//! let best = &answerer.extract(&[&readings[1]])[0].spans[0];
//! assert_eq!(&sentences[1][best.bytes.clone()], "Ada Orwin");
//! ```

mod model;
mod spans;
mod window;

pub use model::{Answerer, Passage, Reading};
pub use spans::{Extraction, ScoredSpan};
