//! Script models on small made-up corpora.

mod cloze;
mod counts;
mod files;
mod inference;

use fastrand::Rng;
use taleweft_scripts::{Chain, Gap, Learner, Model, ModelKind, Monitor, Settings};

fn chain(steps: &str) -> Chain {
    steps.split_whitespace().map(Into::into).collect()
}

fn gap(text: &str) -> Gap {
    text.parse().unwrap()
}

/// Words with the same first letter are alike.
fn vectors(word: &str) -> Vec<f32> {
    (0..26).map(|letter| f32::from(word.as_bytes().first() == Some(&(b'a' + letter)))).collect()
}

/// Each document has one of two routines with some steps left out, and a chain of noise.
fn routines(count: usize) -> Vec<Vec<Chain>> {
    let mut random = Rng::with_seed(5);
    let routines = ["enter sit order eat tip pay leave", "wake wash dress cycle work nap"];
    let document = |number: usize| {
        let verbs: Vec<_> = routines[number % 2].split(' ').filter(|_| random.f32() < 0.9).map(String::from).collect();
        let noise: Vec<_> = (0..4).map(|_| format!("v{}", random.usize(..6) * random.usize(..6))).collect();
        let mut step = |verb: &String| format!("{verb}:subj(x,#{},•)(PERSON,•,•)", random.usize(..2)).into();
        [verbs, noise].iter().map(|verbs| verbs.iter().map(&mut step).collect()).collect()
    };
    (0..count).map(document).collect()
}

fn learn(settings: &Settings, documents: &[Vec<Chain>]) -> Model {
    let mut learner = Learner::new(settings.clone()).unwrap();
    documents.iter().for_each(|chains| learner.add(chains));
    learner.finish(vectors, &Monitor::default()).unwrap()
}

fn every_model() -> impl Iterator<Item = Settings> {
    ModelKind::ALL.iter().map(|kind| Settings { epochs: Some(8), dimensions: 20, ..Settings::new(kind.0) })
}

fn score(model: &Model, question: &str, slot: &str) -> f64 {
    model.predict(&gap(question), usize::MAX).into_iter().find(|answer| answer.slot == slot).unwrap().score
}
