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

/// A PDF with a page of text, and a page that is one white picture.
const HALF_SCANNED: &str = "%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 2 /Kids [3 0 R 4 0 R] /Resources <</Font <</F <</Type /Font /BaseFont /Courier>> >> /XObject <</S 7 0 R>> >> >> endobj
3 0 obj <</Type /Page /Parent 2 0 R /Contents 6 0 R>> endobj
4 0 obj <</Type /Page /Parent 2 0 R /Contents 5 0 R>> endobj
5 0 obj <</Length 33>> stream\nBT /F 9 Tf (Ada made tea.) Tj ET \nendstream endobj
6 0 obj <</Length 5>> stream\n/S Do\nendstream endobj
7 0 obj <</Subtype /Image /Width 2 /Height 2 /BitsPerComponent 8 /Length 4>> stream\nzzzz\nendstream endobj
";

fn half_scanned() -> String {
    let entry = |number| format!("{:010} 00000 n \n", HALF_SCANNED.find(&format!("{number} 0 obj")).unwrap());
    let table: String = (1..8).map(entry).collect();
    let trailer = format!("trailer <</Size 8 /Root 1 0 R>>\nstartxref\n{}\n%%EOF", HALF_SCANNED.len());
    format!("{HALF_SCANNED}xref\n0 8\n0000000000 65535 f \n{table}{trailer}")
}

#[test]
fn without_tesseract_the_unread_pages_are_named() {
    let folder = Folder::with(&[("a.pdf", &half_scanned())]);
    let run = folder.command("events a.pdf --format jsonl").env("PATH", "").output().unwrap();
    let (stdout, stderr) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(stderr.starts_with("error: a.pdf: left out page 1: Tesseract is needed"), "{stderr}");
    assert!(run.status.code() == Some(1) && stdout.contains(r#""verb":"make""#), "{stdout}");
}

#[test]
fn events_cite_their_page_or_time_also_from_the_library() {
    let cues = "1\n00:00:01,000 --> 00:00:02,000\nYesterday Bo\n\n2\n00:01:02,000 --> 00:01:03,000\nleft.\n";
    let folder = Folder::with(&[("a.pdf", &half_scanned()), ("b.srt", cues)]);
    assert_eq!(folder.run("add a.pdf b.srt").code, Some(0));
    let cited: Vec<_> = folder.rows("events").iter().map(|row| json!([row["page"], row["timecode"]])).collect();
    assert_eq!(cited, [json!([2, null]), json!([null, "00:01:02"])]);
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
