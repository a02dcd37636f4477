//! What is known of word and sentence boundaries before the model has looked.

use taleweft_document::{Document, Span};
use taleweft_lexicon::words::{NAME_ABBREVIATIONS, SENTENCE_OPENERS, SPEECH_TAG_FORMS};

use crate::atoms::{Atom, Boundary, Gap, atoms, widened};
use crate::normalization::is_emoji;

/// The model sees only this many atoms of a web address, so that one cannot fill a window.
const ADDRESS_ATOMS: usize = 12;

/// The atoms of a raw text, with the boundaries that rules are sure of.
pub(crate) fn of_text(text: &str) -> Vec<Atom> {
    let mut atoms = atoms(text);
    let mut at = 0;
    while at < atoms.len() {
        if atoms[at].plain.starts_with(is_emoji) {
            atoms[at..].iter_mut().take(2).for_each(|atom| atom.least = atom.least.max(Boundary::Word));
        }
        if starts_speech_tag(&atoms, at) {
            atoms[at - 1..=at].iter_mut().for_each(|atom| atom.most = atom.least.max(Boundary::Word));
        }
        if follows_final_initial(&atoms, at) {
            atoms[at - 1].fix(Boundary::Word);
            atoms[at].fix(Boundary::Sentence);
        }
        let length = address_length(&atoms[at..]).max(1);
        atoms[at + 1..at + length].iter_mut().for_each(|atom| atom.fix(Boundary::Inside));
        if length > ADDRESS_ATOMS {
            atoms[at + ADDRESS_ATOMS - 1].span.end = atoms[at + length - 1].span.end;
            atoms[at + ADDRESS_ATOMS..at + length].iter_mut().for_each(|atom| atom.plain = "".into());
        }
        at += length;
        if let Some(next) = atoms.get_mut(at).filter(|_| length > 1) {
            next.least = next.least.max(Boundary::Word);
        }
    }
    atoms.retain(|atom| !atom.plain.is_empty());
    atoms
}

/// The atoms of a document that has its words, with every boundary fixed.
pub(crate) fn of_words(document: &Document) -> Vec<Atom> {
    let (mut all, mut end) = (Vec::new(), None);
    let mut sentences = document.sentences.iter().peekable();
    for (number, word) in document.words.iter().enumerate() {
        let form = document.form(number);
        let gap = end.map_or(Gap::BlankLine, |start| {
            document.text.slice(Span { start, end: word.start }).chars().fold(Gap::Touching, widened)
        });
        let starts_sentence = sentences.next_if(|sentence| sentence.start <= word.start).is_some();
        let boundary = if starts_sentence { Boundary::Sentence } else { Boundary::Word };
        // Alone, a clitic lacks the word before it that makes it one atom.
        let mut parts =
            if form.starts_with(['\'', '’']) { atoms(&format!("a{form}")).split_off(1) } else { atoms(form) };
        if parts.is_empty() {
            parts = atoms("_");
        }
        parts.truncate(ADDRESS_ATOMS);
        for (at, mut atom) in parts.into_iter().enumerate() {
            (atom.span, atom.gap) = (word.span(), if at == 0 { gap } else { atom.gap });
            atom.fix(if at == 0 { boundary } else { Boundary::Inside });
            all.push(atom);
        }
        end = Some(word.end);
    }
    all
}

/// Whether a sentence probably starts at this atom. It only guides where windows end.
pub(crate) fn is_likely_start(atoms: &[Atom], at: usize) -> bool {
    let atom = &atoms[at];
    if atom.least == Boundary::Sentence || atom.most < Boundary::Sentence {
        return atom.least == Boundary::Sentence;
    }
    if atom.gap == Gap::Touching || !(atom.is_capitalized() || matches!(&*atom.plain, "\"" | "'")) {
        return false;
    }
    let closers = atoms[..at].iter().rev().take(3).take_while(|atom| matches!(&*atom.plain, "\"" | "'" | ")" | "]"));
    match &atoms[..at - closers.count()] {
        [.., word, stop] if stop.plain == "." => {
            let is_initial = word.plain.len() == 1 && word.plain.starts_with(char::is_alphabetic);
            !is_initial && !NAME_ABBREVIATIONS.has(&word.plain)
        }
        [.., stop] => matches!(&*stop.plain, "?" | "!"),
        [] => false,
    }
}

/// `"Is it late?" asked Ada`, or `"Is it late?" Ada asked`.
fn starts_speech_tag(atoms: &[Atom], at: usize) -> bool {
    let [.., mark, quote] = &atoms[..at] else { return false };
    if !matches!(&*quote.plain, "\"" | "'") || !matches!(&*mark.plain, "?" | "!") {
        return false;
    }
    let first = &atoms[at];
    if quote.gap != Gap::Touching || !matches!(first.gap, Gap::Space | Gap::Newline) {
        return false;
    }
    let is_name = |atom: &&Atom| {
        (atom.is_capitalized() || atom.plain == "." && NAME_ABBREVIATIONS.has(&first.plain))
            && !SENTENCE_OPENERS.has(&atom.plain)
    };
    let name = atoms[at..].iter().take(4).take_while(is_name).count();
    first.plain.starts_with(char::is_lowercase)
        || name > 0 && atoms.get(at + name).is_some_and(|verb| SPEECH_TAG_FORMS.has(&verb.plain))
}

/// `plan B. They left`: no name goes on with such a word, so the letter was no initial.
fn follows_final_initial(atoms: &[Atom], at: usize) -> bool {
    let [.., before, letter, stop] = &atoms[..at] else { return false };
    stop.plain == "."
        && letter.plain.len() == 1
        && letter.is_capitalized()
        && (letter.gap, stop.gap) == (Gap::Space, Gap::Touching)
        && before.plain.starts_with(char::is_alphabetic)
        && atoms[at].gap != Gap::Touching
        && SENTENCE_OPENERS.has(&atoms[at].plain)
}

/// How many atoms the web address that starts here has, less the punctuation after it.
fn address_length(atoms: &[Atom]) -> usize {
    let starts_with =
        |parts: &[&str]| atoms.len() > parts.len() && atoms[1..].iter().zip(parts).all(|(a, b)| a.plain == *b);
    let is_address = match &*atoms[0].plain {
        "http" | "https" | "ftp" => starts_with(&[":", "/", "/"]),
        "www" => starts_with(&["."]),
        _ => false,
    };
    if !is_address {
        return 0;
    }
    let (mut length, mut open) = (1, 0);
    for (at, atom) in atoms.iter().enumerate().skip(1).take_while(|(_, atom)| atom.gap == Gap::Touching) {
        match &*atom.plain {
            "(" | "[" => open += 1,
            ")" | "]" if open > 0 => (open, length) = (open - 1, at + 1),
            ")" | "]" | "\"" | "<" | ">" | "—" => break,
            plain if plain == "/" || plain.starts_with(char::is_alphanumeric) => length = at + 1,
            _ => {}
        }
    }
    length
}
