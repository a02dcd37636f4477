//! Turns: the quotations that one speaker says in a row.

use std::ops::Range;

use taleweft_lexicon::words::SPEAKER_NOUNS;

use super::tags::{self, Tag};
use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::Mentions;

/// A turn has no more quotations than this.
const LONGEST: usize = 16;
/// Reports seldom quote fewer words than this, marks included, unless they pick out a phrase.
const SHORT: usize = 16;

pub(crate) struct Turn {
    /// Its quotations, none of which lies in another.
    pub(crate) quotes: Vec<usize>,
    pub(crate) words: Range<usize>,
    /// Those that name their speaker come first.
    tags: Vec<Tag>,
    /// Someone whom it calls by name.
    pub(crate) called: Option<usize>,
    /// The first word that it calls someone by, which may be "sir" or "mother".
    pub(super) vocative: Option<usize>,
    /// How many paragraphs it starts after the last turn's end.
    pub(crate) gap: usize,
    pub(super) is_labelled: bool,
    /// Whether it ends with a question.
    pub(super) asks: bool,
    /// Whether it asks, exclaims, calls or is brief, as talk does and a statement to the press does not.
    pub(crate) is_lively: bool,
}

impl Turn {
    pub(crate) fn tag(&self) -> Option<Tag> {
        self.tags.first().copied()
    }

    /// The speakers of its tags that say little by themselves: "he", "the other".
    pub(crate) fn open_tags(&self, mentions: &Mentions) -> impl Iterator<Item = usize> {
        self.tags.iter().map(|tag| tag.speaker).filter(|&speaker| is_open(mentions, speaker))
    }
}

fn is_open(mentions: &Mentions, speaker: usize) -> bool {
    let phrase = &mentions.phrases[speaker];
    phrase.kind == Kind::HeOrShe || phrase.name.is_none() && !phrase.is_plural && SPEAKER_NOUNS.has(&phrase.lemma)
}

pub(crate) fn turns(mentions: &Mentions, clusters: &Clusters) -> Vec<Turn> {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let mut turns = Vec::<Turn>::new();
    for (quote, words) in layout.quotes.iter().enumerate() {
        let end = turns.last().map(|last| last.words.end);
        if end.is_some_and(|end| words.start < end) {
            continue;
        }
        let (tag, is_labelled) = (tags::tag(mentions, quote), layout.label(quote).is_some());
        let gap = end.map_or(usize::MAX, |end| layout.paragraph(words.start) - layout.paragraph(end - 1));
        if !turns.last().is_some_and(|last| gap == 0 && !is_labelled && goes_on(mentions, clusters, last, words, tag)) {
            let (quotes, tags, gap) = (Vec::new(), Vec::new(), if is_labelled && gap == 0 { 1 } else { gap });
            let (called, vocative, asks, is_lively) = (None, None, false, is_labelled);
            turns.push(Turn {
                quotes,
                words: words.clone(),
                tags,
                called,
                vocative,
                gap,
                is_labelled,
                asks,
                is_lively,
            });
        }
        let Some(turn) = turns.last_mut() else { continue };
        let called = called(mentions, quote);
        let mut own = mentions.within(words.clone()).filter(|&at| mentions.quote(at) == Some(quote));
        turn.quotes.push(quote);
        turn.words.end = words.end;
        turn.tags.extend(tag);
        turn.tags.sort_by_key(|tag| (is_open(mentions, tag.speaker), !tag.is_explicit));
        turn.called = turn.called.or(called);
        turn.vocative = turn.vocative.or_else(|| own.find(|&at| mentions.is_vocative(at))).or(called);
        turn.asks = document.form(layout.last_word(words)).ends_with('?');
        turn.is_lively |= turn.vocative.is_some() || is_talk(mentions, words);
    }
    turns
}

/// Whether a quotation belongs to the turn before it in its paragraph.
fn goes_on(mentions: &Mentions, clusters: &Clusters, turn: &Turn, words: &Range<usize>, tag: Option<Tag>) -> bool {
    let is_another = |known: usize, other: usize| {
        let kinds = [known, other].map(|at| mentions.phrases[at].kind);
        match kinds.map(Kind::is_pronoun) {
            [false, false] => !clusters.are_one(known, other),
            _ if kinds.contains(&Kind::I) => kinds[0] != kinds[1],
            _ => !clusters.may_join(known, other),
        }
    };
    let is_subject = |&at: &usize| mentions.is_main_subject(at) && mentions.phrases[at].is_one_person();
    let between = mentions.within(turn.words.end..words.start).take(32).filter(is_subject);
    let mut others = between.chain(tag.map(|tag| tag.speaker));
    let changes =
        turn.tag().is_some_and(|known| others.any(|other| other != known.speaker && is_another(known.speaker, other)));
    turn.words.end < words.start && turn.quotes.len() < LONGEST && !changes
}

/// Whom a quotation calls by name: "Come in, Ada."
pub(super) fn called(mentions: &Mentions, quote: usize) -> Option<usize> {
    let document = mentions.layout.document;
    let is_call = |&mention: &usize| {
        let phrase = &mentions.phrases[mention];
        let is_set_off = |name: &Range<usize>| {
            let ends =
                name.end < document.words.len() && matches!(document.form(name.end), "," | "." | "!" | "?" | ";");
            let is_listed = matches!(mentions.word(mention).base_relation(), "conj" | "appos" | "nsubj");
            ends && !is_listed && name.start > 0 && document.form(name.start - 1) == ","
        };
        let name = phrase.name.as_ref().filter(|_| phrase.is_one_person() && mentions.quote(mention) == Some(quote));
        name.is_some_and(|name| mentions.is_vocative(mention) || is_set_off(&name.words))
    };
    mentions.within(mentions.layout.quotes[quote].clone()).find(is_call)
}

fn is_talk(mentions: &Mentions, words: &Range<usize>) -> bool {
    let (layout, document) = (&mentions.layout, mentions.layout.document);
    let has_you = || mentions.within(words.clone()).any(|at| mentions.phrases[at].kind == Kind::You);
    let is_paragraph = layout.paragraphs[layout.paragraph(words.start)] == *words;
    document.text_of(words.clone()).contains(['?', '!'])
        || layout.has_dash(words)
        || words.len() <= SHORT && has_you()
        || words.len() <= SHORT / 2 && is_paragraph
}
