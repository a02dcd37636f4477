use serde_json::{Value, json};

use crate::{Folder, TEA};

const COFFEE: &str = "Bo ground the beans and brewed some coffee.";

pub fn lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

impl Folder {
    /// One column of a command's rows, with strings unquoted.
    #[track_caller]
    pub fn column(&self, arguments: &str, name: &str) -> Vec<String> {
        let text = |row: &Value| row[name].as_str().map_or_else(|| row[name].to_string(), String::from);
        self.rows(arguments).iter().map(text).collect()
    }
}

#[test]
fn commands_give_the_same_on_the_library_as_on_its_inputs() {
    let folder = Folder::with(&[("odd.jsonl", &lines([json!({"id": "é", "text": "", "n": [1.5]})]))]);
    assert_eq!(folder.output("add SAMPLES odd.jsonl").lines().count(), 1);
    for command in ["read", "events --format csv", "chains --events arguments"] {
        assert!(folder.output(command) == folder.output(&format!("{command} SAMPLES odd.jsonl")), "{command}");
    }
    assert_eq!(folder.names(), ["library.taleweft", "odd.jsonl"]);
}

#[test]
fn adding_again_changes_nothing_however_the_file_is_named() {
    let folder = Folder::with(&[("tea.txt", TEA), ("rows.jsonl", &lines([json!({"text": COFFEE})]))]);
    assert_eq!(folder.output("add tea.txt rows.jsonl"), "Added 2 documents\n");
    let before = std::fs::read(folder.path("library.taleweft")).unwrap();
    for inputs in [".".into(), folder.path("").display().to_string()] {
        assert_eq!(folder.output(&format!("add {inputs}")), "Added 0 documents, left 2 unchanged\n");
    }
    assert!(before == std::fs::read(folder.path("library.taleweft")).unwrap());
    folder.write("read.jsonl", folder.output("read tea.txt"));
    assert_eq!(folder.output("add read.jsonl"), "Added 0 documents, left 1 unchanged\n");
}

#[test]
fn documents_that_share_an_id_are_all_kept() {
    let row = |text: &str| json!({"id": 1, "text": text});
    let folder = Folder::with(&[("a.jsonl", &lines([row(TEA)])), ("b.jsonl", &lines([row(COFFEE), row("Cy left.")]))]);
    let run = folder.run("add a.jsonl b.jsonl");
    assert!(run.code == Some(0) && run.stderr.contains("2 had the id of another"), "{run:?}");
    assert_eq!(folder.column("list", "id")[..2], ["1", "b.jsonl#1"]);
    assert_eq!(folder.output("add b.jsonl a.jsonl"), "Added 0 documents, left 3 unchanged\n");

    folder.write("b.jsonl", lines([row("Di came."), row(COFFEE), row("Cy left.")]));
    folder.run("add b.jsonl");
    folder.pipe("Ed slept.", "add -");
    folder.pipe("Flo woke.", "add -");
    let mut texts = folder.column("read", "text");
    texts.sort();
    assert_eq!(texts, [TEA, COFFEE, "Cy left.", "Di came.", "Ed slept.", "Flo woke."]);
}

#[test]
fn files_of_one_name_in_two_folders_are_two_documents() {
    let folder = Folder::with(&[]);
    for (name, text) in [("a", TEA), ("b", COFFEE), ("a", TEA)] {
        std::fs::create_dir_all(folder.path(name)).unwrap();
        folder.write(&format!("{name}/note.txt"), text);
        let mut add = folder.command("add note.txt --library ../library.taleweft");
        assert!(add.current_dir(folder.path(name)).output().unwrap().status.success());
    }
    assert_eq!(folder.column("list", "id"), ["note.txt", "b/note.txt"]);
    assert_eq!(folder.output("remove a"), "Removed 1 document\n");
    assert_eq!(folder.column("read", "text"), [COFFEE]);
    folder.output("add SAMPLES");
    assert_eq!(folder.output("remove ."), "Removed 1 document\n");
    assert!(folder.column("list", "id").iter().all(|id| id.contains("samples")));
}

#[test]
fn the_same_document_from_another_file_adds_its_fields() {
    let text = "Ada Orwin resigned yesterday.";
    let plain = lines([json!({"id": "n", "text": text, "outlet": "Post"})]);
    let folder = Folder::with(&[
        ("a.jsonl", &plain),
        ("b.jsonl", &lines([json!({"id": "n", "text": text, "date": "2001-05-02"})])),
    ]);
    for file in ["a.jsonl", "b.jsonl", "a.jsonl"] {
        folder.output(&format!("add {file}"));
    }
    assert_eq!(folder.column("list --where outlet=post --since 2001 --until 2001-05", "date"), ["2001-05-02"]);
    assert_eq!(folder.column("timeline Orwin", "date"), ["2001-05-01"]);
    assert!(folder.rows("list --since 2001-05-03").is_empty() && folder.rows("list --where outlet=Mail").is_empty());
}

#[test]
fn reprints_are_marked_and_one_takes_over_from_the_original() {
    let story = std::fs::read_to_string(format!("{}/harbour-theft.txt", crate::SAMPLES)).unwrap();
    let reprint = format!("From our correspondent. {}", story.replacen("the", "a", 1));
    let folder = Folder::with(&[
        ("a.txt", &story),
        ("b.txt", &reprint),
        ("c.txt", &format!("{story} The end.")),
        ("d.txt", TEA),
    ]);
    assert_eq!(folder.output("add ."), "Added 4 documents (2 reprints)\n");
    assert_eq!(folder.column("list", "reprint_of"), ["null", "a.txt", "a.txt", "null"]);
    assert_eq!(folder.column("read --skip-reprints", "id"), ["a.txt", "d.txt"]);
    assert!(folder.column("timeline Voss", "document").iter().all(|id| id == "a.txt"));
    folder.output("remove a.txt");
    assert_eq!(folder.column("list", "reprint_of"), ["null", "b.txt", "null"]);
}

