//! Real scans, which Poppler renders and Tesseract reads.

use std::fs;
use std::process::Command;

use lopdf::{Stream, dictionary};
use taleweft_sources::{InputOptions, Inputs};

use crate::archives::zipped;
use crate::pdf::{pdf, with_picture};
use crate::{check, first, offset_of};

const TEXT: &str = "The keeper opened the shutters and saw a boat in the square.";

const WHOLE_PAGE: &str = "q 612 0 0 792 0 0 cm /Scan Do Q ";

/// A picture of the text, 700 pixels by 160, with these options of `pdftoppm`.
fn scan(options: &[&str]) -> Vec<u8> {
    let (folder, page) = (
        tempfile::tempdir().unwrap(),
        "BT /H 12 Tf 14 TL 10 775 Td (The keeper opened the shut-) Tj (ters and saw a boat in the square.) ' ET",
    );
    fs::write(folder.path().join("a.pdf"), pdf(&[page.into()], None)).unwrap();
    let mut command = Command::new("pdftoppm");
    let run =
        command.args(["-r", "200", "-W", "700", "-H", "160"]).args(options).arg(folder.path().join("a.pdf")).output();
    run.expect("the tests need Poppler's pdftoppm").stdout
}

fn picture(bits: i64, bytes: &[u8]) -> Stream {
    let about = dictionary! {"Subtype" => "Image", "Width" => 700, "Height" => 160, "BitsPerComponent" => bits, "ColorSpace" => "DeviceGray"};
    Stream::new(about, bytes.into())
}

fn gray() -> Stream {
    let file = scan(&["-gray"]);
    picture(8, &file[file.len() - 700 * 160..])
}

fn typed(text: &str) -> String {
    format!("BT /F 10 Tf 72 30 Td ({text}) Tj ET")
}

#[test]
fn a_picture_of_text_is_recognised() {
    let png = scan(&["-png"]);
    let document = first("a.png", &png);
    assert_eq!((document.text.as_str(), &document.fields["recognised"]), (TEXT, &true.into()));
    check("a.png", &png[..png.len() / 2], &["a.png: it is damaged"]);
    let swollen = b"GIF89a\0\x80\0\x80\0\0\0\x3b";
    check("a.gif", swollen, &["a.gif: it has 32768 by 32768 pixels"]);
    check("a.txt", "GIF89a is a format.", &["a.txt=GIF89a is a format."]);
    // Tesseract would open the files that such a "picture" names.
    check("a.png", "letter.png\nreport.png\n", &["a.png: not valid as a picture"]);
}

#[test]
fn a_pdf_s_scans_are_read_among_its_other_pages() {
    let (mut packed, mut jpeg) = (gray(), picture(8, &scan(&["-jpeg", "-gray"])));
    packed.compress().unwrap();
    jpeg.dict.set("Filter", "DCTDecode");
    for picture in [packed, jpeg] {
        let document = first("a.pdf", with_picture(&[typed("Ada came."), WHOLE_PAGE.into()], None, picture));
        assert_eq!(document.text.as_str().replace("\n\n", " "), format!("Ada came. {TEXT}"));
        assert_eq!(document.page_at(offset_of(&document, "keeper")), Some(2));
    }
}

#[test]
fn a_scan_is_not_dated_by_the_day_of_its_scanning() {
    let date = |page: String| first("a.pdf", pdf(&[page], None)).field("date").map(String::from);
    assert_eq!(date(typed(TEXT)), Some("2005-03-03".into()));
    assert_eq!(date(WHOLE_PAGE.to_owned() + &typed(&TEXT.repeat(4))), None);
}

#[test]
fn a_page_of_several_pictures_is_drawn_first() {
    let page = [700, 400].map(|y| format!("q 252 0 0 57.6 72 {y} cm /Scan Do Q ")).concat();
    assert_eq!(first("a.pdf", with_picture(&[page], None, gray())).text.as_str().matches(TEXT).count(), 2);
}

#[test]
fn pictures_without_text_keep_their_captions_or_get_a_note() {
    let pages = [WHOLE_PAGE.to_owned() + &typed("The quay."), WHOLE_PAGE.into(), WHOLE_PAGE.into(), typed("The mill.")];
    let record =
        Inputs::from_bytes("a.pdf", pdf(&pages, None), InputOptions::default()).records().next().unwrap().unwrap();
    let (tracker, place) = (record.track().unwrap(), record.place.clone());
    let loaded = record.load().unwrap();
    let note = place.error(loaded.note().unwrap());
    assert!(note.to_string().starts_with("a.pdf: left out pages 2-3: only pictures") && !note.is_failure(), "{note}");
    assert_eq!(
        (loaded.document.text.as_str().replace("\n\n", " "), tracker.share()),
        ("The quay. The mill.".into(), 1.0)
    );
    let blank = scan(&["-png", "-y", "900"]);
    check("a.zip", zipped(&[("b.png", &blank)]), &["a.zip/b.png: left out: it holds no text"]);
}
