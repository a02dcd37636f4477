//! What the classifier sees of a text: its commonest words and pairs, how it opens and closes, and how its lines are set.

use std::collections::BTreeMap;

/// A long text is judged by three stretches of so many bytes, which leaves out a book's contents and index.
const STRETCH: usize = 3000;

/// The tokens at either end that are features of their own.
const EDGE: usize = 20;

/// A greeting or a signature has at most so many characters in its line.
const SHORT_LINE: usize = 45;

/// Each feature's name with its value. No name has white space.
pub fn features(text: &str) -> BTreeMap<String, f32> {
    let text = text.trim();
    let from = |start: usize| &text[text.floor_char_boundary(start)..text.floor_char_boundary(start + STRETCH)];
    let body = match text.len() {
        length if length <= 3 * STRETCH => text.to_owned(),
        length => [1, 3, 5].map(|sixths| from(length / 6 * sixths - STRETCH / 2)).join("\n\n"),
    };
    let (mut features, all) = (BTreeMap::<String, f32>::new(), tokens(&body));
    all.iter().for_each(|token| *features.entry(format!("word:{token}")).or_default() += 1.0);
    for pair in all.windows(2) {
        *features.entry(format!("pair:{}_{}", pair[0], pair[1])).or_default() += 0.5;
    }
    features.values_mut().for_each(|count| *count = 3.0 * (*count / all.len() as f32).sqrt());

    let (opening, closing) = (from(0), from(text.len().saturating_sub(STRETCH)));
    let mut add = |kind: &str, value: f32, tokens: &[String]| {
        features.extend(tokens.iter().map(|token| (format!("{kind}:{token}"), value)));
    };
    let (first, last) = (tokens(opening), tokens(closing));
    add("first", 0.7, &first[..first.len().min(1)]);
    add("opening", 0.25, &first[..first.len().min(EDGE)]);
    add("closing", 0.25, &last[last.len().saturating_sub(EDGE)..]);
    let is_short = |line: &&str| line.chars().count() <= SHORT_LINE;
    for line in lines(opening).take(12).filter(is_short) {
        let tokens = tokens(line);
        add("greeting", 0.7, &tokens[..tokens.len().min(2)]);
    }
    for line in lines(closing).rev().take(6).filter(is_short) {
        let tokens = tokens(line);
        add("signature", 0.5, &tokens[..tokens.len().min(3)]);
    }
    features.insert("length".into(), (all.len() as f32 / 300.0 + 0.01).ln() / 3.0);
    features.insert("bias".into(), 1.0);
    features.extend(layout(&body).map(|(name, value)| (format!("layout:{name}"), 2.0 * value)));
    features
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Words in lower case, numbers by their number of digits, and signs with one form for all quotes and dashes.
fn tokens(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric());
    let token = |run: &[char]| match run[0] {
        letter if letter.is_alphabetic() => Some(run.iter().flat_map(|letter| letter.to_lowercase()).collect()),
        digit if digit.is_numeric() => Some("0".repeat(run.len().min(5))),
        '“' | '”' | '«' | '»' => Some("\"".into()),
        '‘' | '’' | '`' => Some("'".into()),
        '–' | '—' => Some("-".into()),
        sign => (sign.is_ascii_punctuation() && sign != '_').then(|| sign.into()),
    };
    runs.filter_map(token).collect()
}

/// Shares from 0 to 1. Verse breaks its lines where prose would go on, and a transcript starts them with a name.
fn layout(text: &str) -> [(&'static str, f32); 11] {
    let all: Vec<&str> = lines(text).collect();
    let length = |line: &str| line.chars().count();
    let mut lengths: Vec<usize> = all.iter().map(|line| length(line)).collect();
    lengths.sort_unstable();
    let width = lengths.get(lengths.len() * 9 / 10).copied().unwrap_or_default();
    // A line counts by its length, and a few more are supposed, so that one heading or two lines say little.
    let total = (lengths.iter().sum::<usize>() + 60) as f32;
    let share = |holds: &dyn Fn(usize, &str) -> bool| {
        all.iter().enumerate().filter(|(at, line)| holds(*at, line)).map(|(_, line)| length(line)).sum::<usize>() as f32
            / total
    };
    let next = |at: usize| all.get(at + 1).copied().unwrap_or_default();
    let runs_on = |line: &str| !line.trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(['.', '!', '?']);
    let is_capital = |line: &str| line.chars().find(|it| it.is_alphanumeric()).is_some_and(char::is_uppercase);
    let has_room =
        |at: usize, line: &str| next(at).split(' ').next().is_some_and(|word| length(line) + length(word) + 3 < width);
    let rhymes = |at: usize, line: &str| all[at + 1..].iter().take(2).any(|other| is_rhyme(line, other));
    let speakers: Vec<Option<&str>> = all.iter().map(|line| speaker(line)).collect();
    let speaks_again =
        |at: usize| speakers[at].is_some() && speakers[at + 1..].iter().take(40).any(|it| *it == speakers[at]);
    let turns = (0..all.len()).filter(|&at| speaks_again(at)).count() as f32;
    let words: Vec<&str> = text.split_whitespace().collect();
    let capitals = words.iter().filter(|word| word.starts_with(char::is_uppercase)).count() as f32;
    [
        ("short", share(&|_, line| length(line) < 55)),
        ("narrow", share(&|_, line| length(line) < 30)),
        ("broken", share(&|at, line| length(line) < 90 && runs_on(line) && has_room(at, line))),
        ("capital", share(&|at, line| length(line) < 90 && runs_on(line) && is_capital(next(at)))),
        ("comma", share(&|_, line| length(line) < 90 && line.ends_with([',', ';', ':', '—', '-']))),
        ("rhyme", share(&|at, line| length(line) < 90 && rhymes(at, line)).sqrt()),
        (
            "item",
            share(&|_, line| length(line) < 90 && line.starts_with(|it: char| it.is_numeric() || "-*•".contains(it))),
        ),
        ("quoted", share(&|_, line| line.starts_with(['"', '“', '‘', '\''])).sqrt()),
        ("turns", turns / (turns + 3.0)),
        ("spoken", (turns / (all.len() + 2) as f32).sqrt()),
        ("names", capitals / (words.len() + 1) as f32),
    ]
}

/// Whether two lines end in different words with the same last letters.
fn is_rhyme(first: &str, second: &str) -> bool {
    let last = |line: &str| {
        let letters = line.chars().rev().skip_while(|it| !it.is_alphabetic()).take_while(|it| it.is_alphabetic());
        letters.collect::<Vec<_>>()
    };
    let (first, second) = (last(first), last(second));
    let shared = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
    first != second && shared >= if first.len().min(second.len()) > 4 { 3 } else { 2 }
}

/// The few words before a line's colon, after any time.
fn speaker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(|sign: char| !sign.is_alphabetic() && !"\"“‘'".contains(sign));
    let end = line
        .find([':', '(', '['])
        .or_else(|| line.find(". ").filter(|&end| !line[..end].contains(char::is_lowercase)))?;
    let name = line[..end].trim_end();
    (name.starts_with(char::is_uppercase) && name.len() < 36 && name.split(' ').count() <= 4).then_some(name)
}
