//! CoNLL-U in and out, with entities as CorefUD writes them.

mod escape;
mod labels;
mod read;
mod read_brackets;
mod write;
mod write_brackets;

/// What is wrong with some CoNLL-U.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct ConlluError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: String,
}
