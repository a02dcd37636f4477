//! The order in which a page's lines are read. It is that in which they are drawn, unless their places say otherwise.

use std::ops::Range;

use crate::formats::pages::line::Line;

/// The least width of a column's lines, in ems. Narrower ones are the cells of a table.
const COLUMN: f32 = 8.0;

/// The most blocks of a page that are each compared with all the others, and the most gutters that are tried.
const BLOCKS: usize = 400;
const GUTTERS: usize = 32;

/// Puts the pieces of a page in order, and joins those of one line.
pub(super) fn arrange(mut pieces: Vec<Line>) -> Vec<Line> {
    drop_line_numbers(&mut pieces);
    for gutter in gutters(&pieces) {
        part_columns(&mut pieces, gutter);
    }
    pieces.dedup_by(|next, line| {
        let is_same =
            (line.height - next.height).abs() < 0.6 * line.size.max(next.size) && next.left > line.right - line.size;
        // A drop cap stays apart, for its paragraph to take.
        if !is_same || line.size > 1.8 * next.size && line.text.chars().count() == 1 {
            return false;
        }
        if next.text.len() > line.text.len() {
            (line.size, line.height) = (next.size, next.height);
        }
        line.text.extend([if line.text.is_empty() || next.text.is_empty() { "" } else { " " }, &next.text]);
        line.right = next.right;
        true
    });
    pieces.retain(|line| !line.text.is_empty());
    sort_blocks(pieces)
}

/// Whether a third of some lines go on with a sentence, as the cells of a table do not.
fn is_prose<'a>(lines: impl Iterator<Item = &'a Line>) -> bool {
    let (all, running) = lines.fold((0, 0), |(all, running), line| {
        (all + 1, running + usize::from(line.text.starts_with(char::is_lowercase)))
    });
    running * 3 >= all
}

/// Drops numbers that count the lines down a margin, as in transcripts and manuscripts.
fn drop_line_numbers(pieces: &mut Vec<Line>) {
    let number = |piece: &Line| piece.text.parse::<u16>().ok();
    let words = || pieces.iter().filter(|piece| number(piece).is_none() && piece.text.len() > 20);
    let (left, right) =
        words().fold((f32::MAX, f32::MIN), |(left, right), it| (left.min(it.left), right.max(it.right)));
    let is_in_margin =
        |piece: &Line| left < right && number(piece).is_some() && (piece.right < left || piece.left > right);
    let mut numbers: Vec<u16> = pieces.iter().filter(|piece| is_in_margin(piece)).filter_map(number).collect();
    numbers.sort_unstable();
    let counts_by =
        |step: u16| numbers.windows(2).filter(|pair| pair[1] - pair[0] == step).count() * 5 >= numbers.len() * 3;
    let is_transcript = numbers.len() >= 20 && numbers[0] == 1;
    if numbers.len() >= 3 && (counts_by(1) || counts_by(5)) && (is_transcript || is_prose(words())) {
        pieces.retain(|piece| !is_in_margin(piece));
    }
}

/// The left edges that several wide pieces share, but for the first.
fn gutters(pieces: &[Line]) -> Vec<f32> {
    let wide = pieces.iter().filter(|piece| piece.right - piece.left > COLUMN * piece.size);
    let mut edges: Vec<f32> = wide.map(|piece| piece.left).collect();
    edges.sort_by(f32::total_cmp);
    let shared = edges.chunk_by(|edge, next| next - edge < 1.0).skip(1).filter(|shared| shared.len() >= 2);
    shared.map(|shared| shared[0] - 1.0).take(GUTTERS).collect()
}

/// Where the columns on both sides of a gutter are drawn row by row, puts the left one first.
fn part_columns(pieces: &mut [Line], gutter: f32) {
    let crosses = |piece: &Line| piece.left < gutter && piece.right > gutter - 0.5 * piece.size;
    let is_right = |piece: &Line| piece.left >= gutter;
    for stretch in pieces.chunk_by_mut(|piece, next| !crosses(piece) && !crosses(next)) {
        let side = |right: bool| stretch.iter().filter(move |piece| is_right(piece) == right);
        let is_column = |right: bool| {
            let wide = side(right).filter(|piece| piece.right - piece.left > COLUMN * piece.size).count();
            wide * 2 > side(right).count() && is_prose(side(right))
        };
        let rows = stretch.windows(2).filter(|pair| !is_right(&pair[0]) && is_right(&pair[1])).count();
        if rows >= 2 && rows * 2 > side(false).count().min(side(true).count()) && is_column(false) && is_column(true) {
            stretch.sort_by_key(is_right);
        }
    }
}

/// Lines that are drawn one below the other.
struct Block {
    lines: Range<usize>,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Block {
    /// Whether it stands above the other, or to its left (Breuel, "High performance document layout analysis").
    fn precedes(&self, other: &Self) -> bool {
        let (is_left, is_right) = (self.right <= other.left, self.left >= other.right);
        !is_left && !is_right && self.bottom > other.top
            || is_left && self.bottom <= other.top && self.top >= other.bottom
    }
}

fn sort_blocks(mut lines: Vec<Line>) -> Vec<Line> {
    let is_below = |line: &Line, next: &Line| {
        (0.0..2.6 * line.size).contains(&(line.height - next.height))
            && next.left < line.right
            && line.left < next.right
    };
    let (mut blocks, mut start) = (Vec::new(), 0);
    for own in lines.chunk_by(is_below) {
        let (left, right) =
            own.iter().fold((f32::MAX, f32::MIN), |(left, right), it| (left.min(it.left), right.max(it.right)));
        blocks.push(Block {
            lines: start..start + own.len(),
            left,
            right,
            top: own[0].height,
            bottom: own[own.len() - 1].height,
        });
        start += own.len();
    }
    if blocks.len() > BLOCKS {
        return lines;
    }
    let waiting =
        |block: &Block| blocks.iter().filter(|other| other.lines != block.lines && other.precedes(block)).count();
    let mut left: Vec<(&Block, usize)> = blocks.iter().map(|block| (block, waiting(block))).collect();
    let mut sorted = Vec::with_capacity(lines.len());
    while !left.is_empty() {
        let (block, _) = left.remove(left.iter().position(|&(_, waiting)| waiting == 0).unwrap_or(0));
        left.iter_mut().for_each(|(other, waiting)| *waiting -= usize::from(block.precedes(other)));
        sorted.extend(lines[block.lines.clone()].iter_mut().map(std::mem::take));
    }
    sorted
}
