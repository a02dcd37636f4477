//! Turns that open with their speaker's name, as in interviews, hearings, plays and chats.

use std::ops::Range;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, EntityType, SmolStr, Span, Upos};
use taleweft_lexicon::words::{FIRST_PERSON_SINGULAR, NAME_ABBREVIATIONS, SECOND_PERSON, title};
use taleweft_lexicon::{Pos, senses};

use super::lines::{Line, ends_sentence};
use crate::Candidate;
use crate::kind::plain;

/// A label has no more words than this.
const LONGEST: usize = 6;
/// Labels with more words than this between them belong to different conversations.
const LONGEST_TURN: usize = 1500;
/// A line of fewer words that ends no sentence is a heading.
const HEADING: usize = 10;

pub(crate) struct LabelledTurn {
    pub(crate) label: Range<usize>,
    pub(crate) speech: Range<usize>,
}

/// A line that opens with what may be a label.
struct Opening {
    line: usize,
    label: Range<usize>,
    /// The first word after the label and its marks.
    speech: usize,
    key: SmolStr,
    has_colon: bool,
}

pub(crate) fn labelled_turns(document: &Document, lines: &[Line], candidates: &[Candidate]) -> Vec<LabelledTurn> {
    let mut openings = Vec::<Opening>::new();
    for (at, line) in lines.iter().enumerate() {
        // In wrapped prose any word may open a line.
        let is_fresh = || {
            line.follows_blank
                || openings.last().is_some_and(|last| last.line + 1 == at)
                || lines[at - 1].words.len() < HEADING
                || ends_sentence(document, lines[at - 1].words.clone())
        };
        // After a time, any word is a name.
        let found = opening(document, at, line).filter(|it| {
            is_fresh() && (it.label.start > line.words.start + 1 || is_someone(document, candidates, &it.label))
        });
        openings.extend(found);
    }
    let runs = openings.chunk_by(|a, b| b.label.start - a.label.start <= LONGEST_TURN);
    runs.flat_map(|run| conversation(document, lines, run)).collect()
}

/// The turns of some labelled lines, if they are a conversation and no list or form.
fn conversation(document: &Document, lines: &[Line], run: &[Opening]) -> Vec<LabelledTurn> {
    let mut counts = FxHashMap::<&str, usize>::default();
    run.iter().for_each(|opening| *counts.entry(&opening.key).or_default() += 1);
    let repeats = counts.values().any(|&count| count > 1);
    // A heading in capitals looks like a label without its colon.
    let is_label =
        |it: &&Opening| it.has_colon || repeats && it.speech < lines[it.line].words.end || counts[&*it.key] > 1;
    let run: Vec<&Opening> = run.iter().filter(is_label).collect();
    let has_only_questions = run.iter().all(|opening| matches!(&*opening.key, "q" | "question"));
    if run.len() < 2 || run.iter().all(|opening| opening.key == run[0].key) && !has_only_questions {
        return Vec::new();
    }
    let (mut turns, mut most) = (Vec::new(), 1);
    for (at, opening) in run.iter().enumerate() {
        // Nothing marks the end of the last turn, so it is no longer than the others.
        let next = run.get(at + 1).map(|next| next.line);
        let allowed = if has_only_questions { 1 } else { next.map_or(most, |_| usize::MAX) };
        let (end, paragraphs) = turn_end(document, &lines[opening.line..next.unwrap_or(lines.len())], opening, allowed);
        most = most.max(paragraphs);
        turns.extend(
            (opening.speech < end).then(|| LabelledTurn { label: opening.label.clone(), speech: opening.speech..end }),
        );
    }
    let count = |holds: &dyn Fn(usize) -> bool| turns.iter().filter(|turn| turn.speech.clone().any(holds)).count();
    let spoken = count(&|word| {
        matches!(document.words[word].upos, Upos::Verb | Upos::Aux | Upos::Intj) || document.form(word) == "?"
    });
    let personal = count(&|word| {
        let form = plain(document.form(word));
        form == "?" || FIRST_PERSON_SINGULAR.has(&form) || SECOND_PERSON.has(&form) || form == "we"
    });
    let is_talk =
        spoken * 2 >= turns.len() && if repeats { personal * 8 >= turns.len() } else { personal * 2 >= turns.len() };
    if is_talk { turns } else { Vec::new() }
}

/// Where a turn ends, and how many paragraphs it has. A stage direction or a heading ends it.
fn turn_end(document: &Document, lines: &[Line], opening: &Opening, allowed: usize) -> (usize, usize) {
    let (mut end, mut paragraphs) = (lines[0].words.end, 1);
    for (at, line) in lines.iter().enumerate().skip(1) {
        let has_speech = opening.speech < end;
        let may_open = line.follows_blank || ends_sentence(document, lines[at - 1].words.clone());
        let is_direction = document.form(line.words.start).starts_with(['[', '(']);
        let is_alone = line.follows_blank && lines.get(at + 1).is_none_or(|next| next.follows_blank);
        let is_heading = is_alone && line.words.len() < HEADING && !ends_sentence(document, line.words.clone());
        let opens = has_speech && line.follows_blank;
        if has_speech && may_open && (is_direction || is_heading) || opens && paragraphs == allowed {
            break;
        }
        (end, paragraphs) = (line.words.end, paragraphs + usize::from(opens));
    }
    (end, paragraphs)
}

