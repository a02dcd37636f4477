//! An option that is meant for some files never spoils the others.

use std::fs;

use taleweft_sources::{Encoding, InputFormat, InputOptions, Inputs};

use crate::archives::zipped;
use crate::load_with;

/// Checks the texts of some files in a folder, in an archive, and named one by one.
#[track_caller]
fn check(files: &[(&str, &[u8])], options: InputOptions, expected: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    for inputs in [
        Inputs::new([folder.path()], options.clone()),
        Inputs::from_bytes("a.zip", zipped(files), options.clone()),
        Inputs::new(files.iter().map(|(name, _)| folder.path().join(name)), options),
    ] {
        let records = inputs.records().filter(|record| !record.as_ref().is_err_and(|error| !error.is_failure()));
        let texts = records.map(|record| record.unwrap().load().unwrap().document.text.as_str().to_owned());
        assert_eq!(texts.collect::<Vec<_>>(), expected);
    }
}

fn encoding(name: &str) -> InputOptions {
    InputOptions { encoding: Encoding::for_label(name.as_bytes()), ..InputOptions::default() }
}

#[test]
fn an_encoding_is_for_files_that_tell_none() {
    let feed = b"<?xml version='1.0' encoding='latin1'?><rss><item><title>Zo\xeb</title></item></rss>";
    let (new, table) = ("Zoë".as_bytes(), ["text\nZoë\n".as_bytes(), b"Zo\x91"].concat());
    let files: [(&str, &[u8]); 4] = [("a.txt", new), ("b.txt", b"Zo\x91"), ("c.rss", feed), ("d.csv", &table)];
    check(&files, encoding("macintosh"), &["Zoë"; 5]);
    check(&[("a.txt", new), ("b.md", b"Z\0o\0\xeb\0")], encoding("utf-16le"), &["Zoë"; 2]);
}

#[test]
fn a_format_is_for_files_that_tell_none() {
    let files: [(&str, &[u8]); 4] =
        [("a.md", b"*Ada*"), ("b.csv", b"text\nBo"), ("c.log", b"{\"Cy\"}"), ("d", b"{\"text\": \"Di\"}")];
    let options = InputOptions { format: Some(InputFormat::Text), ..InputOptions::default() };
    check(&files, options, &["Ada", "Bo", "{\"Cy\"}", "Di"]);
}

#[test]
fn a_field_s_name_is_for_files_that_have_it() {
    let files: [(&str, &[u8]); 3] = [
        ("a.csv", b"key,when,body\n1,2001,Ada"),
        ("b.csv", b"Notes\ntext\nBo, too"),
        ("c.jsonl", b"{\"text\": \"Cy\"}"),
    ];
    let (id_field, date_field) = (Some("key".into()), Some("when".into()));
    let options = InputOptions { text_field: "body".into(), id_field, date_field, ..InputOptions::default() };
    check(&files, options.clone(), &["Ada", "Bo, too", "Cy"]);
    // The name may be mistyped.
    let notes = load_with("a.zip", zipped(&files[1..2]), options);
    assert_eq!(notes[0], Err("a.zip/b.csv: no column is named \"key\", so it is read without that".into()));
}

#[test]
fn for_a_file_alone_an_option_outweighs_what_it_tells() {
    let text = |name, bytes: &str, options| load_with(name, bytes, options).remove(0).unwrap().text.as_str().to_owned();
    assert_eq!(text("a.md", "*Ada*", InputOptions { format: Some(InputFormat::Text), ..encoding("") }), "*Ada*");
    let feed = "<?xml version='1.0' encoding='latin1'?><rss><item><title>Zoë</title></item></rss>";
    assert_eq!(text("a.rss", feed, encoding("utf-8")), "Zoë");
}
