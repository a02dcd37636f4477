//! Quantised layers, and the file format of their weights.
//!
//! A [`Matrix`] has a column for each item (a word piece, a mention), and one SIMD vector holds the same row of
//! several columns. So norms, softmaxes and quantisation need no sums across lanes, weights are used as they lie in
//! the file, and no column's result depends on its neighbours. Nothing here starts a thread.

mod attention;
mod buffer;
mod encoder;
mod floats;
mod functions;
mod layers;
mod linear;
mod matrix;
mod norm;
mod processor;
mod quantized;
mod runs;
mod seal;
mod tiles;
mod weights;

pub use encoder::{Encoder, Input};
pub use floats::{Grid, add_scaled, dot, softmax, vectorized};
pub use layers::Layers;
pub use linear::Linear;
pub use matrix::Matrix;
pub use norm::Norm;
pub use quantized::Quantized;
pub use seal::{FormatError, Seal};
pub use weights::{ModelFile, Table, Weights};

#[cfg(test)]
mod tests;
