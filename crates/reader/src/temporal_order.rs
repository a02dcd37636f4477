//! Scores nearby predicates for whether the second happened before the first.

use taleweft_document::{OrderScore, Upos, Word};
use taleweft_neural::{FormatError, Linear, Matrix, ModelFile, Seal, Weights};

const SEAL: Seal = Seal { kind: "order", version: 1 };

/// Each predicate is paired with so many later ones, as far as the end of the next sentence.
const PARTNERS: usize = 8;
/// Distances in words are told apart by their powers of two.
const DISTANCES: usize = 7;

/// How two words stand in the trees. `training/` numbers these in the same way.
#[derive(Clone, Copy)]
enum Kinship {
    Apart,
    SideBySide,
    FirstIsParent,
    FirstIsAbove,
    SecondIsParent,
    SecondIsAbove,
}

pub(crate) struct OrderHead {
    first: Linear,
    second: Linear,
    kinships: Vec<f32>,
    distances: Vec<f32>,
    backwards: Vec<f32>,
    prior: f32,
}

/// A section's predicates, each with its projections as the first of a pair and as the second.
#[derive(Default)]
pub(crate) struct Predicates {
    words: Vec<usize>,
    projections: Vec<f32>,
}

impl OrderHead {
    /// Refuses a head that was trained on another encoder, since this one's states would be noise to it.
    pub(crate) fn load(file: &ModelFile, reader: &Weights, width: usize) -> Result<Self, FormatError> {
        let weights = file.weights(SEAL)?;
        let positions = reader.floats("encoder.positions", &reader.shape::<2>("encoder.positions")?)?;
        if weights.floats("signature", &weights.shape::<1>("signature")?)? != positions[..width] {
            return Err(FormatError::Content("its order head was fitted to another encoder".into()));
        }
        let [hidden] = weights.shape("backwards")?;
        Ok(Self {
            first: Linear::load(&weights, "first", hidden, width)?,
            second: Linear::load(&weights, "second", hidden, width)?,
            kinships: weights.floats("kinships", &[Kinship::SecondIsAbove as usize + 1, hidden])?,
            distances: weights.floats("distances", &[DISTANCES, hidden])?,
            backwards: weights.floats("backwards", &[hidden])?,
            prior: weights.floats("prior", &[1])?[0],
        })
    }

    /// Adds the predicates of a window, whose first word is the section's `base`th.
    pub(crate) fn project(&self, states: &Matrix, columns: &[usize], words: &[Word], base: usize, to: &mut Predicates) {
        let mut is_predicate: Vec<bool> = words.iter().map(|word| word.upos == Upos::Verb).collect();
        for (at, word) in words.iter().enumerate() {
            match (word.base_relation(), word.head) {
                ("cop", Some(head)) => is_predicate[head] = true,
                ("aux", _) => {}
                _ => is_predicate[at] |= word.upos == Upos::Aux,
            }
        }
        let own: Vec<usize> = (0..words.len()).filter(|&word| is_predicate[word]).collect();
        if own.is_empty() {
            return;
        }
        let mut chosen = Matrix::zeros(states.rows(), own.len());
        own.iter().enumerate().for_each(|(at, &word)| chosen.set_column(at, states.column(columns[word])));
        let chosen = chosen.quantized();
        let (firsts, seconds) = (self.first.apply(&chosen), self.second.apply(&chosen));
        for (at, word) in own.into_iter().enumerate() {
            to.words.push(base + word);
            to.projections.extend(firsts.column(at));
            to.projections.extend(seconds.column(at));
        }
    }

    /// The scores that are worth keeping. `starts` has each sentence's first word.
    pub(crate) fn scores(&self, predicates: &Predicates, words: &[Word], starts: &[usize]) -> Vec<OrderScore> {
        let hidden = self.backwards.len();
        let row = |at: usize| at * hidden..(at + 1) * hidden;
        let mut scores = Vec::new();
        for (one, &first) in predicates.words.iter().enumerate() {
            let next = starts.partition_point(|&start| start <= first);
            let [own_end, end] = [next, next + 1].map(|sentence| starts.get(sentence).map_or(words.len(), |&at| at));
            let partners = predicates.words.iter().enumerate().skip(one + 1).take(PARTNERS);
            for (other, &second) in partners.take_while(|&(_, &second)| second < end) {
                let kinship = if second < own_end { kinship(words, first, second) } else { Kinship::Apart };
                let distance = ((second - first).ilog2() as usize).min(DISTANCES - 1);
                let odds = self.odds([
                    &predicates.projections[row(2 * one)],
                    &predicates.projections[row(2 * other + 1)],
                    &self.kinships[row(kinship as usize)],
                    &self.distances[row(distance)],
                ]);
                let backwards = (10.0 * odds).round() as i8;
                if backwards > OrderScore::FLOOR {
                    scores.push(OrderScore { first, second, backwards });
                }
            }
        }
        scores
    }

    fn odds(&self, [a, b, c, d]: [&[f32]; 4]) -> f32 {
        // Several sums side by side, which the compiler turns into vectors.
        let [a, b, c, d, weights] = [a, b, c, d, &self.backwards].map(|values| values.as_chunks::<8>().0);
        let mut sums = [0.0; 8];
        for (at, weights) in weights.iter().enumerate() {
            for lane in 0..8 {
                sums[lane] += weights[lane] * (a[at][lane] + b[at][lane] + c[at][lane] + d[at][lane]).max(0.0);
            }
        }
        self.prior + sums.iter().sum::<f32>()
    }
}

fn kinship(words: &[Word], first: usize, second: usize) -> Kinship {
    /// No clause of real prose lies deeper under another.
    const DEEPEST: usize = 32;
    let steps_up = |from: usize, to: usize| {
        std::iter::successors(words[from].head, |&word| words[word].head).take(DEEPEST).position(|word| word == to)
    };
    match (steps_up(second, first), steps_up(first, second)) {
        (Some(0), _) => Kinship::FirstIsParent,
        (Some(_), _) => Kinship::FirstIsAbove,
        (_, Some(0)) => Kinship::SecondIsParent,
        (_, Some(_)) => Kinship::SecondIsAbove,
        (None, None) => Kinship::SideBySide,
    }
}
