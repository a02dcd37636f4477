//! A book's chapters, by the numbered headings in its text. They follow from the text, and so are not stored.

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_lexicon::words::{CHAPTER_LABELS, PART_LABELS, heading_number};

use crate::{Document, Text, on_one_line};

/// The most bytes of a heading.
const LONGEST_HEADING: usize = 200;
/// A heading with fewer bytes than this before the next is a line of the table of contents.
const SHORTEST_CHAPTER: usize = 300;
/// What bare numbers set apart in fewer bytes than this, as a rule, are stanzas, pages or the items of a list.
const USUAL_CHAPTER: usize = 4000;

/// One chapter of a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Chapter {
    /// The number in its heading. Where a volume starts again from one, this goes on counting.
    pub number: usize,
    /// The line of its heading.
    pub heading: String,
    /// Where that starts.
    pub start: usize,
    /// Where the next chapter starts, or the text ends.
    pub end: usize,
}

impl Text {
    /// The number of the chapter that an offset is in. What stands before the first heading is in none.
    pub fn chapter_at(&self, offset: usize) -> Option<usize> {
        let chapters = self.chapters();
        chapters[..chapters.partition_point(|chapter| chapter.start <= offset)].last().map(|chapter| chapter.number)
    }
}

impl Document {
    /// The chapter that an offset is in: by the text's headings, or else by a number in the input's field `chapter`.
    pub fn chapter_at(&self, offset: usize) -> Option<usize> {
        self.text.chapter_at(offset).or_else(|| {
            let field = self.fields.get("chapter")?;
            field.as_str().map_or_else(|| field.as_u64()?.try_into().ok(), |number| number.trim().parse().ok())
        })
    }
}

/// The ways to head a chapter. A text's chapters are those of the first that it uses.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// "Chapter 3"
    Chapter,
    /// "III"
    Bare,
    /// "Part III", "Letter 3"
    Part,
}

#[derive(Clone, Copy)]
struct Heading<'a> {
    style: Style,
    number: usize,
    line: &'a str,
    byte: usize,
}

pub(crate) fn find(text: &str) -> Vec<Chapter> {
    let all = headings(text);
    let of_style = |style: Style| {
        let own: Vec<Heading> = all.iter().filter(|heading| heading.style == style).copied().collect();
        Some(in_sequence(&without_contents(&own, text.len()))).filter(|own| is_division(own, text.len()))
    };
    let chosen = [Style::Chapter, Style::Bare, Style::Part].into_iter().find_map(of_style).unwrap_or_default();
    let mut chapters = Vec::<Chapter>::new();
    let (mut last, mut start) = (None::<Heading>, 0);
    for (at, &heading) in chosen.iter().enumerate() {
        let step = last.map_or(heading.number, |last| heading.number.saturating_sub(last.number).max(1));
        start += text[last.map_or(0, |last| last.byte)..heading.byte].chars().count();
        let end = start + text[heading.byte..chosen.get(at + 1).map_or(text.len(), |next| next.byte)].chars().count();
        let number = chapters.last().map_or(0, |chapter| chapter.number) + step;
        chapters.push(Chapter { number, heading: on_one_line(heading.line), start, end });
        last = Some(heading);
    }
    chapters
}

fn headings(text: &str) -> Vec<Heading<'_>> {
    let (mut headings, mut byte, mut before) = (Vec::new(), 0, "");
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(whole) = lines.next() {
        let line = whole.trim();
        // In wrapped prose any word may start a line.
        let may_head = before.is_empty() || before.ends_with(['.', '!', '?', '"', '”']);
        if may_head
            && line.len() <= LONGEST_HEADING
            && let Some((style, number)) = parse(line, before.is_empty(), lines.peek().copied().unwrap_or_default())
        {
            headings.push(Heading { style, number, line, byte: byte + whole.len() - whole.trim_start().len() });
        }
        (byte, before) = (byte + whole.len(), line);
    }
    headings
}

