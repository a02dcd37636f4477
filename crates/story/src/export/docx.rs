//! A story as a Word document.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Outline;
use super::markup::{caption, paragraphs, see_also};
use crate::Step;

const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/// Each style's id and name, and the properties of its paragraphs and of its letters.
const STYLES: [[&str; 4]; 6] = [
    ["Normal", "Normal", r#"<w:spacing w:after="120"/>"#, r#"<w:sz w:val="22"/>"#],
    ["Title", "Title", r#"<w:spacing w:after="120"/>"#, r#"<w:b/><w:sz w:val="44"/>"#],
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:spacing w:before="320" w:after="80"/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:sz w:val="28"/>"#,
    ],
    ["Aside", "Aside", r#"<w:spacing w:after="120"/>"#, r#"<w:i/><w:sz w:val="20"/>"#],
    ["Quote", "Quote", r#"<w:keepNext/><w:spacing w:after="60"/><w:ind w:left="480"/>"#, r#"<w:sz w:val="22"/>"#],
    ["Credit", "Credit", r#"<w:spacing w:after="120"/><w:ind w:left="480"/>"#, r#"<w:sz w:val="18"/>"#],
];

pub(super) fn write(outline: &Outline) -> Vec<u8> {
    let style = |[id, name, paragraph, letters]: [&str; 4]| {
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{letters}</w:rPr></w:style>"#
        )
    };
    let leads_to = |kind: &str, target: &str| {
        format!(
            r#"<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="rId1" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let types = format!(
        r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="{MEDIA_TYPE}.document.main+xml"/><Override PartName="/word/styles.xml" ContentType="{MEDIA_TYPE}.styles+xml"/></Types>"#
    );
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", leads_to("officeDocument", "word/document.xml")),
        ("word/_rels/document.xml.rels", leads_to("styles", "styles.xml")),
        ("word/styles.xml", format!(r#"<w:styles xmlns:w="{WORD}">{}</w:styles>"#, STYLES.map(style).concat())),
        (
            "word/document.xml",
            format!(r#"<w:document xmlns:w="{WORD}"><w:body>{}</w:body></w:document>"#, body(outline)),
        ),
    ];
    packed(&parts).expect("writing to memory does not fail")
}

fn packed(parts: &[(&str, String)]) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut file = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        file.start_file(*name, options)?;
        write!(file, r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>{xml}"#)?;
    }
    Ok(file.finish()?.into_inner())
}

fn body(outline: &Outline) -> String {
    let story = outline.story;
    let mut blocks = vec![paragraph("Title", &story.title), paragraph("Aside", &story.summary())];
    blocks.extend(story.notice.iter().map(|notice| paragraph("Normal", notice)));
    for (number, step) in outline.numbered() {
        blocks.extend((number == outline.main + 1).then(|| paragraph("Title", "Side paths")));
        blocks.push(paragraph("Heading1", &format!("{number}. {}", step.heading(number))));
        blocks.extend(contents(step));
        let choices = outline.choices(number, step).map(|(to, words)| format!("{words} → {to}"));
        blocks.extend(choices.chain(step.links.iter().map(see_also)).map(|words| paragraph("Aside", &words)));
    }
    blocks.concat()
}

/// Of a picture it has only the words.
fn contents(step: &Step) -> Vec<String> {
    let picture = step.picture.iter().flat_map(|picture| [picture.alt.clone(), caption(picture)]);
    let asides = [step.setting()].into_iter().chain(step.leg.map(|leg| leg.in_words())).chain(picture);
    let mut blocks: Vec<String> = asides.map(|aside| paragraph("Aside", &aside)).collect();
    blocks.extend(paragraphs(&step.text).iter().map(|text| paragraph("Normal", text)));
    for passage in &step.passages {
        blocks.extend(paragraphs(passage.shown()).iter().map(|text| paragraph("Quote", text)));
        blocks.push(paragraph("Credit", &format!("— {}", passage.full_credit())));
    }
    blocks
}

fn paragraph(style: &str, text: &str) -> String {
    if text.trim().is_empty() {
        return String::new();
    }
    // XML has no way to write these.
    let text = text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"#)
}
