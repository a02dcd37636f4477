//! Finds quotations by their marks, and tells speech from titles and single quoted terms.

use std::ops::Range;

use taleweft_document::Upos;
use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use super::Layout;

/// Quotations nest no deeper than this.
const DEEPEST: usize = 4;
/// A quotation stays open over so many paragraphs that do not open it again, as verses do.
const VERSES: usize = 3;
const STOPS: [char; 8] = [',', '.', '!', '?', ';', '-', '—', '…'];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Opens,
    Closes,
    /// A straight double mark with the same on both sides.
    Either,
    /// A single mark after a letter, which may be an apostrophe.
    MayClose,
}

#[derive(Clone, Copy)]
struct Mark {
    word: usize,
    is_double: bool,
    side: Side,
}

/// The words of each quotation that is speech.
pub(super) fn find(layout: &Layout) -> Vec<Range<usize>> {
    let count = layout.document.words.len();
    let marks: Vec<Mark> = (0..count).filter_map(|word| mark(layout, word)).collect();
    let (mut open, mut found) = (Vec::<Mark>::new(), Vec::new());
    for (at, &mark) in marks.iter().enumerate() {
        let same = open.iter().rposition(|open| open.is_double == mark.is_double);
        let is_innermost = same.is_some_and(|same| same + 1 == open.len());
        match (mark.side, same) {
            (Side::Opens | Side::Either, Some(_)) if layout.starts_paragraph(mark.word) => {}
            (Side::Closes | Side::Either, Some(same)) => {
                found.push(open[same].word..mark.word + 1);
                open.truncate(same);
            }
            (Side::MayClose, Some(same)) if is_innermost && !closes_later(layout, &marks[at..]) => {
                found.push(open[same].word..mark.word + 1);
                open.truncate(same);
            }
            // The mark before it was never closed.
            (Side::Opens, Some(same)) if is_innermost => open[same] = mark,
            (Side::Opens | Side::Either, _) if open.len() < DEEPEST => open.push(mark),
            _ => {}
        }

        let (paragraph, next) = (layout.paragraph(mark.word), marks.get(at + 1));
        if let Some(&outer) = open.first().filter(|_| next.is_none_or(|next| layout.paragraph(next.word) > paragraph)) {
            let goes_on = next.filter(|next| next.is_double == outer.is_double).is_some_and(|next| {
                let distance = layout.paragraph(next.word) - paragraph;
                let opens_again = distance == 1 && layout.starts_paragraph(next.word);
                opens_again || next.side == Side::Closes && distance <= VERSES
            });
            open.truncate(usize::from(goes_on));
            if !goes_on && outer.is_double && layout.starts_sentence(outer.word) {
                found.push(outer.word..layout.paragraphs[paragraph].end);
            }
        }
    }
    found.retain(|words| is_speech(layout, words.clone()));
    found
}

/// Whether a sure closing mark follows in the paragraph, so that the first of `marks` is an apostrophe.
fn closes_later(layout: &Layout, marks: &[Mark]) -> bool {
    let paragraph = layout.paragraph(marks[0].word);
    let mut later = marks.iter().take(16).take_while(|mark| layout.paragraph(mark.word) == paragraph);
    later.find(|mark| !mark.is_double && mark.side != Side::MayClose).is_some_and(|mark| mark.side == Side::Closes)
}

pub(super) fn is_mark(sign: char) -> bool {
    matches!(sign, '"' | '“' | '”' | '„' | '«' | '»' | '\'' | '‘' | '’' | '`')
}

fn mark(layout: &Layout, word: usize) -> Option<Mark> {
    let (document, form) = (layout.document, layout.document.form(word));
    let (at, sign) = form.char_indices().find(|&(_, c)| is_mark(c))?;
    let is_doubled = matches!(form, "``" | "''");
    let byte = document.text.byte_of_offset(document.words[word].start) + at;
    let (before, after) = document.text.as_str().split_at(byte);
    let after = after[if is_doubled { 2 } else { sign.len_utf8() }..].trim_start_matches('_');
    let (previous, next) = (before.trim_end_matches('_').chars().next_back(), after.chars().next());
    let [is_free_before, is_free_after] = [previous, next].map(|c| c.is_none_or(char::is_whitespace));
    let [follows_letter, precedes_letter] = [previous, next].map(|c| c.is_some_and(char::is_alphanumeric));
    let leans_right = !is_free_after && (is_free_before || precedes_letter && !follows_letter);
    let is_double = is_doubled || !matches!(sign, '\'' | '‘' | '’' | '`');
    let side = match sign {
        '“' if is_free_after && !is_free_before => Side::Closes,
        '“' | '„' | '«' => Side::Opens,
        '”' | '»' => Side::Closes,
        '`' if is_doubled => Side::Opens,
        _ if is_double && leans_right => Side::Opens,
        _ if is_double && !is_free_before && !precedes_letter => Side::Closes,
        _ if is_double => Side::Either,
        _ if leans_right && sign != '’' && !is_elision(after) => Side::Opens,
        _ if is_free_before || precedes_letter => return None,
        _ if follows_letter => Side::MayClose,
        _ => Side::Closes,
    };
    Some(Mark { word, is_double, side })
}

/// Whether an apostrophe before this text stands for missing letters: 'tis, 'em, '90s.
fn is_elision(text: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
    let is_clitic = matches!(&*word, "s" | "m" | "d" | "ll" | "re" | "ve" | "n" | "em" | "e" | "im" | "er" | "un");
    is_clitic
        || matches!(&*word, "tis" | "twas" | "twill" | "twould" | "twere" | "ere" | "cause" | "bout" | "til")
        || word.starts_with(|c: char| c.is_ascii_digit())
}

fn is_speech(layout: &Layout, words: Range<usize>) -> bool {
    let (document, all) = (layout.document, &layout.document.words);
    let inner = words.start + 1..words.end - 1;
    let worded = || inner.clone().filter(|&word| all[word].upos != Upos::Punct);
    let Some(first) = worded().next() else { return false };
    let is_capital = |word: usize| document.form(word).starts_with(char::is_uppercase);
    let is_stop = |word: usize| document.form(word).ends_with(STOPS);
    let reports = |word: usize| SPEECH_TAG_VERBS.has(&all[word].lemma) && all[word].lemma != "call";
    let is_tagged = (words.end..all.len()).take(4).any(reports) || (0..words.start).rev().take(2).any(reports);
    // A dash and the closing mark may be one word.
    let breaks_off = document.form(inner.end).starts_with(STOPS);
    let is_stopped = is_stop(inner.end - 1) || breaks_off || words.end < all.len() && is_stop(words.end);
    if is_stopped && (is_tagged || layout.starts_sentence(words.start)) {
        return true;
    }
    let is_content = |&word: &usize| all[word].upos.is_content();
    let is_title = is_capital(first) && worded().filter(is_content).all(is_capital);
    let is_introduced = words.start > 0 && document.form(words.start - 1).ends_with([',', ':', '-', '—']);
    let has_verb = worded().any(|word| matches!(all[word].upos, Upos::Verb | Upos::Aux));
    let is_exclaimed = document.form(inner.end - 1).ends_with(['!', '?']);
    is_introduced && (is_exclaimed || !is_title && is_capital(first))
        || !is_title && worded().count() >= if has_verb { 3 } else { 6 }
}
