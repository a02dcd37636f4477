use serde_json::json;

use crate::{Folder, TEA};

#[test]
fn read_gives_a_document() {
    let documents = Folder::with(&[("tea.txt", TEA)]).rows("read tea.txt");
    assert_eq!((&documents[0]["id"], &documents[0]["text"]), (&json!("tea.txt"), &json!(TEA)));
    let steps = json!([{"event": 0, "role": "subj"}, {"event": 1, "role": "subj"}]);
    assert_eq!(documents[0]["chains"][0], json!({"entity": 0, "steps": steps}));
}

#[test]
fn chains_are_shown_for_people() {
    let page = Folder::with(&[("tea.txt", TEA)]).output("chains tea.txt --select longest");
    assert_eq!(page, "tea.txt\n  Ada (person, 2 steps)\n    make:subj → drink:subj\n\n");
}

#[test]
fn chains_come_in_each_notation() {
    let folder = Folder::with(&[("tea.txt", TEA), ("roles", "\u{feff}host: Ada\r\ndrink: tea\r\n")]);
    for (options, step) in [
        ("", "drink:subj"),
        ("--events arguments", "drink:subj(PRP,PRP,•)"),
        ("--events supersenses", "drink:subj(PERSON,FOOD,•)"),
        ("--events roles --roles roles", "drink:subj(host,drink,•)"),
    ] {
        assert_eq!(folder.rows(&format!("chains tea.txt {options}"))[0]["steps"][1], step);
    }
    assert_eq!(folder.rows("chains tea.txt --select long").len(), 0);
}

#[test]
fn events_are_filtered_and_give_triples() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    let rows = folder.rows("events tea.txt --verb drank,eat --subject ada");
    assert_eq!((rows.len(), &rows[0]["object"], &rows[0]["sentence"]), (1, &json!(["tea"]), &json!("She drank it.")));
    assert_eq!(folder.rows("events tea.txt --object coffee").len(), 0);
    assert_eq!(folder.output("events tea.txt --triples"), "tea.txt\n  ● Ada · make · tea\n  ● Ada · drink · tea\n\n");
    assert!(folder.output("events tea.txt").contains("  She drank it.\n    ● drink         subj Ada · dobj tea\n"));
}

#[test]
fn output_is_the_same_for_any_threads_and_order() {
    let folder = Folder::with(&[]);
    let read = folder.output("read SAMPLES --threads 1");
    assert_eq!(folder.output("read SAMPLES --threads 5"), read);
    let raw = |line: &str| {
        let document: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{}\n", json!({"id": document["id"], "text": document["text"]}))
    };
    folder.write("backwards.jsonl", read.lines().rev().map(raw).collect::<String>());
    assert!(folder.output("read backwards.jsonl").lines().rev().eq(read.lines()));
}

#[test]
fn wrong_calls_exit_with_2() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    for (arguments, message) in [
        ("chains", "no INPUT is named, and there is no library"),
        ("chains tea.txt --format conllu", "possible values"),
        ("chains tea.txt --threads 0", "--threads"),
        ("chains tea.txt --encoding klingon", "windows-1252"),
        ("chains tea.txt --events roles", "--roles <FILE>"),
        ("chains tea.txt -o out.xlsx", "writes no .xlsx"),
        ("chains tea.txt -o ./tea.txt", "tea.txt: this is also where the output goes"),
    ] {
        let run = folder.run(arguments);
        assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(message), "{arguments}: {run:?}");
    }
    assert_eq!((folder.names(), folder.read("tea.txt")), (vec!["tea.txt".into()], TEA.into()));
}

#[test]
fn a_damaged_reader_is_refused_by_name() {
    let run = Folder::with(&[("tea.txt", TEA), ("bad.model", "weights")]).run("read tea.txt --reader bad.model");
    assert!(run.code == Some(1) && run.stderr.contains("bad.model"), "{run:?}");
}

#[test]
fn a_reader_is_chosen_by_name_and_one_without_heads_says_so() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    assert_eq!(folder.run("chains tea.txt --reader quick").stdout, folder.run("chains tea.txt").stdout);
    let run = folder.run("chains tea.txt --reader careful");
    assert!(run.code == Some(1) && run.stderr.contains("no careful reader"), "{run:?}");
    let encoder = concat!(env!("CARGO_MANIFEST_DIR"), "/../reader/tests/reader/fixtures/version-1.model");
    std::fs::copy(encoder, folder.path("old.model")).unwrap();
    let run = folder.run("read tea.txt --reader old.model");
    assert!(run.code == Some(0) && run.stderr.matches("no heads").count() == 1, "{run:?}");
}

#[test]
fn help_completions_and_the_man_page_know_every_option() {
    let folder = Folder::with(&[]);
    assert!(folder.output("chains --help").contains("Examples:\n  taleweft chains"));
    assert!(folder.output("completions bash").contains("--text-field"));
    let page = folder.output("man");
    assert!(page.contains(".SH TALEWEFT EVENTS") && page.contains(r"\-\-triples"));
}

#[test]
fn chains_come_in_the_order_of_time_and_events_with_their_dates() {
    let life = r#"{"date": "2001-02-03", "text": "Ada retired in 1980. She married in May 1930."}"#;
    let folder = Folder::with(&[("life.jsonl", life)]);
    assert!(folder.output("chains life.jsonl").contains("retire:subj → marry:subj"));
    assert!(folder.output("chains life.jsonl --order time").contains("[1930-05] marry:subj → [1980] retire:subj"));
    let row = &folder.rows("events life.jsonl")[1];
    let cells = ["date", "event_date", "date_text", "date_inferred", "time_rank"].map(|column| &row[column]);
    assert_eq!(json!(cells), json!(["2001-02-03", "1930-05", "May 1930", false, 0]));
}
