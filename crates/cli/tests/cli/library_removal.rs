//! What is left of a document that was removed.

use serde_json::json;

use crate::Folder;
use crate::library::lines;

const SECRET: &str = "The informant Quillon Vrazgath hid the ledger in a zinkwort.";

impl Folder {
    /// Whether the library's files or its export have a word, in any case.
    pub fn has_trace_of(&self, word: &str) -> bool {
        let names = self.names().into_iter().filter(|name| name.starts_with("library.taleweft"));
        let mut bytes: Vec<u8> = names.flat_map(|name| std::fs::read(self.path(&name)).unwrap()).collect();
        bytes.extend(self.output("export").into_bytes());
        String::from_utf8_lossy(&bytes).to_lowercase().contains(&word.to_lowercase())
    }
}

#[test]
fn no_word_name_or_correction_is_left() {
    let filler = "Rain fell on the town all night, and the river rose. ".repeat(80);
    for text in [SECRET.to_owned(), format!("{filler}{SECRET}")] {
        let row = |text: &str| lines([json!({"text": text, "title": "Plombworth", "desk": "Gruffendal"})]);
        let folder = Folder::with(&[("dossierx.jsonl", &row(&format!("{text} Hestia Murgatroy watched.")))]);
        folder.output("add SAMPLES dossierx.jsonl -c cabinetq");
        folder.with_names("rename|Hestia Murgatroy|Hestia Blixenfeld");
        folder.write("dossierx.jsonl", row(&text));
        folder.output("add dossierx.jsonl");
        folder.with_names("rename|Quillon Vrazgath|Jack Tarrowby");
        folder.with_names("rename|Martin Voss|Martin Foss");
        let words = ["razgath", "inkwort", "lombworth", "ruffendal", "dossierx", "arrowby", "urgatroy", "lixenfeld"];
        assert!(words.iter().all(|word| folder.has_trace_of(word)));

        assert_eq!(folder.output("remove dossierx.jsonl"), "Removed 1 document\n");
        assert_eq!(words.map(|word| folder.has_trace_of(word)), [false; 8]);
        assert_eq!(folder.column("entities --named Foss", "name"), ["Martin Foss"]);
        assert!(folder.output("find ferry").contains("Voss"));
    }
}

#[test]
fn corrections_do_not_pass_to_the_next_document_of_that_name() {
    for correction in ["rename|John Smith|Jack Tarrow", "split|John Smith|--document|notes.txt|--as|Jack Tarrow"] {
        let folder = Folder::with(&[("notes.txt", "John Smith sailed to Hull."), ("other.txt", "John Smith left.")]);
        folder.output(if correction.starts_with("split") { "add ." } else { "add notes.txt" });
        folder.with_names(correction);
        folder.output("remove notes.txt");
        folder.write("notes.txt", "John Smith baked some bread.");
        folder.output("add notes.txt");
        assert_eq!(folder.column("entities --type person", "name"), ["John Smith"]);
    }
}

#[test]
fn a_correction_that_other_documents_need_stays_without_the_removed_id() {
    let texts = [("a.txt", "John Smith sang."), ("dossierx.txt", "John Smith sailed."), ("z.txt", "John Smith left.")];
    let folder = Folder::with(&texts);
    folder.output("add .");
    folder.with_names("split|John Smith|--document|dossierx.txt|--document|z.txt");
    folder.output("remove dossierx.txt");
    assert_eq!(folder.column("entities --named Smith", "documents"), ["1", "1"]);
    assert!(!folder.has_trace_of("dossierx"));
}

#[test]
fn the_stories_that_quote_it_are_named_first() {
    let folder = Folder::with(&[]);
    folder.output("add SAMPLES");
    folder.with_names("story|Ilse Maren|--save|maren");
    assert_eq!(folder.output("remove SAMPLES/the-early-bus.txt"), "Removed 1 document\n");
    for (option, line, left) in [("--dry-run", "Would remove 1 document\n", 3), ("", "Removed 1 document\n", 2)] {
        let run = folder.run(&format!("remove SAMPLES/ilse-maren.txt {option}"));
        assert!(run.stdout == line && run.stderr.contains("the story \"maren\" still quotes"), "{run:?}");
        assert_eq!(folder.rows("list").len(), left);
    }
    assert!(folder.has_trace_of("lighthouse"));
    folder.with_names("story|--delete|maren");
    assert!(!folder.has_trace_of("lighthouse"));
}

#[test]
fn the_attachments_that_outlast_a_mail_are_named_first() {
    let mailbox = "From zoe@post.test Thu Mar  3 23:30:00 2005\nFrom: zoe@post.test\nMessage-ID: <1@post.test>\n\
                   Content-Type: multipart/mixed; boundary=cut\n\n--cut\n\nI sold the boat to a man.\n\
                   --cut\nContent-Type: text/plain\nContent-Disposition: attachment; filename=b.txt\n\n\
                   The boat cost ten pounds.\n--cut--\n";
    let folder = Folder::with(&[("a.mbox", mailbox)]);
    folder.output("add a.mbox");
    assert_eq!(folder.output("remove a.mbox --dry-run"), "Would remove 2 documents\n");
    let run = folder.run("remove a.mbox#1");
    assert!(run.stderr.contains("stay under their own ids: a.mbox/1/b.txt"), "{run:?}");
}
