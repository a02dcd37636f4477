//! What kind of text a document is. The classifier needs only the text, and so works with any reader.
//!
//! ```
//! use taleweft_genre::Genre;
//!
//! let text = "Dear Ada,\n\nThank you for the parcel. I hope to see you in May.\n\nYours sincerely,\nTomas";
//! assert_eq!(Genre::of_text(text), Genre::Letter);
//! ```

mod features;

use std::sync::LazyLock;

pub use features::features;
use rustc_hash::FxHashMap;
use taleweft_document::{Document, named};

named! {
    /// What kind of text a document is.
    Genre, "genre" {
        /// A report of recent events.
        News = "news",
        /// A novel or a tale.
        Fiction = "fiction",
        /// Verse or a song.
        Poem = "poem",
        /// A letter or a mail.
        Letter = "letter",
        /// Talk that was written down.
        Transcript = "transcript",
        /// An article of an encyclopaedia, a guide or a textbook.
        Reference = "reference",
        /// Anything else, and whatever the classifier is unsure of.
        Other = "other",
    }
}

type Scores = [f32; Genre::ALL.len()];

/// The least probability of a genre that is named.
const SURE: f32 = 0.4;

/// A text of fewer words tells nothing.
const LEAST_WORDS: usize = 8;

/// A line for each feature, with its weight for each genre.
static WEIGHTS: LazyLock<FxHashMap<&str, Scores>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let (name, weights) = line.split_once('\t')?;
        let weights: Option<Vec<f32>> = weights.split('\t').map(|weight| weight.parse().ok()).collect();
        Some((name, weights?.try_into().ok()?))
    };
    let rows = include_str!("../../../models/genre.tsv").lines().skip(1).map(row);
    rows.collect::<Option<_>>().expect("the embedded model is whole")
});

impl Genre {
    /// What a document's field `genre` says, or else its format, or else its text.
    pub fn of(document: &Document) -> Self {
        let given = document.field("genre").and_then(|name| name.trim().to_lowercase().parse().ok());
        given.unwrap_or_else(|| match document.locators.first() {
            Some(first) if first.timecode.is_some() => Self::Transcript,
            _ if document.field("from").is_some_and(|sender| sender.contains('@')) => Self::Letter,
            _ => Self::of_text(document.text.as_str()),
        })
    }

    /// The classifier's choice.
    pub fn of_text(text: &str) -> Self {
        if text.split_whitespace().nth(LEAST_WORDS - 1).is_none() {
            return Self::Other;
        }
        let likeliest = Self::ALL.into_iter().zip(probabilities(text)).max_by(|a, b| a.1.total_cmp(&b.1));
        likeliest.filter(|&(_, chance)| chance > SURE).map_or(Self::Other, |(genre, _)| genre)
    }
}

fn probabilities(text: &str) -> Scores {
    let mut scores = Scores::default();
    for (weights, value) in features(text).iter().filter_map(|(name, value)| Some((WEIGHTS.get(&**name)?, value))) {
        scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * value);
    }
    scores.map(|own| 1.0 / scores.iter().map(|other| (other - own).exp()).sum::<f32>())
}

#[cfg(test)]
mod tests;
