//! Text for people: coloured, wrapped, and safe to show on a terminal.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use taleweft_document::Document;
use unicode_width::UnicodeWidthStr;

/// The text with each character that could steer a terminal spelled as in JSON. Tabs and line feeds stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| match c {
        '\t' | '\n' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars().map(|c| if steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// What a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Screen {
    /// Whether it takes colours.
    pub has_colours: bool,
    /// The column at which lines are wrapped, if any.
    pub width: Option<usize>,
}

/// What a piece of text is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Labels and details.
    Faint,
    /// A document's id.
    Heading,
    /// An entity.
    Name,
    /// An event's verb.
    Verb,
    /// A negation.
    Denial,
}

impl Ink {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Heading => AnsiColor::Magenta.on_default().bold(),
            Self::Name => AnsiColor::Cyan.on_default().bold(),
            Self::Verb => AnsiColor::Green.on_default(),
            Self::Denial => AnsiColor::Red.on_default(),
        }
    }
}

/// Lines for a [`Screen`]. Whatever is put on it is made [`printable`] first.
pub struct Page {
    screen: Screen,
    text: String,
    column: usize,
    /// The column at which the current line goes on when it is wrapped.
    hang: usize,
}

impl Page {
    /// An empty page.
    pub fn new(screen: Screen) -> Self {
        Self { screen, text: String::new(), column: 0, hang: 0 }
    }

    /// A line with a document's id and title.
    pub fn heading(&mut self, document: &Document) {
        self.line(0, 2).put(&[(Ink::Heading, &document.id)]);
        if let Some(title) = document.field("title").filter(|title| !title.trim().is_empty()) {
            self.put(&[(Ink::Faint, "·")]).words(Ink::Plain, title);
        }
    }

    /// Starts a line at the column `indent`, which goes on at `hang` when it is wrapped.
    pub fn line(&mut self, indent: usize, hang: usize) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.extend(std::iter::repeat_n(' ', indent));
        (self.column, self.hang) = (indent, hang);
        self
    }

    /// Adds text that may be wrapped at any space.
    pub fn words(&mut self, ink: Ink, text: &str) -> &mut Self {
        for word in text.split_whitespace() {
            self.put(&[(ink, word)]);
        }
        self
    }

    /// Adds a space, and then pieces that stay together on one line.
    pub fn put(&mut self, pieces: &[(Ink, &str)]) -> &mut Self {
        let texts: Vec<Cow<str>> = pieces.iter().map(|(_, text)| printable(text)).collect();
        let width: usize = texts.iter().map(|text| text.width()).sum();
        if self.column > self.hang && self.screen.width.is_some_and(|most| self.column + 1 + width > most) {
            self.line(self.hang, self.hang);
        } else if self.column > 0 && !self.text.ends_with(' ') {
            self.text.push(' ');
            self.column += 1;
        }
        for ((ink, _), text) in pieces.iter().zip(&texts).filter(|(_, text)| !text.is_empty()) {
            let style = if self.screen.has_colours { ink.style() } else { Style::new() };
            _ = write!(self.text, "{style}{}{style:#}", text.replace(['\n', '\t'], " "));
        }
        self.column += width;
        self
    }

    /// Goes on at a column, if the line has not passed it.
    pub fn tab(&mut self, column: usize) -> &mut Self {
        self.text.extend(std::iter::repeat_n(' ', column.saturating_sub(self.column)));
        self.column = self.column.max(column);
        self
    }

    /// The lines, with an empty one after them.
    pub fn finish(self) -> String {
        if self.text.is_empty() { self.text } else { self.text + "\n\n" }
    }
}
