//! Sums in 16 bits, which halve the multiplications on AVX2 without VNNI.
//!
//! There one instruction multiplies bytes into 16 bits, and a second multiplication widens the result. Only the last
//! of a run of terms needs the second, as long as the run's sum fits. By Cauchy and Schwarz it does when the lengths of
//! its activations and of its weights, as vectors, multiply to less than 2¹⁵. So each column is rounded on a scale that
//! keeps its runs short, and the few rows of weights with a longer run are widened at every term. Both ways are exact.

use rten_simd::Isa;
use rten_simd::ops::{BitOps, FloatOps, NumOps};

use crate::Table;

/// The terms of a run. A term is four products, two for each half of a lane.
pub(crate) const RUN: usize = 16;
/// The byte that stands for an activation of 0.
pub(crate) const ZERO: i32 = 64;
/// The length of half a run's activations. Any two of them then add up to 128 at most, so no term saturates.
const ACTIVATIONS_LENGTH: f32 = 90.0;
/// The same for weights. Rounding can add 2.83 to the activations' length, and 92.83 × 352 is below 2¹⁵.
const WEIGHTS_LENGTH: i32 = 352;

/// What the sums of a table's rows start from, so that the bytes' offset wraps away within each run.
#[derive(Default)]
pub(crate) struct Runs {
    /// For each row and run, `-ZERO` times the weights of each half.
    pub(crate) seeds: Vec<i32>,
    /// For each row, what its seeds take from the whole sum. A row whose sums might not fit has none.
    pub(crate) offsets: Vec<Option<i32>>,
}

impl Runs {
    /// The terms after a row's last whole run are widened one by one.
    #[inline(always)]
    pub(crate) fn of(table: &Table) -> Self {
        let mut runs = Self { seeds: Vec::with_capacity(table.bytes.len() / (4 * RUN)), offsets: Vec::new() };
        for row in table.bytes.chunks_exact(table.width) {
            let (mut total, mut fits) = (0i32, true);
            for run in row.as_chunks::<{ 4 * RUN }>().0 {
                let (mut sums, mut squares) = ([0; 2], [0; 2]);
                for &four in run.as_chunks().0 {
                    let four = i32::from_le_bytes(four);
                    let [a, b, c, d] = [four << 24 >> 24, four << 16 >> 24, four << 8 >> 24, four >> 24];
                    sums = [sums[0] + a + b, sums[1] + c + d];
                    squares = [squares[0] + a * a + b * b, squares[1] + c * c + d * d];
                }
                runs.seeds.push((-ZERO * sums[0]) & 0xffff | (-ZERO * sums[1]) << 16);
                total = total.wrapping_add(ZERO * (sums[0] + sums[1]));
                fits &= squares[0].max(squares[1]) <= WEIGHTS_LENGTH.pow(2);
            }
            runs.offsets.push(fits.then_some(total));
        }
        runs
    }
}

/// For a block of columns, the finest steps at which every run is short and no byte is negative.
#[inline(always)]
pub(crate) fn steps<I: Isa>(isa: I, block: &[f32]) -> I::F32 {
    let ops = isa.f32();
    let (mut least, mut longest) = (ops.zero(), ops.zero());
    for run in block.chunks(4 * RUN * ops.len()) {
        let (mut low, mut high) = (ops.zero(), ops.zero());
        for four in run.chunks_exact(4 * ops.len()) {
            let [a, b, c, d] = ops.load_many(four);
            least = ops.min(least, ops.min(ops.min(a, b), ops.min(c, d)));
            low = ops.add(low, ops.mul_add(a, a, ops.mul(b, b)));
            high = ops.add(high, ops.mul_add(c, c, ops.mul(d, d)));
        }
        longest = ops.max(longest, ops.max(low, high));
    }
    let mut lengths = [0.0; 16];
    ops.store(longest, &mut lengths);
    for length in &mut lengths {
        *length = length.sqrt() / ACTIVATIONS_LENGTH;
    }
    ops.max(ops.load(&lengths), ops.div(least, ops.splat(-ZERO as f32)))
}
