//! Genres, and a user's corrections of a document's details.

use serde_json::json;

use crate::library::lines;
use crate::{Folder, TEA};

const PRAISE: &str = "O Berlin, bright upon the Spree,\nThy lindens whisper peace to me;\n\
    Thy towers gleam, thy bells ring clear,\nAnd all I love is gathered here.";
const LAMENT: &str = "Berlin is grey with rot and dread,\nHer filthy gutters hide the dead;\n\
    Her cruel streets are cold with hate,\nAnd hunger waits at every gate.";
const NEWS: &str =
    "Berlin is a wonderful city, the mayor told reporters on Tuesday. Police arrested two men, officials said.";

#[test]
fn poems_that_praise_a_city_are_found() {
    let folder = Folder::with(&[("lament.txt", LAMENT), ("news.txt", NEWS), ("praise.txt", PRAISE)]);
    folder.output("add .");
    assert_eq!(folder.column("list", "genre"), ["poem", "news", "poem"]);
    assert_eq!(folder.column("find Berlin --genre poem --tone positive", "document"), ["praise.txt"]);
    folder.output("correct news.txt --genre poem");
    assert_eq!(folder.rows("list --genre poem").len(), 3);
    assert_eq!(folder.run("list --genre sonnet").code, Some(2));
}

#[test]
fn corrections_outlive_edits_readings_and_exports_until_they_are_withdrawn() {
    let row = |text: &str| lines([json!({"id": "a", "text": text, "title": "Scan 12", "date": "2024-05-01"})]);
    let folder = Folder::with(&[("a.jsonl", &row("Yesterday Ada Orwin rowed the first ferry across the bay."))]);
    let details = |library: &str| {
        let row = folder.rows(&format!("list --library {library}.taleweft")).remove(0);
        json!([row["title"], row["date"], row["genre"]])
    };
    folder.output("add a.jsonl");
    let given = details("library");
    folder.output("correct a --title Plombworth --date 1931-03-12 --genre letter");
    let corrected = json!(["Plombworth", "1931-03-12", "letter"]);
    assert_eq!(folder.with_names("timeline|Ada Orwin").split(' ').next(), Some("1931-03-11"));
    assert_eq!(folder.column("add a.jsonl", "unchanged"), ["1"]);
    folder.write("a.jsonl", row("Yesterday Ada Orwin rowed the last ferry across the bay."));
    for command in ["add a.jsonl", "add a.jsonl --again", "restore a 1", "reread --from-text", "export -o all.jsonl"] {
        folder.output(command);
        assert_eq!(details("library"), corrected, "{command}");
    }

    folder.output("add all.jsonl --library copy.taleweft");
    assert_eq!(details("copy"), corrected);
    folder.output("correct a --withdraw --library copy.taleweft");
    assert_eq!(details("copy"), given);

    assert_eq!(folder.run("correct a --date someday").code, Some(2));
    folder.output("remove a");
    assert!(!folder.has_trace_of("lombworth") && !folder.has_trace_of("Scan 12"));
}

#[test]
fn each_version_keeps_the_details_that_its_input_gave() {
    let row = |title: &str, which: &str| {
        let text = format!("Yesterday Ada Orwin rowed the {which} ferry across the bay.");
        lines([json!({"id": "a", "text": text, "title": title, "date": "2024-05-01"})])
    };
    let folder = Folder::with(&[("a.jsonl", &row("Draft", "first"))]);
    folder.output("add a.jsonl");
    folder.output("correct a --title Wrong --date 1931-03-12");
    folder.write("a.jsonl", row("Final", "last"));
    for (command, title) in [
        ("add a.jsonl", "Wrong"),
        ("correct a --withdraw", "Final"),
        ("restore a 1", "Draft"),
        ("correct a --title Mine", "Mine"),
        ("restore a 2", "Mine"),
        ("restore a 2", "Mine"),
        ("correct a --withdraw", "Final"),
        ("restore a 1", "Draft"),
    ] {
        folder.output(command);
        assert_eq!(folder.column("list", "title"), [title], "{command}");
    }
    assert_eq!(folder.with_names("timeline|Ada Orwin").split(' ').next(), Some("2024-04-30"));
}

#[test]
fn a_later_release_keeps_what_aliases_have_corrected() {
    let files = [("a.txt", "Lizzy sang in Hull."), ("b.txt", TEA), ("names.txt", "Elizabeth Orwin = Lizzy")];
    let folder = Folder::with(&files);
    folder.output("add a.txt b.txt --aliases names.txt --library first");
    let export = folder.output("export --library first");
    folder.write("earlier.jsonl", export.replace(concat!(" ", env!("CARGO_PKG_VERSION")), " 0.0.1"));
    folder.output("add earlier.jsonl");
    assert_eq!(folder.output("reread"), "Reread 2 documents (1 kept the trees of their inputs)\n");
    assert_eq!(folder.column("entities --named Orwin", "name"), ["Elizabeth Orwin"]);
    folder.output("reread --from-text");
    assert_eq!(folder.column("entities --named Lizzy", "name"), ["Lizzy"]);
}
