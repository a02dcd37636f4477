//! Turns atoms into the word pieces and surface features that the encoder reads.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use taleweft_neural::{FormatError, Input};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::atoms::{Atom, Gap};

/// Five gaps by five cases.
pub(crate) const SURFACES: usize = 25;
pub(crate) const PIECES_PER_ATOM: usize = 16;
/// BERT takes a longer word for unknown.
const LONGEST_WORD: usize = 100;

#[derive(Clone, Copy)]
enum Case {
    Lower,
    Title,
    Upper,
    Mixed,
    Caseless,
}

/// BERT's uncased word pieces.
pub(crate) struct Vocabulary {
    starts: FxHashMap<SmolStr, u32>,
    continuations: FxHashMap<SmolStr, u32>,
    longest: usize,
    unknown: u32,
    pub(crate) opening: Input,
    pub(crate) closing: Input,
}

/// A text's atoms with their pieces.
pub(crate) struct Pieces {
    pub(crate) atoms: Vec<Atom>,
    pub(crate) inputs: Vec<Input>,
    /// Each atom's first piece, and then the number of pieces.
    pub(crate) firsts: Vec<usize>,
}

impl Vocabulary {
    pub(crate) fn new(pieces: Vec<SmolStr>) -> Result<Self, FormatError> {
        let longest = pieces.iter().map(|piece| piece.len()).max().unwrap_or(0);
        let (mut starts, mut continuations) = (FxHashMap::default(), FxHashMap::default());
        starts.reserve(pieces.len());
        for (piece, number) in pieces.into_iter().zip(0..) {
            match piece.strip_prefix("##") {
                Some(rest) => continuations.insert(rest.into(), number),
                None => starts.insert(piece, number),
            };
        }
        let special = |name: &str| {
            starts.get(name).copied().ok_or_else(|| FormatError::Content(format!("it has no piece {name}")))
        };
        let frame = |piece| input(piece, Gap::SameAtom, Case::Caseless);
        let (unknown, opening, closing) = (special("[UNK]")?, frame(special("[CLS]")?), frame(special("[SEP]")?));
        Ok(Self { starts, continuations, longest, unknown, opening, closing })
    }

    pub(crate) fn encode(&self, atoms: Vec<Atom>) -> Pieces {
        let (mut inputs, mut firsts) = (Vec::with_capacity(atoms.len() * 5 / 4), Vec::with_capacity(atoms.len() + 1));
        let (mut folded, mut numbers) = (String::new(), Vec::new());
        for atom in &atoms {
            fold(&atom.plain, &mut folded);
            numbers.clear();
            // A clitic's apostrophe and each Chinese character are words to BERT.
            let is_apart = |c: char| matches!(c, '\'' | '\u{3400}'..='\u{9fff}');
            for part in folded.split_inclusive(is_apart) {
                let (word, apart) = part.split_at(part.trim_end_matches(is_apart).len());
                self.cut(word, &mut numbers);
                self.cut(apart, &mut numbers);
            }
            numbers.resize(numbers.len().clamp(1, PIECES_PER_ATOM), self.unknown);
            firsts.push(inputs.len());
            let (case, gaps) = (case_of(&atom.plain), [atom.gap].into_iter().chain(std::iter::repeat(Gap::SameAtom)));
            inputs.extend(numbers.iter().zip(gaps).map(|(&piece, gap)| input(piece, gap, case)));
        }
        firsts.push(inputs.len());
        Pieces { atoms, inputs, firsts }
    }

    /// The window of some atoms.
    pub(crate) fn framed(&self, pieces: &Pieces, atoms: Range<usize>) -> Vec<Input> {
        let inputs = &pieces.inputs[pieces.firsts[atoms.start]..pieces.firsts[atoms.end]];
        [&[self.opening], inputs, &[self.closing]].concat()
    }

    /// The pieces of one word.
    pub(crate) fn of_word(&self, word: &str) -> Vec<u32> {
        let (mut folded, mut numbers) = (String::new(), Vec::new());
        fold(word, &mut folded);
        self.cut(&folded, &mut numbers);
        numbers
    }

    /// Takes the longest piece that fits, again and again.
    fn cut(&self, word: &str, numbers: &mut Vec<u32>) {
        let (before, mut rest, mut table) = (numbers.len(), word, &self.starts);
        while !rest.is_empty() {
            let mut ends = (1..=rest.len().min(self.longest)).rev();
            match ends.find_map(|end| Some((end, *table.get(rest.get(..end)?)?))) {
                Some((end, number)) if word.len() <= LONGEST_WORD => {
                    numbers.push(number);
                    (rest, table) = (&rest[end..], &self.continuations);
                }
                _ => {
                    numbers.truncate(before);
                    return numbers.push(self.unknown);
                }
            }
        }
    }
}

fn input(piece: u32, gap: Gap, case: Case) -> Input {
    Input { piece, surface: 5 * gap as u8 + case as u8 }
}

/// Lowers the case, drops accents and parts ligatures.
fn fold(plain: &str, folded: &mut String) {
    folded.clear();
    if plain.is_ascii() {
        folded.push_str(plain);
        folded.make_ascii_lowercase();
    } else if plain.starts_with(char::is_alphabetic) {
        folded.extend(plain.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase));
    } else {
        folded.push_str(plain);
    }
}

fn case_of(plain: &str) -> Case {
    let (upper, lower) = (plain.matches(char::is_uppercase).count(), plain.matches(char::is_lowercase).count());
    match (upper, lower) {
        (0, 0) => Case::Caseless,
        (0, _) => Case::Lower,
        (1, _) if plain.trim_start_matches('\'').starts_with(char::is_uppercase) => Case::Title,
        (_, 0) => Case::Upper,
        _ => Case::Mixed,
    }
}
