use lopdf::{Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary};
use serde_json::json;

use crate::{check, check_cuts, check_damage, check_fields, first, offset_of};

pub fn pdf(pages: &[String], password: Option<&str>) -> Vec<u8> {
    let white = dictionary! {"Subtype" => "Image", "Width" => 40, "Height" => 40, "BitsPerComponent" => 8};
    with_picture(pages, password, Stream::new(white, vec![255; 1600]))
}

/// Pages with these operators. `/F` is Courier, `/H` Helvetica, `/D` a font with its own names for some codes, `/Scan`
/// the picture, and `/Loop` a form that draws itself.
pub fn with_picture(pages: &[String], password: Option<&str>, picture: Stream) -> Vec<u8> {
    let mut pdf = Document::with_version("1.5");
    let tree = pdf.new_object_id();
    let font = |name: &str, encoding: Object| {
        dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => name, "Encoding" => encoding}
    };
    let names =
        dictionary! {"Differences" => vec![1.into(), "uni0065".into(), "f_i".into(), "a.sc".into(), "odd".into()]};
    let usual = |name| font(name, "WinAnsiEncoding".into());
    let fonts = dictionary! {"F" => usual("Courier"), "H" => usual("Helvetica"), "D" => font("Courier", names.into())};
    let scan = pdf.add_object(picture);
    let form = pdf.add_object(Stream::new(dictionary! {"Subtype" => "Form"}, b"/Loop Do /Loop Do".to_vec()));
    let mut kids = Vec::<Object>::new();
    for page in pages {
        let content = pdf.add_object(Stream::new(dictionary! {}, page.as_bytes().to_vec()));
        kids.push(pdf.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content}).into());
    }
    let resources = dictionary! {"Font" => fonts, "XObject" => dictionary! {"Scan" => scan, "Loop" => form}};
    let count = kids.len() as i64;
    pdf.set_object(tree, dictionary! {"Type" => "Pages", "Kids" => kids, "Count" => count, "Resources" => resources});
    let root = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
    let text = Object::string_literal::<&str>;
    let info = pdf.add_object(dictionary! {"Title" => text("Tea"), "CreationDate" => text("D:20050303120000Z")});
    pdf.trailer.extend(&dictionary! {"Root" => root, "Info" => info, "ID" => vec![text("a"), text("a")]});
    if let Some(user_password) = password {
        let permissions = Permissions::all();
        let version = EncryptionVersion::V1 { document: &pdf, owner_password: "owner", user_password, permissions };
        pdf.encrypt(&EncryptionState::try_from(version).unwrap()).unwrap();
    }
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    bytes
}

fn page(number: usize, lines: &[&str]) -> String {
    let body: String = lines.iter().map(|line| format!("({line}) ' ")).collect();
    format!("BT /F 10 Tf 12 TL 50 800 Td (Harbour Tales) Tj 0 -50 Td {body} ET BT /F 10 Tf 90 30 Td ({number}) Tj ET")
}

fn story(password: Option<&str>) -> Vec<u8> {
    let first = page(
        1,
        &["The keeper opened the shut-", "ters and saw a weather-", "stained boat.", "", "She went out to look at the"],
    );
    pdf(&[first, page(2, &["boat and found it empty."])], password)
}

const STORY: &str = "a.pdf=The keeper opened the shutters and saw a weather-stained boat.\n\n\
                     She went out to look at the boat and found it empty.";

#[test]
fn lines_become_paragraphs_without_heads_and_hyphens() {
    check("a.pdf", story(None), &[STORY]);
    check_fields("a.pdf", story(None), json!({"title": "Tea", "date": "2005-03-03"}));
    let document = first("a.pdf", story(None));
    assert_eq!(["look", "boat and"].map(|words| document.page_at(offset_of(&document, words))), [Some(1), Some(2)]);
}

#[test]
fn what_cannot_be_read_is_named() {
    check("a.pdf", story(Some("secret")), &["a.pdf: it is encrypted"]);
    check("a.pdf", story(Some("")), &[STORY]);
    check("a.pdf", pdf(&["/Scan Do".into()], None), &["a.pdf: it holds no text"]);
    check("a.pdf", pdf(&["/Loop Do".into()], None), &["a.pdf: it is built too intricately"]);
    check_damage("a.pdf", &story(None));
    check_cuts("a.pdf", &story(None), (3..story(None).len() - 5).step_by(97));
}

#[test]
fn text_is_found_among_strokes_and_pictures() {
    let (strokes, picture) = ("10.5 -2 m 3 .4 l S\n".repeat(30_000), "BI /W 1 /H 1 /BPC 8 /CS /G ID ( EI\n");
    let lines = ["Ada (yes) came", "home."].map(|line| format!("({line}) ' "));
    let drawing =
        format!("{strokes}{picture}BT /F 10 Tf 12 TL 50 800 Td {}{strokes}{strokes}{} ET", lines[0], lines[1]);
    check("a.pdf", pdf(&[drawing], None), &["a.pdf=Ada (yes) came home."]);
}

#[test]
fn what_would_take_too_much_memory_is_refused() {
    let refused = ["a.pdf: it is built too intricately"];
    check("a.pdf", pdf(&["0 ".repeat(600_000) + "l"], None), &refused);
    let with = |objects: String| [story(None), format!("\n{objects}\n%%EOF").into()].concat();
    check("a.pdf", with(format!("90 0 obj [(stream) {}] endobj", "[0]".repeat(300_000))), &refused);
    check("a.pdf", with(format!("90 0 obj [{}] endobj ", "[]".repeat(100_000)).repeat(30)), &refused);

    // The writer would drop a stream of objects, so this one gets its type afterwards.
    let index = "90 0 ".repeat(100);
    let objects = format!("{index}[{}]", "[]".repeat(100_000));
    let about = dictionary! {"Type" => "ObjXXX", "N" => 100, "First" => index.len() as i64};
    let (mut pdf, mut bytes) = (Document::load_mem(&story(None)).unwrap(), Vec::new());
    pdf.add_object(Stream::new(about, objects.into()));
    pdf.save_to(&mut bytes).unwrap();
    let at = bytes.windows(6).position(|name| name == b"ObjXXX").unwrap();
    bytes[at..at + 6].copy_from_slice(b"ObjStm");
    check("a.pdf", bytes, &refused);
}
