//! Script models on documents: the steps that they take, users' questions to them, and the cloze test's protocols.

mod answers;
mod cloze;
mod forecast;
mod question;
mod steps;
mod thesis;

pub use answers::{write_chain, write_predictions};
pub use cloze::{Cloze, ClozeRow, write_cloze};
pub use forecast::{Forecast, Guess};
pub use question::Question;
pub use steps::StepWriter;
pub use thesis::{THESIS_TABLES, ThesisRow, ThesisTest, write_thesis};
