//! Self-attention within windows, in floats.
#![allow(unsafe_code)]

use std::ops::Range;

use rten_simd::Isa;
use rten_simd::ops::{BitOps, FloatOps, NumOps};

use crate::Matrix;
use crate::buffer::Buffer;
use crate::functions::power_of_two;
use crate::processor::{Floats, Kernel, Machine};
use crate::tiles::{Product, multiply};

/// Some rows of a matrix's blocks.
#[derive(Clone, Copy)]
struct Slab<'a> {
    values: &'a [f32],
    /// All the rows that a block has.
    height: usize,
    top: usize,
    rows: usize,
}

impl<'a> Slab<'a> {
    fn new(values: &'a [f32], height: usize, rows: Range<usize>) -> Self {
        assert!(rows.end <= height && values.len().is_multiple_of(height));
        Self { values, height, top: rows.start, rows: rows.len() }
    }

    #[inline(always)]
    fn columns(&self, lanes: usize) -> usize {
        self.values.len() / self.height / lanes * lanes
    }

    /// Where a column's first row lies.
    #[inline(always)]
    fn column_start(&self, column: usize, lanes: usize) -> usize {
        (column / lanes * self.height + self.top) * lanes + column % lanes
    }
}

impl Matrix {
    /// The dot product of some of `keys`' columns, a row for each, with each of this matrix's columns.
    pub fn dots(&self, keys: &Matrix, columns: Range<usize>) -> Matrix {
        let rows = self.rows();
        assert!(
            rows == keys.rows() && self.processor.lanes() == keys.processor.lanes() && columns.end <= keys.columns()
        );
        let mut dots = Matrix::stale(self.processor, columns.len(), self.columns());
        let (queries, keys) = (Slab::new(&self.values, rows, 0..rows), Slab::new(&keys.values, rows, 0..rows));
        self.processor.run(Scores { queries, keys, columns, scale: 1.0, scores: &mut dots.values });
        dots
    }
}

/// Mixes the values of some blocks of columns, each within its window.
///
/// `qkv` has all queries, then all keys, then all values. The windows' columns follow one another from the first.
pub(crate) fn attend(qkv: &Matrix, heads: usize, blocks: Range<usize>, windows: &[Range<usize>]) -> Buffer {
    let (lanes, block_size) = (qkv.processor.lanes(), qkv.rows() / 3 * qkv.processor.lanes());
    let mut mixed = Buffer::stale(block_size * blocks.len());
    for window in windows {
        let own = blocks.start.max(window.start / lanes)..blocks.end.min(window.end.div_ceil(lanes));
        if !own.is_empty() && !window.is_empty() {
            let mixed = &mut mixed[(own.start - blocks.start) * block_size..(own.end - blocks.start) * block_size];
            attend_in(qkv, heads, own, window.clone(), mixed);
        }
    }
    mixed
}

/// Leaves the columns before the window as they are, and overwrites those after it.
fn attend_in(qkv: &Matrix, heads: usize, blocks: Range<usize>, window: Range<usize>, mixed: &mut [f32]) {
    let (height, width, keys) = (qkv.rows(), qkv.rows() / 3, window.len());
    let spared = window.start.saturating_sub(blocks.start * qkv.processor.lanes());
    let (size, strip) = (width / heads, &qkv.values[qkv.range_of(blocks)]);
    let columns = strip.len() / height;
    let (mut scores, mut shares) = (Buffer::stale(keys * columns), Buffer::stale(columns));
    for top in (0..width).step_by(size) {
        let rows = |part: usize| part * width + top..part * width + top + size;
        qkv.processor.run(Scores {
            queries: Slab::new(strip, height, rows(0)),
            keys: Slab::new(&qkv.values, height, rows(1)),
            columns: window.clone(),
            scale: std::f32::consts::LOG2_E / (size as f32).sqrt(),
            scores: &mut scores,
        });
        qkv.processor.run(Softmax { scores: &mut scores, shares: &mut shares });
        let (weights, values) = (Slab::new(&scores, keys, 0..keys), Slab::new(&qkv.values, height, rows(2)));
        qkv.processor.run(Mix { weights, values, first: window.start, shares: &shares, mixed, width, top, spared });
    }
}

/// A row for each of the keys' `columns`, and a column for each query.
struct Scores<'a> {
    queries: Slab<'a>,
    keys: Slab<'a>,
    columns: Range<usize>,
    scale: f32,
    scores: &'a mut [f32],
}

impl Kernel for Scores<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let lanes = machine.isa().f32().len();
        assert!(self.queries.rows == self.keys.rows && self.columns.end <= self.keys.columns(lanes));
        let (rows, blocks) = (self.columns.len(), self.queries.columns(lanes) / lanes);
        // SAFETY: both slabs have the depth, the keys have the columns, and the queries have the blocks.
        unsafe { multiply::<M, _>(&mut InFloats(machine, self), rows, blocks) }
    }
}

/// Raises 2 to each score, less its column's highest, and leaves the division by their sum to `Mix`.
struct Softmax<'a> {
    scores: &'a mut [f32],
    shares: &'a mut [f32],
}

