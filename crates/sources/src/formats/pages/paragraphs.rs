//! Lines to paragraphs, across columns and pages. Footnotes and captions wait until the paragraph around them ends.

use super::hyphenation::{Spelling, is_listed};
use super::line::{Line, body_size};
use super::running_heads;
use crate::formats::prose::{Gap, Prose, ends_sentence};

const CAPTIONS: [&str; 6] = ["Figure ", "Fig. ", "Table ", "FIGURE ", "FIG. ", "TABLE "];

/// A line among all the document's.
#[derive(Clone, Copy)]
struct Placed<'a> {
    line: &'a Line,
    page: usize,
    /// The width that it leaves free in its column.
    room: f32,
    is_aside: bool,
}

struct Writer<'a> {
    prose: Prose,
    spelling: Spelling<'a>,
    /// The distance between the lines of a paragraph, in ems.
    leading: f32,
}

pub(super) fn prose(mut pages: Vec<Vec<Line>>) -> Prose {
    let body = body_size(pages.iter().flatten());
    running_heads::remove(&mut pages, body);
    pages.iter_mut().for_each(join_drop_caps);
    let mut writer = Writer { prose: Prose::default(), spelling: Spelling::of(&pages), leading: usual_leading(&pages) };
    let lines = writer.placed(&pages, body);
    let (mut at, mut waiting) = (0, Vec::new());
    while at < lines.len() {
        let next = writer.resumption(&lines[at..]).map_or(at + 1, |distance| at + distance);
        waiting.push(at + 1..next);
        if writer.write(lines[at], lines.get(next)) {
            for asides in waiting.drain(..).map(|asides| &lines[asides]) {
                asides.iter().enumerate().for_each(|(at, &aside)| _ = writer.write(aside, asides.get(at + 1)));
            }
        }
        at = next;
    }
    writer.prose
}

