use serde_json::json;

use crate::Folder;

const PAIRS: &str = r#"{"first": "The river flooded the road.", "second": "As a result, the road was closed.", "by": "Ada"}
{"id": "odd", "first": "The bank raised its interest rates.", "second": "Penguins moult once a year."}
"#;
const NEWS: &str = r#"{"id": "b", "text": "Ilse Maren opened a studio in Bremen in 1921. The studio sold her paintings of ships."}
{"id": "c", "text": "Penguins moult their feathers once a year."}
{"id": "a", "text": "The painter Ilse Maren closed her Bremen studio in 1938."}
"#;

#[test]
fn each_pair_gets_a_verdict_and_keeps_its_fields() {
    let table = "First,Second\nThe river flooded the road.,\"As a result, the road was closed.\"\n";
    let folder = Folder::with(&[("pairs.jsonl", PAIRS), ("pairs.csv", table)]);
    let rows = folder.rows("relate pairs.jsonl");
    assert_eq!(
        json!([rows[0]["relation"], rows[0]["direction"], rows[0]["by"]]),
        json!(["contingency", "result", "Ada"])
    );
    assert_eq!(rows[0]["grounds"][0], "connective: as a result");
    assert_eq!(json!([rows[1]["relation"], rows[1]["id"]]), json!(["none", "odd"]));
    assert_eq!(folder.rows("relate pairs.csv --threads 1")[0]["score"], rows[0]["score"]);
    assert!(folder.output("relate pairs.jsonl").starts_with("contingency (result) 0."));
    assert!(
        folder.output("relate pairs.jsonl -f csv").starts_with("relation,direction,score,grounds,id,first,second,by\n")
    );
}

#[test]
fn a_line_that_is_no_pair_is_named_and_stops_nothing() {
    let folder = Folder::with(&[]);
    let run = folder.pipe(&format!("{{\"first\": \"Rain.\"}}\n{{\"text\": \"Rain.\"}}\n{PAIRS}"), "relate - -f jsonl");
    assert_eq!((run.code, run.stdout.lines().count()), (Some(1), 2));
    assert!(run.stderr.contains("line 2") && run.stderr.matches("pass --across").count() == 2, "{run:?}");
    assert_eq!(folder.run("relate pairs.jsonl --similar 2").code, Some(2));
}

#[test]
fn similar_documents_are_related_alike_from_files_and_from_the_library() {
    let folder = Folder::with(&[("news.jsonl", NEWS)]);
    let rows = folder.rows("relate --across news.jsonl");
    let found =
        ["first_document", "second_document", "second_start", "relation", "direction"].map(|name| &rows[0][name]);
    assert_eq!(json!(found), json!(["a", "b", 0, "temporal", "before"]));
    assert!(rows.iter().all(|row| row["second_document"] == "b"));
    assert!(folder.rows("relate --across news.jsonl --min-score 1").is_empty());
    assert_eq!(folder.run("add news.jsonl").code, Some(0));
    // The library keeps vectors less exactly, which moves the scores a little.
    let unscored = |mut rows: Vec<serde_json::Value>| {
        rows.iter_mut().for_each(|row| row["score"] = json!(null));
        rows
    };
    assert_eq!(unscored(folder.rows("relate")), unscored(rows));
}
