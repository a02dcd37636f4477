use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use taleweft_sources::InputOptions;

use crate::{check, load_with};

#[test]
fn a_bad_json_line_spoils_no_other() {
    let lines =
        "{\"id\": 7, \"text\": \"A.\"}\r\n\n{\"text\": \"B\n{\"Text\": \"\"}\n[1]\n{\"body\": \"C.\"}\n{\"text\": 3}";
    let expected = [
        "7=A.",
        "a.jsonl, line 3: not valid JSON: the object is cut short",
        "a.jsonl#3=",
        "a.jsonl, line 5: not valid JSON Lines",
        "a.jsonl, line 6: no field is named \"text\"; found [\"body\"]",
        "a.jsonl, line 7: not valid as a document",
    ];
    check("a.jsonl", lines, &expected);
}

#[test]
fn json_may_be_an_array_or_spread_over_lines() {
    check(
        "a.json",
        r#"[{"text": "A } \" B"}, {"id": "x", "text": "C", "m": {"n": []}}]"#,
        &["a.json#1=A } \" B", "x=C"],
    );
    check("a.json", "{\n \"text\": \"A\"\n}\n", &["a.json#1=A"]);
    check(
        "a.json",
        "[\n{\"text\": \"A\"},\n",
        &["a.json#1=A", "a.json, line 3: not valid JSON: the file is cut short"],
    );
    check("a.json", "[\"A\"]", &["a.json, line 1: not valid JSON: each document"]);
}

#[test]
fn a_field_with_one_of_our_names_is_kept() {
    let line = r#"{"body": "A.", "text": "short", "words": 1, "sentences": ["A."], "outlet": "Post"}"#;
    let options = InputOptions { text_field: "body".into(), ..InputOptions::default() };
    let document = load_with("a.jsonl", line, options).remove(0).unwrap();
    let expected = json!({"input_text": "short", "input_words": 1, "input_sentences": ["A."], "outlet": "Post"});
    assert_eq!(Value::Object(document.fields), expected);
}

#[test]
fn a_read_document_is_checked() {
    let word = json!({"start": 0, "end": 2, "lemma": "go", "upos": "VERB", "head": 0, "relation": "root"});
    let line = json!({"id": "a", "text": "Go", "sentences": [{"start": 0, "end": 2}], "words": [word]}).to_string();
    check("a.jsonl", &line, &["a.jsonl, line 1: this document was read before but does not hold together: words[0]"]);
    check("a.jsonl", line.replace("VERB", "VRB"), &["a.jsonl, line 1: not valid as a document that was read before"]);
}

#[test]
fn tables_read_the_same_however_they_are_saved() {
    for table in [
        "id,text\n1,\"A, \"\"b\"\"\nc\"\n2,D\n",
        "\u{feff}ID; Text \r\n\r\n1;\"A, \"\"b\"\"\nc\"\r\n;\r\n2;D",
        "Export of Monday\n\nid\ttext\t\n1\t\"A, \"\"b\"\"\nc\"\t\n2\tD\t\n",
        "sep=;\nid;text\r1;\"A, \"\"b\"\"\nc\"\r2;D\r",
    ] {
        check("a.csv", table, &["1=A, \"b\"\nc", "2=D"]);
    }
}

#[test]
fn plain_tsv_keeps_its_quotes() {
    check("a.tsv", "id\ttext\n1\t\"Go,\" he said.\n2\t\"Why\n3\tNo.\n", &["1=\"Go,\" he said.", "2=\"Why", "3=No."]);
    check("a.csv", "text\nYes, and no.\n", &["a.csv#1=Yes, and no."]);
}

#[test]
fn a_table_s_faults_are_named() {
    check("a.csv", "key;body\n1;A\n", &["a.csv, line 1: no column is named \"text\"; found [\"key\", \"body\"]"]);
    check("a.csv", "key,kind,body\n1,text,A\n2,text,B\n", &["a.csv, line 1: no column is named"]);
    let expected =
        ["1=A\nB", "a.csv, line 5: not valid CSV: the header has 2", "a.csv, line 6: not valid CSV: a quote"];
    check("a.csv", "id,text\r\n1,\"A\nB\"\r\n\r\n2,C, D\r\n3,\"E\r\n4,F", &expected);
}

#[test]
fn conllu_is_cut_at_each_newdoc() {
    let word = "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n";
    let file =
        format!("{word}# newdoc id = b\n# global.Entity = eid\n{word}# newdoc\n1\tbad\n\n# newdoc\n{word}{word}");
    check("a.conllu", &file, &["a.conllu#1=Go", "b=Go", "a.conllu, line 8: not valid CoNLL-U", "a.conllu#4=Go Go"]);
    check("piped", word, &["piped#1=Go"]);
}

#[test]
fn a_table_that_stops_inside_a_row_is_named() {
    check("a.csv", "id,text,date\n1,A,2001\n2,Bo le", &["1=A", "a.csv, line 3: not valid CSV: it is cut short"]);
    // Some programs leave out empty cells at a row's end, and some the last line end.
    check("a.csv", "id,text,date\n1,A,2001\n2,B\n", &["1=A", "2=B"]);
    check("a.csv", "id,text,date\n1,A\n2,B", &["1=A", "2=B"]);
    check("a.csv", "id,text,date\n1,A,2001\n2,B,", &["1=A", "2=B"]);
}

#[test]
fn conllu_that_stops_inside_a_sentence_is_named() {
    let sentence = "# text = Go home\n1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n2\thome\thome\tADV\t_\t_\t1\tadvmod\t_\t_";
    let file = format!("{sentence}\n\n{sentence}");
    for length in sentence.len() + 3..file.len() {
        check("a.conllu", &file[..length], &["a.conllu, line "]);
    }
    for end in ["", "\n", "\n\n", "\n\n# the end\n"] {
        check("a.conllu", format!("{file}{end}"), &["a.conllu#1=Go home Go home"]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn quoted_cells_come_back_whole(texts in prop::collection::vec("[a,;\t\"\n\r é]{0,8}", 1..5), delimiter in "[,;\t]") {
        let rows = texts.iter().map(|text| format!("7{delimiter}\"{}\"\n", text.replace('"', "\"\"")));
        let table = format!("id{delimiter}text\n{}", rows.collect::<String>());
        let found = load_with("a.csv", table, InputOptions::default());
        prop_assert_eq!(found.iter().map(|each| each.as_ref().unwrap().text.as_str()).collect::<Vec<_>>(), texts);
    }
}
