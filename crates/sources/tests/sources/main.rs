//! Files as people save them.

mod archives;
mod fields;
mod folders;
mod formats;
mod imports;
mod mail;
mod markup;
mod office;
mod options;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod pdf_layout;
mod points;
#[cfg(feature = "pdf")]
mod scans;
mod streams;
mod subtitles;

use std::fs;

use taleweft_document::Document;
use taleweft_sources::{InputOptions, Inputs};

/// Each document of a file, or its error, with the scratch folder left out of names.
fn load_with(name: &str, bytes: impl AsRef<[u8]>, options: InputOptions) -> Vec<Result<Document, String>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let shorten = |text: &str| text.replace(&format!("{}/", folder.path().display()), "");
    let loaded = Inputs::new([folder.path().join(name)], options).records().map(|record| record?.load());
    let shortened = |document: Document| Document { id: shorten(&document.id), ..document };
    loaded.map(|each| each.map(|it| shortened(it.document)).map_err(|error| shorten(&error.to_string()))).collect()
}

/// Checks that each document, as `id=text`, is as expected, and that each error starts as expected.
#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let found = load_with(name, bytes, InputOptions::default());
    let fits = |(found, expected): (&Result<Document, String>, &&str)| match found {
        Ok(document) => format!("{}={}", document.id, document.text.as_str()) == *expected,
        Err(error) => error.starts_with(expected),
    };
    let shown: Vec<_> = found.iter().map(|it| it.as_ref().map(|it| (&it.id, it.text.as_str()))).collect();
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(fits), "{shown:#?}");
}

/// A file's first document.
#[track_caller]
fn first(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    load_with(name, bytes, InputOptions::default()).remove(0).unwrap()
}

/// The offset at which some words stand in a document.
#[track_caller]
fn offset_of(document: &Document, words: &str) -> usize {
    document.text.as_str().split_once(words).unwrap().0.chars().count()
}

/// Checks the fields of a file's first document.
#[track_caller]
fn check_fields(name: &str, bytes: impl AsRef<[u8]>, expected: serde_json::Value) {
    assert_eq!(serde_json::Value::Object(first(name, bytes).fields), expected);
}

/// Checks that an empty file and one that is cut short each end in an error that is not Taleweft's own.
#[track_caller]
fn check_cuts(name: &str, bytes: &[u8], lengths: impl IntoIterator<Item = usize>) {
    for length in std::iter::once(0).chain(lengths) {
        let found = load_with(name, &bytes[..length], InputOptions::default());
        assert!(matches!(found.last(), Some(Err(error)) if !error.contains("Taleweft itself")), "{length}: {found:?}");
    }
}

/// Checks that a file with some bytes changed gives documents or errors, and never a panic, caught or not.
fn check_damage(name: &str, bytes: &[u8]) {
    use proptest::prelude::any;
    use proptest::test_runner::{Config, RngSeed, TestRunner};

    let config = Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let changes = proptest::collection::vec((0..bytes.len(), any::<u8>()), 1..4);
    let read = |changes: Vec<(usize, u8)>| {
        let mut bytes = bytes.to_vec();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        for record in Inputs::from_bytes(name, bytes, InputOptions::default()).records() {
            let error = record.and_then(|record| record.load()).err().map(|error| error.cause);
            assert!(!matches!(error, Some(taleweft_sources::Cause::Internal(_))), "{error:?}");
        }
        Ok(())
    };
    TestRunner::new(config).run(&changes, read).unwrap();
}
