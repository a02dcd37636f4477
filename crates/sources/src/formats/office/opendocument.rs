//! LibreOffice's own files: texts and presentations as they read with all changes accepted, and sheets.

use std::collections::HashMap;

use quick_xml::events::BytesStart;
use taleweft_document::Document;

use super::sheet::{Sheet, Workbook};
use crate::error::Cause;
use crate::format::InputFormat;
use crate::format::InputFormat::{Odt, Spreadsheet};
use crate::formats::package::Package;
use crate::formats::prose::{Gap, Prose};
use crate::formats::xml::{self, Step};

pub(crate) const CONTENT: &str = "content.xml";
pub(crate) const MANIFEST: &str = "META-INF/manifest.xml";

/// The marks of notes, comments, deleted text, and pictures' descriptions.
const LEFT_OUT: [&str; 6] = ["note-citation", "annotation", "tracked-changes", "desc", "binary-data", "ruby-text"];

/// The frames that every slide repeats.
const FURNITURE: [&str; 4] = ["page-number", "footer", "header", "date-time"];

#[derive(Clone, Copy, Default)]
struct Style {
    is_hidden: bool,
    is_raised: bool,
    is_paragraph: bool,
    /// A text box or a note would land in the middle of a sentence.
    is_boxed: bool,
}

pub(crate) fn is_spreadsheet(package: &mut Package) -> Result<bool, Cause> {
    Ok(package.part("mimetype", Odt)?.is_some_and(|media_type| media_type.contains("spreadsheet")))
}

fn content(package: &mut Package, format: InputFormat) -> Result<String, Cause> {
    if package.needed_part(MANIFEST, format)?.contains("encryption-data") {
        return Err(Cause::Encrypted);
    }
    package.needed_part(CONTENT, format)
}

pub(crate) fn document(id: &str, package: &mut Package) -> Result<Document, Cause> {
    let (mut body, mut boxes, mut slides) = (Prose::default(), Prose::default(), 0);
    let (mut styles, mut defined, mut open) = (HashMap::<String, Style>::new(), String::new(), Vec::<Style>::new());
    xml::walk(&content(package, Odt)?, Odt, |path, step| {
        let (name, mut style) = (xml::current(path), open.last().copied().unwrap_or_default());
        if let Step::Open(element) = step {
            let value = |name| xml::attribute(element, name).unwrap_or_default();
            let own = styles.get(&value("style-name")).copied().unwrap_or_default();
            let is_furniture = name == "frame" && FURNITURE.contains(&&*value("class"));
            style.is_hidden |= own.is_hidden || is_furniture || value("display") == "none";
            style.is_hidden |= LEFT_OUT.contains(&name) || path.last().is_some_and(|name| name == "svg:title");
            // A note's text stands inside its raised mark.
            style.is_raised = style.is_raised && name != "note" || own.is_raised;
            style.is_boxed |= style.is_paragraph && matches!(name, "p" | "h");
            style.is_paragraph |= matches!(name, "p" | "h");
            open.push(style);
            match name {
                "style" => defined = value("name"),
                "text-properties" if path.iter().any(|name| xml::local(name) == "style") => {
                    let is_raised = value("text-position").starts_with(|first| "s123456789".contains(first))
                        && !value("text-position").starts_with("sub");
                    styles.insert(defined.clone(), Style { is_raised, ..style });
                }
                "page" => {
                    slides += 1;
                    body.turn_to(slides);
                }
                _ => {}
            }
        } else if matches!(step, Step::Close) {
            open.pop();
        }
        let prose = if style.is_boxed { &mut boxes } else { &mut body };
        match (name, step) {
            _ if style.is_hidden || !style.is_paragraph => {}
            (_, Step::Text(text)) if style.is_raised => prose.push_raised(text),
            (_, Step::Text(text)) => prose.push(text),
            ("s" | "tab", Step::Open(_)) => prose.gap(Gap::Space),
            ("line-break", Step::Open(_)) => prose.gap(Gap::Line),
            ("p" | "h", Step::Close) => prose.gap(Gap::Paragraph),
            _ => {}
        }
    })?;
    body.append(&boxes);
    Ok(body.into_document(id, package.properties("meta.xml", Odt, ["title", "initial-creator", "creation-date"])?))
}

/// The row that is being read. Rows and cells stand once for any number of equal ones.
#[derive(Default)]
struct Row {
    number: usize,
    repeats: usize,
    /// Each filled cell's first column, its number of columns, and its value.
    cells: Vec<(usize, usize, String)>,
    width: usize,
    /// A number or a date as the cell holds it, whatever it shows.
    value: Option<String>,
    text: String,
    columns: usize,
}

fn count(element: &BytesStart, name: &str) -> usize {
    xml::attribute(element, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

pub(crate) fn sheets(package: &mut Package) -> Result<Vec<Sheet>, Cause> {
    let (mut book, mut row, mut outcome) = (Workbook::default(), Row::default(), Ok(()));
    let (mut hidden, mut defined) = (Vec::new(), None);
    xml::walk(&content(package, Spreadsheet)?, Spreadsheet, |path, step| match (xml::current(path), step) {
        _ if outcome.is_err() || path.iter().any(|name| matches!(xml::local(name), "annotation" | "frame")) => {}
        ("style", Step::Open(style)) => defined = xml::attribute(style, "name"),
        ("table-properties", Step::Open(style)) if xml::attribute(style, "display").is_some_and(|it| it == "false") => {
            hidden.push(defined.take());
        }
        ("table", Step::Open(table)) => {
            let is_hidden = hidden.contains(&xml::attribute(table, "style-name"));
            book.start(xml::attribute(table, "name").unwrap_or_default(), is_hidden);
            row = Row::default();
        }
        ("table-row", Step::Open(element)) => {
            row = Row {
                number: row.number + row.repeats,
                repeats: count(element, "number-rows-repeated"),
                ..Row::default()
            };
        }
        ("table-cell" | "covered-table-cell", Step::Open(cell)) => {
            row.value = xml::attribute(cell, "date-value").or(xml::attribute(cell, "value"));
            (row.text, row.columns) = (String::new(), count(cell, "number-columns-repeated"));
        }
        ("table-cell" | "covered-table-cell", Step::Close) => {
            let value = row.value.take().unwrap_or_else(|| row.text.trim_end_matches('\n').into());
            row.cells.extend((!value.is_empty() && row.columns > 0).then_some((row.width, row.columns, value)));
            row.width += row.columns;
        }
        ("table-row", Step::Close) if !row.cells.is_empty() => {
            outcome = (row.number..row.number + row.repeats).try_for_each(|number| {
                let mut cells =
                    row.cells.iter().flat_map(|(first, count, text)| (*first..first + count).map(move |at| (at, text)));
                cells.try_for_each(|(column, text)| book.put(number, column, text.clone()))
            });
        }
        ("p" | "span" | "a", Step::Text(text)) => row.text += text,
        ("s", Step::Open(spaces)) => row.text += &" ".repeat(count(spaces, "c").min(80)),
        ("tab", Step::Open(_)) => row.text.push('\t'),
        ("p", Step::Close) | ("line-break", Step::Open(_)) => row.text.push('\n'),
        _ => {}
    })?;
    outcome.map(|()| book.sheets)
}
