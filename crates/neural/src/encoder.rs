//! A BERT encoder.

use crate::layers::side_by_side;
use crate::{FormatError, Layers, Matrix, Norm, Table, Weights};

/// One place of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// Its row in the table of pieces.
    pub piece: u32,
    /// Its row in the table of surface features.
    pub surface: u8,
}

/// Turns a window of inputs into a vector for each.
pub struct Encoder {
    pieces: Table,
    positions: Vec<f32>,
    surfaces: Vec<f32>,
    norm: Norm,
    layers: Layers,
}

impl Encoder {
    /// Loads the tensors under `encoder.`. Their shapes give the width, the depth and the window.
    pub fn load(
        weights: &Weights,
        pieces: usize,
        surfaces: usize,
        heads: usize,
        epsilon: f32,
    ) -> Result<Self, FormatError> {
        let [_, width] = weights.shape("encoder.positions")?;
        Self::with_pieces(weights, weights.table("encoder.pieces", pieces, width)?, surfaces, heads, epsilon)
    }

    /// Loads an encoder whose file has no table of pieces, since it shares this one's.
    pub fn sibling(&self, weights: &Weights, surfaces: usize, epsilon: f32) -> Result<Self, FormatError> {
        let signature = weights.floats("signature", &[self.width()])?;
        if !self.pieces.row(self.pieces.scales.len() - 1).eq(signature) {
            return Err(FormatError::Content("it was trained on another table of pieces".into()));
        }
        Self::with_pieces(weights, self.pieces.clone(), surfaces, self.layers.heads, epsilon)
    }

    fn with_pieces(
        weights: &Weights,
        pieces: Table,
        surfaces: usize,
        heads: usize,
        epsilon: f32,
    ) -> Result<Self, FormatError> {
        let ([window, _], width) = (weights.shape("encoder.positions")?, pieces.width);
        Ok(Self {
            layers: Layers::load(weights, "encoder.layers", width, heads, epsilon)?,
            pieces,
            positions: weights.floats("encoder.positions", &[window, width])?,
            surfaces: weights.floats("encoder.surface", &[surfaces, width])?,
            norm: Norm::load(weights, "encoder.norm", width, epsilon)?,
        })
    }

    /// How many values each vector has.
    pub fn width(&self) -> usize {
        self.pieces.width
    }

    /// The most inputs that it reads at once.
    pub fn window(&self) -> usize {
        self.positions.len() / self.width()
    }

    /// A piece's vector, before any context.
    pub fn piece(&self, piece: u32) -> impl Iterator<Item = f32> {
        self.pieces.row(piece as usize)
    }

    /// A column for each input, of which there may be [`Encoder::window`].
    pub fn encode(&self, inputs: &[Input]) -> Matrix {
        self.layers.apply(self.embedded(&[inputs]), std::slice::from_ref(&(0..inputs.len())))
    }

    /// What [`Encoder::encode`] gives for each window, to the bit, and sooner if they are short.
    pub fn encode_all(&self, windows: &[&[Input]]) -> Vec<Matrix> {
        let mut all = Vec::with_capacity(windows.len());
        for (windows, places) in side_by_side(windows, |window| window.len()) {
            let x = self.layers.apply(self.embedded(windows), &places);
            all.extend(places.into_iter().map(|place| x.part(place)));
        }
        all
    }

    /// The windows' columns in one matrix, before the first layer.
    fn embedded(&self, windows: &[&[Input]]) -> Matrix {
        let (width, mut column) = (self.width(), 0);
        let mut x = Matrix::zeros(width, windows.iter().map(|window| window.len()).sum());
        let mut sum = Vec::with_capacity(width);
        for window in windows {
            assert!(window.len() <= self.window());
            for (input, position) in window.iter().zip(self.positions.chunks_exact(width)) {
                let surface = &self.surfaces[usize::from(input.surface) * width..][..width];
                sum.clear();
                sum.extend(self.piece(input.piece).zip(position).zip(surface).map(|((a, b), c)| a + b + c));
                x.set_column(column, sum.iter().copied());
                column += 1;
            }
        }
        self.norm.apply(x)
    }
}
