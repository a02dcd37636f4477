//! A script model's answers, as rows and for people.

use serde::Serialize;
use taleweft_scripts::{Evidence, Prediction, ScoredStep};
use taleweft_tables::{Destination, Ink, Kind, OutputError, Row};

use crate::Question;

#[derive(Serialize)]
struct PredictionRow<'a>(&'a Prediction);

impl Row for PredictionRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("slot", Kind::Text),
        ("score", Kind::Number),
        ("probability", Kind::Number),
        ("documents", Kind::Integer),
        ("evidence", Kind::Text),
        ("lift", Kind::Number),
    ];
}

/// Writes the answers to a question.
pub fn write_predictions(
    destination: Destination,
    question: &Question,
    answers: &[Prediction],
) -> Result<(), OutputError> {
    destination.write_rows(&answers.iter().map(PredictionRow).collect::<Vec<_>>(), |page| {
        page.line(0, 2).words(Ink::Name, question.entity.as_deref().unwrap_or_default());
        page.words(Ink::Plain, &question.gap.to_string());
        let width = answers.iter().map(|answer| answer.slot.chars().count()).max().unwrap_or(0);
        for answer in answers {
            let told = |Evidence { slot, place, count }: &Evidence| format!("{count}× {place} {slot}");
            let evidence = match answer.evidence.iter().map(told).collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => {
                    format!("not seen with these steps; documents with it: {}", answer.documents)
                }
                evidence => evidence,
            };
            page.line(2, width + 20).put(&[(Ink::Verb, &answer.slot)]).tab(width + 4);
            page.put(&[(Ink::Plain, &format!("{:5.1}% {:6.1}×", 100.0 * answer.probability, answer.lift))]);
            page.tab(width + 20);
            page.words(Ink::Faint, &evidence);
        }
    })
}

#[derive(Serialize)]
struct ChainRow<'a> {
    steps: Vec<&'a str>,
    score: f64,
    scores: Vec<f64>,
}

impl Row for ChainRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] =
        &[("steps", Kind::Texts), ("score", Kind::Number), ("scores", Kind::Text)];
}

/// Writes a chain as one row, with its score and those of its steps. People are also told whose it is.
pub fn write_chain(destination: Destination, entity: Option<&str>, chain: &[ScoredStep]) -> Result<(), OutputError> {
    let (steps, scores): (Vec<_>, Vec<_>) = chain.iter().map(|step| (step.slot.as_str(), step.score)).unzip();
    let score = scores.iter().sum();
    destination.write_rows(&[ChainRow { steps, score, scores }], |page| {
        page.line(0, 2).words(Ink::Name, entity.unwrap_or_default());
        for (step, number) in chain.iter().zip(1..) {
            page.put(&[(Ink::Verb, &step.slot), (Ink::Faint, if number < chain.len() { " →" } else { "" })]);
        }
        page.line(0, 2).words(Ink::Faint, &format!("log probability {score:.2}"));
    })
}
