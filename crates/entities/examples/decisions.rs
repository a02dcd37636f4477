//! `decisions QUESTION [MODEL]`: resolves each line that the reader's example `candidates` wrote, for training.
//!
//! Each line out has the entities, their mentions' head words, the quotes, and the decisions on one question, whose
//! features follow it as little-endian floats. Words are given by their offsets. A scorer that the model lacks is
//! untrained. The time spent on resolving goes to stderr if the question is `time`.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use taleweft_document::Document;
use taleweft_entities::{Candidate, Scorers, resolve_with};

fn main() -> Result<(), Box<dyn Error>> {
    let wanted = std::env::args().nth(1).ok_or("name a question")?;
    let scorers = match std::env::args_os().nth(2) {
        Some(path) => Scorers::load_unfinished(std::fs::read(path)?.into())?,
        None => Scorers::default(),
    };
    let (mut output, mut spent, mut words) = (BufWriter::new(io::stdout()), Duration::ZERO, 0);
    for line in io::stdin().lines() {
        let (mut document, candidates): (Document, Vec<Candidate>) = serde_json::from_str(&line?)?;
        let starts: Vec<usize> = document.words.iter().map(|word| word.start).collect();
        let (mut decisions, mut features, began) = (Vec::new(), Vec::<f32>::new(), Instant::now());
        resolve_with(&mut document, candidates, &scorers, &mut |decision| {
            if decision.question.as_str() == wanted {
                let options: Vec<usize> = decision.options.iter().map(|&word| starts[word]).collect();
                decisions.push((starts[decision.word], options, decision.features.len()));
                features.extend(&decision.features);
            }
        });
        (spent, words) = (spent + began.elapsed(), words + starts.len());
        document.entities.iter_mut().flat_map(|it| &mut it.mentions).for_each(|it| it.head = starts[it.head]);
        writeln!(output, "{}", serde_json::to_string(&(document.entities, document.quotes, decisions))?)?;
        output.write_all(features.into_iter().map(f32::to_le_bytes).collect::<Vec<_>>().as_flattened())?;
    }
    if wanted == "time" {
        eprintln!("{words} words in {spent:.2?}");
    }
    Ok(output.flush()?)
}
