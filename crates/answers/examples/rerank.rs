//! Scores passages, and prints the scores and the seconds that they took. `training/` compares both with PyTorch's.
//!
//! Stdin has JSON: a list of questions, each with its list of titles and sentences.

use std::time::Instant;

use taleweft_answers::{Answerer, Passage};

fn main() -> Result<(), serde_json::Error> {
    let asked: Vec<(String, Vec<(String, String)>)> = serde_json::from_reader(std::io::stdin().lock())?;
    let (answerer, mut scores) = (Answerer::embedded(), Vec::new());
    answerer.read("", &[Passage { title: "", sentence: "The first reading loads the word pieces." }]);
    let start = Instant::now();
    for (question, passages) in &asked {
        let passages = Vec::from_iter(passages.iter().map(|(title, sentence)| Passage { title, sentence }));
        scores.extend(answerer.read(question, &passages).iter().map(|reading| reading.score));
    }
    println!("{}", serde_json::json!({"seconds": start.elapsed().as_secs_f64(), "scores": scores}));
    Ok(())
}
