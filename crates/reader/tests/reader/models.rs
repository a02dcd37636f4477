use std::path::Path;

use serde_json::json;
use taleweft_document::Document;
use taleweft_neural::Seal;
use taleweft_reader::{ModelError, Reader};

use crate::READER;

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models");
const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.model");
const PARTS: [&str; 6] = ["reader", "entities", "order", "relations", "tone", "nuclearity"];
const TEXT: &str = "Ada slept after she had eaten. \"Wake up,\" said Bo, who had called her.";

fn built_in(part: &str) -> Vec<u8> {
    std::fs::read(format!("{MODELS}/{part}.model")).unwrap()
}

fn sealed(kind: &'static str, payload: &[u8]) -> Vec<u8> {
    [&Seal { kind, version: 1 }.header(payload), payload].concat()
}

/// A bundle of the built-in models, but for those that `own` gives.
fn bundle(own: impl Fn(&str) -> Option<Vec<u8>>) -> Vec<u8> {
    let manifest = json!({"name": "mine", "vector_space": "my space"}).to_string();
    let (mut index, mut data) = (json!({"__metadata__": {"bundle": manifest}}), Vec::new());
    for part in PARTS {
        let file = own(part).unwrap_or_else(|| built_in(part));
        index[part] =
            json!({"dtype": "U8", "shape": [file.len()], "data_offsets": [data.len(), data.len() + file.len()]});
        data.extend(file);
    }
    let index = index.to_string();
    sealed("bundle", &[&(index.len() as u64).to_le_bytes(), index.as_bytes(), &data].concat())
}

/// A model whose last weight is a little different.
fn retrained(part: &str, kind: &'static str) -> Vec<u8> {
    let mut file = built_in(part);
    let at = file.len() - 4;
    file[at] ^= 1;
    sealed(kind, &file[24..])
}

fn open(file: &[u8]) -> Result<Reader, ModelError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my.model"), file).unwrap();
    Reader::open(&folder.path().join("my.model"))
}

fn read_with(reader: &Reader) -> Document {
    let mut document = Document::new("test", TEXT);
    reader.read(&mut document);
    document
}

#[test]
fn the_embedded_files_are_whole() {
    for file in PARTS.map(built_in) {
        assert_eq!(sealed("any", &file[24..])[20..24], file[20..24]);
    }
}

#[test]
fn the_built_in_reader_is_found_by_its_name_and_by_its_encoder() {
    assert!(READER.id().starts_with("quick+"));
    for reader in [Reader::open(Path::new("quick")).unwrap(), open(&built_in("reader")).unwrap()] {
        assert_eq!((reader.id(), reader.vector_space(), reader.warning()), (READER.id(), "all-MiniLM-L6-v2", None));
    }
    assert!(Reader::open(Path::new("careful")).err().unwrap().to_string().contains("no careful reader"));
}

#[test]
fn a_bundle_reads_with_its_own_heads_and_is_known_by_them() {
    let (same, other) = (bundle(|_| None), bundle(|part| (part == "order").then(|| retrained("order", "order"))));
    let (same, other) = (open(&same).unwrap(), open(&other).unwrap());
    assert_eq!((same.id(), same.vector_space()), (&*READER.id().replace("quick", "mine"), "my space"));
    assert_eq!((read_with(&same), same.warning()), (crate::read(TEXT), None));
    assert_ne!(same.id(), other.id());
}

#[test]
fn a_head_of_another_encoder_is_refused() {
    let error = open(&bundle(|part| (part == "reader").then(|| VERSION_1.to_vec()))).err().unwrap();
    assert!(error.to_string().contains("fitted to another encoder"), "{error}");
}

#[test]
fn a_file_of_version_1_reads_and_says_what_it_lacks() {
    let tiny = open(VERSION_1).unwrap();
    assert_eq!(read_with(&tiny).words[0].start, 0);
    assert!(tiny.vector_space().starts_with("unknown+"));
    assert!(tiny.warning().unwrap().contains("unknown space"));

    let tuned = open(&retrained("reader", "reader")).unwrap();
    assert!(tuned.id().starts_with("unnamed+") && tuned.warning().unwrap().contains("no heads"));
    assert_eq!(tuned.vector_space(), READER.vector_space());
    assert!(read_with(&tuned).order_scores.is_empty() && !crate::read(TEXT).order_scores.is_empty());
}

#[test]
fn a_bad_model_is_refused_by_name_and_cause() {
    for whole in [VERSION_1.to_vec(), bundle(|_| Some(VERSION_1.to_vec()))] {
        let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
        for (bytes, cause) in [
            (changed(whole.len() / 2), "damaged"),
            (whole[..1000].to_vec(), "damaged"),
            (changed(16), "version 3"),
            (b"some notes".to_vec(), "not a Taleweft reader model"),
        ] {
            let message = open(&bytes).err().unwrap().to_string();
            assert!(message.contains("my.model") && message.contains(cause), "{message}");
        }
    }
    assert!(Reader::open(Path::new("./quick")).err().unwrap().to_string().contains("cannot open the reader ./quick"));
}
