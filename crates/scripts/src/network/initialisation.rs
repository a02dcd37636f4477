//! The vectors that training starts from: given word vectors, cut down to their main components.

use fastrand::Rng;
use taleweft_neural::{Grid, add_scaled, dot};

use super::WIDTH;
use super::features::Features;
use crate::WordVectors;
use crate::vectors::{scale_to_one, unit_vector};

const ROUNDS: usize = 6;

/// A vector of length one for each feature that stands for a word, and zeros for the others.
pub(super) fn first_vectors(features: &Features, vectors: WordVectors) -> Vec<f32> {
    let mut first = vec![0.0; features.names.list.len() * WIDTH];
    let (rows, words): (Vec<usize>, Vec<&str>) =
        features.words().enumerate().filter_map(|(row, it)| Some((row, it?))).unzip();
    let mut given: Vec<f32> = words.iter().flat_map(|word| unit_vector(vectors, word)).collect();
    let Some(length) = given.len().checked_div(words.len()).filter(|&length| length > 0) else { return first };
    let mut mean = vec![0.0; length];
    given.chunks_exact(length).for_each(|vector| add_scaled(&mut mean, 1.0 / words.len() as f32, vector));
    given.chunks_exact_mut(length).for_each(|vector| add_scaled(vector, -1.0, &mean));

    let (given, mut reduced) = (Grid::new(&given, length), Vec::new());
    given.multiply(Grid::new(&main_axes(given, length), length).transposed(), &mut reduced);
    for (row, vector) in rows.into_iter().zip(reduced.chunks_exact_mut(WIDTH)) {
        scale_to_one(vector);
        first[row * WIDTH..][..WIDTH].copy_from_slice(vector);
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