fn parse(line: &str, follows_blank: bool, next: &str) -> Option<(Style, usize)> {
    let is_decoration = |letter: char| letter.is_whitespace() || "_*#[]()—–=".contains(letter);
    let (first, rest) = first_word(line.trim_matches(is_decoration));
    let label = first.to_lowercase();
    let style = match () {
        () if first.starts_with(char::is_lowercase) => return None,
        () if CHAPTER_LABELS.has(&label) => Style::Chapter,
        () if PART_LABELS.has(&label) => Style::Part,
        () => Style::Bare,
    };
    let (number, title) =
        if style == Style::Bare { (first, rest) } else { first_word(rest.trim_start_matches([' ', '.'])) };
    let opening = title.chars().find(|letter| letter.is_alphanumeric());
    // "Chapter 3 shows that…" and "I went home."
    let is_prose = match style {
        Style::Bare if opening.is_some() => {
            let is_sentence = title.contains(char::is_lowercase) && title.ends_with(['.', ',', ':', ';', '"', '”']);
            is_sentence
                || !next.trim().is_empty()
                || number.contains(|it: char| !it.is_ascii_digit() && !"IVXLC".contains(it))
        }
        _ => title.starts_with([',', ';']),
    };
    let is_heading = !is_prose && !opening.is_some_and(char::is_lowercase) && (style != Style::Bare || follows_blank);
    heading_number(number).filter(|_| is_heading).map(|number| (style, number))
}

/// A line's first word, which may have one hyphen ("Twenty-one"), and the rest.
fn first_word(line: &str) -> (&str, &str) {
    let end_from = |from: usize| line[from..].find(|it: char| !it.is_alphanumeric()).map_or(line.len(), |at| from + at);
    let end = end_from(0);
    let longer = line[end..].starts_with('-').then(|| end_from(end + 1));
    line.split_at(longer.filter(|&longer| heading_number(&line[..longer]).is_some()).unwrap_or(end))
}

fn without_contents<'a>(headings: &[Heading<'a>], length: usize) -> Vec<Heading<'a>> {
    let is_listed =
        |at: usize| headings.get(at + 1).is_some_and(|next| next.byte - headings[at].byte < SHORTEST_CHAPTER);
    // The last line of the contents has the preface after it, and then the numbers start again.
    let ends_list = |at: usize| {
        at > 0 && is_listed(at - 1) && headings.get(at + 1).is_some_and(|next| next.number < headings[at].number)
    };
    let is_kept =
        |&at: &usize| !is_listed(at) && !ends_list(at) && headings[at].byte + headings[at].line.len() < length;
    // A text that has only short chapters is no table of contents, if each heading has something under it.
    let has_body = |pair: &[Heading]| pair[1].byte - pair[0].byte > pair[0].line.len() + SHORTEST_CHAPTER / 10;
    let rises = |pair: &[Heading]| pair[0].number < pair[1].number;
    if headings.windows(2).all(|pair| has_body(pair) && rises(pair)) {
        return headings.to_vec();
    }
    (0..headings.len()).filter(is_kept).map(|at| headings[at]).collect()
}

/// Keeps the headings that count on from the one before, or start a new count, and mends a misprinted number.
fn in_sequence<'a>(headings: &[Heading<'a>]) -> Vec<Heading<'a>> {
    let follows = |before: usize, after: usize| (1..=2).contains(&after.wrapping_sub(before));
    let mut kept = Vec::<Heading>::new();
    for (at, &heading @ Heading { mut number, style, .. }) in headings.iter().enumerate() {
        let (last, next) = (kept.last().map(|it| it.number), headings.get(at + 1).map(|it| it.number));
        let leads = next.is_some_and(|next| follows(number, next));
        let is_kept = match last {
            Some(last) if follows(last, number) => true,
            _ if style == Style::Bare => number <= 2 && leads,
            Some(last) if next == Some(last + 2) => {
                number = last + 1;
                true
            }
            _ => number == 1 || leads || last.is_none_or(|last| last < number),
        };
        kept.extend(is_kept.then_some(Heading { number, ..heading }));
    }
    kept
}

/// Whether the headings divide the text, and are not those of a poem, a list or a letter in it.
fn is_division(headings: &[Heading], length: usize) -> bool {
    let Some(first) = headings.first() else { return false };
    let mut lengths: Vec<usize> = headings.windows(2).map(|pair| pair[1].byte - pair[0].byte).collect();
    lengths.sort_unstable();
    match (first.style, lengths.get(lengths.len() / 2)) {
        (Style::Chapter, None) => first.byte < SHORTEST_CHAPTER,
        (Style::Chapter, Some(_)) => true,
        (_, usual) => first.byte < length / 2 && usual.is_some_and(|&usual| usual >= USUAL_CHAPTER),
    }
}
