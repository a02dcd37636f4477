//! A BERT encoder.

use std::ops::Range;

use crate::attention::attend;
use crate::linear::Then;
use crate::tiles::strips;
use crate::{FormatError, Linear, Matrix, Norm, Quantized, Table, Weights};

/// A layer works through this many columns at a time, so that what it writes stays in the cache.
const STRIP: usize = 48;
/// Windows are read side by side up to this many columns. More would push their keys and values out of the cache.
const SHARED_COLUMNS: usize = 4 * STRIP;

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
    layers: Vec<Layer>,
    heads: usize,
}

struct Layer {
    qkv: Linear,
    mix: Linear,
    norm1: Norm,
    up: Linear,
    down: Linear,
    norm2: Norm,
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
        Self::with_pieces(weights, self.pieces.clone(), surfaces, self.heads, epsilon)
    }

    fn with_pieces(
        weights: &Weights,
        pieces: Table,
        surfaces: usize,
        heads: usize,
        epsilon: f32,
    ) -> Result<Self, FormatError> {
        let ([window, _], width) = (weights.shape("encoder.positions")?, pieces.width);
        if width == 0 || !width.is_multiple_of(heads) {
            return Err(FormatError::Content(format!("a width of {width} cannot be shared among {heads} heads")));
        }
        let mut layers = Vec::new();
        while let Ok([hidden, _]) = weights.shape(&format!("encoder.layers.{}.up.weight", layers.len())) {
            let name = |part: &str| format!("encoder.layers.{}.{part}", layers.len());
            layers.push(Layer {
                qkv: Linear::load(weights, &name("qkv"), 3 * width, width)?,
                mix: Linear::load(weights, &name("mix"), width, width)?,
                norm1: Norm::load(weights, &name("norm1"), width, epsilon)?,
                up: Linear::load(weights, &name("up"), hidden, width)?,
                down: Linear::load(weights, &name("down"), width, hidden)?,
                norm2: Norm::load(weights, &name("norm2"), width, epsilon)?,
            });
        }
        Ok(Self {
            pieces,
            positions: weights.floats("encoder.positions", &[window, width])?,
            surfaces: weights.floats("encoder.surface", &[surfaces, width])?,
            norm: Norm::load(weights, "encoder.norm", width, epsilon)?,
            layers,
            heads,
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
        self.encode_beside(&[inputs]).0
    }

    /// What [`Encoder::encode`] gives for each window, to the bit, and sooner if they are short.
    ///
    /// A short window alone leaves vectors half empty, and fetches all the weights for a few columns.
    pub fn encode_all(&self, mut windows: &[&[Input]]) -> Vec<Matrix> {
        let mut all = Vec::with_capacity(windows.len());
        while !windows.is_empty() {
            let mut columns = 0;
            let fitting = windows.iter().take_while(|window| {
                columns += window.len();
                columns <= SHARED_COLUMNS
            });
            let (beside, rest) = windows.split_at(fitting.count().max(1));
            let (x, places) = self.encode_beside(beside);
            all.extend(places.into_iter().map(|place| x.part(place)));
            windows = rest;
        }
        all
    }

    /// The windows' columns in one matrix, and where each lies.
    fn encode_beside(&self, windows: &[&[Input]]) -> (Matrix, Vec<Range<usize>>) {
        let (width, mut places, mut column) = (self.width(), Vec::with_capacity(windows.len()), 0);
        let mut x = Matrix::zeros(width, windows.iter().map(|window| window.len()).sum());
        let mut sum = Vec::with_capacity(width);
        for window in windows {
            assert!(window.len() <= self.window());
            places.push(column..column + window.len());
            for (input, position) in window.iter().zip(self.positions.chunks_exact(width)) {
                let surface = &self.surfaces[usize::from(input.surface) * width..][..width];
                sum.clear();
                sum.extend(self.piece(input.piece).zip(position).zip(surface).map(|((a, b), c)| a + b + c));
                x.set_column(column, sum.iter().copied());
                column += 1;
            }
        }
        let mut x = self.norm.apply(x);
        for layer in &self.layers {
            layer.apply(&mut x, self.heads, &places);
        }
        (x, places)
    }
}

impl Layer {
    fn apply(&self, x: &mut Matrix, heads: usize, windows: &[Range<usize>]) {
        let (processor, width) = (x.processor, x.rows());
        let qkv = self.qkv.apply(&x.quantized());
        for blocks in strips(x.blocks(), STRIP / processor.lanes()) {
            let range = x.range_of(blocks.clone());
            let (columns, strip) = (range.len() / width, &mut x.values[range]);
            let mixed = Quantized::new(processor, &attend(&qkv, heads, blocks, windows), width, columns);
            self.mix.write(&mixed, Then::Add, strip);
            self.norm1.apply_to_blocks(processor, strip);
            let hidden = self.up.apply_gelu(&Quantized::new(processor, strip, width, columns));
            self.down.write(&hidden.quantized(), Then::Add, strip);
            self.norm2.apply_to_blocks(processor, strip);
        }
    }
}
