//! Which texts are one document, which are its versions, and which are new.

use serde_json::json;

use crate::library::lines;
use crate::{Folder, TEA};

const FERRY: &str = "Ada Orwin rowed the first ferry across the bay.";
const NETS: &str = "Bo Lund mended forty nets on a quay in winter.";
const STORM: &str = "A storm tore off three roofs, and nobody was hurt.";

const SAILOR: &str = "John Smith sailed a trawler out of Hull for years.";
const BAKER: &str = "John Smith baked bread in Leeds and sold it early.";
const VICAR: &str = "John Smith preached at York Minster every Sunday.";

impl Folder {
    /// The current texts, sorted.
    pub fn texts(&self) -> Vec<String> {
        sorted(self.column("read", "text"))
    }

    pub fn rename(&self, old: &str, new: &str) {
        std::fs::rename(self.path(old), self.path(new)).unwrap();
    }

    /// A run that must succeed, in a folder below the library's.
    fn run_in(&self, inner: &str, arguments: &str) {
        let mut command = self.command(&format!("{arguments} --library ../library.taleweft"));
        let output = command.current_dir(self.path(inner)).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn table(&self, texts: &[&str]) {
        self.write("news.csv", texts.iter().fold("text\n".to_owned(), |table, text| format!("{table}\"{text}\"\n")));
    }

    fn texts_on(&self, name: &str) -> Vec<String> {
        let rows = self.with_names(&format!("read|--mentioning|{name}"));
        rows.lines()
            .map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap()["text"].as_str().unwrap().into())
            .collect()
    }
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

/// A tar archive of one file.
fn tar(name: &str, text: &str) -> Vec<u8> {
    let mut header = [0; 512];
    let mut put = |at: usize, bytes: &[u8]| header[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, name.as_bytes());
    put(124, format!("{:011o}", text.len()).as_bytes());
    put(148, b"        0");
    put(257, b"ustar\x0000");
    let sum: usize = header.iter().map(|&byte| usize::from(byte)).sum();
    header[148..156].copy_from_slice(format!("{sum:06o}\0 ").as_bytes());
    let mut archive = [&header[..], text.as_bytes()].concat();
    archive.resize(2048, 0);
    archive
}

#[test]
fn an_edited_text_is_a_version_that_can_be_restored() {
    let (folder, edited) = (Folder::with(&[("note.txt", FERRY)]), FERRY.replace("first", "last"));
    folder.output("add note.txt --collection notes");
    folder.write("note.txt", &edited);
    assert_eq!(folder.output("add note.txt"), "Added 0 documents, replaced 1\n");
    assert_eq!(folder.column("read --collection notes", "text"), [&*edited]);
    assert_eq!(folder.column("versions", "text"), [FERRY, &edited]);
    assert!(folder.output("list").contains("2 versions"));

    assert_eq!(folder.column("restore note.txt", "current"), ["true", "false"]);
    // The file has not changed since, and so does not undo that.
    assert_eq!(folder.output("add note.txt"), "Added 0 documents, left 1 unchanged\n");
    assert_eq!(folder.column("find ferry --collection notes", "text"), [FERRY]);
    assert_eq!(folder.column("restore note.txt 2", "text"), [FERRY, &edited]);

    // An old copy undoes nothing, but the file's own return does.
    folder.write("copy.txt", FERRY);
    folder.output("add copy.txt");
    assert_eq!(folder.texts(), [edited]);
    folder.write("note.txt", FERRY);
    folder.output("add note.txt");
    assert_eq!(folder.column("versions", "current"), ["true", "false"]);
    let run = folder.run("restore note.txt 7");
    assert!(run.code == Some(1) && run.stderr.contains("which has 2"), "{run:?}");
}

#[test]
fn an_unrelated_text_at_a_known_path_is_a_new_document() {
    let folder = Folder::with(&[("inbox/notes.txt", SAILOR)]);
    folder.output("add inbox");
    folder.rename("inbox", "january");
    folder.write("inbox/notes.txt", BAKER);
    assert_eq!(folder.run("add inbox").stdout, "Added 1 document\n");
    assert_eq!(folder.output("add january inbox"), "Added 0 documents, left 2 unchanged\n");
    assert_eq!(folder.texts(), [BAKER, SAILOR]);
    let run = folder.run("remove inbox/notes.txt");
    assert!(run.stderr.contains("stay under their own ids: inbox/notes.txt~"), "{run:?}");
}

#[test]
fn a_text_that_has_only_moved_is_not_taken_over_by_one_like_it() {
    let (folder, like) = (Folder::with(&[("texts/a.txt", FERRY)]), FERRY.replace("Ada Orwin", "Cy Marsh"));
    folder.output("add texts");
    folder.rename("texts/a.txt", "texts/b.txt");
    folder.write("texts/a.txt", &like);
    assert_eq!(folder.run("add texts").stdout, "Added 1 document, left 1 unchanged\n");
    assert_eq!(folder.texts(), [FERRY, &like]);
}

#[test]
fn a_moved_folder_a_copy_and_a_pipe_bring_the_same_documents() {
    let folder = Folder::with(&[("a/ferry.txt", FERRY), ("a/rows.jsonl", &lines([json!({"text": NETS, "n": 1})]))]);
    folder.output("add a");
    folder.rename("a", "b");
    assert_eq!(folder.output("add b"), "Added 0 documents, left 2 unchanged\n");
    assert_eq!(folder.pipe(FERRY, "add -").stdout, "Added 0 documents, left 1 unchanged\n");
    folder.write("b/ferry.txt", format!("{FERRY} It sank."));
    assert_eq!(folder.output("add b"), "Added 0 documents, replaced 1, left 1 unchanged\n");
    assert_eq!(folder.column("list", "id"), ["a/ferry.txt", "a/rows.jsonl#1"]);
    assert_eq!(folder.output("remove b"), "Removed 2 documents\n");
}

#[test]
fn archives_are_known_by_their_whole_paths() {
    let (folder, like) = (Folder::with(&[]), FERRY.replace("Ada Orwin", "Cy Marsh"));
    for (name, text) in [("a", FERRY), ("b", &like)] {
        folder.write(&format!("{name}/letters.tar"), tar("1.txt", text));
        folder.run_in(name, "add letters.tar");
    }
    let again = folder.output(&format!("add {}", folder.path("a/letters.tar").display()));
    assert_eq!((&*again, folder.texts()), ("Added 0 documents, left 1 unchanged\n", vec![FERRY.into(), like.clone()]));
    for text in [NETS, &NETS.replace("forty", "fifty")] {
        folder.pipe(str::from_utf8(&tar("1.txt", text)).unwrap(), "add -");
    }
    assert_eq!(folder.texts().len(), 4);
    assert_eq!(folder.output("remove b/letters.tar"), "Removed 1 document\n");
}

#[test]
fn a_library_or_its_export_in_another_folder_keeps_its_documents() {
    let files = |[note, row, other]: [&str; 3]| {
        let rows = lines([json!({"text": row}), json!({"id": 1, "text": other})]);
        Folder::with(&[("notes.txt", note), ("rows.jsonl", &rows)])
    };
    let home = files([FERRY, NETS, SAILOR]);
    home.output("add notes.txt rows.jsonl");
    for is_export in [false, true] {
        let away = files([STORM, TEA, BAKER]);
        if is_export {
            away.pipe(&home.output("export"), "add -");
        } else {
            away.write("library.taleweft", std::fs::read(home.path("library.taleweft")).unwrap());
        }
        assert_eq!(away.run("add notes.txt rows.jsonl").stdout, "Added 3 documents\n");
        assert_eq!(away.texts(), sorted([FERRY, NETS, SAILOR, STORM, TEA, BAKER]));
    }
}

#[test]
fn each_capture_of_a_page_is_kept() {
    let capture = |year: usize, text: &str| {
        let head = format!("WARC-Type: conversion\r\nWARC-Date: {year}-01-01T00:00:00Z\r\nContent-Type: text/plain");
        let length = text.len();
        format!(
            "WARC/1.0\r\n{head}\r\nWARC-Target-URI: http://example.org/\r\nContent-Length: {length}\r\n\r\n{text}\r\n\r\n"
        )
    };
    let later = FERRY.replace("first", "last");
    let folder = Folder::with(&[("2020.warc", &capture(2020, FERRY)), ("2021.warc", &capture(2021, &later))]);
    for file in ["2021.warc", "2020.warc", "2021.warc", "2020.warc"] {
        folder.run(&format!("add {file}"));
    }
    assert_eq!(folder.texts(), [FERRY, &later]);
}

#[test]
fn a_feed_without_ids_loses_no_entry() {
    let folder = Folder::with(&[]);
    for days in [["Tuesday", "Monday"], ["Friday", "Tuesday"]] {
        let items = days
            .map(|day| format!("<item><title>{day}</title><description>{FERRY} It was {day}.</description></item>"));
        folder.write("news.rss", format!("<rss><channel>{}</channel></rss>", items.concat()));
        folder.run("add news.rss");
    }
    assert_eq!(folder.column("list", "title"), ["Tuesday", "Monday", "Friday"]);
}

#[test]
fn corrections_stay_with_their_row_however_the_table_changes() {
    let folder = Folder::with(&[]);
    folder.table(&[BAKER, SAILOR, VICAR]);
    folder.output("add news.csv");
    folder.with_names("split|John Smith|--document|news.csv#2|--as|Jack Tarrow");
    // The new row is like the sailor's, but the edited one is more so.
    let (like, edited) = (SAILOR.replace("Hull for years", "Dover at night"), SAILOR.replace("years", "decades"));
    for (rows, sailor) in [
        (vec![STORM, BAKER, SAILOR, VICAR], SAILOR),
        (vec![VICAR, SAILOR, STORM, BAKER], SAILOR),
        (vec![SAILOR, BAKER], SAILOR),
        (vec![&like, BAKER, &edited], &edited),
    ] {
        folder.table(&rows);
        folder.run("add news.csv");
        assert_eq!(folder.texts_on("Jack Tarrow"), [sailor], "{rows:?}");
    }
    assert_eq!(folder.texts(), sorted([STORM, BAKER, VICAR, &like, &edited]));
    assert_eq!(folder.column("versions news.csv#2", "text"), [SAILOR, &edited]);
}

#[test]
fn rows_with_one_text_stay_apart_and_are_added_once() {
    let rows = |more: serde_json::Value| {
        lines((0..200).rev().map(|n| {
            let mut row = json!({"text": "Yes, I agree.", "speaker": n % 2});
            row.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            row
        }))
    };
    let folder = Folder::with(&[("chat.jsonl", &rows(json!({})))]);
    assert_eq!(folder.output("add chat.jsonl chat.jsonl"), "Added 200 documents (199 reprints), left 200 unchanged\n");
    assert_eq!(folder.output("add chat.jsonl"), "Added 0 documents, left 200 unchanged\n");
    folder.write("chat.jsonl", rows(json!({"room": 4})));
    assert_eq!(folder.output("add chat.jsonl"), "Added 0 documents, replaced 200\n");
    assert_eq!(folder.rows("list --where speaker=1 --where room=4").len(), 100);
}

#[test]
fn an_export_brings_versions_and_corrections_to_the_right_document() {
    let home = Folder::with(&[("notes.txt", SAILOR), ("other.txt", VICAR)]);
    home.output("add .");
    home.with_names("split|John Smith|--document|notes.txt|--as|Jack Tarrow");
    home.write("notes.txt", format!("{SAILOR} He drowned."));
    home.output("add notes.txt");
    home.output("restore notes.txt");
    let away = Folder::with(&[("notes.txt", BAKER)]);
    away.output("add notes.txt");
    for _ in 0..2 {
        away.pipe(&home.output("export"), "add -");
    }
    assert_eq!(away.texts(), [BAKER, VICAR, SAILOR]);
    assert_eq!(away.texts_on("Jack Tarrow"), [SAILOR]);
    for column in ["text", "current", "replaced"] {
        assert_eq!(away.column("versions", column), home.column("versions", column));
    }
    // A part is for someone else, who gets no earlier texts.
    assert!(!home.output("export --mentioning Tarrow").contains("drowned"));
}
