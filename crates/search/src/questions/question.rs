//! Whether a topic is a question, and what kind of thing it asks for.

use crate::content_words;
use crate::error::{Result, SearchError};

/// The most characters of a question. The model's window must have room for a sentence too.
const LONGEST: usize = 400;

/// What a question asks for, as far as its wording tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerType {
    Person,
    Time,
    Place,
    Number,
    Other,
}

pub(crate) struct Question<'a> {
    pub text: &'a str,
    pub wanted: AnswerType,
}

impl<'a> Question<'a> {
    /// A topic is a question if it has a question word and ends with a question mark, or opens with such a word and has
    /// no stop at all. One that asks for yes or no is a claim.
    pub fn of(text: &'a str) -> Result<Option<Self>> {
        let text = text.trim();
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<String> = words.take(LONGEST).map(str::to_lowercase).collect();
        let Some((at, wanted)) = (0..words.len()).find_map(|at| Some((at, answer_type(&words[at..])?))) else {
            return Ok(None);
        };
        // "In which year" has only a small word before it.
        let opens = at == 0 || at == 1 && content_words(&words[0]).next().is_none() && words[0] != "the";
        let is_marked = text.trim_end_matches(['"', '”', '\'']).ends_with('?');
        match text.chars().count() {
            ..=LONGEST => Ok((is_marked
                || opens && words.len() > 2 && !text.ends_with(['.', '!']) && !text.contains(','))
            .then_some(Self { text, wanted })),
            length if opens && is_marked && !text.contains("\n\n") => Err(SearchError::Request(format!(
                "the question has {length} characters, and the limit is {LONGEST}; ask one thing at a time"
            ))),
            _ => Ok(None),
        }
    }
}

/// What some words ask for, if they start with a question word.
fn answer_type(words: &[String]) -> Option<AnswerType> {
    Some(match (words[0].as_str(), words.get(1).map_or("", String::as_str)) {
        ("who" | "whom" | "whose", _) => AnswerType::Person,
        ("when", _) | ("what" | "which", "year" | "day" | "date" | "month" | "century") => AnswerType::Time,
        ("where", _) | ("what" | "which", "city" | "town" | "country" | "place" | "state") => AnswerType::Place,
        ("how", "many" | "much" | "long" | "old" | "far" | "tall" | "high" | "heavy" | "big" | "large" | "fast") => {
            AnswerType::Number
        }
        ("what" | "which" | "why" | "how", _) => AnswerType::Other,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_are_told_from_claims_and_names() {
        for (text, wanted) in [
            ("Who was Ulrike Meinhof's husband?", Some(AnswerType::Person)),
            ("in which year did the U.S. ferry sink", Some(AnswerType::Time)),
            ("After the storm, how many boats were left?", Some(AnswerType::Number)),
            ("When the storm came, the ferry sank.", None),
            ("Did the ferry sink?", None),
            ("The Who in concert", None),
            ("Doctor Who", None),
            ("WHO report", None),
        ] {
            assert_eq!(Question::of(text).unwrap().map(|question| question.wanted), wanted, "{text}");
        }
    }

    #[test]
    fn a_long_question_is_refused_and_a_long_text_is_not() {
        let filler = "very ".repeat(100);
        let error = Question::of(&format!("Who built the {filler}old ferry?")).err().unwrap();
        assert!(error.to_string().contains("limit is 400"));
        assert!(Question::of(&format!("It was {filler}old. Who built it?")).unwrap().is_none());
    }
}
