//! A file of a script model, a reader or schemas is refused or can be used. Its checksum is always made right.
#![no_main]

use std::sync::LazyLock;

use taleweft_document::Document;
use taleweft_fuzz::{ask, follow_events, use_one_thread, vectors};
use taleweft_neural::Seal;
use taleweft_reader::Reader;
use taleweft_schemas::{Matcher, Outline, Schemas};
use taleweft_scripts::Model;

const HEADER: usize = 24;
static OUTLINE: LazyLock<Outline> = LazyLock::new(|| Outline::of(&taleweft_fuzz::bread()));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    use_one_thread();
    if let Some(file) = sealed(file, "script") {
        use_script_model(&file);
    } else if let Some(file) = sealed(file, "reader") {
        use_reader(&file);
    } else if let Ok(Ok(schemas)) = str::from_utf8(file).map(str::parse::<Schemas>) {
        schemas.to_file().parse::<Schemas>().unwrap();
        schemas.schemas.iter().for_each(|schema| assert_eq!(schema.steps().len(), schema.verbs.len()));
        taleweft_schemas::svg(&schemas.schemas);
        Matcher::new(&schemas).tellings(&OUTLINE);
    }
});

fn sealed(file: &[u8], kind: &'static str) -> Option<Vec<u8>> {
    let payload = file.get(HEADER..).filter(|_| file[8..].starts_with(kind.as_bytes()))?;
    Some([&Seal { kind, version: 1 }.header(payload), payload].concat())
}

fn use_script_model(file: &[u8]) {
    let Ok(model) = Model::from_bytes(file, vectors) else { return };
    ask(&model, &"<s> enter:subj(x,#1,•) bear:dobj _ eat:subj </s>".parse().unwrap());
    let again = Model::from_bytes(&model.to_bytes(), vectors).unwrap();
    if let Ok(merged) = Model::merge(&[model, again], vectors) {
        ask(&merged, &"_".parse().unwrap());
    }
}

fn use_reader(file: &[u8]) {
    let path = std::env::temp_dir().join(format!("taleweft-fuzz-{}.model", std::process::id()));
    std::fs::write(&path, file).unwrap();
    let reader = Reader::open(&path);
    std::fs::remove_file(&path).unwrap();
    if let Ok(reader) = reader {
        let mut document = Document::new("", "Ada made tea. \"I like it,\" she said.");
        reader.read(&mut document);
        reader.word_vector("tea");
        follow_events(document);
    }
}
