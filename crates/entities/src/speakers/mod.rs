//! Who speaks each quotation, from speech tags, the taking of turns, and who is at hand.

mod cues;
mod features;
mod runs;
mod tags;

use std::ops::Range;

use taleweft_document::EntityType;

pub(crate) use self::cues::{Cues, Strangers, cues};
use self::tags::Tag;
use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::scorer::{Decision, Judge, Question, likeliest};

/// So many people named outside quotations, before a quotation and after it, may be its speaker.
const BEFORE: usize = 24;
const AFTER: usize = 6;
/// So many earlier turns count as one conversation.
const TURNS: usize = 8;

/// Who speaks a quotation and who may hear it, each as one of their mentions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exchange {
    pub(crate) speaker: Option<usize>,
    pub(crate) confidence: f32,
    called: Option<usize>,
    told: Option<usize>,
    /// The other speakers nearest before it and after it, and the other person last named.
    previous: Option<usize>,
    next: Option<usize>,
    present: Option<usize>,
}

impl Exchange {
    pub(crate) fn hearers(&self) -> [Option<usize>; 5] {
        [self.called, self.told, self.previous, self.next, self.present]
    }
}

/// Quotations that run together in one paragraph, which one speaker usually says.
struct Turn {
    quotes: Range<usize>,
    words: Range<usize>,
    /// The speaker of its first tag.
    tagged: Option<usize>,
    /// Someone whom it calls by name.
    called: Option<usize>,
    /// The first word that it calls someone by, which may be "sir" or "mother".
    vocative: Option<usize>,
}

struct Dialogue<'a> {
    mentions: &'a Mentions<'a>,
    clusters: &'a Clusters<'a>,
    /// The quotations that lie in no other, with their tags. Turns count in these.
    outer: Vec<(usize, Option<Tag>)>,
    turns: Vec<Turn>,
    /// The mentions of people outside quotations.
    people: Vec<usize>,
    exchanges: Vec<Exchange>,
}

pub(crate) fn exchanges(mentions: &Mentions, clusters: &Clusters, judge: &mut Judge) -> Vec<Exchange> {
    let mut dialogue = dialogue(mentions, clusters);
    for turn in 0..dialogue.turns.len() {
        dialogue.turns[turn].quotes.clone().for_each(|at| dialogue.attribute(turn, at, judge));
    }
    (0..dialogue.turns.len()).for_each(|turn| dialogue.find_hearers(turn));
    dialogue.exchanges
}