impl<'a> Writer<'a> {
    fn placed(&self, pages: &'a [Vec<Line>], body: f32) -> Vec<Placed<'a>> {
        let (mut placed, mut is_in_caption) = (Vec::<Placed>::new(), false);
        for (lines, page) in pages.iter().zip(1..) {
            for (at, line) in lines.iter().enumerate() {
                let around = &lines[at.saturating_sub(3)..lines.len().min(at + 4)];
                let in_column = around.iter().filter(|other| (other.left - line.left).abs() < 4.0 * line.size);
                let room = in_column.map(|other| other.right).fold(line.right, f32::max) - line.right;
                let own = Placed { line, page, room, is_aside: false };
                let is_below = placed
                    .last()
                    .is_some_and(|last| (0.0..1.2 * self.leading).contains(&step(last, &own)) && last.page == page);
                is_in_caption = if is_below { is_in_caption } else { is_caption(&line.text) };
                let is_small = !line.is_recognised && line.size < 0.93 * body;
                placed.push(Placed { is_aside: line.is_aside || is_small || is_in_caption, ..own });
            }
        }
        placed
    }

    /// How far on the first line's paragraph goes on, if asides interrupt it.
    fn resumption(&self, lines: &[Placed]) -> Option<usize> {
        let (first, interruption) = (lines[0], lines.get(1).filter(|next| next.is_aside && !lines[0].is_aside)?);
        let distance = lines.iter().skip(1).take_while(|it| it.page <= first.page + 2).position(|it| !it.is_aside)? + 1;
        let next = lines[distance];
        // Within a column, small print is a quotation, which stays in its place.
        let has_moved = next.page > first.page || next.line.height > first.line.height;
        let is_figure = interruption.line.is_aside || lines[1..distance].iter().any(|it| is_caption(&it.line.text));
        let goes_on = !self.ends_paragraph(&first, &next) || is_figure && is_mid_sentence(first.line, next.line);
        ((has_moved || is_figure) && goes_on).then_some(distance)
    }

    /// Writes a line and what joins it to the next, and tells whether its paragraph has ended.
    fn write(&mut self, placed: Placed, next: Option<&Placed>) -> bool {
        let text = placed.line.text.as_str();
        self.prose.turn_to(placed.page);
        let Some(next) = next.filter(|next| !self.ends_paragraph(&placed, next)) else {
            self.prose.push(text);
            self.prose.gap(Gap::Paragraph);
            return true;
        };
        let is_in_word = |sign: char| sign.is_alphanumeric() || sign == '\u{ad}';
        match text.strip_suffix(['-', '\u{2010}', '\u{ad}']).filter(|stem| stem.ends_with(is_in_word)) {
            Some(stem) if stem.ends_with('\u{ad}') => self.prose.push(stem),
            Some(stem) if self.spelling.is_one_word(stem, &next.line.text) => self.prose.push(stem),
            // Some programs draw any hyphen with the soft one's code.
            Some(stem) if text.ends_with('\u{ad}') => self.prose.push(&format!("{stem}-")),
            Some(_) => self.prose.push(text),
            None => {
                self.prose.push(text);
                let is_closed =
                    |dash: &str| text.strip_suffix(dash).is_some_and(|stem| !stem.is_empty() && !stem.ends_with(' '));
                let leads = |dash: &str| {
                    next.line.text.strip_prefix(dash).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
                };
                let is_glued = ["—", "–", "--", "/"].into_iter().any(is_closed) || leads("—");
                self.prose.gap(if is_glued { Gap::None } else { Gap::Space });
            }
        }
        false
    }

    fn ends_paragraph(&self, placed: &Placed, following: &Placed) -> bool {
        let (line, next, step) = (placed.line, following.line, step(placed, following));
        let is_resized = !line.is_recognised && !next.is_recognised && (line.size - next.size).abs() > 0.12 * line.size;
        if let Some(starts) = next.starts_paragraph {
            return starts;
        } else if is_resized || line.is_aside != next.is_aside {
            return true;
        } else if is_mid_sentence(line, next) {
            return false;
        }
        let is_over = ends_sentence(&line.text);
        // A raised mark or a tall letter may widen one step.
        let is_spaced = step > if is_over { 1.2 } else { 1.4 } * self.leading;
        let first_word = next.text.split(' ').next().unwrap_or_default().chars().count() as f32;
        let had_room = placed.room > (first_word + 2.0) * 0.6 * line.size;
        let is_indented = (0.7..6.0).contains(&((next.left - line.left) / line.size));
        is_spaced || had_room || (is_over && is_indented) || next.text.starts_with(['•', '◦', '▪'])
    }
}

/// How far below a line the next one stands, in ems. A step upwards leads to the next column or page.
fn step(line: &Placed, next: &Placed) -> f32 {
    if line.page == next.page { (line.line.height - next.line.height) / line.line.size } else { -1.0 }
}

fn is_mid_sentence(line: &Line, next: &Line) -> bool {
    !ends_sentence(&line.text) && next.text.starts_with(char::is_lowercase)
}

/// Whether a line starts like "Figure 2: " or "Table 1. ", and not like "Table 1 shows".
fn is_caption(text: &str) -> bool {
    let label = CAPTIONS.iter().find_map(|name| text.strip_prefix(name)?.split(' ').next());
    label.is_some_and(|label| label.len() < 8 && label.ends_with([':', '.']))
}

fn usual_leading(pages: &[Vec<Line>]) -> f32 {
    let pairs = pages.iter().flat_map(|lines| lines.windows(2));
    let steps = pairs.map(|pair| (pair[0].height - pair[1].height) / pair[0].size);
    let mut steps: Vec<f32> = steps.filter(|step| (0.8..3.0).contains(step)).collect();
    steps.sort_by(f32::total_cmp);
    // Below the median, since in dialogue most lines end a paragraph.
    steps.get(steps.len() / 4).copied().unwrap_or(1.2)
}

/// Gives a paragraph's large first letter back to its line.
fn join_drop_caps(lines: &mut Vec<Line>) {
    lines.dedup_by(|next, cap| {
        let letter = cap.text.trim_start_matches(['“', '"', '‘']);
        let is_beside =
            (-0.5..1.5).contains(&((next.left - cap.right) / next.size)) && (next.height - cap.height).abs() < cap.size;
        let is_cap = cap.size > 1.8 * next.size
            && is_beside
            && letter.chars().count() == 1
            && letter.starts_with(char::is_uppercase);
        if is_cap {
            let word = next.text.split(|sign: char| !sign.is_alphabetic()).next().unwrap_or_default().to_lowercase();
            let is_word = matches!(letter, "A" | "I")
                && word.len() > 2
                && is_listed(&word)
                && !is_listed(&(letter.to_lowercase() + &word));
            let text = format!("{}{}{}", cap.text, if is_word { " " } else { "" }, next.text);
            *cap = Line { text, starts_paragraph: Some(true), ..next.clone() };
        }
        is_cap
    });
}
