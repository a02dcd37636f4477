//! Floats with a row for each feature and a column for each item.

use std::ops::Range;

use rten_simd::Isa;
use rten_simd::ops::{BitOps, NumOps};

use crate::Quantized;
use crate::buffer::Buffer;
use crate::functions::gelu;
use crate::processor::{Kernel, Machine, Processor};

/// Floats with a row for each feature and a column for each item.
///
/// The columns lie in blocks of one vector's width, and within a block row follows row.
pub struct Matrix {
    pub(crate) processor: Processor,
    pub(crate) values: Buffer,
    lanes: usize,
    rows: usize,
    columns: usize,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::zeros_on(Processor::best(), rows, columns)
    }

    pub(crate) fn zeros_on(processor: Processor, rows: usize, columns: usize) -> Self {
        let mut matrix = Self::stale(processor, rows, columns);
        matrix.values.fill(0.0);
        matrix
    }

    /// A matrix for a kernel that writes all of it.
    pub(crate) fn stale(processor: Processor, rows: usize, columns: usize) -> Self {
        let lanes = processor.lanes();
        Self { processor, values: Buffer::stale(rows * columns.next_multiple_of(lanes)), lanes, rows, columns }
    }

    /// How many features an item has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many items there are.
    pub fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn blocks(&self) -> usize {
        self.columns.div_ceil(self.lanes)
    }

    /// Where some blocks lie in `values`.
    pub(crate) fn range_of(&self, blocks: Range<usize>) -> Range<usize> {
        blocks.start * self.rows * self.lanes..blocks.end * self.rows * self.lanes
    }

    /// Where a column's block starts, and the column's lane.
    #[inline]
    fn place(&self, column: usize) -> (usize, usize) {
        let lane = column & (self.lanes - 1);
        ((column - lane) * self.rows, lane)
    }

    /// One value.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        let (block, lane) = self.place(column);
        self.values[block + row * self.lanes + lane]
    }

    /// An item's features.
    #[inline]
    pub fn column(&self, column: usize) -> impl ExactSizeIterator<Item = f32> + Clone {
        let (block, lane) = self.place(column);
        self.values[block..][..self.rows * self.lanes].chunks_exact(self.lanes).map(move |row| row[lane])
    }

    /// An item's features, to change.
    #[inline]
    pub fn column_mut(&mut self, column: usize) -> impl ExactSizeIterator<Item = &mut f32> {
        let (block, lane) = self.place(column);
        self.values[block..][..self.rows * self.lanes].chunks_exact_mut(self.lanes).map(move |row| &mut row[lane])
    }

    /// Sets an item's features.
    #[inline]
    pub fn set_column(&mut self, column: usize, values: impl IntoIterator<Item = f32>) {
        self.column_mut(column).zip(values).for_each(|(place, value)| *place = value);
    }

    /// A copy of some columns.
    pub(crate) fn part(&self, columns: Range<usize>) -> Self {
        let mut part = Self::zeros_on(self.processor, self.rows, columns.len());
        columns.enumerate().for_each(|(to, from)| part.set_column(to, self.column(from)));
        part
    }

    /// Adds some columns to `sums`, which has a value for each row.
    pub fn add_columns(&self, mut columns: Range<usize>, sums: &mut [f32]) {
        while !columns.is_empty() {
            let (block, lane) = self.place(columns.start);
            let count = columns.len().min(self.lanes - lane);
            for (sum, row) in sums.iter_mut().zip(self.values[block..].chunks_exact(self.lanes)) {
                *sum += row[lane..lane + count].iter().sum::<f32>();
            }
            columns.start += count;
        }
    }

    /// The matrix in 8 bits, as a [`Linear`](crate::Linear) layer takes it.
    pub fn quantized(&self) -> Quantized {
        Quantized::new(self.processor, &self.values, self.rows, self.columns)
    }

    /// Applies GELU to every value.
    pub fn gelu(mut self) -> Self {
        self.processor.run(Gelu(&mut self.values));
        self
    }

    /// For each column, the row of its largest value, the first of equals.
    pub fn best_rows(&self) -> Vec<usize> {
        let mut best = vec![0.0; self.blocks() * self.lanes];
        self.processor.run(BestRows { values: &self.values, rows: self.rows, best: &mut best });
        best[..self.columns].iter().map(|&row| row as usize).collect()
    }
}

struct Gelu<'a>(&'a mut [f32]);

impl Kernel for Gelu<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let (isa, ops) = (machine.isa(), machine.isa().f32());
        for vector in self.0.chunks_exact_mut(ops.len()) {
            ops.store(gelu(isa, ops.load(vector)), vector);
        }
    }
}

struct BestRows<'a> {
    values: &'a [f32],
    rows: usize,
    best: &'a mut [f32],
}

impl Kernel for BestRows<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let ops = machine.isa().f32();
        for (block, best) in self.values.chunks_exact(self.rows * ops.len()).zip(self.best.chunks_exact_mut(ops.len()))
        {
            let (mut largest, mut found, mut row) = (ops.splat(f32::NEG_INFINITY), ops.zero(), ops.zero());
            for vector in block.chunks_exact(ops.len()) {
                let values = ops.load(vector);
                found = ops.select(row, found, ops.gt(values, largest));
                (largest, row) = (ops.max(values, largest), ops.add(row, ops.one()));
            }
            ops.store(found, best);
        }
    }
}
