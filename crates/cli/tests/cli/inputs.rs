use serde_json::json;

use crate::{Folder, TEA};

#[test]
fn bad_inputs_are_named_and_the_rest_is_read() {
    let german = "Die Bäckerin öffnete am frühen Morgen ihren Laden und stellte fest, dass jemand in der Nacht alle \
                  Brote gegessen hatte. Sie rief sofort ihre Schwester an.";
    let lines = format!("{{\"text\": \n{}\n", json!({"id": 5, "text": TEA}));
    let folder = Folder::with(&[("de.txt", german), ("zero.txt", "\0\0\0"), ("lines.jsonl", &lines)]);
    folder.write("old.txt", b"Caf\xe9");
    let run = folder.run("chains gone.txt de.txt zero.txt lines.jsonl --select longest");
    let expected = [
        "error: gone.txt: no such file",
        "error: de.txt: the text is in German",
        "error: zero.txt: this is binary",
        "error: lines.jsonl, line 1: not valid JSON",
        "note: read 1 document (8 words); 4 could not be read",
    ];
    assert_eq!(run.stderr.lines().count(), expected.len(), "{run:?}");
    assert!(run.stderr.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{run:?}");
    assert!(run.code == Some(1) && run.stdout.starts_with("5\n  Ada"), "{run:?}");
    assert_eq!(folder.rows("read de.txt --any-language").len(), 1);
    assert_eq!(folder.rows("read old.txt")[0]["text"], "Café");
}

#[test]
fn what_was_read_reads_back_the_same() {
    let line = json!({"id": "odd", "year": 1999, "text": "\n Ada and Bo didn't\r\nsail.  They slept.\u{a0}"});
    let folder = Folder::with(&[("odd.jsonl", &line.to_string())]);
    let read = folder.output("read SAMPLES odd.jsonl");
    for name in ["out.jsonl", "out.conllu", "out.jsonl.gz", "out.conllu.xz", "out.jsonl.zst"] {
        folder.output(&format!("read SAMPLES odd.jsonl -o {name}"));
        assert!(folder.output(&format!("read {name}")) == read, "{name}");
    }
}

#[test]
fn a_read_document_is_not_read_again() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    let edited = folder.output("read tea.txt").replace(r#""verb":"make""#, r#""verb":"brew""#);
    assert!(folder.pipe(&edited, "chains -").stdout.contains("brew:subj → drink:subj"));
}

#[test]
fn another_parser_s_trees_are_kept_and_gain_entities() {
    // No parser would take "tea" for the subject.
    let trees = "1 Ada Ada PROPN _ _ 2 dobj _ _\n2 made _ VERB _ _ 0 root _ _\n3 tea tea NOUN _ _ 2 nsubj _ _\n";
    let rows = Folder::with(&[("tea.conllu", &trees.replace(' ', "\t"))]).rows("events tea.conllu");
    assert_eq!([&rows[0]["subject"][0], &rows[0]["verb"], &rows[0]["object"][0]], ["tea", "make", "Ada"]);
    assert!(rows[0]["arguments"][0]["entity"].is_u64());
}

#[test]
fn stdin_takes_a_table_with_other_names() {
    let arguments = "chains - --from csv --text-field body --id-field key --select longest";
    let run = Folder::with(&[]).pipe(&format!("Key;Body\nk1;{TEA}\n"), arguments);
    assert!(run.code == Some(0) && run.stdout.starts_with("k1\n  Ada"), "{run:?}");
}

#[test]
fn an_empty_text_is_an_empty_document() {
    let documents = Folder::with(&[("empty.txt", "")]).rows("read empty.txt");
    assert_eq!((documents.len(), &documents[0]["words"]), (1, &json!([])));
}

#[test]
fn an_ambiguous_date_gets_a_note_and_its_document_is_read() {
    let folder = Folder::with(&[("a.csv", "Text;When\nAda left.;01/02/2024\n")]);
    let run = folder.run("read a.csv --date-field when");
    assert!(run.code == Some(0) && run.stdout.contains("Ada left."), "{run:?}");
    assert!(run.stderr.starts_with("note: a.csv, line 2:") && run.stderr.contains("--date-order"), "{run:?}");
    assert_eq!(folder.rows("read a.csv --date-field when --date-order day-first")[0]["date"], "2024-02-01");
}
