use serde_json::json;

use crate::archives::zipped;
use crate::mail::compound;
use crate::{check, check_cuts, check_damage, check_fields, first, offset_of};

fn package(parts: &[(&str, &str)]) -> Vec<u8> {
    zipped(&parts.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>())
}

fn open_document(kind: &str, content: &str) -> Vec<u8> {
    let meta = "<m><dc:title>Tea</dc:title><meta:creation-date>2005-03-03</meta:creation-date></m>";
    package(&[("mimetype", kind), ("META-INF/manifest.xml", "<m/>"), ("content.xml", content), ("meta.xml", meta)])
}

#[test]
fn word_s_earlier_formatting_and_deleted_paragraph_ends_do_not_count() {
    let run = |look: &str, text: &str| format!("<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>");
    let before = |look: &str| format!("<w:rPrChange><w:rPr>{look}</w:rPr></w:rPrChange>");
    let runs = [
        run(&before("<w:vanish/>"), "Ada"),
        run("<w:vertAlign w:val='superscript'/>", "1"),
        run(&format!("<w:vanish/>{}", before("<w:vanish w:val='0'/>")), " secretly"),
    ];
    let body = format!(
        "<w:body><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p><w:p>{}</w:p></w:body>",
        runs.concat(),
        run("", " came.")
    );
    check("a.docx", package(&[("word/document.xml", &body)]), &["a.docx=Ada came."]);
}

#[test]
fn word_s_notes_follow_its_body() {
    let part =
        |text: &str| format!("<w:n><w:p><w:r><w:separator/></w:r></w:p><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:n>");
    let link = |kind: &str| format!("<Relationship Id='{kind}' Type='x/{kind}' Target='{kind}.xml'/>");
    let docx = package(&[
        ("word/document.xml", &part("Ada came.")),
        ("word/_rels/document.xml.rels", &format!("<r>{}{}</r>", link("endnotes"), link("footnotes"))),
        ("word/footnotes.xml", &part(" She was late.")),
        ("word/endnotes.xml", &part("See the log.")),
    ]);
    check("a.docx", docx, &["a.docx=Ada came.\n\nShe was late.\n\nSee the log."]);
}

#[test]
fn an_open_document_gives_its_body_and_then_its_notes_and_boxes() {
    let content = "<d><style:style style:name='H'><style:text-properties text:display='none'/></style:style>\
        <text:tracked-changes><text:p>Gone.</text:p></text:tracked-changes><text:h>Tea</text:h>\n\
        <text:p>Ada<text:note><text:note-citation>1</text:note-citation><text:p>A note.</text:p></text:note><text:s/>ma<draw:frame><text:p>A box.</text:p></draw:frame>de\
        <text:span text:style-name='H'> bad</text:span> tea.</text:p></d>";
    let odt = open_document("text", content);
    check("a.odt", &odt, &["a.odt=Tea\n\nAda made tea.\n\nA note.\n\nA box."]);
    check_fields("a.odt", &odt, json!({"title": "Tea", "date": "2005-03-03"}));
    check_damage("a.odt", &odt);
    let locked = package(&[("META-INF/manifest.xml", "<m><m:encryption-data/></m>"), ("content.xml", "")]);
    check("a.odt", locked, &["a.odt: it is encrypted"]);
}

#[test]
fn slides_follow_their_list_with_their_notes() {
    let link =
        |id: &str, kind: &str, target: &str| format!("<Relationship Id='{id}' Type='x/{kind}' Target='{target}'/>");
    let shape = |holder: &str, text: &str| {
        format!("<p:sp><p:ph type='{holder}'/><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:sp>")
    };
    let pptx = package(&[
        ("ppt/presentation.xml", "<p><p:sldId id='1' r:id='b'/><p:sldId id='2' r:id='a'/></p>"),
        (
            "ppt/_rels/presentation.xml.rels",
            &format!("<r>{}{}</r>", link("a", "slide", "s/1.xml"), link("b", "slide", "/ppt/s/2.xml")),
        ),
        ("ppt/s/1.xml", &format!("<s>{}{}</s>", shape("title", "Bo left."), shape("sldNum", "2"))),
        ("ppt/s/2.xml", &shape("body", "Ada came.")),
        ("ppt/s/_rels/2.xml.rels", &link("n", "notesSlide", "../n.xml")),
        ("ppt/n.xml", &shape("body", "She was late.")),
    ]);
    check("a.pptx", &pptx, &["a.pptx=Ada came.\n\nShe was late.\n\nBo left."]);
    let document = first("a.pptx", pptx);
    assert_eq!(["late", "Bo"].map(|words| document.page_at(offset_of(&document, words))), [Some(1), Some(2)]);
}

