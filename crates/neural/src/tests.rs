//! Every kernel against plain arithmetic, on each set of instructions that this processor has.

use std::ops::Range;
use std::slice;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::attention::attend;
use crate::processor::Processor;
use crate::tiles::strips;
use crate::{FormatError, Layers, Linear, Matrix, ModelFile, Norm, Seal, Table};

type Columns = Vec<Vec<f32>>;

fn columns(rows: usize) -> impl Strategy<Value = Columns> {
    vec(vec(-3.0..3.0f32, rows), 1..70)
}

fn matrix(processor: Processor, columns: &Columns) -> Matrix {
    let mut matrix = Matrix::zeros_on(processor, columns[0].len(), columns.len());
    for (at, column) in columns.iter().enumerate() {
        matrix.set_column(at, column.iter().copied());
    }
    matrix
}

#[track_caller]
fn assert_near(found: &Matrix, expected: impl Fn(usize, usize) -> f32, tolerance: f32) {
    for (row, column) in (0..found.rows()).flat_map(|row| (0..found.columns()).map(move |column| (row, column))) {
        let (found, expected) = (found.get(row, column), expected(row, column));
        assert!((found - expected).abs() <= tolerance, "row {row}, column {column}: {found} for {expected}");
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn exact_gelu(x: f32) -> f32 {
    let density = |step: i32| (-((f64::from(step) + 0.5) * f64::from(x) / 200.0).powi(2) / 2.0).exp();
    x * (0.5 + (0..200).map(density).sum::<f64>() * f64::from(x) / 200.0 / std::f64::consts::TAU.sqrt()) as f32
}

fn layer(weights: &[Vec<i8>]) -> Linear {
    let bytes = weights.iter().flatten().map(|&weight| weight as u8).collect();
    Linear::new(Table { bytes, scales: vec![0.01; weights.len()], width: weights[0].len() }, &vec![0.5; weights.len()])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_linear_layer_errs_only_by_rounding(x in columns(12), weights in vec(vec(any::<i8>(), 12), 1..20)) {
        let exact = |row: usize, column: usize| {
            0.5 + weights[row].iter().zip(&x[column]).map(|(&weight, x)| 0.01 * f32::from(weight) * x).sum::<f32>()
        };
        for processor in Processor::all() {
            let quantized = matrix(processor, &x).quantized();
            let mut plain = layer(&weights).apply(&quantized);
            assert_near(&plain, exact, 0.25);
            assert_near(&layer(&weights).apply_gelu(&quantized), |row, column| exact_gelu(plain.get(row, column)), 1e-3);
            layer(&weights).add_to(&quantized, &mut plain);
            assert_near(&plain, |row, column| 2.0 * exact(row, column), 0.5);
        }
    }

    #[test]
    fn sums_in_16_bits_never_overflow(
        shapes in vec(vec(-1.0..1.0f32, 140), 1..12),
        length in 300.0..400.0f32,
        power in 1..9,
    ) {
        // The worst case: activations that point along or against rows whose runs are as long as they may be.
        let row = |shape: &Vec<f32>| {
            let shape: Vec<f32> = shape.iter().map(|value| value.abs().powi(power).copysign(*value)).collect();
            let half = |at: usize| (at / 64, at % 4 / 2);
            let own = |at| (0..140).filter(|&it| half(it) == half(at)).map(|it| shape[it].powi(2)).sum::<f32>().sqrt();
            (0..140).map(|at| (shape[at] * length / own(at)).clamp(-127.0, 127.0) as i8).collect::<Vec<_>>()
        };
        let weights: Vec<_> = shapes.iter().map(row).collect();
        let along = |sign: f32| weights.iter().map(move |row| row.iter().map(|&it| sign * f32::from(it)).collect());
        let x: Columns = along(0.01).chain(along(-0.01)).collect();
        let exact = |row: usize, column: usize| {
            0.5 + weights[row].iter().zip(&x[column]).map(|(&weight, x)| 0.01 * f32::from(weight) * x).sum::<f32>()
        };
        for processor in Processor::all() {
            // A sum that wrapped around would be off by over 20.
            assert_near(&layer(&weights).apply(&matrix(processor, &x).quantized()), exact, 0.6);
        }
    }

    #[test]
    fn a_column_does_not_depend_on_its_neighbours(x in columns(12), weights in vec(vec(any::<i8>(), 12), 9)) {
        for processor in Processor::all() {
            let together = layer(&weights).apply(&matrix(processor, &x).quantized());
            let alone = layer(&weights).apply(&matrix(processor, &x[x.len() - 1..].to_vec()).quantized());
            prop_assert!(together.column(x.len() - 1).eq(alone.column(0)));
        }
    }

    #[test]
    fn attention_takes_the_softmax_mean_of_each_heads_values(x in columns(18)) {
        let exact = |row: usize, column: usize| {
            let head = row / 3 * 3;
            let weights = x.iter().map(|key| (dot(&x[column][head..][..3], &key[6 + head..]) / 3f32.sqrt()).exp());
            weights.clone().zip(&x).map(|(weight, value)| weight * value[12 + row]).sum::<f32>() / weights.sum::<f32>()
        };
        for processor in Processor::all() {
            let (qkv, mut mixed) = (matrix(processor, &x), Matrix::zeros_on(processor, 6, x.len()));
            mixed.values = attend(&qkv, 2, 0..qkv.blocks(), slice::from_ref(&(0..x.len())));
            assert_near(&mixed, exact, 1e-3);
        }
    }

    #[test]
    fn attention_in_a_window_does_not_depend_on_those_beside_it(x in columns(18), cuts in vec(any::<Index>(), 0..6)) {
        let mut ends: Vec<usize> = cuts.iter().map(|cut| cut.index(x.len())).chain([0, x.len()]).collect();
        ends.sort_unstable();
        ends.dedup();
        let windows: Vec<_> = ends.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let mixed = |qkv: &Matrix, windows: &[Range<usize>]| {
            let mut mixed = Matrix::zeros_on(qkv.processor, 6, qkv.columns());
            for blocks in strips(qkv.blocks(), 2) {
                let place = mixed.range_of(blocks.clone());
                mixed.values[place].copy_from_slice(&attend(qkv, 2, blocks, windows));
            }
            mixed
        };
        for processor in Processor::all() {
            let qkv = matrix(processor, &x);
            let together = mixed(&qkv, &windows);
            for window in &windows {
                let alone = mixed(&qkv.part(window.clone()), slice::from_ref(&(0..window.len())));
                assert_near(&alone, |row, column| together.get(row, window.start + column), 0.0);
            }
        }
    }

    #[test]
    fn norms_dots_and_best_rows_match_plain_arithmetic(x in columns(7), keys in columns(7)) {
        let norm = Norm { gains: vec![2.0; 7], biases: vec![1.0; 7], epsilon: 1e-5 };
        let normed = |row: usize, column: usize| {
            let mean = x[column].iter().sum::<f32>() / 7.0;
            let variance = x[column].iter().map(|x| (x - mean).powi(2)).sum::<f32>() / 7.0;
            (x[column][row] - mean) / (variance + 1e-5).sqrt() * 2.0 + 1.0
        };
        let best: Vec<_> = x.iter().map(|x| (0..7).max_by(|&a, &b| x[a].total_cmp(&x[b])).unwrap()).collect();
        for processor in Processor::all() {
            assert_near(&norm.apply(matrix(processor, &x)), normed, 1e-3);
            let first = keys.len() / 3;
            let dots = matrix(processor, &x).dots(&matrix(processor, &keys), first..keys.len());
            assert_near(&dots, |row, column| dot(&keys[first + row], &x[column]), 1e-4);
            prop_assert_eq!(&matrix(processor, &x).best_rows(), &best);
        }
    }

    #[test]
    fn any_changed_or_missing_byte_breaks_a_seal(payload in vec(any::<u8>(), 0..40), at in any::<Index>()) {
        let seal = Seal { kind: "test", version: 1 };
        let mut file = [seal.header(&payload), payload.clone()].concat();
        prop_assert_eq!(seal.open(&file), Ok(&payload[..]));
        prop_assert_eq!(Seal { version: 2, ..seal }.open(&file), Err(FormatError::Version { found: 1, known: 2 }));
        let at = at.index(file.len());
        prop_assert!(seal.open(&file[..at]).is_err());
        file[at] ^= 4;
        prop_assert!(seal.open(&file).is_err());
    }
}

#[test]
fn layers_give_a_window_the_same_states_alone_among_others_and_for_its_first_column() {
    let file = ModelFile::embedded(include_bytes!("../../../models/reader.model"));
    let weights = file.weights(Seal { kind: "reader", version: 1 }).unwrap();
    let layers = Layers::load(&weights, "encoder.layers", 384, 12, 1e-12).unwrap();
    let column = |seed: usize| (0..384).map(|row| ((row * 7 + seed * seed) as f32).sin()).collect();
    let window = |length: usize| matrix(Processor::best(), &(length..2 * length).map(column).collect());
    let windows = [5, 1, 30, 170, 9].map(window);
    let windows = windows.each_ref();
    let (together, firsts) = (layers.apply_all(&windows), layers.first_columns(&windows));
    assert_eq!((together.len(), firsts.columns()), (5, 5));
    for (at, together) in together.iter().enumerate() {
        assert_near(&layers.apply_all(&windows[at..=at])[0], |row, column| together.get(row, column), 0.0);
        assert!(firsts.column(at).eq(together.column(0)) && !firsts.column(at).eq(windows[at].column(0)));
    }
}
