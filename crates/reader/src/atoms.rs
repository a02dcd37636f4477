//! Cuts text into atoms: the smallest units at which a word may begin.
//!
//! The model decides which atoms begin a word or a sentence, so abbreviations, numbers and hyphens need no rules
//! here. The cuts must stay those that the model was trained on.

use smol_str::{SmolStr, SmolStrBuilder};
use taleweft_document::Span;

use crate::normalization::{Letter, letters};

/// Words that are two, with where the second starts.
const FUSED: [(&str, usize); 28] = [
    ("cannot", 3),
    ("gonna", 3),
    ("wanna", 3),
    ("gotta", 3),
    ("im", 1),
    ("ive", 1),
    ("thats", 4),
    ("whats", 4),
    ("theres", 5),
    ("youre", 3),
    ("youve", 3),
    ("theyre", 4),
    ("theyve", 4),
    ("dont", 2),
    ("doesnt", 4),
    ("didnt", 3),
    ("isnt", 2),
    ("arent", 3),
    ("wasnt", 3),
    ("werent", 4),
    ("cant", 2),
    ("wont", 2),
    ("wouldnt", 5),
    ("couldnt", 5),
    ("shouldnt", 6),
    ("havent", 4),
    ("hasnt", 3),
    ("hadnt", 3),
];
const CLITICS: [&str; 6] = ["'s", "'m", "'d", "'ll", "'re", "'ve"];

/// What stands before a piece. The order is the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Touching,
    Space,
    Newline,
    BlankLine,
    SameAtom,
}

/// What an atom is to the words around it. The order is the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Boundary {
    Inside,
    Word,
    Sentence,
}

/// A run of letters or digits, a clitic, or a single mark.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) plain: SmolStr,
    pub(crate) span: Span,
    pub(crate) gap: Gap,
    /// The model chooses a boundary from `least` to `most`.
    pub(crate) least: Boundary,
    pub(crate) most: Boundary,
}

impl Atom {
    pub(crate) fn fix(&mut self, boundary: Boundary) {
        (self.least, self.most) = (boundary, boundary);
    }

    pub(crate) fn is_capitalized(&self) -> bool {
        self.plain.starts_with(char::is_uppercase)
    }
}

pub(crate) fn atoms(text: &str) -> Vec<Atom> {
    let letters = letters(text);
    let (mut atoms, mut at, mut gap) = (Vec::with_capacity(letters.len() / 4), 0, Gap::BlankLine);
    while let Some(letter) = letters.get(at) {
        if letter.plain.is_whitespace() {
            gap = widened(gap, letter.plain);
            at += 1;
            continue;
        }
        let run = &letters[at..at + length(&letters, at)];
        let mut plain = SmolStrBuilder::new();
        run.iter().for_each(|letter| plain.push(letter.plain));
        let least = match gap {
            Gap::Touching => Boundary::Inside,
            Gap::BlankLine => Boundary::Sentence,
            _ => Boundary::Word,
        };
        let span = Span { start: letter.start as usize, end: run[run.len() - 1].end as usize };
        atoms.push(Atom { plain: plain.finish(), span, gap, least, most: Boundary::Sentence });
        (at, gap) = (at + run.len(), Gap::Touching);
    }
    atoms
}

/// The gap after one more white space.
pub(crate) fn widened(gap: Gap, space: char) -> Gap {
    match space {
        '\n' if gap >= Gap::Newline => Gap::BlankLine,
        '\n' => Gap::Newline,
        _ => gap.max(Gap::Space),
    }
}

/// How many letters the atom at `at` has.
fn length(letters: &[Letter], at: usize) -> usize {
    let (rest, before) = (&letters[at..], at.checked_sub(1).map_or(' ', |before| letters[before].plain));
    let run = |belongs: fn(char) -> bool| rest.iter().take_while(|letter| belongs(letter.plain)).count();
    match rest[0].plain {
        first if first.is_alphabetic() => match run(char::is_alphabetic) {
            1 if is_whole(rest, "n't") => 3,
            run if is_whole(&rest[run - 1..], "n't") => run - 1,
            run if is_word_character(before) => run,
            run => {
                FUSED.iter().find(|(word, _)| word.len() == run && is_whole(rest, word)).map_or(run, |fused| fused.1)
            }
        },
        '0'..='9' => run(|character| character.is_ascii_digit()),
        '\'' if is_word_character(before) || before == '.' => {
            CLITICS.iter().find(|clitic| is_whole(rest, clitic)).map_or(1, |clitic| clitic.len())
        }
        _ => 1,
    }
}

/// Whether the letters start with this, in any case, and a word ends there.
fn is_whole(letters: &[Letter], start: &str) -> bool {
    let mut plain = letters.iter().map(|letter| letter.plain.to_ascii_lowercase());
    start.chars().all(|character| plain.next() == Some(character)) && !plain.next().is_some_and(is_word_character)
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn cuts_where_a_word_may_begin() {
        for (text, expected) in [
            ("She can’t, he WON'T; I cannot.", "She|ca|n't|,|he|WO|N'T|;|I|can|not|."),
            ("the U.S.'s 3rd o'clock dont", "the|U|.|S|.|'s|3|rd|o|'|clock|do|nt"),
            ("\u{feff}har\u{ad}bour\u{a0}lights\u{200b}", "harbour|lights"),
            ("_The Tide_ and _not_ a_b __ _x", "The|Tide|and|not|a|_|b|_|_|_|x"),
            ("Noe\u{308}l 🇳🇴👍🏽", "Noel|🇳|👍"),
        ] {
            assert_eq!(atoms(text).iter().map(|atom| &*atom.plain).collect::<Vec<_>>().join("|"), expected);
        }
    }

    #[test]
    fn every_kind_of_line_end_gives_the_same_gaps() {
        for end in ["\n", "\r\n", "\r", " \n\t"] {
            let gaps: Vec<_> = atoms(&format!("a{end}b{end}{end}c d.")).iter().map(|atom| atom.gap).collect();
            assert_eq!(gaps, [Gap::BlankLine, Gap::Newline, Gap::BlankLine, Gap::Space, Gap::Touching], "{end:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn atoms_are_in_order_and_cover_every_letter_and_digit(text in "(n't|'s|[aB1 _.\r\n’é\u{301}\u{ad}\u{200d}👩]){0,40}") {
            let characters: Vec<char> = text.chars().collect();
            let mut covered = 0;
            for Atom { span, .. } in atoms(&text) {
                prop_assert!(covered <= span.start && span.start < span.end);
                prop_assert!(!characters[covered..span.start].iter().any(|c| c.is_alphanumeric()));
                covered = span.end;
            }
            prop_assert!(!characters[covered..].iter().any(|c| c.is_alphanumeric()));
        }
    }
}
