//! A stack of transformer layers, on windows that lie side by side.

use std::ops::Range;

use crate::attention::attend;
use crate::linear::Then;
use crate::processor::Processor;
use crate::tiles::strips;
use crate::{FormatError, Linear, Matrix, Norm, Quantized, Weights};

/// A layer works through this many columns at a time, so that what it writes stays in the cache.
const STRIP: usize = 3 * GRAIN;
/// Strips are cut at multiples of the widest vector, which leaves narrower vectors no half-empty tiles.
const GRAIN: usize = 16;
/// Windows are read side by side up to this many columns. More would push their keys and values out of the cache.
const SHARED_COLUMNS: usize = 4 * STRIP;

/// BERT's layers, without its embeddings.
pub struct Layers {
    layers: Vec<Layer>,
    width: usize,
    pub(crate) heads: usize,
}

struct Layer {
    qkv: Linear,
    mix: Linear,
    norm1: Norm,
    up: Linear,
    down: Linear,
    norm2: Norm,
}

impl Layers {
    /// Loads `prefix.0`, `prefix.1` and so on, as many as the file has.
    pub fn load(
        weights: &Weights,
        prefix: &str,
        width: usize,
        heads: usize,
        epsilon: f32,
    ) -> Result<Self, FormatError> {
        if width == 0 || !width.is_multiple_of(heads) {
            return Err(FormatError::Content(format!("a width of {width} cannot be shared among {heads} heads")));
        }
        let mut layers = Vec::new();
        while let Ok([hidden, _]) = weights.shape(&format!("{prefix}.{}.up.weight", layers.len())) {
            let name = |part: &str| format!("{prefix}.{}.{part}", layers.len());
            layers.push(Layer {
                qkv: Linear::load(weights, &name("qkv"), 3 * width, width)?,
                mix: Linear::load(weights, &name("mix"), width, width)?,
                norm1: Norm::load(weights, &name("norm1"), width, epsilon)?,
                up: Linear::load(weights, &name("up"), hidden, width)?,
                down: Linear::load(weights, &name("down"), width, hidden)?,
                norm2: Norm::load(weights, &name("norm2"), width, epsilon)?,
            });
        }
        Ok(Self { layers, width, heads })
    }

    /// Each window's states after the last layer. No window's result depends on the others.
    pub fn apply_all(&self, windows: &[&Matrix]) -> Vec<Matrix> {
        let mut all = Vec::with_capacity(windows.len());
        for (windows, places) in side_by_side(windows, |window| window.columns()) {
            let x = self.apply(self.joined(windows), &places);
            all.extend(places.into_iter().map(|place| x.part(place)));
        }
        all
    }

    /// The first column of each result of [`Layers::apply_all`], which spares most of the last layer.
    ///
    /// # Panics
    /// If a window is empty.
    pub fn first_columns(&self, windows: &[&Matrix]) -> Matrix {
        let [mut firsts, mut mixed] = [(); 2].map(|()| Matrix::zeros(self.width, windows.len()));
        let (earlier, last) = self.layers.split_at(self.layers.len().saturating_sub(1));
        let (lanes, mut column) = (firsts.processor.lanes(), 0);
        for (windows, places) in side_by_side(windows, |window| window.columns()) {
            let mut x = self.joined(windows);
            earlier.iter().for_each(|layer| layer.apply(&mut x, self.heads, &places));
            let qkv = last.first().map(|layer| layer.qkv.apply(&x.quantized()));
            for place in places {
                assert!(!place.is_empty());
                firsts.set_column(column, x.column(place.start));
                if let Some(qkv) = &qkv {
                    let (block, lane) = (place.start / lanes, place.start % lanes);
                    let own = attend(qkv, self.heads, block..block + 1, &[place]);
                    mixed.set_column(column, own[lane..].iter().step_by(lanes).copied());
                }
                column += 1;
            }
        }
        last.iter().for_each(|layer| layer.finish(firsts.processor, self.width, &mixed.values, &mut firsts.values));
        firsts
    }

    /// The windows' columns follow one another in `x`.
    pub(crate) fn apply(&self, mut x: Matrix, windows: &[Range<usize>]) -> Matrix {
        self.layers.iter().for_each(|layer| layer.apply(&mut x, self.heads, windows));
        x
    }

    fn joined(&self, windows: &[&Matrix]) -> Matrix {
        assert!(windows.iter().all(|window| window.rows() == self.width));
        let mut x = Matrix::zeros(self.width, windows.iter().map(|window| window.columns()).sum());
        let columns = windows.iter().flat_map(|window| (0..window.columns()).map(|column| window.column(column)));
        columns.enumerate().for_each(|(at, column)| x.set_column(at, column));
        x
    }
}

/// Groups of windows that share a matrix, each with where its windows lie there.
///
/// A short window alone leaves vectors half empty, and fetches all the weights for a few columns.
pub(crate) fn side_by_side<T>(
    mut windows: &[T],
    length: impl Fn(&T) -> usize,
) -> impl Iterator<Item = (&[T], Vec<Range<usize>>)> {
    std::iter::from_fn(move || {
        let (mut places, mut end) = (Vec::new(), 0);
        for length in windows.iter().map(&length) {
            if end + length > SHARED_COLUMNS && !places.is_empty() {
                break;
            }
            places.push(end..end + length);
            end += length;
        }
        let group = windows.split_off(..places.len())?;
        (!group.is_empty()).then_some((group, places))
    })
}

impl Layer {
    fn apply(&self, x: &mut Matrix, heads: usize, windows: &[Range<usize>]) {
        let (processor, width) = (x.processor, x.rows());
        let qkv = self.qkv.apply(&x.quantized());
        let (count, grain) = (x.blocks(), GRAIN / processor.lanes());
        for grains in strips(count.div_ceil(grain), STRIP / GRAIN) {
            let blocks = grains.start * grain..count.min(grains.end * grain);
            let range = x.range_of(blocks.clone());
            self.finish(processor, width, &attend(&qkv, heads, blocks, windows), &mut x.values[range]);
        }
    }

    /// All that follows attention, which has `mixed` the values for some blocks of columns.
    fn finish(&self, processor: Processor, width: usize, mixed: &[f32], strip: &mut [f32]) {
        let columns = strip.len() / width;
        self.mix.write(&Quantized::new(processor, mixed, width, columns), Then::Add, strip);
        self.norm1.apply_to_blocks(processor, strip);
        let hidden = self.up.apply_gelu(&Quantized::new(processor, strip, width, columns));
        self.down.write(&hidden.quantized(), Then::Add, strip);
        self.norm2.apply_to_blocks(processor, strip);
    }
}
