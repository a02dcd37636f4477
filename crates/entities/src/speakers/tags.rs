//! Speech tags: the "said Ada" beside a quotation.

use std::ops::Range;

use taleweft_document::Upos;
use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use crate::kind::Kind;
use crate::mentions::Mentions;

/// A tag's verb stands no more than so many words from its quotation.
const AFTER: usize = 12;
const BEFORE: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub(super) speaker: usize,
    /// The one in "said to Bo" or "asked Bo".
    pub(super) hearer: Option<usize>,
}

/// The tag that follows a quotation, else the one that leads up to it.
pub(super) fn tag(mentions: &Mentions, quote: &Range<usize>) -> Option<Tag> {
    let verbs = [verb_after(mentions, quote), verb_before(mentions, quote)];
    verbs.into_iter().flatten().find_map(|verb| of_verb(mentions, verb, quote))
}

fn verb_after(mentions: &Mentions, quote: &Range<usize>) -> Option<usize> {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let (words, last) = (&document.words, quote.end - 1);
    let is_beside = |&word: &usize| {
        layout.paragraph(word) == layout.paragraph(last)
            && layout.quote(word) == layout.quote(quote.end)
            && layout.quote(word).is_none_or(|outer| layout.quotes[outer].start < quote.start)
            && !matches!(document.form(word), "." | ":")
    };
    let following = || (quote.end..words.len()).take(AFTER).take_while(is_beside);
    let first = following().find(|&word| words[word].upos != Upos::Punct)?;
    let runs_on = document.form(last - 1) == "," || document.form(first).starts_with(char::is_lowercase);
    if document.form(last - 1) == "." && !runs_on || words[first].upos == Upos::Cconj {
        return None;
    }
    let is_verb = |&word: &usize| words[word].upos == Upos::Verb;
    let mut reporting =
        following().filter(|&word| SPEECH_TAG_VERBS.has(&words[word].lemma) || words[word].lemma == "accord");
    let reporting = reporting.find(|word| is_verb(word) || *word == first);
    reporting.filter(|&verb| runs_on || verb < first + 5).or_else(|| following().find(is_verb).filter(|_| runs_on))
}

fn verb_before(mentions: &Mentions, quote: &Range<usize>) -> Option<usize> {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let (words, last) = (&document.words, quote.start.checked_sub(1)?);
    let leads_up = document.form(last).ends_with([',', ':', '-', '—']);
    if !leads_up && layout.starts_sentence(quote.start) || matches!(document.form(last), "." | "!" | "?") {
        return None;
    }
    let is_beside = |&word: &usize| layout.quote(word).is_none_or(|outer| layout.quotes[outer].end >= quote.end);
    let before = (0..quote.start).rev().take(BEFORE).take_while(|&word| layout.sentence(word) == layout.sentence(last));
    let mut verbs = before.filter(is_beside).filter(|&word| words[word].upos == Upos::Verb);
    let is_main =
        |&word: &usize| words[word].head.is_none_or(|head| !is_beside(&head)) || words[word].relation == "conj";
    verbs
        .clone()
        .find(|&word| SPEECH_TAG_VERBS.has(&words[word].lemma))
        .or_else(|| verbs.find(is_main).filter(|_| leads_up))
}

fn of_verb(mentions: &Mentions, verb: usize, quote: &Range<usize>) -> Option<Tag> {
    let (layout, tree) = (&mentions.layout, &mentions.layout.tree);
    let is_beside = |word: usize| layout.quote(word) == layout.quote(verb) && !quote.contains(&word);
    let mention = |word: Option<usize>| mentions.at(word.filter(|&word| is_beside(word))?);
    // "said Ada" is often parsed as if Ada were an object.
    let inverted = || {
        let opens_tag = verb >= quote.end && verb <= quote.end + 1 && layout.document.words[verb].xpos != "VBG";
        let next = mentions.within(verb + 1..verb + 6).find(|&next| mentions.word(next).relation != "nmod:poss")?;
        (opens_tag && is_beside(mentions.phrases[next].head)).then_some(next)
    };
    let speaker = mention(tree.child_by(verb, "nsubj")).or_else(inverted).or_else(|| mention(layout.subject(verb)))?;
    let is_to = |&word: &usize| tree.child_by(word, "case").is_some_and(|case| layout.document.form(case) == "to");
    let objects = tree.children_by(verb, "iobj").chain(tree.children_by(verb, "obj"));
    let mut hearers = objects.chain(tree.children_by(verb, "obl").filter(is_to)).filter_map(|word| mention(Some(word)));
    let hearer = hearers.find(|&hearer| hearer != speaker && mentions.phrases[hearer].is_one_person());
    // "Ada and Bo" speak together.
    let last = tree.child_by(mentions.phrases[speaker].head, "conj");
    let group = last
        .and_then(|last| mention(tree.child_by(last, "cc")))
        .filter(|&at| mentions.phrases[at].kind == Kind::Joined);
    Some(Tag { speaker: group.unwrap_or(speaker), hearer })
}