fn dialogue<'a>(mentions: &'a Mentions<'a>, clusters: &'a Clusters<'a>) -> Dialogue<'a> {
    let quotes = &mentions.layout.quotes;
    let (mut outer, mut exchanges, mut end) = (Vec::new(), Vec::new(), 0);
    for (number, words) in quotes.iter().enumerate() {
        let tag = tags::tag(mentions, words);
        let is_called = |&at: &usize| mentions.quote(at) == Some(number) && is_call(mentions, at);
        let (speaker, told) = (tag.map(|tag| tag.speaker), tag.and_then(|tag| tag.hearer));
        let called = mentions.within(words.clone()).find(is_called);
        exchanges.push(Exchange { speaker, confidence: 0.5, told, called, ..Exchange::default() });
        if words.start >= end {
            outer.push((number, tag));
            end = words.end;
        }
    }
    let is_person = |&at: &usize| {
        let is_body = mentions.phrases[at].r#type == EntityType::Organization && mentions.is_subject(at);
        mentions.quote(at).is_none() && (is_body || mentions.phrases[at].r#type == EntityType::Person)
    };
    let people = (0..mentions.len()).filter(is_person).collect();
    let mut dialogue = Dialogue { mentions, clusters, outer, turns: Vec::new(), people, exchanges };
    dialogue.find_turns();
    dialogue
}

/// Whether a name calls someone: "Come in, Ada."
fn is_call(mentions: &Mentions, mention: usize) -> bool {
    let (phrase, document) = (&mentions.phrases[mention], mentions.layout.document);
    let is_set_off = |name: &Range<usize>| {
        let ends = name.end < document.words.len() && matches!(document.form(name.end), "," | "." | "!" | "?" | ";");
        let is_listed = matches!(mentions.word(mention).base_relation(), "conj" | "appos" | "nsubj");
        ends && !is_listed && name.start > 0 && document.form(name.start - 1) == ","
    };
    let name = phrase.name.as_ref().filter(|_| phrase.is_one_person());
    name.is_some_and(|name| mentions.is_vocative(mention) || is_set_off(&name.words))
}

impl Dialogue<'_> {
    fn find_turns(&mut self) {
        let layout = &self.mentions.layout;
        for (at, &(quote, tag)) in self.outer.iter().enumerate() {
            let (words, tagged) = (layout.quotes[quote].clone(), tag.map(|tag| tag.speaker));
            let called = self.exchanges[quote].called;
            let is_vocative = |&at: &usize| self.mentions.is_vocative(at) && self.mentions.quote(at) == Some(quote);
            let vocative = self.mentions.within(words.clone()).find(is_vocative).or(called);
            let goes_on = |turn: &&mut Turn| {
                let is_another = turn.tagged.zip(tagged).is_some_and(|(a, b)| {
                    !self.clusters.are_one(a, b)
                        && [a, b].iter().all(|&at| !self.mentions.phrases[at].kind.is_pronoun())
                });
                let is_near = layout.paragraph(turn.words.end - 1) == layout.paragraph(words.start);
                is_near && turn.words.end < words.start && !is_another && turn.quotes.len() < 2 * TURNS
            };
            match self.turns.last_mut().filter(goes_on) {
                Some(turn) => {
                    (turn.quotes.end, turn.words.end) = (at + 1, words.end);
                    (turn.tagged, turn.called) = (turn.tagged.or(tagged), turn.called.or(called));
                    turn.vocative = turn.vocative.or(vocative);
                }
                None => self.turns.push(Turn { quotes: at..at + 1, words, tagged, called, vocative }),
            }
        }
    }

    /// The speaker that an earlier turn was given.
    fn speaker_of(&self, turn: usize) -> Option<usize> {
        self.exchanges[self.outer[self.turns[turn].quotes.end - 1].0].speaker
    }

    /// The people named before a word, nearest first, and those named after it.
    fn people_around(&self, word: usize) -> [Vec<usize>; 2] {
        let (before, after) =
            self.people.split_at(self.people.partition_point(|&at| self.mentions.phrases[at].head < word));
        [before.iter().rev().take(BEFORE).copied().collect(), after.iter().take(AFTER).copied().collect()]
    }

    fn attribute(&mut self, turn: usize, at: usize, judge: &mut Judge) {
        let (quote, tag) = self.outer[at];
        let first = self.mentions.layout.quotes[quote].start;
        let people = self.people_around(first);
        let near = &self.turns[turn.saturating_sub(2)..self.turns.len().min(turn + 5)];
        let proposed = (tag.map(|tag| tag.speaker).into_iter())
            .chain(self.turns[turn].tagged)
            .chain(people[0].iter().take(3).copied())
            .chain((turn.saturating_sub(TURNS)..turn).rev().filter_map(|earlier| self.speaker_of(earlier)))
            .chain(near.iter().flat_map(|turn| [turn.tagged, turn.called]).flatten())
            .chain(people.iter().flatten().copied());
        let (mut options, mut decision) = (Vec::new(), Decision::new(Question::Speaker, first));
        for person in proposed {
            if options.iter().all(|&known| !self.clusters.are_one(known, person)) {
                options.push(person);
                decision.options.push(self.mentions.phrases[person].head);
                self.describe(turn, at, person, &people, &mut decision);
                self.describe_run(turn, at, person, &mut decision);
            }
        }
        let probabilities = judge.weigh(&decision);
        let chosen = likeliest(&probabilities);
        let is_own_i =
            |&at: &usize| self.mentions.phrases[at].kind == Kind::I && self.mentions.quote(at) == Some(quote);
        let nameless = || self.mentions.within(self.mentions.layout.quotes[quote].clone()).find(is_own_i);
        self.exchanges[quote].speaker = options.get(chosen).copied().or_else(nameless);
        self.exchanges[quote].confidence = probabilities[chosen];
    }

    fn find_hearers(&mut self, turn: usize) {
        for at in self.turns[turn].quotes.clone() {
            let quote = self.outer[at].0;
            let speaker = self.exchanges[quote].speaker;
            let is_other = |&other: &usize| speaker.is_none_or(|speaker| !self.clusters.are_one(speaker, other));
            let previous = (0..turn).rev().take(3).filter_map(|turn| self.speaker_of(turn)).find(is_other);
            let next = (turn + 1..self.turns.len()).take(2).filter_map(|turn| self.speaker_of(turn)).find(is_other);
            let [before, _] = self.people_around(self.mentions.layout.quotes[quote].start);
            let present = before.into_iter().filter(|&at| self.mentions.phrases[at].is_one_person()).find(is_other);
            let called = self.exchanges[quote].called.or(self.turns[turn].called);
            self.exchanges[quote] = Exchange { previous, next, present, called, ..self.exchanges[quote] };
        }
    }
}
