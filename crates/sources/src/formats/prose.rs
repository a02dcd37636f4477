//! Text that is taken out of markup: single spaces, and a blank line between paragraphs.

use taleweft_document::{Document, Fields, Locator};

/// Units whose raised number is a power.
const UNITS: [&str; 7] = ["mm", "cm", "km", "ft", "yd", "mi", "mc"];

#[derive(Default)]
pub(crate) struct Prose {
    text: String,
    /// The text's length in code points.
    length: usize,
    locators: Vec<Locator>,
    /// Where the next word stands in the source, if that has changed.
    next_locator: Option<Locator>,
    /// What goes before the next word. Of several gaps the widest stands.
    gap: Gap,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    None,
    Space,
    Line,
    Paragraph,
}

impl Prose {
    pub fn push(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                // A soft hyphen, a zero-width space or a byte order mark would cut a word in two.
                '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
                _ if letter.is_whitespace() => self.gap(Gap::Space),
                _ if letter.is_control() => {}
                _ => {
                    let gap = std::mem::take(&mut self.gap);
                    if !self.text.is_empty() {
                        let gap = ["", " ", "\n", "\n\n"][gap as usize];
                        self.text.push_str(gap);
                        self.length += gap.len();
                    }
                    if let Some(locator) = self.next_locator.take() {
                        self.locators.push(Locator { start: self.length, ..locator });
                    }
                    self.text.push(letter);
                    self.length += 1;
                }
            }
        }
    }

    /// Adds text that stands above the line.
    pub fn push_raised(&mut self, text: &str) {
        let before = [self.text.as_str(), " ", "", ""][self.gap as usize];
        self.push(&superscript(before, text));
    }

    /// Puts the words that follow on a page.
    pub fn turn_to(&mut self, page: usize) {
        self.locate(Locator { page: Some(page), ..Locator::default() });
    }

    /// Says where the words that follow stand in the source.
    pub fn locate(&mut self, next: Locator) {
        let is_same =
            self.locators.last().is_some_and(|last| (last.page, &last.timecode) == (next.page, &next.timecode));
        self.next_locator = Some(next).filter(|_| !is_same);
    }

    /// Adds text whose line ends are meant.
    pub fn push_lines(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.push(line);
            if line.ends_with('\n') {
                self.gap(Gap::Line);
            }
        }
    }

    /// Adds what was set aside, such as notes, as paragraphs of their own.
    pub fn append(&mut self, aside: &Self) {
        self.gap(Gap::Paragraph);
        self.push_lines(&aside.text);
    }

    /// Two line breaks in a row part paragraphs.
    pub fn gap(&mut self, gap: Gap) {
        self.gap = if (self.gap, gap) == (Gap::Line, Gap::Line) { Gap::Paragraph } else { self.gap.max(gap) };
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn into_document(self, id: &str, fields: Fields) -> Document {
        Document { fields, locators: self.locators, ..Document::new(id, self.text) }
    }
}

/// Whether some raised text could be a note's mark.
pub(crate) fn is_mark(text: &str) -> bool {
    text.chars().all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || "*∗†‡§[](),-–−".contains(sign))
}

/// What to write for raised text: letters as they are, a power in raised digits, and nothing for a note's mark.
pub(crate) fn superscript(before: &str, text: &str) -> String {
    if !is_mark(text) {
        return text.into();
    }
    let base = before.rsplit([' ', '\n', '(', '/', '×', '=', '+']).next().unwrap_or_default();
    let unit = base.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let is_variable = unit.len() == 1 && unit != "I" && unit.starts_with(char::is_alphabetic);
    let takes_power = !before.is_empty() && (unit.is_empty() && base.len() < 3 || is_variable || UNITS.contains(&unit));
    let raised = |sign: char| match sign {
        '-' | '–' | '−' => Some('⁻'),
        _ => "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(sign.to_digit(10)? as usize),
    };
    let power: Option<String> = text.trim().chars().map(raised).collect();
    power.filter(|_| takes_power).unwrap_or_default() + &text[text.trim_end().len()..]
}

pub(crate) fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(['.', '!', '?', ':', '…'])
}