fn opening(document: &Document, at: usize, line: &Line) -> Option<Opening> {
    let text = document.text_of(line.words.clone());
    let (label, rest, has_colon) = split(text)?;
    let offset = |byte: usize| document.words[line.words.start].start + text[..byte].chars().count();
    let mut words = document.words_in(Span { start: offset(label.start), end: offset(label.end) });
    words.end = words.clone().rfind(|&word| document.form(word).contains(char::is_alphanumeric))? + 1;
    let speech = document.words.partition_point(|word| word.start < offset(rest)).max(words.end);
    Some(Opening { line: at, label: words, speech, key: plain(&text[label]), has_colon })
}

/// The bytes of a line's label, the byte at which its speech starts, and whether a colon or the like is between.
fn split(line: &str) -> Option<(Range<usize>, usize, bool)> {
    const EMPHASIS: [char; 2] = ['*', '_'];
    let byte = |rest: &str| line.len() - rest.len();
    let stamped = without_time(line);
    let text = stamped.trim_start_matches(EMPHASIS);
    if let Some((nick, rest)) = text.strip_prefix('<').and_then(|text| text.split_once("> ")) {
        return (!nick.contains([' ', '/'])).then(|| (byte(text) + 1..byte(text) + 1 + nick.len(), byte(rest), true));
    }
    let ends = |&(at, sign): &(usize, char)| {
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        let is_short = || word.len() == 1 && !matches!(word, "Q" | "A") || is_abbreviation(word);
        matches!(sign, ':' | '(' | '[') || sign == '.' && !is_short()
    };
    let end = text.char_indices().take(64).find(ends).map_or(text.len(), |(at, _)| at);
    let label = text[..end].trim_end().trim_end_matches(EMPHASIS);
    let aside = text[end..].strip_prefix(['(', '[']).and_then(|aside| Some(aside.split_once([')', ']'])?.1));
    let rest = aside.unwrap_or(&text[end..]).trim_start_matches(EMPHASIS);
    let has_colon = rest.starts_with(':');
    let speech = rest.strip_prefix([':', '.']).unwrap_or(rest).trim_start_matches(EMPHASIS);
    let is_name = |word: &str| !word.starts_with(char::is_lowercase) || word.len() <= 3 || stamped.len() < line.len();
    let fits = label.starts_with(char::is_alphabetic)
        && (!label.starts_with(char::is_lowercase) || stamped.len() < line.len())
        && label.split(' ').count() <= LONGEST
        && label.split(' ').all(is_name)
        && !label.contains(['?', '!', '"', '“', '”'])
        && (has_colon || !label.contains(char::is_lowercase))
        && speech.chars().next().is_none_or(char::is_whitespace);
    fits.then(|| (byte(text)..byte(text) + label.len(), byte(speech), has_colon))
}

fn is_abbreviation(word: &str) -> bool {
    let mut letters = word.chars();
    let written: String = letters.next().into_iter().chain(letters.flat_map(char::to_lowercase)).collect();
    NAME_ABBREVIATIONS.has(&written)
}

/// A line without the time that opens it: `[09:14]`, `3/4/21, 9:14 PM -`.
fn without_time(line: &str) -> &str {
    let mut rest = line;
    while let Some((first, others)) = rest.split_once([' ', '\u{202f}', '\t']) {
        let letters = first.trim_matches(|sign: char| !sign.is_alphabetic());
        if !["", "am", "pm"].iter().any(|half| half.eq_ignore_ascii_case(letters)) {
            break;
        }
        rest = others;
    }
    if line[..line.len() - rest.len()].contains(':') { rest } else { line }
}

/// Whether a label names someone, as "Priya", "Q" and "Speaker 2" do, and "Date" and "Note" do not.
fn is_someone(document: &Document, candidates: &[Candidate], label: &Range<usize>) -> bool {
    let mut worded = label.clone().filter(|&word| document.form(word).contains(char::is_alphabetic));
    let Some(last) = worded.next_back() else { return false };
    let (first, noun) = (plain(document.form(label.start)), plain(document.form(last)));
    let is_part = matches!(&*first, "chapter" | "act" | "scene" | "part" | "book" | "section" | "enter" | "exit");
    let own = &candidates[candidates.partition_point(|it| it.word < label.start)..];
    let is_named =
        own.iter().take_while(|it| it.word < label.end).any(|it| it.r#type == EntityType::Person && it.is_likely());
    let is_word = |pos: Pos| !taleweft_lexicon::lemmas(&noun, pos).is_empty();
    !is_part
        && (matches!(&*noun, "q" | "a" | "question" | "answer" | "court" | "me" | "all" | "chair" | "host")
            || is_named
            || document.words[last].supersense.as_deref() == Some("noun.person")
            || title(&first).is_some()
            || senses(&noun, Pos::Noun).take(2).any(|sense| sense.supersense() == "noun.person")
            || ![Pos::Noun, Pos::Verb, Pos::Adjective, Pos::Adverb].into_iter().any(is_word)
                && !matches!(&*noun, "from" | "to" | "cc" | "bcc" | "ps" | "when" | "where" | "what"))
}
