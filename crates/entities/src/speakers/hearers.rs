//! Whom each quotation is said to.

use super::{Dialogue, tags, turns};
use crate::name_clusters::BY_RULE;

/// Who speaks a quotation and who may hear it, each as one of their mentions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exchange {
    pub(crate) speaker: Option<usize>,
    pub(crate) confidence: f32,
    called: Option<usize>,
    told: Option<usize>,
    /// The other party, where the turn is one of a conversation.
    partner: Option<usize>,
    /// The other speakers nearest before it and after it, and the other person last named.
    previous: Option<usize>,
    next: Option<usize>,
    present: Option<usize>,
}

impl Exchange {
    pub(crate) fn hearers(&self) -> [Option<usize>; 5] {
        [self.called, self.told, self.previous, self.next, self.present]
    }

    pub(crate) fn addressee(&self) -> Option<usize> {
        self.called.or(self.told).or(self.partner)
    }
}

impl Dialogue<'_> {
    /// Each quotation's exchange, given each turn's speaker.
    pub(super) fn exchanges(&self, speakers: &[Option<(usize, f32)>]) -> Vec<Exchange> {
        let mut exchanges = vec![None; self.mentions.layout.quotes.len()];
        for (number, turn) in self.turns.iter().enumerate() {
            let shared = self.exchange(number, speakers);
            for &quote in &turn.quotes {
                let called = turns::called(self.mentions, quote).or(turn.called);
                exchanges[quote] = Some(Exchange { called, ..shared });
            }
        }
        // A quotation inside another has only its own tag to go by.
        let inner = |quote: usize| {
            let (tag, called) = (tags::tag(self.mentions, quote), turns::called(self.mentions, quote));
            let (speaker, told) = (tag.map(|tag| tag.speaker), tag.and_then(|tag| tag.hearer));
            Exchange { speaker, confidence: BY_RULE * 0.9, told, called, ..Exchange::default() }
        };
        exchanges.into_iter().enumerate().map(|(quote, exchange)| exchange.unwrap_or_else(|| inner(quote))).collect()
    }

    fn exchange(&self, turn: usize, speakers: &[Option<(usize, f32)>]) -> Exchange {
        let (own, speaker_of) = (&self.turns[turn], |turn: usize| Some(speakers.get(turn).copied().flatten()?.0));
        let speaker = speaker_of(turn);
        let is_other = |&other: &usize| speaker.is_none_or(|speaker| !self.clusters.are_one(speaker, other));
        let is_others = |&other: &usize| speaker_of(other).as_ref().is_some_and(is_other);
        let previous = (0..turn).rev().take(3).find(is_others);
        let next = (turn + 1..self.turns.len()).take(2).find(is_others);

        let alternates = |first: usize| {
            let is_unbroken =
                |third: usize| self.turns.get(third - 1..=third).is_some_and(|two| two.iter().all(|it| it.gap == 1));
            let same = speaker_of(first).and_then(|one| Some((one, speaker_of(first + 2)?)));
            same.is_some_and(|(a, b)| self.clusters.are_one(a, b) && is_unbroken(first + 2))
        };
        // Statements that a report sets side by side were not made to each other.
        let converse = |first: usize, second: usize| {
            let between = &self.turns[first..=second];
            let near = &self.turns[first.saturating_sub(2)..self.turns.len().min(second + 3)];
            between[1..].iter().all(|turn| turn.gap <= 2 || turn.is_labelled)
                && (between[0].asks
                    || alternates(first.wrapping_sub(1))
                    || alternates(first)
                    || near.iter().filter(|turn| turn.is_lively).count() >= 2)
        };
        let before = previous.filter(|&previous| converse(previous, turn));
        let after = next.filter(|&next| converse(turn, next));
        // A question is put to whoever answers it, and a turn after narration opens a new exchange.
        let looks_ahead =
            (own.asks || own.gap > 1 && !own.is_labelled) && self.turns.get(turn + 1).is_some_and(|it| it.gap <= 1);
        let partner = if looks_ahead { after.or(before) } else { before.or(after) };

        let [named, _] = self.people_around(own.words.start);
        Exchange {
            speaker,
            confidence: speakers[turn].map_or(0.9, |speaker| speaker.1),
            called: own.called,
            told: own.tag().and_then(|tag| tag.hearer),
            partner: partner.and_then(speaker_of),
            previous: previous.and_then(speaker_of),
            next: next.and_then(speaker_of),
            present: named.into_iter().filter(|&at| self.mentions.phrases[at].is_one_person()).find(is_other),
        }
    }
}
