//! What a focused crawl looks for: a topic's words, and its meaning.

use taleweft_document::Vector;

use crate::content_words;

/// A long text is judged by so many pieces of so many words, evenly spread.
const PIECES: usize = 12;
const PIECE_WORDS: usize = 60;

/// The share of a score that comes from the topic's own words. The rest comes from its meaning.
const WORDS_SHARE: f32 = 0.4;

/// Scores the pages and links of a focused crawl, which are in no library yet.
pub struct Focus {
    stems: Vec<String>,
    vector: Vector,
}

impl Focus {
    /// A topic with its vector.
    pub fn new(topic: &str, vector: Vector) -> Self {
        Self { stems: stems(topic).collect(), vector }
    }

    /// The mean of the text's best third, since a page that is relevant seldom is so throughout.
    pub fn score(&self, text: &str, vector_of: impl Fn(&str) -> Vector) -> f32 {
        let words: Vec<&str> = text.split_whitespace().collect();
        let step = words.len().div_ceil(PIECE_WORDS * PIECES).max(1);
        let score = |piece: &[&str]| {
            let piece: String = piece.join(" ").chars().take(20 * PIECE_WORDS).collect();
            let stems: Vec<String> = stems(&piece).collect();
            let found = self.stems.iter().filter(|stem| stems.contains(stem)).count();
            let meaning = self.vector.cosine(&vector_of(&piece).0).clamp(0.0, 1.0);
            WORDS_SHARE * found as f32 / self.stems.len().max(1) as f32 + (1.0 - WORDS_SHARE) * meaning
        };
        let mut scores: Vec<f32> = words.chunks(PIECE_WORDS).step_by(step).map(score).collect();
        scores.sort_by(|first, second| second.total_cmp(first));
        scores.truncate(scores.len().div_ceil(3));
        scores.iter().sum::<f32>() / scores.len().max(1) as f32
    }
}

/// Each word's start, which its plural and most of its derivatives share.
fn stems(text: &str) -> impl Iterator<Item = String> {
    content_words(text).map(|word| word.trim_end_matches('s').chars().take(7).collect())
}
