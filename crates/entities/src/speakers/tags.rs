//! Speech tags: the "said Ada" beside a quotation.

use std::ops::Range;

use taleweft_document::{EntityType, Upos};
use taleweft_lexicon::words::{SPEECH_NOUNS, SPEECH_TAG_VERBS};

use crate::kind::Kind;
use crate::mentions::Mentions;

/// A tag's verb stands no more than so many words from its quotation.
const AFTER: usize = 12;
const BEFORE: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Tag {
    pub(crate) speaker: usize,
    /// The one in "said to Bo" or "asked Bo".
    pub(crate) hearer: Option<usize>,
    /// Whether it is a label or has a verb of speech. One such as "Ada smiled" only suggests the speaker.
    pub(super) is_explicit: bool,
}

/// A quotation's label, else the tag that follows it, else the one that leads up to it, else a later attribution.
pub(super) fn tag(mentions: &Mentions, number: usize) -> Option<Tag> {
    let (quote, only) = (&mentions.layout.quotes[number], |speaker| Tag { speaker, hearer: None, is_explicit: true });
    if let Some(label) = mentions.layout.label(number) {
        return mentions.within(label).next().map(only);
    }
    let of = |verb: Option<usize>| of_verb(mentions, verb?, quote);
    of(verb_after(mentions, quote))
        .or_else(|| of(verb_before(mentions, quote)))
        .or_else(|| attributed(mentions, quote).map(only))
}

/// Whom the next sentence gives a quotation to: "— Ada Orwin", "So said Ada", "The warning came from Ada".
fn attributed(mentions: &Mentions, quote: &Range<usize>) -> Option<usize> {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let (words, first) = (&document.words, quote.end);
    let end = document
        .words_in(document.sentences[(first < words.len()).then(|| layout.sentence(first))?])
        .end
        .min(first + 24);
    if layout.quote(first).is_some() || layout.paragraph(first) > layout.paragraph(first - 1) + 1 {
        return None;
    }
    let lemma = |word: usize| if word < end { words[word].lemma.to_lowercase() } else { String::new() };
    let source_from = |start: usize| {
        let is_source = |&at: &usize| {
            let phrase = &mentions.phrases[at];
            matches!(phrase.r#type, EntityType::Person | EntityType::Organization)
                && phrase.words.start <= start
                && mentions.is_likely(at)
        };
        let is_top = |&at: &usize| {
            !matches!(mentions.word(at).base_relation(), "compound" | "nmod")
                || start == mentions.phrases[at].head && mentions.phrases[at].kind == Kind::Name
        };
        let near = mentions.within(start..(start + 8).min(words.len()));
        near.clone().filter(is_source).find(is_top).or_else(|| near.clone().find(is_source))
    };
    if document.form(first).chars().all(|sign| matches!(sign, '—' | '―' | '–' | '-' | '~')) {
        let line_end = layout.paragraphs[layout.paragraph(first)].end;
        let is_signature = line_end <= first + 16
            && !(first..line_end).any(|word| matches!(&*words[word].xpos, "VBD" | "VBZ" | "VBP"));
        return source_from(first + 1).filter(|&at| is_signature && mentions.phrases[at].kind == Kind::Name);
    }
    if (first..end).any(|word| layout.quote(word).is_some()) {
        return None;
    }
    let opens = usize::from(matches!(&*lemma(first), "so" | "thus"));
    if SPEECH_TAG_VERBS.has(&lemma(first + opens)) && matches!(&*words[first + opens].xpos, "VBD" | "VBZ" | "VBN") {
        return source_from(first + opens + 1);
    }
    // "The warning came from", "These were the words of", "That is according to"
    let is_pointing = matches!(&*lemma(first), "the" | "this" | "that" | "these" | "those");
    let noun = (first..end)
        .take(5)
        .find(|&word| SPEECH_NOUNS.has(&lemma(word)) || lemma(word) == "accord" || lemma(word) == "according")?;
    let is_link =
        |word: usize| matches!(&*lemma(word), "come" | "be" | "make" | "speak" | "write" | "utter" | "belong");
    let preposition = (noun + 1..end).find(|&word| !is_link(word))?;
    let has_link = (first..preposition).any(is_link);
    (is_pointing && has_link && matches!(&*lemma(preposition), "from" | "of" | "by" | "to"))
        .then(|| source_from(preposition + 1))?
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
    let stop = document.form(layout.last_word(quote));
    let runs_on = stop == "," || document.form(first).starts_with(char::is_lowercase);
    if stop == "." && !runs_on || words[first].upos == Upos::Cconj {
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
    let is_explicit = SPEECH_TAG_VERBS.has(&layout.document.words[verb].lemma) || verb >= quote.end;
    Some(Tag { speaker: group.unwrap_or(speaker), hearer, is_explicit })
}