impl Kernel for Softmax<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let (isa, ops) = (machine.isa(), machine.isa().f32());
        let (lanes, keys) = (ops.len(), self.scores.len() / self.shares.len());
        for (block, share) in self.scores.chunks_exact_mut(keys * lanes).zip(self.shares.chunks_exact_mut(lanes)) {
            let mut highest = ops.load(&block[block.len() - lanes..]);
            for two in block.chunks_exact(2 * lanes) {
                let [a, b] = ops.load_many(two);
                highest = ops.max(highest, ops.max(a, b));
            }
            let mut sum = ops.zero();
            for row in block.chunks_exact_mut(lanes) {
                let power = power_of_two(isa, ops.sub(ops.load(row), highest));
                ops.store(power, row);
                sum = ops.add(sum, power);
            }
            ops.store(ops.div(ops.one(), sum), share);
        }
    }
}

/// Writes the weighted sums of the values to the rows of `mixed` from `top`.
struct Mix<'a> {
    weights: Slab<'a>,
    values: Slab<'a>,
    /// The values' column for the weights' first row.
    first: usize,
    shares: &'a [f32],
    mixed: &'a mut [f32],
    width: usize,
    top: usize,
    /// So many columns of the first block keep what they have.
    spared: usize,
}

impl Kernel for Mix<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let lanes = machine.isa().f32().len();
        assert!(self.first + self.weights.rows <= self.values.columns(lanes));
        let (rows, blocks) = (self.values.rows, self.weights.columns(lanes) / lanes);
        // SAFETY: the values have the rows and a column for each weight's row, and the weights have the blocks.
        unsafe { multiply::<M, _>(&mut InFloats(machine, self), rows, blocks) }
    }
}

/// What differs between the two products of attention.
trait Operands {
    /// The slab whose columns become the result's, and the slab of scalars.
    fn slabs(&self) -> (&Slab<'_>, &Slab<'_>);
    /// A scalar lies at `start(row) + offset(k)`.
    fn start(&self, row: usize, lanes: usize) -> usize;
    fn offset(&self, k: usize, lanes: usize) -> usize;
    fn finish<I: Isa>(&mut self, isa: I, row: usize, block: usize, sum: I::F32);
}

impl Operands for Scores<'_> {
    #[inline(always)]
    fn slabs(&self) -> (&Slab<'_>, &Slab<'_>) {
        (&self.queries, &self.keys)
    }

    #[inline(always)]
    fn start(&self, row: usize, lanes: usize) -> usize {
        self.keys.column_start(self.columns.start + row, lanes)
    }

    #[inline(always)]
    fn offset(&self, k: usize, lanes: usize) -> usize {
        k * lanes
    }

    #[inline(always)]
    fn finish<I: Isa>(&mut self, isa: I, row: usize, block: usize, sum: I::F32) {
        let ops = isa.f32();
        ops.store(
            ops.mul(sum, ops.splat(self.scale)),
            &mut self.scores[(block * self.columns.len() + row) * ops.len()..],
        );
    }
}

impl Operands for Mix<'_> {
    #[inline(always)]
    fn slabs(&self) -> (&Slab<'_>, &Slab<'_>) {
        (&self.weights, &self.values)
    }

    #[inline(always)]
    fn start(&self, row: usize, lanes: usize) -> usize {
        row * lanes
    }

    #[inline(always)]
    fn offset(&self, k: usize, lanes: usize) -> usize {
        self.values.column_start(self.first + k, lanes)
    }

    #[inline(always)]
    fn finish<I: Isa>(&mut self, isa: I, row: usize, block: usize, sum: I::F32) {
        let ops = isa.f32();
        let mean = ops.mul(sum, ops.load(&self.shares[block * ops.len()..]));
        let place = &mut self.mixed[(block * self.width + self.top + row) * ops.len()..];
        match (block, self.spared) {
            (0, 1..) => ops.store(ops.select(ops.load(place), mean, ops.first_n_mask(self.spared)), place),
            _ => ops.store(mean, place),
        }
    }
}

struct InFloats<M, O>(M, O);

impl<M: Machine, O: Operands> Product for InFloats<M, O> {
    type Vector = Floats<M>;

    #[inline(always)]
    fn depth(&self) -> usize {
        self.1.slabs().0.rows
    }

    #[inline(always)]
    fn zero(&self) -> Self::Vector {
        self.0.isa().f32().zero()
    }

    #[inline(always)]
    fn start(&self, row: usize) -> usize {
        self.1.start(row, self.0.isa().f32().len())
    }

    #[inline(always)]
    unsafe fn scalar(&self, start: usize, k: usize) -> Self::Vector {
        let ops = self.0.isa().f32();
        // SAFETY: the kernels assert that the slab has this row and column.
        ops.splat(unsafe { *self.1.slabs().1.values.as_ptr().add(start).add(self.1.offset(k, ops.len())) })
    }

    #[inline(always)]
    unsafe fn vector(&self, block: usize, k: usize) -> Self::Vector {
        let (ops, slab) = (self.0.isa().f32(), self.1.slabs().0);
        // SAFETY: the slab has this block, and `top + k` is below its height.
        unsafe { ops.load_ptr(slab.values.as_ptr().add((block * slab.height + slab.top + k) * ops.len())) }
    }

    #[inline(always)]
    fn step(&self, sum: Self::Vector, vector: Self::Vector, scalar: Self::Vector) -> Self::Vector {
        self.0.isa().f32().mul_add(vector, scalar, sum)
    }

    #[inline(always)]
    fn finish(&mut self, row: usize, block: usize, sum: Self::Vector) {
        self.1.finish(self.0.isa(), row, block, sum);
    }
}
