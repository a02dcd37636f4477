//! From each piece's scores as an answer's first and last to the likeliest runs of words.

use std::ops::Range;

use taleweft_neural::softmax;

use crate::window::Word;

const MOST_WORDS: usize = 25;
const MOST_SPANS: usize = 8;

/// What a sentence offers as the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Extraction {
    /// The likeliest first.
    pub spans: Vec<ScoredSpan>,
    /// The log odds that it has an answer at all.
    pub answerability: f32,
}

/// Some words of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredSpan {
    /// Where they lie in the sentence.
    pub bytes: Range<usize>,
    /// The chance that they are the answer, if the sentence has one.
    pub probability: f32,
}

impl Extraction {
    /// `scores` gives a piece's scores as the first and as the last, and `refusal` is the score of no answer.
    pub(crate) fn new(words: &[Word], scores: impl Fn(usize) -> [f32; 2], refusal: f32) -> Self {
        if words.is_empty() {
            return Self { spans: Vec::new(), answerability: f32::MIN };
        }
        let mut firsts: Vec<f32> = words.iter().map(|word| scores(word.pieces.start)[0]).collect();
        let mut lasts: Vec<f32> = words.iter().map(|word| scores(word.pieces.end - 1)[1]).collect();
        let answerability = (log_sum_exp(&firsts) + log_sum_exp(&lasts)) / 2.0 - refusal;
        softmax(&mut firsts);
        softmax(&mut lasts);
        let mut spans = Vec::new();
        for (at, (first, opens)) in words.iter().zip(firsts).enumerate() {
            let ends = words.iter().zip(&lasts).skip(at).take(MOST_WORDS);
            spans.extend(ends.map(|(last, closes)| ScoredSpan {
                bytes: first.bytes.start..last.bytes.end,
                probability: opens * closes,
            }));
        }
        spans.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        spans.truncate(MOST_SPANS);
        Self { spans, answerability }
    }
}

fn log_sum_exp(scores: &[f32]) -> f32 {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    highest + scores.iter().map(|score| (score - highest).exp()).sum::<f32>().ln()
}
