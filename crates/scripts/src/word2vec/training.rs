//! Skip-gram with a hierarchical softmax: each word learns to predict its neighbours' paths in a Huffman tree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// Beyond this a sigmoid is taken as settled, as in the original.
const SETTLED: f32 = 6.0;
/// Floats in a cache line. Training pads its vectors to whole lines.
const LINE: usize = 16;

/// Vectors that each start on a cache line.
struct Lines {
    floats: Vec<f32>,
    start: usize,
    width: usize,
}

impl Lines {
    fn zeros(rows: usize, length: usize) -> Self {
        let width = length.next_multiple_of(LINE);
        let floats = vec![0.0; rows * width + LINE];
        Self { start: floats.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE), floats, width }
    }

    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [f32] {
        &mut self.floats[self.start + row * self.width..][..self.width]
    }
}

pub(super) struct Trainer {
    inputs: Lines,
    nodes: Lines,
    change: Lines,
    /// For each word, the inner nodes above it in the Huffman tree, each with the branch that leads to it.
    paths: Vec<Vec<(u32, f32)>>,
    sigmoids: Vec<f32>,
    errors: Vec<f32>,
}

impl Trainer {
    pub fn new(frequencies: &[u64], length: usize, random: &mut Rng) -> Self {
        let words = frequencies.len();
        let mut inputs = Lines::zeros(words, length);
        (0..words).for_each(|word| inputs.row(word)[..length].fill_with(|| (2.0 * random.f32() - 1.0) / length as f32));
        let sigmoids = (0..=1000).map(|at| 1.0 / (1.0 + (SETTLED * (1.0 - at as f32 / 500.0)).exp())).collect();
        let (nodes, change) = (Lines::zeros(words, length), Lines::zeros(1, length));
        Self { inputs, nodes, change, paths: huffman_paths(frequencies), sigmoids, errors: vec![0.0; 128] }
    }

    pub fn learn(&mut self, sentence: &[u32], window: usize, rate: f32, random: &mut Rng) {
        Pass { trainer: self, sentence, window, rate, random }.dispatch();
    }

    /// A word's vector, with its padding.
    pub fn vector(&mut self, word: usize) -> &[f32] {
        self.inputs.row(word)
    }

    /// A path's nodes don't depend on one another, so all their errors come first and the processor overlaps them.
    #[inline(always)]
    fn learn_pair(&mut self, isa: impl Isa, input: usize, output: usize, rate: f32) {
        let (ops, lanes) = (isa.f32(), isa.f32().len());
        let (input, path, change) = (self.inputs.row(input), &self.paths[output], self.change.row(0));
        for (error, &(node, _)) in self.errors.iter_mut().zip(path) {
            let mut sums = ops.zero();
            for (own, node) in input.chunks_exact(lanes).zip(self.nodes.row(node as usize).chunks_exact(lanes)) {
                sums = ops.mul_add(ops.load(own), ops.load(node), sums);
            }
            *error = ops.sum(sums);
        }
        change.copy_from_slice(input);
        for (&product, &(node, branch)) in self.errors.iter().zip(path) {
            if product.abs() < SETTLED {
                let sigmoid = self.sigmoids[(product * (500.0 / SETTLED) + 500.5) as u32 as usize];
                let (error, node) = (ops.splat((branch - sigmoid) * rate), self.nodes.row(node as usize));
                let vectors = node.chunks_exact_mut(lanes).zip(change.chunks_exact_mut(lanes));
                for ((node, change), own) in vectors.zip(input.chunks_exact(lanes)) {
                    let old = ops.load(node);
                    ops.store(ops.mul_add(error, old, ops.load(change)), change);
                    ops.store(ops.mul_add(error, ops.load(own), old), node);
                }
            }
        }
        input.copy_from_slice(change);
    }
}

/// The training on one sentence.
struct Pass<'a> {
    trainer: &'a mut Trainer,
    sentence: &'a [u32],
    window: usize,
    rate: f32,
    random: &'a mut Rng,
}

impl SimdOp for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { trainer, sentence, window, rate, random } = self;
        for (at, &word) in sentence.iter().enumerate() {
            let reach = random.u32(1..=window as u32) as usize;
            for &other in sentence[at.saturating_sub(reach)..at].iter().chain(sentence[at + 1..].iter().take(reach)) {
                trainer.learn_pair(isa, other as usize, word as usize, rate);
            }
        }
    }
}

fn huffman_paths(frequencies: &[u64]) -> Vec<Vec<(u32, f32)>> {
    let words = frequencies.len();
    let mut waiting: BinaryHeap<_> = frequencies.iter().copied().zip(0..).filter(|it| it.0 > 0).map(Reverse).collect();
    let (mut parents, mut node) = (vec![None; 2 * words], 0);
    while let (Some(Reverse(rarest)), Some(Reverse(next))) = (waiting.pop(), waiting.pop()) {
        (parents[rarest.1], parents[next.1]) = (Some((node, 0.0)), Some((node, 1.0)));
        waiting.push(Reverse((rarest.0 + next.0, words + node as usize)));
        node += 1;
    }
    let path =
        |word: usize| std::iter::successors(parents[word], |&(node, _)| parents[words + node as usize]).collect();
    (0..words).map(path).collect()
}
