//! The cells of Excel's workbooks (ECMA-376, part 1, 18.2 to 18.4).

use std::collections::HashMap;

use taleweft_document::{Date, Precision};

use super::sheet::{Sheet, Workbook};
use crate::error::Cause;
use crate::format::InputFormat::Spreadsheet;
use crate::formats::package::Package;
use crate::formats::xml::{self, Step};

pub(crate) const WORKBOOK: &str = "xl/workbook.xml";

const SECONDS_A_DAY: i64 = 86_400;

/// What all sheets share.
#[derive(Default)]
struct Shared {
    strings: Vec<String>,
    /// For each style, whether it shows a number as a date or a time.
    date_styles: Vec<bool>,
    counts_from_1904: bool,
}

#[derive(Default)]
struct Cell {
    kind: String,
    style: usize,
    value: String,
}

pub(crate) fn sheets(package: &mut Package) -> Result<Vec<Sheet>, Cause> {
    let mut parts = package.related(WORKBOOK, "/worksheet", Spreadsheet)?;
    let (mut shared, mut listed, mut book) = (Shared::default(), Vec::new(), Workbook::default());
    xml::walk(&package.needed_part(WORKBOOK, Spreadsheet)?, Spreadsheet, |path, step| {
        let Step::Open(element) = step else { return };
        let value = |name| xml::attribute(element, name).unwrap_or_default();
        match xml::current(path) {
            "workbookPr" => shared.counts_from_1904 |= matches!(&*value("date1904"), "1" | "true"),
            "sheet" => {
                let is_hidden = matches!(&*value("state"), "hidden" | "veryHidden");
                listed.extend(parts.remove(&value("id")).map(|part| (value("name"), is_hidden, part)));
            }
            _ => {}
        }
    })?;
    if let Some(part) = package.related(WORKBOOK, "/sharedStrings", Spreadsheet)?.into_values().next() {
        shared.strings = strings(&package.needed_part(&part, Spreadsheet)?)?;
    }
    if let Some(styles) = package.part("xl/styles.xml", Spreadsheet)? {
        shared.date_styles = date_styles(&styles)?;
    }
    for (name, is_hidden, part) in listed {
        book.start(name, is_hidden);
        add_cells(&package.needed_part(&part, Spreadsheet)?, &shared, &mut book)?;
    }
    Ok(book.sheets)
}

/// Whether the open elements end in a cell's own text, and not in its pronunciation.
fn is_text(path: &[String]) -> bool {
    xml::current(path) == "t" && xml::current(&path[..path.len() - 1]) != "rPh"
}

fn strings(part: &str) -> Result<Vec<String>, Cause> {
    let mut strings = Vec::<String>::new();
    xml::walk(part, Spreadsheet, |path, step| match (step, strings.last_mut()) {
        (Step::Open(_), _) if xml::current(path) == "si" => strings.push(String::new()),
        (Step::Text(text), Some(string)) if is_text(path) => string.push_str(text),
        _ => {}
    })?;
    Ok(strings)
}

fn date_styles(part: &str) -> Result<Vec<bool>, Cause> {
    let (mut own, mut styles) = (HashMap::new(), Vec::new());
    xml::walk(part, Spreadsheet, |path, step| {
        let Step::Open(element) = step else { return };
        let format: u32 = xml::attribute(element, "numFmtId").and_then(|id| id.parse().ok()).unwrap_or_default();
        match (xml::current(&path[..path.len() - 1]), xml::current(path)) {
            ("numFmts", "numFmt") => {
                _ = own.insert(format, shows_date(&xml::attribute(element, "formatCode").unwrap_or_default()))
            }
            ("cellXfs", "xf") => styles
                .push(own.get(&format).copied().unwrap_or(matches!(format, 14..=22 | 27..=36 | 45 | 47 | 50..=58))),
            _ => {}
        }
    })?;
    Ok(styles)
}

