//! What several targets need.

use std::sync::Once;

use taleweft_document::Document;
use taleweft_events::{Arguments, ChainOptions, Notation, Order, Supersenses, annotate, chains, triples};
use taleweft_scripts::{Gap, Model, Sampling};
use taleweft_sources::{InputOptions, Inputs};

/// A small story as another parser would give it.
pub fn bread() -> Document {
    let mut document = Document::from_conllu(include_str!("../bread.conllu")).unwrap();
    taleweft_entities::complete(&mut document, &taleweft_entities::Scorers::default());
    annotate(&mut document);
    document
}

/// Finds a document's events, dates and chains, and writes them in every notation. It must stay valid.
pub fn follow_events(mut document: Document) -> Document {
    annotate(&mut document);
    document.validate().unwrap();
    for event in &document.events {
        triples(&document, event);
    }
    let chains = chains(&document, ChainOptions { nominal: true, prepositions: true, order: Order::Time });
    assert_eq!(Arguments.write(&document, &chains).len(), Supersenses.write(&document, &chains).len());
    document
}

/// Loads all of a file's documents. A panic that `sources` catches still ends the fuzzer, by its hook.
pub fn load(name: &str, bytes: Vec<u8>) {
    use_one_thread();
    let records = Inputs::from_bytes(name, bytes, InputOptions { any_language: true, ..InputOptions::default() });
    for loaded in records.records().flatten().flat_map(|record| record.load()) {
        loaded.document.validate().unwrap();
    }
}

/// Asks a script model all that it can be asked.
pub fn ask(model: &Model, gap: &Gap) {
    model.predict(gap, 3);
    model.rank(gap, "order:subj");
    let start = &gap.before[..gap.before.len().min(3)];
    model.generate(start, 2, Some(Sampling { seed: 1, temperature: 1.0 })).unwrap();
    assert_eq!(model.score(start).len(), start.len());
    assert_eq!(model.order(start).unwrap().len(), start.len());
}

/// A stand-in for the reader's vectors of words.
pub fn vectors(word: &str) -> Vec<f32> {
    word.bytes().chain([0; 8]).take(8).map(f32::from).collect()
}

/// Keeps parallel work on the fuzzer's own thread, so that coverage depends on the input alone.
pub fn use_one_thread() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap());
}
