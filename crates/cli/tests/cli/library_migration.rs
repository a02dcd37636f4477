//! What the first release stored. The fixtures are a library that it wrote, and part of that library's export.

use std::time::Duration;

use crate::Folder;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures");
const ROWS: &str = "text,desk\nJohn Smith sailed a trawler out of Hull for years.,sea\nJohn Smith baked bread in Leeds and sold it early.,food\n";

fn with_version_1() -> Folder {
    let folder = Folder::with(&[]);
    folder.write("library.taleweft", std::fs::read(format!("{FIXTURES}/version-1.taleweft")).unwrap());
    folder
}

fn version_of(folder: &Folder) -> u8 {
    std::fs::read(folder.path("library.taleweft")).unwrap()[63]
}

fn assert_whole(folder: &Folder) {
    let letters = ["letters/harbour-theft.txt", "letters/ilse-maren.txt"];
    assert_eq!(folder.column("list -c letters", "id"), letters);
    assert!(folder.output("chains -c letters").contains("Martin Foss (person"));
    assert!(folder.with_names("list|--mentioning|Jack Tarrow").starts_with("news.csv#2 "));
    assert_eq!(folder.column("entities --named Helen", "name"), ["Helen Oka"]);
    assert_eq!(folder.column("places", "name"), ["Halden Tower"]);
    assert_eq!(folder.column("find lighthouse", "document")[0], letters[1]);
    assert_eq!(folder.column("story --list", "published"), ["true"]);
    let page = folder.run("story --open maren --export html").stdout;
    assert!(["Danish engineer", "The lighthouse at dawn", "data:image/png"].iter().all(|part| page.contains(part)));
    assert!(!folder.output("export").contains("Blixenfeld"));
}

/// The lines of the export that hold learned models.
fn models(folder: &Folder) -> Vec<String> {
    folder.output("export").lines().filter(|line| line.contains(r#""kind":"model""#)).map(String::from).collect()
}

#[test]
fn a_library_is_migrated_whole_and_loses_what_was_removed_from_it() {
    let folder = with_version_1();
    assert_whole(&folder);
    assert_eq!((version_of(&folder), folder.rows("list").len(), models(&folder).len()), (2, 28, 2));
    assert!(!folder.has_trace_of("razgath"));

    folder.write("news.csv", ROWS);
    assert_eq!(folder.output("add news.csv"), "Added 0 documents, left 2 unchanged\n");
    folder.write("news.csv", ROWS.replace("years", "decades"));
    assert_eq!(folder.output("add news.csv"), "Added 0 documents, replaced 1, left 1 unchanged\n");
    assert_eq!(folder.output("reread"), "Reread 27 documents, left 1 unchanged\n");
    assert_whole(&folder);
}

#[test]
fn a_killed_migration_leaves_one_version_or_the_other() {
    for milliseconds in (0..60).step_by(4) {
        let folder = with_version_1();
        let mut list = folder.command("list").spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        list.kill().unwrap();
        list.wait().unwrap();
        assert_eq!(folder.rows("list").len(), 28);
        assert!(folder.with_names("list|--mentioning|Jack Tarrow").starts_with("news.csv#2 "));
        assert!(version_of(&folder) == 2 && !folder.has_trace_of("razgath"));
    }
}

#[cfg(unix)]
#[test]
fn a_library_that_cannot_be_written_is_read_as_it_is() {
    let (folder, migrated) = (with_version_1(), with_version_1());
    for name in ["library.taleweft-wal", "library.taleweft-shm"] {
        std::os::unix::fs::symlink("no/such/folder", folder.path(name)).unwrap();
    }
    assert_whole(&folder);
    assert!(version_of(&folder) == 1 && models(&folder) == models(&migrated));
    let run = folder.run("remove news.csv");
    assert!(run.code == Some(1) && run.stderr.contains("may not be written"), "{run:?}");
}

#[test]
fn an_export_is_taken_back_whole() {
    let folder = Folder::with(&[]);
    std::fs::copy(format!("{FIXTURES}/version-1.jsonl.xz"), folder.path("backup.jsonl.xz")).unwrap();
    assert_eq!(folder.output("add backup.jsonl.xz"), "Added 4 documents\n");
    assert_whole(&folder);
}

#[test]
fn learned_models_keep_no_word_of_a_removed_document() {
    let folder = with_version_1();
    let before = models(&folder);
    folder.output("remove news.csv");
    assert_eq!(models(&folder), before);
    let run = folder.run("remove -c reports");
    assert!(run.stderr.contains("the scripts learned from \"reports\""), "{run:?}");
    assert!(models(&folder).is_empty() && !folder.has_trace_of("report-"));
}

#[test]
fn an_uncalibrated_reading_gets_no_brackets_until_it_is_read_again() {
    let folder = with_version_1();
    let brackets = || folder.output("find Maren --top 30 -c letters").matches("[Ilse Maren").count();
    assert_eq!(brackets(), 0);
    folder.output("reread");
    assert!(brackets() > 0);
}
