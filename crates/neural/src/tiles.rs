//! The one loop of every matrix product: a tile of sums that stays in registers.
#![allow(unsafe_code)]
#![allow(clippy::needless_range_loop, reason = "plain loops are sure to be unrolled into registers")]

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::processor::Machine;

pub(crate) const MOST_ROWS: usize = 8;

/// A vector for each row and block. A machine uses only as many rows as its `TILE` has.
pub(crate) type Tile<Vector, const BLOCKS: usize> = [[Vector; BLOCKS]; MOST_ROWS];

/// `result[row][block] = Σ step(vector(block, k), scalar(row, k))`, where a block is a vector's worth of columns.
pub(crate) trait Product: Sized {
    type Vector: Copy;

    /// How many terms each sum has.
    fn depth(&self) -> usize;
    fn zero(&self) -> Self::Vector;
    /// Where a row's scalars start.
    fn start(&self, row: usize) -> usize;
    /// # Safety
    /// `start` is of a row, and `k` of a depth, that the product has.
    unsafe fn scalar(&self, start: usize, k: usize) -> Self::Vector;
    /// # Safety
    /// `block` and `k` are within the product.
    unsafe fn vector(&self, block: usize, k: usize) -> Self::Vector;
    fn step(&self, sum: Self::Vector, vector: Self::Vector, scalar: Self::Vector) -> Self::Vector;
    fn finish(&mut self, row: usize, block: usize, sum: Self::Vector);

    /// The sums of some rows with the blocks from `block`.
    ///
    /// # Safety
    /// The product has these rows and blocks.
    #[inline(always)]
    unsafe fn tile<M: Machine, const BLOCKS: usize>(
        &self,
        rows: &[usize; MOST_ROWS],
        block: usize,
    ) -> Tile<Self::Vector, BLOCKS> {
        // SAFETY: the caller vouches for the rows and blocks.
        unsafe { whole_tile::<M, _, BLOCKS>(self, rows, block) }
    }
}

/// Cuts blocks into strips no wider than a tile, and of even widths, since narrow tiles are slow.
#[inline(always)]
pub(crate) fn strips(blocks: usize, widest: usize) -> impl Iterator<Item = Range<usize>> {
    let count = blocks.div_ceil(widest);
    (0..count).map(move |strip| strip * blocks / count..(strip + 1) * blocks / count)
}

/// # Safety
/// The product's `scalar` and `vector` must be sound for all these rows and blocks.
#[inline(always)]
pub(crate) unsafe fn multiply<M: Machine, P: Product>(product: &mut P, rows: usize, blocks: usize) {
    for strip in strips(blocks, M::TILE.1) {
        // SAFETY: the strip lies within `blocks`.
        unsafe {
            match strip.len() {
                1 => multiply_strip::<M, P, 1>(product, rows, strip.start),
                3 if M::TILE.1 == 3 => multiply_strip::<M, P, 3>(product, rows, strip.start),
                _ => multiply_strip::<M, P, 2>(product, rows, strip.start),
            }
        }
    }
}

#[inline(always)]
unsafe fn multiply_strip<M: Machine, P: Product, const BLOCKS: usize>(product: &mut P, rows: usize, block: usize) {
    let height = M::TILE.0;
    for top in (0..rows).step_by(height) {
        // A last tile that is not full repeats the last row.
        let mut own = [0; MOST_ROWS];
        for row in 0..height {
            own[row] = (top + row).min(rows - 1);
        }
        // SAFETY: every row is below `rows`, and the caller vouches for the strip's blocks.
        let sums = unsafe { product.tile::<M, BLOCKS>(&own, block) };
        // Only this copy is indexed at run time, so `sums` itself never needs an address.
        let mut finished = [[MaybeUninit::uninit(); BLOCKS]; MOST_ROWS];
        for row in 0..height {
            for at in 0..BLOCKS {
                finished[row][at].write(sums[row][at]);
            }
        }
        let finished = std::hint::black_box(&finished);
        for row in 0..height.min(rows - top) {
            for at in 0..BLOCKS {
                // SAFETY: the rows below `height` were written.
                product.finish(top + row, block + at, unsafe { finished[row][at].assume_init() });
            }
        }
    }
}

/// A tile's sums over the whole depth.
///
/// # Safety
/// The product has these rows and blocks.
#[inline(always)]
pub(crate) unsafe fn whole_tile<M: Machine, P: Product, const BLOCKS: usize>(
    product: &P,
    rows: &[usize; MOST_ROWS],
    block: usize,
) -> Tile<P::Vector, BLOCKS> {
    let mut sums = [[product.zero(); BLOCKS]; MOST_ROWS];
    for k in 0..product.depth() {
        // SAFETY: `k` is below the depth.
        unsafe {
            add_term::<M, P, BLOCKS>(
                product,
                rows,
                block,
                k,
                &mut sums,
                #[inline(always)]
                |sum, vector, scalar| product.step(sum, vector, scalar),
            );
        }
    }
    sums
}

/// Adds the `k`th term to each sum of a tile.
///
/// # Safety
/// The product has these rows and blocks, and this depth.
#[inline(always)]
pub(crate) unsafe fn add_term<M: Machine, P: Product, const BLOCKS: usize>(
    product: &P,
    rows: &[usize; MOST_ROWS],
    block: usize,
    k: usize,
    sums: &mut Tile<P::Vector, BLOCKS>,
    step: impl Fn(P::Vector, P::Vector, P::Vector) -> P::Vector,
) {
    let mut vectors = [product.zero(); BLOCKS];
    for at in 0..BLOCKS {
        // SAFETY: the caller vouches for the blocks.
        vectors[at] = unsafe { product.vector(block + at, k) };
    }
    for row in 0..M::TILE.0 {
        // SAFETY: the caller vouches for the rows.
        let scalar = unsafe { product.scalar(product.start(rows[row]), k) };
        for at in 0..BLOCKS {
            sums[row][at] = step(sums[row][at], vectors[at], scalar);
        }
    }
}