#[test]
fn removing_a_collection_spares_what_another_has() {
    let folder = Folder::with(&[("tea.txt", TEA), ("coffee.txt", COFFEE)]);
    folder.output("add tea.txt coffee.txt -c drinks");
    folder.output("add tea.txt -c best");
    assert_eq!(folder.column("list --collections", "documents"), ["1", "2"]);
    for (arguments, code, message) in [
        ("remove", 2, "name the documents"),
        ("remove tea.txt --skip-reprints", 2, "would remove the originals"),
        ("remove tea.txt milk.txt", 1, "no document \"milk.txt\""),
        ("remove -c drink", 1, "it has best, drinks"),
        ("events tea.txt -c best", 2, "only a library's"),
        ("list -o library.taleweft --format csv", 1, "it is a library"),
        ("list --library gone.taleweft", 1, "there is no library gone.taleweft; make one with"),
        ("timeline Nobody", 1, "no entity \"Nobody\""),
        ("events --count-by outlet", 1, "no document has a field \"outlet\""),
    ] {
        let run = folder.run(arguments);
        assert!(run.code == Some(code) && run.stderr.contains(message), "{arguments}: {run:?}");
    }
    assert_eq!(folder.output("remove -c drinks"), "Removed 1 document, and kept 1 for other collections\n");
    assert_eq!(folder.output("list"), "tea.txt           (8 words; in best)\n");
}

#[test]
fn an_export_comes_back_whole() {
    let folder = Folder::with(&[("a.txt", "Ada Orwin built a mill."), ("b.txt", "Ada Reed sold the mill.")]);
    folder.output("add a.txt b.txt -c mills");
    assert!(folder.command("merge Orwin Reed").output().unwrap().status.success());
    folder.output("export -o all.jsonl.gz");
    folder.output("add all.jsonl.gz --library copy.taleweft");
    for command in ["export", "list", "timeline Reed"] {
        assert_eq!(folder.output(command), folder.output(&format!("{command} --library copy.taleweft")), "{command}");
    }
    assert_eq!(
        folder.output("add all.jsonl.gz a.txt --library copy.taleweft"),
        "Added 0 documents, left 3 unchanged\n"
    );
    // An export has the readings as they are, and the corrections beside them.
    assert_eq!(folder.column("events all.jsonl.gz --triples", "subject"), ["Ada Orwin", "Ada Reed"]);
    assert_eq!(folder.column("events --library copy.taleweft --triples", "subject"), ["Ada Orwin"; 2]);

    // An old export must not undo a later change.
    folder.write("a.txt", "Ada Orwin built a bridge.");
    folder.output("add a.txt");
    folder.run("add all.jsonl.gz");
    assert_eq!(folder.column("read", "text")[0], "Ada Orwin built a bridge.");
}

#[test]
fn events_are_counted_and_make_a_network() {
    let folder = Folder::with(&[(
        "news.jsonl",
        &lines([
            json!({"text": "Ada Orwin sued Tom Reed on 3 May 2001.", "tags": ["law", "mills"]}),
            json!({"text": "In April 2001 Ada Orwin sued Tom Reed. Reed did not sue Orwin.", "tags": ["law"]}),
            json!({"id": "<&\u{1}>", "text": "Tom Reed thanked Ada Orwin."}),
        ]),
    )]);
    folder.output("add news.jsonl");
    let counts = folder.output("events --verb sue --happened --count-by month --format csv");
    assert_eq!(counts, "events,documents,month\n1,1,2001-04\n1,1,2001-05\n");
    assert_eq!(
        folder.output("events --count-by tags --format csv"),
        "events,documents,tags\n3,2,law\n1,1,\n1,1,mills\n"
    );
    for input in ["", "news.jsonl"] {
        let edges = "    2  Ada Orwin sue Tom Reed (2 documents)\n    1  Tom Reed thank Ada Orwin (1 document)\n";
        assert_eq!(folder.output(&format!("network {input}")), edges);
    }
    let graph = folder.output("network --format graphml");
    assert!(graph.contains(r#"source="n1" target="n0""#) && graph.contains(">&lt;&amp; &gt;<"), "{graph}");
}

#[test]
fn a_file_that_is_gone_is_removed_by_any_path_to_it() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    folder.output("add tea.txt");
    std::fs::create_dir(folder.path("inner")).unwrap();
    std::fs::remove_file(folder.path("tea.txt")).unwrap();
    assert_eq!(folder.output("remove inner/../tea.txt"), "Removed 1 document\n");
}

#[test]
fn a_folder_is_removed_without_its_neighbours() {
    let folder = Folder::with(&[]);
    for name in ["a", "a/b", "a b", "a-b", "ab"] {
        folder.write(&format!("{name}/tea.txt"), format!("Ada made tea in room {name}."));
    }
    folder.output("add .");
    assert_eq!(folder.output("remove a a-b"), "Removed 3 documents\n");
    assert_eq!(folder.rows("list").len(), 2);
}

#[test]
fn an_empty_file_is_left_out_with_a_note() {
    let run = Folder::with(&[("empty.txt", ""), ("blank.md", " \n"), ("tea.txt", TEA)]).run("add .");
    assert_eq!((run.code, run.stdout.as_str()), (Some(0), "Added 1 document; skipped 2\n"));
    assert_eq!(run.stderr.matches("left out: it holds no text").count(), 2, "{run:?}");
}
