//! A reranker, and a second copy of its upper layers that marks the answer. Both share the lower layers' work.

use rayon::prelude::*;
use serde::Deserialize;
use taleweft_neural::{Encoder, FormatError, Layers, Linear, Matrix, Seal, Weights, dot};
use taleweft_reader::Reader;

use crate::Extraction;
use crate::window::{MARKS, Window};

static EMBEDDED: &[u8] = include_bytes!("../../../models/answers.model");
const SEAL: Seal = Seal { kind: "answers", version: 1 };
/// So many windows lie side by side on one thread.
const TOGETHER: usize = 3;

#[derive(Deserialize)]
struct Description {
    epsilon: f32,
    heads: usize,
}

/// A sentence, with the title of its document.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// It may be empty.
    pub title: &'a str,
    /// Only this may have the answer.
    pub sentence: &'a str,
}

/// A passage as it was read with a question.
pub struct Reading {
    /// The reranker's log odds that the passage is relevant, from about -11 to 11.
    pub score: f32,
    window: Window,
    states: Matrix,
}

/// Ranks passages and marks answers, on the threads of the current rayon pool. No result depends on their number.
pub struct Answerer {
    /// For its word pieces.
    reader: Reader,
    encoder: Encoder,
    ranker: Tower,
    extractor: Tower,
    marks: Vec<f32>,
    ends: Head<2>,
}

impl Answerer {
    /// With the model inside the binary.
    pub fn embedded() -> Self {
        Self::load().expect("the embedded model is whole")
    }

    fn load() -> Result<Self, FormatError> {
        let weights = Weights::open(EMBEDDED.into(), SEAL)?;
        let about: Description =
            serde_json::from_str(weights.note(SEAL.kind)?).map_err(|error| FormatError::Content(error.to_string()))?;
        let [pieces, width] = weights.shape("encoder.pieces.weight")?;
        let tower = |name: &str| {
            Ok(Tower {
                layers: Layers::load(&weights, &format!("{name}.layers"), width, about.heads, about.epsilon)?,
                pooler: Linear::load(&weights, &format!("{name}.pooler"), width, width)?,
                classifier: Head::load(&weights, &format!("{name}.classifier"), width)?,
            })
        };
        Ok(Self {
            reader: Reader::embedded(),
            encoder: Encoder::load(&weights, pieces, 2, about.heads, about.epsilon)?,
            ranker: tower("ranker")?,
            extractor: tower("extractor")?,
            marks: weights.floats("marks", &[MARKS, width])?,
            ends: Head::load(&weights, "ends", width)?,
        })
    }

    /// Scores each passage for a question.
    pub fn read(&self, question: &str, passages: &[Passage]) -> Vec<Reading> {
        let question = self.reader.inputs(question, false);
        let read = |passages: &[Passage]| {
            let window = |&passage| Window::new(&self.reader, &question, passage, self.encoder.window());
            let windows: Vec<Window> = passages.iter().map(window).collect();
            let states = self.encoder.encode_all(&Vec::from_iter(windows.iter().map(|window| &window.inputs[..])));
            let scores = self.ranker.scores(&self.ranker.layers.first_columns(&Vec::from_iter(&states)));
            let each = windows.into_iter().zip(states).zip(scores);
            each.map(|((window, states), score)| Reading { score, window, states })
        };
        passages.par_chunks(TOGETHER).flat_map_iter(read).collect()
    }

    /// The likeliest answers in each of some passages. This takes half as long as reading them.
    pub fn extract(&self, readings: &[&Reading]) -> Vec<Extraction> {
        let width = self.encoder.width();
        let extract = |Reading { window, states, .. }: &&Reading| {
            let mut marked = Matrix::zeros(width, states.columns());
            for (at, mark) in window.marks.iter().enumerate() {
                marked.set_column(
                    at,
                    states.column(at).zip(&self.marks[mark * width..]).map(|(state, mark)| state + mark),
                );
            }
            let states = self.extractor.layers.apply_all(&[&marked]).remove(0);
            let mut opening = Matrix::zeros(width, 1);
            opening.set_column(0, states.column(0));
            Extraction::new(&window.words, |at| self.ends.apply(states.column(at)), -self.extractor.scores(&opening)[0])
        };
        readings.par_iter().map(extract).collect()
    }
}

/// Some layers, and a score for a whole window.
struct Tower {
    layers: Layers,
    pooler: Linear,
    classifier: Head<1>,
}

impl Tower {
    /// Each column is a window's first piece, after the layers.
    fn scores(&self, openings: &Matrix) -> Vec<f32> {
        let pooled = self.pooler.apply(&openings.quantized());
        (0..openings.columns()).map(|at| self.classifier.apply(pooled.column(at).map(f32::tanh))[0]).collect()
    }
}

/// A layer with too few outputs to gain from 8 bits.
struct Head<const OUTPUTS: usize> {
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl<const OUTPUTS: usize> Head<OUTPUTS> {
    fn load(weights: &Weights, name: &str, width: usize) -> Result<Self, FormatError> {
        Ok(Self {
            weights: weights.floats(&format!("{name}.weight"), &[OUTPUTS, width])?,
            biases: weights.floats(&format!("{name}.bias"), &[OUTPUTS])?,
        })
    }

    fn apply(&self, state: impl Iterator<Item = f32>) -> [f32; OUTPUTS] {
        let state: Vec<f32> = state.collect();
        std::array::from_fn(|row| self.biases[row] + dot(&self.weights[row * state.len()..][..state.len()], &state))
    }
}
