//! Running heads and page numbers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::Line;

/// How many lines at a page's top, and at its bottom, may be running heads.
const EDGE_LINES: usize = 3;

/// Drops the lines at the pages' edges that are only a number, or that other pages repeat at the same edge.
pub(super) fn remove(pages: &mut [Vec<Line>], body_size: f32) {
    let key = |line: &Line, is_top: bool| (line.text.replace(|sign: char| !sign.is_alphabetic(), ""), is_top);
    let edges: Vec<Vec<(usize, bool)>> = pages.iter().map(|lines| edges(lines)).collect();
    let mut counts = FxHashMap::default();
    for (lines, edges) in pages.iter().zip(&edges) {
        for key in edges.iter().map(|&(at, is_top)| key(&lines[at], is_top)).collect::<FxHashSet<_>>() {
            *counts.entry(key).or_insert(0) += 1;
        }
    }
    let (is_short, half) = (pages.len() <= 4, pages.len() / 2);
    for (lines, edges) in pages.iter_mut().zip(edges) {
        let is_head = |&(at, is_top): &(usize, bool)| {
            let (line, count) = (&lines[at], counts[&key(&lines[at], is_top)]);
            let text = line.text.trim_matches([' ', '-', '–', '—', '[', ']']);
            let is_number = |word: &str| word.len() < 5 && word.parse::<u16>().is_ok();
            let has_number = [text.split(' ').next(), text.rsplit(' ').next()].into_iter().flatten().any(is_number);
            let is_roman = text.len() < 6 && text.chars().all(|letter| "ivx".contains(letter));
            // A chapter's heading repeats too, and so does a line of dialogue, but neither on most pages.
            let is_text =
                !line.is_recognised && line.size > 1.15 * body_size || text.ends_with(['.', '?', '!', '”', '"']);
            // A short chapter's head may stand on few pages, but then with the page's number.
            let least = if is_text {
                (half + 1).max(3)
            } else if has_number || is_short {
                2
            } else {
                3
            };
            is_number(text) || is_roman || count >= least
        };
        let heads: Vec<usize> = edges.into_iter().filter(is_head).map(|(at, _)| at).collect();
        let mut numbers = 0..;
        // A page's only words are its text, whatever the others have.
        if heads.len() < lines.len() {
            lines.retain(|_| !numbers.next().is_some_and(|at| heads.contains(&at)));
        }
    }
}

/// The outer lines that stand apart from the body, which lines that merely repeat do not, and whether at the top.
fn edges(lines: &[Line]) -> Vec<(usize, bool)> {
    let mut order: Vec<usize> = (0..lines.len()).filter(|&at| !lines[at].is_aside).collect();
    order.sort_by(|&first, &second| lines[first].height.total_cmp(&lines[second].height));
    let is_apart = |pair: &[usize]| (lines[pair[0]].height - lines[pair[1]].height).abs() > 1.6 * lines[pair[0]].size;
    let mut edges = Vec::new();
    for is_top in [false, true] {
        let count = order.windows(2).take(EDGE_LINES).position(is_apart).map_or(0, |at| at + 1);
        edges.extend(order[..count].iter().map(|&at| (at, is_top)));
        order.reverse();
    }
    edges
}
