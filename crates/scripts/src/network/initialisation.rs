//! The vectors that training starts from: given word vectors, cut down to their main components.

use fastrand::Rng;
use taleweft_neural::{Grid, add_scaled, dot};

use super::WIDTH;
use super::features::Features;
use crate::WordVectors;
use crate::vectors::{scale_to_one, unit_vector};

const ROUNDS: usize = 6;

/// A vector of length one for each feature that stands for a word, and zeros for the others.
///
/// The components are those of the words of `space`, so that new words fit into a network that was trained on those.
pub(super) fn first_vectors(features: &Features, space: &Features, vectors: WordVectors) -> Vec<f32> {
    let mut first = vec![0.0; features.names.list.len() * WIDTH];
    let given = |features: &Features| features.words().flatten().flat_map(|it| unit_vector(vectors, it)).collect();
    let (mut known, mut own): (Vec<f32>, Vec<f32>) = (given(space), given(features));
    let words = space.words().flatten().count();
    let Some(length) = known.len().checked_div(words).filter(|&length| length > 0) else { return first };
    let mut mean = vec![0.0; length];
    known.chunks_exact(length).for_each(|vector| add_scaled(&mut mean, 1.0 / words as f32, vector));
    for vector in known.chunks_exact_mut(length).chain(own.chunks_exact_mut(length)) {
        add_scaled(vector, -1.0, &mean);
    }

    let (axes, mut reduced) = (main_axes(Grid::new(&known, length), length), Vec::new());
    Grid::new(&own, length).multiply(Grid::new(&axes, length).transposed(), &mut reduced);
    let rows = first.chunks_exact_mut(WIDTH).zip(features.words()).filter_map(|(row, word)| word.map(|_| row));
    for (row, vector) in rows.zip(reduced.chunks_exact_mut(WIDTH)) {
        scale_to_one(vector);
        row.copy_from_slice(vector);
    }
    first
}

/// By subspace iteration.
fn main_axes(vectors: Grid, length: usize) -> Vec<f32> {
    let (mut covariance, mut random) = (Vec::new(), Rng::with_seed(0));
    vectors.transposed().multiply(vectors, &mut covariance);
    let mut axes: Vec<f32> = (0..WIDTH * length).map(|_| random.f32() - 0.5).collect();
    for _ in 0..ROUNDS {
        Grid::new(&axes.clone(), length).multiply(Grid::new(&covariance, length), &mut axes);
        for axis in 0..WIDTH {
            let (earlier, rest) = axes.split_at_mut(axis * length);
            let own = &mut rest[..length];
            earlier.chunks_exact(length).for_each(|other| add_scaled(own, -dot(own, other), other));
            scale_to_one(own);
        }
    }
    axes
}
