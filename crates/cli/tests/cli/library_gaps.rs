//! What adding leaves out, and what it need not recognise twice.

use std::process::Command;

use serde_json::json;

use crate::{Folder, TEA};

const PAGE: &str = "%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 1 /Kids [3 0 R]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 40] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <<>> stream\nBT /F 12 Tf 10 15 Td (The keeper opened the shutters.) Tj ET\nendstream endobj
trailer <</Root 1 0 R>>";

impl Folder {
    /// The exit code and stdout of a run that finds no other programs.
    fn alone(&self, arguments: &str) -> (Option<i32>, String) {
        let output = self.command(arguments).env("PATH", "").output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap())
    }
}

#[test]
fn a_scan_is_recognised_once_and_forgotten_with_its_document() {
    let folder = Folder::with(&[("page.pdf", PAGE)]);
    let scan = Command::new("pdftoppm").args(["-r", "200", "-png"]).arg(folder.path("page.pdf")).output();
    folder.write("scan.png", scan.expect("the tests need Poppler's pdftoppm").stdout);
    assert_eq!(folder.alone("add scan.png").0, Some(1));
    assert!(folder.column("list --unread", "cause")[0].contains("Tesseract"));

    assert_eq!(folder.output("add scan.png"), "Added 1 document\n");
    assert_eq!(folder.output("list --unread"), "");
    folder.output("export -o all.jsonl");
    folder.output("add all.jsonl --library copy.taleweft");
    for command in ["add scan.png", "add scan.png --library copy.taleweft"] {
        assert_eq!(folder.alone(command), (Some(0), "Added 0 documents, left 1 unchanged\n".into()));
    }
    assert_eq!(folder.alone("add scan.png --again").0, Some(1));

    for library in ["library", "copy"] {
        folder.output(&format!("remove scan.png --library {library}.taleweft"));
        assert_eq!(folder.output(&format!("export --library {library}.taleweft")), "");
        assert_eq!(folder.alone(&format!("add scan.png --library {library}.taleweft")).0, Some(1));
    }
}

#[test]
fn what_was_left_out_is_counted_and_listed_until_it_is_mended() {
    let files = [("box/a.txt", TEA), ("box/b.xyz", "?"), ("box/c.xyz", "?"), ("box/torn.txt", "\0\0\0")];
    let folder = Folder::with(&files);
    let run = folder.run("add box typo.txt -c box");
    assert_eq!(run.stdout, "Added 1 document; skipped 2; 2 could not be read\n");
    assert!(folder.run("events box").stderr.ends_with("; skipped 2; 1 could not be read\n"));
    let listed = |arguments: &str| folder.column(&format!("list --unread {arguments}"), "source");
    assert_eq!(listed("-c box"), ["box", "box/torn.txt"]);
    assert_eq!(listed("-c other"), [""; 0]);

    folder.output("export -o all.jsonl");
    folder.output("add all.jsonl --library copy.taleweft");
    assert_eq!(listed("--library copy.taleweft --dismiss"), ["box", "box/torn.txt"]);
    assert_eq!(listed("--library copy.taleweft"), [""; 0]);

    folder.output("add box/a.txt");
    assert_eq!(listed(""), ["box", "box/torn.txt"]);

    folder.write("box/torn.txt", "Bo mended the net.");
    assert_eq!(folder.run("add ./box/").code, Some(0));
    assert_eq!(listed(""), ["box"]);
    folder.output("remove box");
    assert!(!folder.has_trace_of("b.xyz"));
}

#[test]
fn a_folder_leaves_the_list_once_it_is_read_whole() {
    let folder = Folder::with(&[("box/in/a.txt", TEA), ("box/in/b.xyz", "Bo mended the net.")]);
    folder.run("add box/in");
    assert_eq!(folder.column("list --unread", "source"), ["box/in"]);
    folder.output("add box --from text");
    assert_eq!(folder.column("list --unread", "source"), [""; 0]);
}

#[test]
fn lost_characters_are_named() {
    let folder = Folder::with(&[]);
    folder.write("a.txt", ["Zoë’s boat sank near K".as_bytes(), b"\xf6ln."].concat());
    let run = folder.run("add a.txt");
    assert!(run.code == Some(0) && run.stderr.contains("a.txt: \u{fffd} stands for 1 character"), "{run:?}");
}

#[test]
fn timelines_and_stories_cite_their_times() {
    let text = std::fs::read_to_string(format!("{}/ilse-maren.txt", crate::SAMPLES)).unwrap();
    let cue = |(at, words): (usize, &str)| format!("{}\n00:{at:02}:00,000 --> 00:{at:02}:09,000\n{words}\n\n", at + 1);
    let cues: String =
        text.split_inclusive(". ").map(|it| it.replace('\n', " ")).enumerate().map(|(at, it)| cue((at, &it))).collect();
    let folder = Folder::with(&[("talk.srt", &cues)]);
    folder.output("add talk.srt");
    for command in ["timeline Maren", "story Maren --minutes 0.5", "find lighthouse"] {
        let rows = folder.rows(command);
        assert!(rows.iter().all(|row| row["timecode"].is_string() && row["page"].is_null()), "{rows:?}");
        assert!(rows.iter().any(|row| row["timecode"] != json!("00:00:00")), "{rows:?}");
    }
}
