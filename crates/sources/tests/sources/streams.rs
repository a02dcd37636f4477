use std::fs::File;
use std::io::Write;

use taleweft_sources::{Compression, InputOptions, limits, parse_file};

use crate::{check, check_cuts, load_with};

pub fn packed(compression: Compression, bytes: &[u8]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut compressor = compression.pack(File::create(&file).unwrap()).unwrap();
    compressor.write_all(bytes).unwrap();
    compressor.end().unwrap();
    std::fs::read(file).unwrap()
}

#[test]
fn packed_files_are_read_through_all_members_and_a_cut_is_named() {
    for (compression, name) in
        [(Compression::Gzip, "a.txt.gz"), (Compression::Xz, "a.xz"), (Compression::Zstd, "a.zst")]
    {
        let both = [packed(compression, b"Ada came. "), packed(compression, b"Bo left.")].concat();
        check(name, &both, &[&format!("{name}=Ada came. Bo left.")]);
        check(name, &both[..both.len() - 5], &[&format!("{name}: the packed data is cut short")]);
        check_cuts(name, &both, 1..12);
    }
}

#[test]
fn limits_hold_for_size_and_for_unpacking() {
    let megabyte = packed(Compression::Zstd, &vec![b'a'; 1 << 20]);
    for name in ["a.txt.zst", "a.jsonl.zst", "a.csv.zst", "a.html.zst", "a.pdf.zst"] {
        let errors = load_with(name, megabyte.repeat(4000), InputOptions::default());
        assert!(matches!(&errors[..], [Err(error)] if error.contains("unpacks to over 200 times")), "{errors:?}");
    }
    check("a.txt", vec![b'a'; limits::TEXT + 1], &["a.txt: this text is over the limit"]);
    let lines = "a".repeat(limits::RECORD + 9) + "\n{\"text\": \"A\"}";
    check("a.jsonl", lines, &["a.jsonl, line 1: this line is over the limit", "a.jsonl#2=A"]);
}

#[test]
fn what_is_no_document_may_be_longer_than_a_text() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, vec![b'a'; limits::TEXT + 1]).unwrap();
    assert_eq!(parse_file::<String>(file.path(), "as a story").unwrap().len(), limits::TEXT + 1);
    let model = "a".repeat(limits::RECORD);
    check("a.jsonl", format!(r#"{{"taleweft_library": "{model}", "text": ""}}"#), &["a.jsonl#1="]);
}

#[test]
fn byte_order_marks_are_honoured() {
    let utf_16: Vec<u8> = "\u{feff}text\nCafé".encode_utf16().flat_map(u16::to_le_bytes).collect();
    check("a.csv", &utf_16, &["a.csv#1=Café"]);
    check("a.txt", &utf_16[..utf_16.len() - 1], &["a.txt=text\nCaf\u{fffd}"]);
    check("a.txt", "\u{feff}Café", &["a.txt=Café"]);
    check("a.txt", "", &["a.txt="]);
}

#[test]
fn old_line_ends_and_stray_bytes_are_read() {
    check("a.jsonl", "{\"text\": \"A\"},\r{\"text\": \"B\"}\r", &["a.jsonl#1=A", "a.jsonl#2=B"]);
    check("a.conllu", "# newdoc id = a\r1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\r", &["a=Go"]);
    check("a.txt", "Ada\0 left.", &["a.txt=Ada\0 left."]);
}

#[test]
fn older_encodings_are_detected_and_binary_data_is_named() {
    for text in ["Café", "It cost £5.", "“Zoë’s here” – at last…", "Señor Müller paid 20 € for crème brûlée."]
    {
        let old = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
        check("a.txt", old(text), &[&format!("a.txt={text}")]);
        check("a.csv", old(&format!("id;text\n1;Tea\n2;{text}")), &["1=Tea", &format!("2={text}")]);
    }
    let russian = "He wrote Война и мир at home.";
    check("a.txt", encoding_rs::WINDOWS_1251.encode(russian).0, &[&format!("a.txt={russian}")]);
    check("a.txt", ["Zoë’s ".as_bytes(), b"\xff"].concat(), &["a.txt=Zoë’s \u{fffd}"]);
    check("a.txt", b"\x89XYZ\r\n\x1a\n\0\0\0\rIHDR", &["a.txt: this is binary"]);
}
