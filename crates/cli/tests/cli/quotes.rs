//! Quotes, profiles, chapters, and the network of speakers.

use serde_json::{Value, json};

use crate::Folder;

const BOOK: &str = "Chapter 1\n\nNora Quill, a pilot, sold her boat.\n\n\"Is it far?\" Nora asked Ivan Berg.\n\n\
    Chapter 2\n\n\"Two miles,\" Ivan told Nora.\n\n\"Then we can walk.\"\n\nIvan said that the road was steep.";

fn cells(rows: &[Value], columns: &[&str]) -> Value {
    rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect::<Value>()).collect()
}

#[test]
fn quotes_have_their_parties_their_kind_and_their_chapter() {
    let folder = Folder::with(&[("a.txt", BOOK)]);
    let rows = folder.rows("quotes a.txt");
    let expected = json!([
        ["\"Is it far?\"", "Nora Quill", true, true, 1],
        ["\"Two miles,\"", "Ivan Berg", true, true, 2],
        ["\"Then we can walk.\"", "Nora Quill", true, false, 2],
        ["the road was steep", "Ivan Berg", false, true, 2],
    ]);
    assert_eq!(cells(&rows, &["text", "speaker", "direct", "sure", "chapter"]), expected);
    assert_eq!(cells(&rows[..2], &["addressee"]), json!([["Ivan Berg"], ["Nora Quill"]]));
    assert_eq!(folder.column("quotes a.txt --speaker berg --direct", "text"), ["\"Two miles,\""]);
    assert_eq!(folder.run("quotes a.txt --speaker ?").code, Some(2));
    assert_eq!(folder.column("events a.txt --count-by chapter", "chapter"), ["1", "2"]);
}

#[test]
fn one_speaker_is_followed_across_the_library_under_one_name() {
    let folder = Folder::with(&[
        ("a.txt", "\"The bridge is safe,\" said Mayor Clara Orwin. Peter Orwin said that it was not."),
        ("b.txt", "Clara Orwin, a lawyer, said that the toll would rise. She sold her car."),
    ]);
    folder.output("add .");
    let rows = folder.rows("quotes --speaker Clara");
    let expected = json!([["a.txt", "Clara Orwin", true], ["b.txt", "Clara Orwin", false]]);
    assert_eq!(cells(&rows, &["document", "speaker", "direct"]), expected);
    assert_eq!((folder.rows("quotes").len(), folder.run("quotes --speaker Nobody").code), (3, Some(1)));
    let clara = &folder.rows("entities --named Clara")[0];
    let expected = json!([["female", "singular", ["lawyer", "mayor"], "say"]]);
    assert_eq!(json!([[clara["gender"], clara["number"], clara["called"], clara["does"][0]]]), expected);
}

#[test]
fn a_profile_leaves_out_what_is_denied() {
    let text =
        "Nora Quill, a pilot, sold her boat. She was tired. Police arrested her. She was not a thief. She did not run.";
    let rows = Folder::with(&[("a.txt", text)]).rows("entities a.txt");
    let expected = json!([["female", "singular", ["sell"], ["arrest"], ["boat"], ["pilot", "tired"], [1, 1]]]);
    assert_eq!(
        cells(&rows[..1], &["gender", "number", "does", "undergoes", "has", "called", "called_counts"]),
        expected
    );
}

#[test]
fn the_network_of_speech_counts_turns() {
    let rows = Folder::with(&[("a.txt", BOOK)]).rows("network a.txt --speech");
    assert_eq!(
        cells(&rows[..1], &["source", "relation", "target", "weight"]),
        json!([["Nora Quill", "speak to", "Ivan Berg", 2]])
    );
    assert_eq!(Folder::with(&[("a.txt", BOOK)]).run("network a.txt --speech --verb ask").code, Some(2));
}
