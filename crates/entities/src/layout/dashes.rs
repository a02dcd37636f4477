//! Speech that a dash opens: "— I buried it, said Jonas."

use std::ops::Range;

use taleweft_document::{Document, Upos};
use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use super::Layout;
use super::lines::{Line, ends_sentence};

pub(super) const DASHES: [char; 4] = ['—', '―', '–', '-'];
/// A text's dashes open speech if one in so many has a speech tag.
const TAGGED: usize = 12;

/// The words of each stretch of speech, in the order of their starts. The first of a turn has the dash.
pub(super) fn find(layout: &Layout, lines: &[Line]) -> Vec<Range<usize>> {
    let document = layout.document;
    let first_word =
        |line: &Line| line.words.clone().find(|&word| !document.form(word).trim_matches(DASHES).is_empty());
    let opens = |line: &&Line| {
        let is_capital = |word: usize| !document.form(word).trim_start_matches(DASHES).starts_with(char::is_lowercase);
        document.form(line.words.start).starts_with(DASHES)
            && (layout.starts_paragraph(line.words.start)
                || ends_sentence(document, line.words.start - 1..line.words.start))
            && first_word(line).is_some_and(is_capital)
    };
    let starts: Vec<usize> = lines.iter().filter(opens).map(|line| line.words.start).collect();
    let turn = |(at, &start): (usize, &usize)| {
        start..layout.paragraphs[layout.paragraph(start)].end.min(starts.get(at + 1).copied().unwrap_or(usize::MAX))
    };
    let turns = starts.iter().enumerate().map(turn).filter(|turn| ends_sentence(document, turn.clone()));
    let turns: Vec<_> = turns.map(|turn| (tag(document, turn.clone()), turn)).collect();
    let tagged = turns.iter().filter(|(tag, _)| tag.is_some()).count();
    // Hyphens open the items of a list far more often than speech.
    let is_answered = |pair: &[(_, Range<usize>)]| {
        let [asking, reply] = [&pair[0].1, &pair[1].1].map(|turn| document.text_of(turn.clone()));
        pair[0].1.end == pair[1].1.start && asking.ends_with('?') && !reply.ends_with('?') && !asking.starts_with("- ")
    };
    let answered = turns.windows(2).filter(|pair| is_answered(pair)).count();
    if turns.len() < 2 || (tagged + answered) * TAGGED < turns.len() {
        return Vec::new();
    }
    let stretches = |(tag, turn): (Option<usize>, Range<usize>)| match tag {
        Some(tag) => [Some(turn.start..tag), resumed(layout, tag..turn.end)],
        None => [Some(turn), None],
    };
    turns.into_iter().flat_map(stretches).flatten().collect()
}

/// Where a turn's speech tag starts.
fn tag(document: &Document, turn: Range<usize>) -> Option<usize> {
    let words = &document.words;
    let reports = |word: usize| {
        word < turn.end
            && matches!(&*words[word].xpos, "VBD" | "VBZ" | "VBN")
            && SPEECH_TAG_VERBS.has(&words[word].lemma)
    };
    let starts_tag = |&start: &usize| {
        let is_subject = |&word: &usize| matches!(words[word].upos, Upos::Propn | Upos::Pron | Upos::Det | Upos::Noun);
        let verb = start + (start..turn.end).take(3).take_while(is_subject).count();
        let ends_there =
            |next: usize| next >= turn.end || matches!(words[next].upos, Upos::Punct | Upos::Adv | Upos::Adp);
        let is_inverted = verb == start && document.form(verb).starts_with(char::is_lowercase);
        reports(verb) && (is_inverted || verb > start && ends_there(verb + 1) && document.form(start) != "you")
    };
    let follows_stop = |&start: &usize| document.form(start - 1).ends_with([',', '?', '!', '…', '—']);
    (turn.start + 2..turn.end).filter(follows_stop).find(starts_tag)
}

/// The speech that goes on after a tag, among the words from the tag to the turn's end.
fn resumed(layout: &Layout, rest: Range<usize>) -> Option<Range<usize>> {
    let (document, words) = (layout.document, &layout.document.words);
    let is_break = |&word: &usize| match document.form(word - 1) {
        "," => !matches!(&*words[word].xpos, "VBG" | "VBN" | "RB" | "IN" | "WP" | "CC"),
        _ => layout.starts_sentence(word) || document.form(word - 1).starts_with('—'),
    };
    let start = (rest.start + 2..rest.end).find(is_break)?;
    let sentence = || (start..rest.end).take_while(|&word| layout.sentence(word) == layout.sentence(start));
    let is_narrated = sentence().any(|word| words[word].xpos == "VBD")
        && !sentence().any(|word| matches!(&*words[word].lemma, "I" | "you" | "we" | "my" | "your" | "?" | "!"));
    (!is_narrated).then_some(start..rest.end)
}
