//! A linear layer with 8-bit weights, and what follows it fused into the product.
#![allow(unsafe_code)]

use std::sync::OnceLock;

use rten_simd::ops::{BitOps, NumOps, ToFloat};
use rten_simd::{Isa, Simd};

use crate::functions::gelu;
use crate::processor::{Activations, Integers, Kernel, Machine};
use crate::runs::{RUN, Runs};
use crate::tiles::{MOST_ROWS, Product, Tile, add_term, multiply, whole_tile};
use crate::{FormatError, Matrix, Quantized, Table, Weights, vectorized};

/// `weights · x + bias`.
pub struct Linear {
    table: Table,
    /// For each output: its scale, the sum of its weights, and its bias.
    constants: Vec<[f32; 3]>,
    /// Only for a machine that sums in 16 bits.
    runs: OnceLock<Runs>,
}

/// What becomes of a product's result.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    Store,
    Gelu,
    Add,
}

impl Linear {
    /// Loads `name.weight`, `name.scale` and `name.bias`.
    pub fn load(weights: &Weights, name: &str, outputs: usize, inputs: usize) -> Result<Self, FormatError> {
        if !inputs.is_multiple_of(4) {
            return Err(FormatError::Content(format!("{name} has {inputs} inputs, which is no multiple of 4")));
        }
        Ok(Self::new(weights.table(name, outputs, inputs)?, &weights.floats(&format!("{name}.bias"), &[outputs])?))
    }

    pub(crate) fn new(table: Table, biases: &[f32]) -> Self {
        let mut constants = Vec::with_capacity(biases.len());
        for ((row, &scale), &bias) in table.bytes.chunks_exact(table.width).zip(&table.scales).zip(biases) {
            // Short sums of unsigned bytes, since the compiler turns those into the quickest vectors.
            let sum = |bytes: &[u8]| i32::from(bytes.iter().map(|&byte| u16::from(byte ^ 0x80)).sum::<u16>());
            let total = row.chunks(128).map(|bytes| sum(bytes) - 0x80 * bytes.len() as i32).sum::<i32>();
            constants.push([scale, scale * total as f32, bias]);
        }
        Self { constants, table, runs: OnceLock::new() }
    }

    /// The layer's outputs for each column.
    pub fn apply(&self, x: &Quantized) -> Matrix {
        self.output(x, Then::Store)
    }

    /// The same, after GELU.
    pub fn apply_gelu(&self, x: &Quantized) -> Matrix {
        self.output(x, Then::Gelu)
    }

    /// Adds the layer's outputs to a matrix of their shape.
    pub fn add_to(&self, x: &Quantized, sums: &mut Matrix) {
        self.write(x, Then::Add, &mut sums.values);
    }

    fn runs(&self) -> &Runs {
        self.runs.get_or_init(|| {
            let mut runs = Runs::default();
            vectorized(
                #[inline(always)]
                || runs = Runs::of(&self.table),
            );
            runs
        })
    }

    fn output(&self, x: &Quantized, then: Then) -> Matrix {
        let mut output = Matrix::stale(x.processor, self.constants.len(), x.columns);
        self.write(x, then, &mut output.values);
        output
    }

    pub(crate) fn write(&self, x: &Quantized, then: Then, output: &mut [f32]) {
        assert_eq!(x.rows, self.table.width);
        assert_eq!(output.len() * (x.rows / 4 + 2), x.values.len() * self.constants.len());
        x.processor.run(Apply { layer: self, x: &x.values, then, output });
    }
}

struct Apply<'a> {
    layer: &'a Linear,
    x: &'a [f32],
    then: Then,
    output: &'a mut [f32],
}

impl Kernel for Apply<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let Self { layer, x, then, output } = self;
        let (weights, constants, depth) = (&layer.table.bytes[..], &layer.constants[..], layer.table.width / 4);
        let blocks = x.len() / ((depth + 2) * machine.isa().f32().len());
        let runs = (M::BYTES == Activations::Short).then(|| layer.runs());
        let mut product =
            Bytes { machine, weights, constants, runs, pairs: std::hint::black_box(RUN / 2), depth, x, then, output };
        // SAFETY: `constants` has an entry for each whole row of `weights`, and `x` has `blocks` whole blocks.
        unsafe { multiply::<M, _>(&mut product, constants.len(), blocks) }
    }
}

struct Bytes<'a, M> {
    machine: M,
    weights: &'a [u8],
    constants: &'a [[f32; 3]],
    runs: Option<&'a Runs>,
    pairs: usize,
    depth: usize,
    x: &'a [f32],
    then: Then,
    output: &'a mut [f32],
}

