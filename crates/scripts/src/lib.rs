//! Script models, which rank the slots that could fill a gap in a chain, and the cloze test that measures them.
//!
//! A step is a string: its slot, and then a tuple for each of the model's notations, as in `take:dobj(PRP,bus,•)`.
//! Whatever the steps are written in, the answers are slots.
//!
//! ```
//! use taleweft_scripts::{Gap, Learner, ModelKind, Monitor, Settings};
//!
//! let mut learner = Learner::new(Settings::new(ModelKind::WeightedBigram))?;
//! learner.add(&[["enter:subj", "order:subj", "eat:subj", "pay:subj"].map(Into::into).to_vec()]);
//! let model = learner.finish(|_| Vec::new(), &Monitor::default())?;
//! let answers = model.predict(&"order:subj _ pay:subj".parse::<Gap>()?, 1);
//! assert_eq!(answers[0].slot, "eat:subj");
//! # Ok::<(), taleweft_scripts::ScriptError>(())
//! ```

pub mod cloze;
mod corpus;
mod counts;
mod error;
mod file;
mod gap;
mod inference;
mod model;
mod monitor;
mod network;
mod ranking;
mod settings;
mod step;
mod vectors;
mod vocabulary;
mod word2vec;

pub use counts::Tally;
pub use error::ScriptError;
pub use gap::{Gap, parse_steps};
pub use inference::{Evidence, Prediction, Sampling, ScoredStep};
pub use model::{Learner, Model};
pub use monitor::Monitor;
pub use settings::{Discounting, ModelKind, Notation, Ranking, Settings, Writing};
pub use step::{Chain, Step, slot_of};
pub use vectors::WordVectors;
