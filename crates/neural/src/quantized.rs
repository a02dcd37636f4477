//! Activations in 8 bits, each column on its own scale, so that a result never depends on its batch.

use rten_simd::ops::{BitOps, FloatOps, IntOps, NumOps};
use rten_simd::{Isa, Simd};

use crate::buffer::Buffer;
use crate::processor::{Activations, Kernel, Machine, Processor};
use crate::runs;

/// A [`Matrix`](crate::Matrix) in 8 bits: a value is `least + step · byte`.
///
/// A block of columns has a vector for every four rows, each lane with one column's four bytes, and then the vectors
/// of `step` and `least`.
pub struct Quantized {
    pub(crate) processor: Processor,
    pub(crate) values: Buffer,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Quantized {
    pub(crate) fn new(processor: Processor, floats: &[f32], rows: usize, columns: usize) -> Self {
        assert!(rows > 0 && rows.is_multiple_of(4), "rows are packed in fours");
        let mut values = Buffer::stale(floats.len() / rows * (rows / 4 + 2));
        processor.run(Quantize { floats, rows, values: &mut values });
        Self { processor, values, rows, columns }
    }
}

struct Quantize<'a> {
    floats: &'a [f32],
    rows: usize,
    values: &'a mut [f32],
}

impl Kernel for Quantize<'_> {
    #[inline(always)]
    fn run<M: Machine>(self, machine: M) {
        let (ops, integers) = (machine.isa().f32(), machine.isa().i32());
        let lanes = ops.len();
        let blocks = self.values.chunks_exact_mut((self.rows / 4 + 2) * lanes);
        for (floats, block) in self.floats.chunks_exact(self.rows * lanes).zip(blocks) {
            let (least, step) = match M::BYTES {
                Activations::UpTo(top) => {
                    let (mut least, mut most) = (ops.load(floats), ops.load(floats));
                    for four in floats.chunks_exact(4 * lanes) {
                        let [a, b, c, d] = ops.load_many(four);
                        least = ops.min(least, ops.min(ops.min(a, b), ops.min(c, d)));
                        most = ops.max(most, ops.max(ops.max(a, b), ops.max(c, d)));
                    }
                    (least, ops.div(ops.max(ops.sub(most, least), ops.splat(1e-12)), ops.splat(f32::from(top))))
                }
                Activations::Short => {
                    let step = ops.max(runs::steps(machine.isa(), floats), ops.splat(1e-12));
                    (ops.mul(step, ops.splat(-runs::ZERO as f32)), step)
                }
            };
            let scale = ops.div(ops.one(), step);
            let (bytes, tail) = block.split_at_mut(self.rows / 4 * lanes);
            for (four, bytes) in floats.chunks_exact(4 * lanes).zip(bytes.chunks_exact_mut(lanes)) {
                let mut packed = integers.zero();
                for row in (0..4).rev() {
                    let byte = ops.to_int_round(ops.mul(ops.sub(ops.load(&four[row * lanes..]), least), scale));
                    packed = integers.or(integers.shift_left::<8>(packed), byte);
                }
                ops.store(ops.from_bits(packed.to_bits()), bytes);
            }
            ops.store(step, tail);
            ops.store(least, &mut tail[lanes..]);
        }
    }
}