impl<M: Machine> Product for Bytes<'_, M> {
    type Vector = Integers<M>;

    #[inline(always)]
    fn depth(&self) -> usize {
        self.depth
    }

    #[inline(always)]
    fn zero(&self) -> Self::Vector {
        self.machine.isa().i32().zero()
    }

    #[inline(always)]
    fn start(&self, row: usize) -> usize {
        row * self.depth
    }

    #[inline(always)]
    unsafe fn scalar(&self, start: usize, k: usize) -> Self::Vector {
        // SAFETY: a row has `depth` groups of four bytes.
        let four = unsafe { self.weights.as_ptr().cast::<i32>().add(start).add(k).read_unaligned() };
        self.machine.isa().i32().splat(i32::from_le(four))
    }

    #[inline(always)]
    unsafe fn vector(&self, block: usize, k: usize) -> Self::Vector {
        let ops = self.machine.isa().f32();
        // SAFETY: a block has `depth + 2` vectors.
        let bits = unsafe { ops.load_ptr(self.x.as_ptr().add((block * (self.depth + 2) + k) * ops.len())) };
        self.machine.isa().i32().from_bits(bits.to_bits())
    }

    #[inline(always)]
    fn step(&self, sum: Self::Vector, vector: Self::Vector, scalar: Self::Vector) -> Self::Vector {
        self.machine.dot(sum, vector, scalar)
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "plain loops are sure to be unrolled into registers")]
    unsafe fn tile<N: Machine, const BLOCKS: usize>(
        &self,
        rows: &[usize; MOST_ROWS],
        block: usize,
    ) -> Tile<Self::Vector, BLOCKS> {
        let (machine, ops, height) = (self.machine, self.machine.isa().i32(), M::TILE.0);
        let Some(runs) = self.runs.filter(|runs| rows[..height].iter().all(|&row| runs.offsets[row].is_some())) else {
            // SAFETY: the caller vouches for the rows and blocks.
            return unsafe { whole_tile::<M, _, BLOCKS>(self, rows, block) };
        };
        let (mut sums, count) = ([[self.zero(); BLOCKS]; MOST_ROWS], self.depth / RUN);
        for row in 0..height {
            sums[row] = [ops.splat(runs.offsets[rows[row]].unwrap_or(0)); BLOCKS];
        }
        for run in 0..count {
            let mut halves = [[self.zero(); BLOCKS]; MOST_ROWS];
            for row in 0..height {
                // SAFETY: each row has a seed for each whole run.
                halves[row] = [ops.splat(unsafe { *runs.seeds.get_unchecked(rows[row] * count + run) }); BLOCKS];
            }
            // With a count that it knows, the compiler reorders the whole run and runs out of registers.
            for pair in 0..self.pairs {
                for k in [0, 1] {
                    // SAFETY: a whole run lies within the depth.
                    unsafe {
                        add_term::<M, _, BLOCKS>(
                            self,
                            rows,
                            block,
                            run * RUN + 2 * pair + k,
                            &mut halves,
                            #[inline(always)]
                            |sum, a, b| machine.short_dot(sum, a, b),
                        );
                    }
                }
            }
            for row in 0..height {
                for at in 0..BLOCKS {
                    sums[row][at] = machine.widen(sums[row][at], halves[row][at]);
                }
            }
        }
        for k in count * RUN..self.depth {
            // SAFETY: `k` is below the depth.
            unsafe {
                add_term::<M, _, BLOCKS>(
                    self,
                    rows,
                    block,
                    k,
                    &mut sums,
                    #[inline(always)]
                    |sum, a, b| machine.dot(sum, a, b),
                )
            };
        }
        sums
    }

    #[inline(always)]
    fn finish(&mut self, row: usize, block: usize, sum: Self::Vector) {
        let (isa, ops) = (self.machine.isa(), self.machine.isa().f32());
        let [step, least] = ops.load_many(&self.x[(block * (self.depth + 2) + self.depth) * ops.len()..]);
        let [scale, total, bias] = self.constants[row];
        let rest = ops.mul_add(least, ops.splat(total), ops.splat(bias));
        let value = ops.mul_add(isa.i32().to_float(sum), ops.mul(step, ops.splat(scale)), rest);
        let place = &mut self.output[(block * self.constants.len() + row) * ops.len()..][..ops.len()];
        let value = match self.then {
            Then::Store => value,
            Then::Gelu => gelu(isa, value),
            Then::Add => ops.add(value, ops.load(place)),
        };
        ops.store(value, place);
    }
}
