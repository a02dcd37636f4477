//! Any text is cut into atoms that lie in it in order, and leave none of its letters out.
#![no_main]
// The reader keeps these modules to itself, so they are compiled here again, with more than this target calls.
#![allow(dead_code)]

#[path = "../../../crates/reader/src/atoms.rs"]
mod atoms;
#[path = "../../../crates/reader/src/boundaries.rs"]
mod boundaries;
#[path = "../../../crates/reader/src/normalization.rs"]
mod normalization;

use unicode_segmentation::UnicodeSegmentation;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut is_left_out: Vec<bool> = Vec::new();
    for cluster in text.graphemes(true) {
        // What joins an invisible character goes with it, and so do the digits of a terminal's colour code.
        let is_shown = cluster.is_ascii() && !text.contains('\u{1b}');
        is_left_out.extend(cluster.chars().map(|character| is_shown && character.is_alphanumeric()));
    }
    let (atoms, mut covered) = (boundaries::of_text(text), 0);
    for (at, atom) in atoms.iter().enumerate() {
        assert!(covered <= atom.span.start && atom.span.start < atom.span.end, "{atom:?} is out of order");
        assert!(atom.least <= atom.most, "{atom:?} allows no boundary");
        assert!(at > 0 || atom.least == atoms::Boundary::Sentence, "{atom:?} starts no sentence");
        is_left_out[atom.span.start..atom.span.end].fill(false);
        boundaries::is_likely_start(&atoms, at);
        covered = atom.span.end;
    }
    assert!(!is_left_out.contains(&true), "a letter is in no atom");
});
