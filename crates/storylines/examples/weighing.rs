//! Tells the story of each topic on stdin with some weights: `weighing LIBRARY WEIGHTS [SCORER…]`.
//!
//! It prints a line of JSON for each, with the story and what those scorers weighed. `training/` fits weights to it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};
use std::path::Path;

use serde_json::{Map, json};
use taleweft_appraisal::Appraiser;
use taleweft_document::Document;
use taleweft_library::{Library, SentenceKey};
use taleweft_reader::Reader;
use taleweft_relations::Relater;
use taleweft_search::{Engine, Index};
use taleweft_story::StoryRequest;
use taleweft_storylines::{Evidence, Scales, Scorer, Teller};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [library, weights, scorers @ ..] = &arguments[..] else { return Err("name a library and weights".into()) };
    let (library, weights) = (Library::open(Path::new(library))?.freeze()?, std::fs::read_to_string(weights)?);
    let (weights, scorers) = (serde_json::from_str(&weights)?, serde_json::from_value::<Vec<Scorer>>(json!(scorers))?);
    let (reader, pool) = (Reader::embedded(), rayon::ThreadPoolBuilder::new().num_threads(1).build()?);
    let index = Index::new(Relater::embedded().into(), Appraiser::of(&reader)?.into());
    let read = |text: &str| {
        let mut document = Document::new("", text);
        reader.read(&mut document);
        document
    };
    let engine = Engine::new(&library, &index, &pool, &read)?;

    let (documents, rows) = (RefCell::new(HashMap::new()), RefCell::new(Vec::new()));
    let span = |&SentenceKey(key, number): &SentenceKey| {
        let mut documents = documents.borrow_mut();
        let (id, sentences) = documents.entry(key).or_insert_with(|| {
            (library.summary(key).expect("it was found").id, library.prose(key).expect("it was found").sentences)
        });
        json!([id, sentences[number].start, sentences[number].end])
    };
    let observer = |Evidence { scorer, sentences, features }: Evidence| {
        if scorers.contains(&scorer) {
            let present = features.iter().filter(|(_, value)| *value != 0.0);
            let features = Map::from_iter(present.map(|&(name, value)| (name.into(), json!(value))));
            let spans = Vec::from_iter(sentences.iter().map(span));
            rows.borrow_mut().push(json!({"scorer": scorer, "spans": spans, "features": features}));
        }
    };
    let teller = Teller::with_scales(&engine, Scales { weights: &weights, observer: Some(&observer) });
    let mut output = BufWriter::new(stdout().lock());
    for topic in stdin().lines() {
        let told = teller.story(&StoryRequest { topic: topic?, ..StoryRequest::default() });
        let error = told.as_ref().err().map(ToString::to_string);
        writeln!(output, "{}", json!({"told": told.ok(), "error": error, "evidence": rows.take()}))?;
    }
    Ok(output.flush()?)
}
