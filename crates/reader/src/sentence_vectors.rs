//! Sentence vectors: a linear map of the mean of each sentence's pieces.

use std::ops::Range;

use taleweft_document::Vector;
use taleweft_neural::{Linear, Matrix};

/// For each sentence of a section, the sum of its pieces' states and their number.
#[derive(Default)]
pub(crate) struct MeanPooling(Vec<(Vec<f32>, usize)>);

impl MeanPooling {
    /// Adds a window's `columns`. A sentence begins at each of `starts`, and any columns before go to the last one.
    pub(crate) fn add(&mut self, states: &Matrix, columns: Range<usize>, starts: impl Iterator<Item = usize>) {
        let mut from = columns.start;
        for to in starts.chain([columns.end]) {
            if let Some((sums, count)) = self.0.last_mut() {
                states.add_columns(from..to, sums);
                *count += to - from;
            }
            if to < columns.end {
                self.0.push((vec![0.0; states.rows()], 0));
            }
            from = to;
        }
    }

    pub(crate) fn vectors(self, projection: &Linear) -> Vec<Vector> {
        let Some((first, _)) = self.0.first() else { return Vec::new() };
        let mut means = Matrix::zeros(first.len(), self.0.len());
        for (column, (sums, count)) in self.0.iter().enumerate() {
            means.set_column(column, sums.iter().map(|sum| sum / *count as f32));
        }
        let vectors = projection.apply(&means.quantized());
        (0..vectors.columns()).map(|column| Vector::new(vectors.column(column))).collect()
    }
}
