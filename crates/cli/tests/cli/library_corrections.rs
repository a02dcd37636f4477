//! Corrections as facts that every view respects, their undoing, and the review that proposes them.

use crate::Folder;

const BELL: &[(&str, &str)] =
    &[("a.txt", "Emily Thorne wrote a novel. Critics praised Ellis Bell."), ("b.txt", "Ellis Bell sold a poem.")];

#[test]
fn a_correction_shows_in_every_table_until_it_is_undone() {
    let folder = Folder::with(BELL);
    folder.output("add .");
    let before = folder.output("read --format jsonl");
    folder.with_names("merge|Emily Thorne|Ellis Bell");
    assert_eq!(folder.column("entities --named Ellis", "name"), ["Emily Thorne"]);
    folder.with_names("rename|Emily Thorne|Emily Vane");
    let chains = folder.rows("chains");
    let steps = chains.iter().filter(|row| row["name"] == "Emily Vane").map(|row| row["steps"].to_string());
    assert_eq!(steps.collect::<Vec<_>>(), [r#"["write:subj","praise:dobj"]"#]);
    assert_eq!(folder.column("events --triples --verb sell", "subject"), ["Emily Vane"]);

    let descriptions = ["Rename Emily Thorne to Emily Vane", "Merge Ellis Bell into Emily Thorne"];
    assert_eq!(folder.column("corrections", "description"), descriptions);
    assert!(folder.run("undo 1").stderr.contains("correction 2 (Rename"));
    descriptions.iter().for_each(|expected| assert_eq!(folder.column("undo", "description"), [*expected]));
    assert_eq!(folder.output("read --format jsonl"), before);
    assert_eq!((folder.documents_of("Ellis Bell").len(), folder.run("undo").code), (2, Some(1)));
}

#[test]
fn whoever_is_split_off_under_their_own_name_takes_later_documents_along() {
    let folder = Folder::with(&[("a.txt", "Emily Thorne wrote a novel."), BELL[1]]);
    folder.output("add .");
    folder.with_names("merge|Emily Thorne|Ellis Bell");
    folder.with_names("split|Emily Thorne|--document|b.txt|--as|Ellis Bell");
    folder.write("c.txt", "Ellis Bell moved house.");
    folder.output("add .");
    assert_eq!(folder.documents_of("Ellis Bell"), ["b", "c"]);
}

#[test]
fn later_documents_join_the_namesake_whose_company_they_keep() {
    let folder = Folder::with(&[
        ("a.txt", "John Weller removed a tumour at Halden Hospital."),
        ("b.txt", "John Weller scored twice for Arsenal."),
    ]);
    folder.output("add .");
    folder.with_names("split|John Weller|--document|b.txt|--as|Jack Weller");
    folder.write("c.txt", "John Weller left Arsenal in May.");
    folder.write("d.txt", "John Weller retired from Halden Hospital.");
    folder.output("add .");
    assert_eq!([folder.documents_of("John Weller"), folder.documents_of("Jack Weller")], [["a", "d"], ["b", "c"]]);
}

#[test]
fn the_review_asks_until_it_is_answered() {
    let folder = Folder::with(&[
        ("a.txt", "Joseph Orwin opened a mill."),
        ("b.txt", "Joseph Orwin bought a horse."),
        ("c.txt", "Joe Orwin sold the mill."),
    ]);
    folder.output("add .");
    assert_eq!(folder.column("review", "question"), ["Is Joe Orwin the same as Joseph Orwin?"]);
    let id = folder.column("review", "id").remove(0);
    folder.output(&format!("review --reject {id}"));
    assert_eq!((folder.rows("review").len(), folder.run(&format!("review --accept {id}")).code), (0, Some(1)));
    folder.output("undo");
    folder.output(&format!("review --accept {id}"));
    assert_eq!((folder.documents_of("Joseph Orwin").len(), folder.rows("review").len()), (3, 0));
}

#[test]
fn removing_a_document_wipes_the_corrections_that_name_its_people() {
    let folder = Folder::with(&[("a.txt", "Emily Thorne wrote a novel."), BELL[1]]);
    folder.output("add .");
    folder.with_names("merge|Emily Thorne|Ellis Bell");
    folder.output("remove b.txt");
    let file = std::fs::read(folder.path("library.taleweft")).unwrap().to_ascii_lowercase();
    assert!(folder.rows("corrections").is_empty() && !file.windows(5).any(|bytes| bytes == b"ellis"));
}