#[test]
fn rich_text_loses_its_control_words() {
    let rtf = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset238 Arial;}}{\info{\title Tea}{\author Ada}{\creatim\yr2005\mo3\dy3}}
{\*\generator Pen;}{\header Page}Zo\'eb{\super 1}{\footnote A note.} met {\f1 Wa\'b3\'easa}{\v  alone} {\pict\bin2 }{}\par
\ldblquote Caf\u233\'3f \{\uc0\u-10179\uc1\u-8704?\}\rdblquote {\field{\*\fldinst PAGE}{\fldrslt  ope}}n
ed.}";
    check("a.rtf", rtf, &["a.rtf=Zoë met Wałęsa\n\n“Café {😀}” opened.\n\nA note."]);
    let starred = r"{\rtf1 Ada{\super\chftn{\*\footnote\chftn\pard 2 cups.}} came.{\header{\*\footnote No.}}}";
    check("a.rtf", starred, &["a.rtf=Ada came.\n\n2 cups."]);
    check_fields("a.doc", rtf, json!({"title": "Tea", "author": "Ada", "date": "2005-03-03"}));
    check_cuts("a.rtf", rtf.as_bytes(), (1..rtf.len()).step_by(7));
    check_damage("a.rtf", rtf.as_bytes());
    check("a.rtf", r"{\rtf1".to_owned() + &"{".repeat(500), &["a.rtf: it has over 400"]);
}

fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let each = |write: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(at, it)| write(at, it.0)).collect::<String>()
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let listed = each(&|at, name| format!("<sheet name='{name}' sheetId='{at}' r:id='r{at}'/>"));
    let links =
        each(&|at, _| format!("<Relationship Id='r{at}' Type='{kinds}/worksheet' Target='worksheets/{at}.xml'/>"));
    let mut parts = vec![
        (
            "_rels/.rels".to_owned(),
            format!(
                "<Relationships><Relationship Id='r' Type='{kinds}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
            ),
        ),
        ("xl/workbook.xml".into(), format!("<workbook xmlns:r='{kinds}'><sheets>{listed}</sheets></workbook>")),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!(
                "<Relationships>{links}<Relationship Type='{kinds}/sharedStrings' Target='s.xml'/></Relationships>"
            ),
        ),
        (
            "xl/s.xml".into(),
            "<sst><si><t>No</t></si><si><r><t>Bo</t></r><r><t>_x0020_left.</t></r><rPh><t>bo</t></rPh></si></sst>"
                .into(),
        ),
        (
            "xl/styles.xml".into(),
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>".into(),
        ),
    ];
    let sheet = |(at, it): (usize, &(_, &str))| {
        (format!("xl/worksheets/{at}.xml"), format!("<worksheet><sheetData>{}</sheetData></worksheet>", it.1))
    };
    parts.extend(sheets.iter().enumerate().map(sheet));
    package(&parts.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
}

#[test]
fn a_workbook_s_sheets_are_tables() {
    let cell = |at: &str, text: &str| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let texts = format!(
        "<row>{}</row><row>{}{}{}</row><row><c r='B4'><v>7</v></c>{}<c r='D4' s='1'><v>38414</v></c></row><row>{}</row>",
        cell("A1", "Letters"),
        cell("B3", "id"),
        cell("C3", "Text"),
        cell("D3", "date"),
        cell("C4", "\"Go,\" she\nsaid."),
        "<c r='C1000000' t='s'><v>1</v></c>",
    );
    let figures = format!("<row>{}</row>", cell("XFD1", "sum"));
    let book = xlsx(&[("Letters", &texts), ("Sums", &figures)]);
    check(
        "a.xlsx",
        &book,
        &["7=\"Go,\" she\nsaid.", "a.xlsx#2=Bo left.", "a.xlsx/Sums, line 1: left out: no column is named"],
    );
    check_fields("a.xlsx", &book, json!({"date": "2005-03-03"}));
    check("a.xlsx", xlsx(&[("Sums", &figures)]), &["a.xlsx, line 1: no column is named"]);
    check_cuts("a.xlsx", &book, (1..book.len()).step_by(301));
}

#[test]
fn an_open_sheet_s_repeats_are_spelled_out_within_a_limit() {
    let cell = |about: &str, text: &str| format!("<t:table-cell {about}><text:p>{text}</text:p></t:table-cell>");
    let ods = |rows: usize, text: &str| {
        let (header, row) =
            (cell("", "text") + &cell("", "date"), cell("", text) + &cell("o:date-value='2005-03-03'", "3/3/05"));
        let rest = "<t:table-row t:number-rows-repeated='1000000'><t:table-cell t:number-columns-repeated='16384'/></t:table-row>";
        let rows = format!(
            "<t:table-row>{header}</t:table-row><t:table-row t:number-rows-repeated='{rows}'>{row}</t:table-row>"
        );
        open_document("spreadsheet", &format!("<t:table>{rows}{rest}</t:table>"))
    };
    check("a.ods", ods(2, "Ada<text:s/>came."), &["a.ods#1=Ada came.", "a.ods#2=Ada came."]);
    check_fields("a.ods", ods(1, "A"), json!({"date": "2005-03-03"}));
    check("a.ods", ods(1_000_000, &"a".repeat(100_000)), &["a.ods: this workbook is over the limit"]);
}

#[test]
fn locked_and_unknown_files_of_the_older_kind_are_named() {
    check("a.xlsx", compound(&[("EncryptedPackage", vec![])]), &["a.xlsx: it is encrypted"]);
    check("a.doc", compound(&[("WordDocument", vec![1; 12])]), &["a.doc: it is encrypted"]);
    check("a.doc", compound(&[("VisioDocument", vec![])]), &["a.doc: this is an office file of a rare kind"]);
}
