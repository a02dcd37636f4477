//! Where a text is cut for threads, and where each window ends. Both depend on the text alone.

use std::ops::Range;

use crate::atoms::{Boundary, Gap};
use crate::boundaries::is_likely_start;
use crate::word_pieces::Pieces;

/// A section has at least this many pieces, and at most four times as many. No sentence crosses one's end.
const SECTION: usize = 2048;
/// The opening and the closing piece.
pub(crate) const FRAME: usize = 2;
/// A window costs as much as the next multiple of this many pieces, which is the widest vector.
const GRAIN: usize = 16;
/// The atoms of the next sentence that a window must show, for the model to confirm its start.
const LOOKAHEAD: usize = 4;
/// Each window counts as this many pieces more, which favours long ones: their context helps coreference.
const WINDOW_COST: usize = 60;

/// Runs of atoms that can be read apart from each other.
pub(crate) fn sections(pieces: &Pieces) -> Vec<Range<usize>> {
    let (atoms, mut sections, mut start) = (&pieces.atoms, Vec::new(), 0);
    while start < atoms.len() {
        let [near, middle, far] = [1, 2, 4].map(|sections| pieces.atom_after(start, sections * SECTION));
        let end = (near..middle)
            .find(|&at| atoms[at].least == Boundary::Sentence)
            .or_else(|| (near..far).find(|&at| is_likely_start(atoms, at)))
            .or_else(|| (middle..far).rfind(|&at| far < atoms.len() && atoms[at].least == Boundary::Word))
            .unwrap_or(far);
        sections.push(start..end);
        start = end;
    }
    sections
}

/// Where to end a window that starts at `rest.start`, so that few of its pieces must be read again.
///
/// It ends just past a likely start of a sentence, and the model confirms that start from what it sees of it.
pub(crate) fn window_end(pieces: &Pieces, rest: Range<usize>, window: usize) -> usize {
    let full = full_window_end(pieces, rest.clone(), window);
    if full == rest.end {
        return full;
    }
    let length = |end: usize| pieces.firsts[end] - pieces.firsts[rest.start] + FRAME;
    let choices = (rest.start + 1..=full).filter(|&at| is_likely_start(&pieces.atoms, at)).filter_map(|at| {
        let seen = if pieces.atoms[at].least == Boundary::Sentence { at } else { rest.end.min(at + LOOKAHEAD) };
        let paid = length(seen).next_multiple_of(GRAIN);
        (paid <= window).then(|| ((length(at) - FRAME) as f32 / (paid + WINDOW_COST) as f32, paid))
    });
    choices.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(full, |(_, paid)| full_window_end(pieces, rest, paid))
}

/// The end of the most atoms that fit in a window.
pub(crate) fn full_window_end(pieces: &Pieces, rest: Range<usize>, window: usize) -> usize {
    pieces.atom_after(rest.start, window - FRAME).min(rest.end)
}

/// Where to part a sentence that is longer than the window: at the strongest break that is not near the start.
pub(crate) fn clause_break(pieces: &Pieces, window: Range<usize>, boundaries: &[Boundary]) -> usize {
    let strength = |at: usize| {
        let (before, atom) = (&pieces.atoms[at - 1], &pieces.atoms[at]);
        let joins = matches!(&*atom.plain, "and" | "but" | "or" | "while" | "because" | "although" | "when");
        match &*before.plain {
            _ if boundaries[at - window.start] == Boundary::Inside => 0,
            _ if atom.gap == Gap::Touching => 1,
            ";" | ":" => 6,
            "," if joins => 5,
            "," | "—" => 4,
            _ if joins => 3,
            _ => 2,
        }
    };
    let late = window.start + window.len().div_ceil(3)..window.end;
    late.max_by_key(|&at| strength(at)).unwrap_or(window.end)
}

impl Pieces {
    /// The end of the most atoms from `start` that have at most `count` pieces.
    fn atom_after(&self, start: usize, count: usize) -> usize {
        self.firsts.partition_point(|&first| first <= self.firsts[start] + count) - 1
    }
}
