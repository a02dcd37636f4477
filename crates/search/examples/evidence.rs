//! Prints what is weighed for each question on stdin, as JSON Lines: `evidence LIBRARY`. `training/` fits weights to it.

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
use taleweft_search::{Engine, Evidence, Index};

fn main() -> Result<(), Box<dyn Error>> {
    let library = Library::open(Path::new(&std::env::args().nth(1).ok_or("name a library")?))?.freeze()?;
    let (reader, pool) = (Reader::embedded(), rayon::ThreadPoolBuilder::new().build()?);
    let index = Index::new(Relater::embedded().into(), Appraiser::of(&reader)?.into());
    let read = |text: &str| {
        let mut document = Document::new("", text);
        reader.read(&mut document);
        document
    };
    let (engine, mut output) = (Engine::new(&library, &index, &pool, &read)?, BufWriter::new(stdout().lock()));
    let mut documents = HashMap::new();
    for question in stdin().lines() {
        let mut rows = Vec::new();
        engine.observe(&question?, &mut |Evidence {
                                              stage,
                                              sentence: SentenceKey(key, number),
                                              answer,
                                              features,
                                          }| {
            let (id, sentences) = documents.entry(key).or_insert_with(|| {
                (library.summary(key).expect("it was found").id, library.prose(key).expect("it was found").sentences)
            });
            let features = Map::from_iter(features.iter().map(|&(name, value)| (name.into(), json!(value))));
            let span = (id, sentences[number].start, sentences[number].end);
            rows.push(json!({"stage": stage, "span": span, "answer": answer, "features": features}));
        })?;
        writeln!(output, "{}", json!(rows))?;
    }
    Ok(output.flush()?)
}
