//! A page's glyphs to its lines: with spaces between words, and without overprints, watermarks and notes' marks.

use std::ops::Range;

use unicode_normalization::char::compose;

use super::page::Glyph;
use super::reading_order;
use crate::formats::pages::line::{Line, body_size};
use crate::formats::prose::{is_mark, superscript};

/// A gap of so many ems is a space. In a row that draws its spaces, it takes the second.
const SPACE: f32 = 0.15;
const UNDRAWN_SPACE: f32 = 0.21;

/// A gap of so many ems may part two columns.
const GUTTER: f32 = 0.8;

/// The most runs of a page that are each compared with all the others.
const RUNS: usize = 2000;

/// The accents that TeX draws by themselves, with those that combine.
const ACCENTS: [(&str, char); 10] = [
    ("´", '\u{301}'),
    ("`", '\u{300}'),
    ("ˆ", '\u{302}'),
    ("˜", '\u{303}'),
    ("¯", '\u{304}'),
    ("˘", '\u{306}'),
    ("¨", '\u{308}'),
    ("˚", '\u{30a}'),
    ("ˇ", '\u{30c}'),
    ("¸", '\u{327}'),
];

/// Glyphs that are drawn one after another, with no wide gap.
struct Run {
    glyphs: Range<usize>,
    /// The gap that is a space there, in ems.
    space: f32,
}

pub(super) fn lines(mut glyphs: Vec<Glyph>) -> Vec<Line> {
    drop_overprints(&mut glyphs);
    compose_accents(&mut glyphs);
    let mut counts = [0; 5];
    glyphs.iter().for_each(|glyph| counts[usize::from(glyph.turns.unwrap_or(4))] += 1);
    let usual = (0..5).rev().max_by_key(|&turns| counts[usize::from(turns)]).filter(|&turns| turns < 4);
    // What is slanted across a page is a watermark or a stamp. What is only turned is a label, or a table.
    let turned: Vec<Glyph> =
        glyphs.extract_if(.., |glyph| glyph.turns != usual).filter(|it| it.turns.is_some()).collect();
    let mut lines = reading_order::arrange(pieces(&glyphs));
    lines.extend(reading_order::arrange(pieces(&turned)).into_iter().map(|line| Line { is_aside: true, ..line }));
    lines
}

/// Some programs make bold type, or a shadow, by drawing a letter, a word or a line again just beside itself.
fn drop_overprints(glyphs: &mut Vec<Glyph>) {
    let key = |(at, glyph): (usize, &Glyph)| {
        let letter = glyph.text.chars().next().map_or(0, u64::from);
        (letter << 32 | u64::from(((glyph.left + 1e5) * 16.0) as u32), at)
    };
    let mut order: Vec<(u64, usize)> = glyphs.iter().enumerate().map(key).collect();
    order.sort_unstable();
    let mut is_kept = vec![true; glyphs.len()];
    for (rank, &(key, at)) in order.iter().enumerate() {
        let glyph = &glyphs[at];
        let reach = (0.12 * glyph.size).min(0.5 * (glyph.right - glyph.left));
        let near = order[rank + 1..].iter().take(128).take_while(|(other, _)| ((other - key) as f32) < reach * 16.0);
        for &(_, other) in near.filter(|(_, other)| (glyphs[*other].height - glyph.height).abs() < 0.12 * glyph.size) {
            is_kept[at.max(other)] &= glyphs[other].text != glyph.text;
        }
    }
    let mut is_kept = is_kept.into_iter();
    glyphs.retain(|_| is_kept.next().unwrap_or(true));
}

fn compose_accents(glyphs: &mut Vec<Glyph>) {
    glyphs.dedup_by(|next, first| {
        if next.left > first.right - 0.4 * (first.right - first.left).min(next.right - next.left) {
            return false;
        }
        let composed = |accent: &Glyph, letter: &Glyph| {
            let (_, accent) = ACCENTS.iter().find(|(spacing, _)| *spacing == accent.text)?;
            let text = compose(letter.text.replace('ı', "i").parse().ok()?, *accent)?.to_string().into();
            Some(Glyph { text, follows_space: first.follows_space, ..letter.clone() })
        };
        composed(first, next).or_else(|| composed(next, first)).map(|glyph| *first = glyph).is_some()
    });
}

fn gap(glyph: &Glyph, next: &Glyph) -> f32 {
    (next.left - glyph.right) / glyph.size.max(next.size)
}

fn is_level(glyph: &Glyph, next: &Glyph) -> bool {
    let is_drop_cap = glyph.size > 2.0 * next.size
        && glyph.text.starts_with(char::is_uppercase)
        && next.text.starts_with(char::is_alphabetic);
    (glyph.height - next.height).abs() < 0.6 * glyph.size.max(next.size) && glyph.turns == next.turns && !is_drop_cap
}