/// Whether a number's format has a letter of a date outside its quotes, brackets and escapes. `[h]` is a duration.
fn shows_date(format: &str) -> bool {
    let (mut signs, mut has_letter) = (format.chars(), false);
    while let Some(sign) = signs.next() {
        match sign {
            '"' => _ = signs.find(|&next| next == '"'),
            '[' => _ = signs.find(|&next| next == ']'),
            '\\' | '_' | '*' => _ = signs.next(),
            _ => has_letter |= "dmyhs".contains(sign.to_ascii_lowercase()),
        }
    }
    has_letter && !format.to_lowercase().contains("[h")
}

fn add_cells(sheet: &str, shared: &Shared, book: &mut Workbook) -> Result<(), Cause> {
    // Both count from 1. A row or a cell that names no place follows the one before.
    let (mut row, mut column, mut cell, mut outcome) = (0, 0, Cell::default(), Ok(()));
    xml::walk(sheet, Spreadsheet, |path, step| match (xml::current(path), step) {
        ("row", Step::Open(element)) => {
            (row, column) = (
                xml::attribute(element, "r")
                    .and_then(|number| number.parse::<u32>().ok())
                    .map_or(row + 1, |it| it as usize),
                0,
            );
        }
        ("c", Step::Open(element)) => {
            let value = |name| xml::attribute(element, name).unwrap_or_default();
            let place = value("r");
            let (letters, digits) = place.split_at(place.bytes().take(3).take_while(u8::is_ascii_uppercase).count());
            let named = letters.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter - b'@'));
            (row, column) =
                (digits.parse::<u32>().map_or(row, |it| it as usize), if named > 0 { named } else { column + 1 });
            cell = Cell { kind: value("t"), style: value("s").parse().unwrap_or_default(), value: String::new() };
        }
        (name, Step::Text(text)) if name == "v" || is_text(path) => cell.value += text,
        ("c", Step::Close) if outcome.is_ok() => {
            outcome = book.put(row.saturating_sub(1), column, shared.text_of(std::mem::take(&mut cell)));
        }
        _ => {}
    })?;
    outcome
}

impl Shared {
    fn text_of(&self, Cell { kind, style, value }: Cell) -> String {
        match (&*kind, value.parse::<f64>()) {
            ("s", Ok(index)) => unescaped(self.strings.get(index as usize).map_or("", String::as_str)),
            ("b", Ok(truth)) => (truth != 0.0).to_string(),
            ("e", _) => String::new(),
            ("" | "n", Ok(number)) => {
                let is_date = self.date_styles.get(style) == Some(&true);
                is_date.then(|| self.moment(number)).flatten().unwrap_or_else(|| number.to_string())
            }
            _ => unescaped(&value),
        }
    }

    /// A count of days in ISO 8601.
    fn moment(&self, days: f64) -> Option<String> {
        let seconds = Some((days * SECONDS_A_DAY as f64).round() as i64).filter(|&seconds| seconds >= 0)?;
        let (days, clock) = (i32::try_from(seconds / SECONDS_A_DAY).ok()?, seconds % SECONDS_A_DAY);
        let first = match days {
            _ if self.counts_from_1904 => Date::new(1904, Some(1), Some(1)),
            // Excel counts a 29 February 1900, which never was.
            ..60 => Date::new(1899, Some(12), Some(31)),
            _ => Date::new(1899, Some(12), Some(30)),
        };
        let date = first?.shifted(days, Precision::Day)?;
        let time = format!("{:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60);
        Some(match (days, clock) {
            (0, _) => time,
            (_, 0) => date.to_string(),
            _ => format!("{date}T{time}"),
        })
    }
}

/// Excel writes a control character as `_x000D_`.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        let code = after.get(..5).and_then(|code| u32::from_str_radix(code.strip_suffix('_')?, 16).ok());
        let sign = code.and_then(char::from_u32);
        plain.extend([before, &sign.map_or("_x".into(), String::from)]);
        text = &after[if sign.is_some() { 5 } else { 0 }..];
    }
    plain + text
}
