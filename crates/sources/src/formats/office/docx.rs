//! A Word document's body and notes, as they read with all changes accepted.

use taleweft_document::{Document, Fields};

use crate::error::Cause;
use crate::fields::present;
use crate::format::InputFormat;
use crate::format::InputFormat::Docx;
use crate::formats::package::Package;
use crate::formats::prose::{Gap, Prose};
use crate::formats::xml::{self, Step};

/// Word on the web writes the second.
pub(crate) const BODIES: [&str; 2] = ["word/document.xml", "word/document2.xml"];

/// Deleted and moved-away text, earlier formatting, and text boxes, which would land in the middle of a sentence.
const LEFT_OUT: [&str; 6] = ["del", "moveFrom", "rPrChange", "pPrChange", "txbxContent", "Fallback"];

/// The body, or the text boxes.
#[derive(Default)]
struct Flow {
    prose: Prose,
    is_hidden: bool,
    is_raised: bool,
    is_title: bool,
    /// Whether the paragraph's end is deleted, so that it runs on into the next.
    runs_on: bool,
}

pub(crate) fn document(id: &str, package: &mut Package) -> Result<Document, Cause> {
    let body = BODIES[usize::from(!package.has(BODIES[0]))];
    let (mut prose, styled_title) = text(&package.needed_part(body, Docx)?)?;
    for kind in ["/footnotes", "/endnotes"] {
        if let Some(part) = package.related(body, kind, Docx)?.into_values().min()
            && let Some(notes) = package.part(&part, Docx)?
        {
            prose.append(&text(&notes)?.0);
        }
    }
    let mut fields = present([("title", styled_title.as_deref())]);
    fields.extend(properties(package, Docx)?);
    Ok(prose.into_document(id, fields))
}

/// A part's paragraphs and then its text boxes, and the first paragraph that has the style of a title.
fn text(part: &str) -> Result<(Prose, Option<String>), Cause> {
    let (mut main, mut boxes, mut styled_title) = (Flow::default(), Flow::default(), None);
    xml::walk(part, Docx, |path, step| {
        let Some((name, outer)) = path.split_last().map(|(name, outer)| (xml::local(name), outer)) else { return };
        let mut around = outer.iter().map(|name| xml::local(name)).filter(|name| LEFT_OUT.contains(name));
        let flow = match (around.next(), around.next()) {
            (None, _) => &mut main,
            (Some("txbxContent"), None) => &mut boxes,
            _ => return,
        };
        let value = |element| xml::attribute(element, "val").unwrap_or_default();
        match (name, step) {
            ("r", Step::Open(_)) => (flow.is_hidden, flow.is_raised) = (false, false),
            ("vanish", Step::Open(element)) => flow.is_hidden = !matches!(&*value(element), "0" | "false" | "off"),
            ("vertAlign", Step::Open(element)) => flow.is_raised = value(element) == "superscript",
            ("pStyle", Step::Open(element)) => flow.is_title = value(element) == "Title",
            ("del" | "moveFrom", Step::Open(_)) => {
                flow.runs_on |= outer.iter().rev().take(2).map(|name| xml::local(name)).eq(["rPr", "pPr"]);
            }
            ("t", Step::Text(_)) if flow.is_hidden => {}
            ("t", Step::Text(text)) if flow.is_raised => flow.prose.push_raised(text),
            ("t", Step::Text(text)) => flow.prose.push(text),
            ("tab" | "ptab", Step::Open(_)) if xml::current(outer) == "r" => flow.prose.gap(Gap::Space),
            ("br" | "cr", Step::Open(_)) => flow.prose.gap(Gap::Line),
            ("noBreakHyphen", Step::Open(_)) => flow.prose.push("-"),
            ("p", Step::Close) if std::mem::take(&mut flow.runs_on) => {}
            ("p" | "tc", Step::Close) => {
                if std::mem::take(&mut flow.is_title) && styled_title.is_none() {
                    styled_title = flow.prose.as_str().rsplit("\n\n").next().map(str::to_owned);
                }
                flow.prose.gap(Gap::Paragraph);
            }
            _ => {}
        }
    })?;
    main.prose.append(&boxes.prose);
    Ok((main.prose, styled_title))
}

/// The title, author and date of any Office Open XML file.
pub(super) fn properties(package: &mut Package, format: InputFormat) -> Result<Fields, Cause> {
    package.properties("docProps/core.xml", format, ["title", "creator", "created"])
}