fn runs(glyphs: &[Glyph]) -> Vec<Run> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for row in glyphs.chunk_by(|glyph, next| is_level(glyph, next) && next.left > glyph.left - glyph.size) {
        let (tracking, has_spaces) = (tracking(row), row[1..].iter().filter(|it| it.follows_space).count() > 1);
        let space = tracking + if has_spaces { UNDRAWN_SPACE } else { SPACE };
        for run in row.chunk_by(|glyph, next| gap(glyph, next) < 2.0 * tracking + GUTTER) {
            runs.push(Run { glyphs: start..start + run.len(), space });
            start += run.len();
        }
    }
    runs
}

/// The usual gap between a row's letters, in ems, if they are spaced out.
fn tracking(row: &[Glyph]) -> f32 {
    let is_letter = |glyph: &Glyph| glyph.text.starts_with(char::is_alphabetic);
    let pairs = || row.windows(2).filter(|pair| !pair[1].follows_space && is_letter(&pair[0]) && is_letter(&pair[1]));
    let mut wide: Vec<f32> =
        pairs().map(|pair| gap(&pair[0], &pair[1])).filter(|gap| (0.05..1.0).contains(gap)).collect();
    if wide.len() < 2 || wide.len() * 4 < pairs().count() * 3 {
        return 0.0;
    }
    let middle = (wide.len() - 1) / 2;
    *wide.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// The stretches of text without a wide gap, in the order in which their first glyphs are drawn.
fn pieces(glyphs: &[Glyph]) -> Vec<Line> {
    let runs = runs(glyphs);
    // Some programs draw the words of each font in a pass of its own.
    let (mut next, mut has_before) = (vec![None; runs.len()], vec![false; runs.len()]);
    for (at, run) in runs.iter().enumerate().filter(|_| runs.len() <= RUNS) {
        let (first, last) = (&glyphs[run.glyphs.start], &glyphs[run.glyphs.end - 1]);
        let adjoins = |&other: &usize| {
            let start = &glyphs[runs[other].glyphs.start];
            !has_before[other]
                && start.left > first.left
                && is_level(last, start)
                && (-0.2..0.7).contains(&gap(last, start))
        };
        next[at] = (0..runs.len()).find(adjoins).inspect(|&other| has_before[other] = true);
    }
    let (mut pieces, mut marks) = (Vec::new(), Vec::new());
    for first in (0..runs.len()).filter(|&at| !has_before[at]) {
        let chain = std::iter::successors(Some(first), |&at| next[at]);
        let own: Vec<&Glyph> = chain.flat_map(|at| &glyphs[runs[at].glyphs.clone()]).collect();
        pieces.push(piece(&own, runs[first].space, &mut marks));
    }
    // A note may repeat its mark on the line, and not above it.
    let body = if marks.is_empty() { 0.0 } else { body_size(pieces.iter()) };
    for piece in pieces.iter_mut().filter(|piece| piece.size < 0.93 * body) {
        let rest = piece.text.trim_start_matches(|sign: char| sign.is_ascii_digit() || "*†‡".contains(sign));
        let first = &piece.text[..piece.text.len() - rest.len()];
        if let Some(at) = marks.iter().position(|mark| mark == first) {
            (piece.text, piece.starts_paragraph) = (rest.trim_start_matches(['.', ' ']).into(), Some(true));
            marks.remove(at);
        }
    }
    pieces
}

fn piece(glyphs: &[&Glyph], space: f32, marks: &mut Vec<String>) -> Line {
    let mut by_size = glyphs.to_vec();
    let main: &Glyph = by_size.select_nth_unstable_by(glyphs.len() / 2, |a, b| a.size.total_cmp(&b.size)).1;
    let is_raised = |glyph: &Glyph| glyph.size < 0.9 * main.size && glyph.height > main.height + 0.15 * main.size;
    let (left, right) = (glyphs[0].left, glyphs[glyphs.len() - 1].right);
    let mut line = Line { left, right, height: main.height, size: main.size, ..Line::default() };
    let (mut before, mut raised) = (None::<&Glyph>, String::new());
    for (at, &glyph) in glyphs.iter().enumerate() {
        let is_apart = before.replace(glyph).is_some_and(|before| glyph.follows_space || gap(before, glyph) > space);
        let text = if raised.is_empty() { &mut line.text } else { &mut raised };
        if is_apart && !text.is_empty() && !text.ends_with(' ') {
            text.push(' ');
        }
        if !is_raised(glyph) {
            line.text.push_str(&glyph.text);
            continue;
        }
        raised.push_str(&glyph.text);
        if glyphs.get(at + 1).is_none_or(|next| !is_raised(next)) {
            if is_mark(&raised) && line.text.is_empty() {
                line.starts_paragraph = Some(true);
                marks.retain(|mark| *mark != raised);
            } else if is_mark(&raised) && marks.len() < RUNS {
                marks.push(raised.clone());
            }
            line.text += &superscript(&line.text, &std::mem::take(&mut raised));
        }
    }
    line.text.truncate(line.text.trim_end().len());
    // Chromium keeps every soft hyphen. Only one at the line's end tells anything.
    let end = line.text.trim_end_matches(['\u{ad}', '\u{2010}', '-']).len();
    if line.text[..end].contains('\u{ad}') {
        line.text = line.text[..end].replace('\u{ad}', "") + &line.text[end..];
    }
    line
}
