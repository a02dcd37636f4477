//! The reader's encoder, tuned to read two passages in one window.

use serde::Deserialize;
use taleweft_neural::{Encoder, FormatError, Input, Linear, Matrix, ModelFile, Seal};
use taleweft_reader::Reader;

use crate::connectives::Connectives;
use crate::lexical::LexicalScores;
use crate::senses::{Probabilities, SENSES};

const SEAL: Seal = Seal { kind: "relation", version: 1 };

/// A piece's mark chooses among copies of the reader's surface features.
const IN_SECOND: u8 = 1;
const IN_BOTH: u8 = 2;
const MARKS: usize = 4;

#[derive(Deserialize)]
struct Description {
    senses: Vec<String>,
    connectives: Vec<(String, String, bool)>,
    epsilon: f32,
}

pub(crate) struct Model {
    pub connectives: Connectives,
    encoder: Encoder,
    hidden: Linear,
    senses: Linear,
    lexical: LexicalScores,
    /// What each sense's score gains from the cosine of the passages' vectors.
    likeness: Vec<f32>,
}

impl Model {
    pub fn load(file: &ModelFile, reader: &Reader) -> Result<Self, FormatError> {
        let weights = file.weights(SEAL)?;
        let Description { senses, connectives, epsilon } =
            serde_json::from_str(weights.note(SEAL.kind)?).map_err(|error| FormatError::Content(error.to_string()))?;
        let connectives = Connectives::new(connectives).filter(|_| senses == SENSES.map(|sense| sense.name));
        let encoder = reader.encoder().sibling(&weights, MARKS * Reader::SURFACES, epsilon)?;
        let [hidden] = weights.shape("hidden.bias")?;
        Ok(Self {
            connectives: connectives.ok_or_else(|| FormatError::Content("it has other senses".into()))?,
            hidden: Linear::load(&weights, "hidden", hidden, 4 * encoder.width())?,
            senses: Linear::load(&weights, "senses", SENSES.len(), hidden)?,
            lexical: LexicalScores::load(&weights)?,
            likeness: weights.floats("likeness", &[SENSES.len()])?,
            encoder,
        })
    }

    pub fn probabilities(&self, reader: &Reader, first: &str, second: &str, cosine: f32) -> Probabilities {
        let (inputs, start) = self.window(reader, first, second);
        let (states, width, last) = (self.encoder.encode(&inputs), self.encoder.width(), inputs.len() - 1);
        let (mut one, mut other) = (vec![0.0; width], vec![0.0; width]);
        // The opening and the closing piece count with the first passage.
        states.add_columns(0..start, &mut one);
        states.add_columns(last..last + 1, &mut one);
        states.add_columns(start..last, &mut other);
        let one = one.iter().map(|sum| sum / (start + 1) as f32);
        let other = other.iter().map(|sum| sum / (last - start).max(1) as f32);
        let product = one.clone().zip(other.clone()).map(|(a, b)| a * b);
        let mut pooled = Matrix::zeros(4 * width, 1);
        pooled.set_column(0, one.chain(other).chain(states.column(start)).chain(product));
        let scores = self.senses.apply(&self.hidden.apply_gelu(&pooled.quantized()).quantized());
        let lexical = self.lexical.scores([&inputs[1..start], &inputs[start..last]]);
        Probabilities::of_scores(std::array::from_fn(|sense| {
            scores.get(sense, 0) + lexical[SENSES[sense].relation as usize] + self.likeness[sense] * cosine
        }))
    }

    /// The window, and where the second passage starts in it. Each keeps its start, and the longer is cut first.
    fn window(&self, reader: &Reader, first: &str, second: &str) -> (Vec<Input>, usize) {
        let (mut one, mut other) = (reader.inputs(first, false), reader.inputs(second, true));
        let (room, [opening, closing]) = (self.encoder.window() - 2, reader.frame());
        one.truncate((room / 2).max(room.saturating_sub(other.len())));
        other.truncate(room - one.len());
        let mut inputs = vec![opening];
        for (own, others, side) in [(&one, &other, 0), (&other, &one, IN_SECOND)] {
            inputs.extend(own.iter().map(|&Input { piece, surface }| {
                let mark = side + IN_BOTH * u8::from(others.iter().any(|input| input.piece == piece));
                Input { piece, surface: surface + mark * Reader::SURFACES as u8 }
            }));
        }
        inputs.push(closing);
        (inputs, 1 + one.len())
    }
}
