//! The mentions whose meaning depends on who speaks: the "he" of a speech tag, and a quotation's "I" and "you".

use super::Linking;
use crate::kind::Kind;
use crate::scorer::Judge;
use crate::speakers::{self, Exchange};

impl Linking<'_> {
    pub(crate) fn link_speech(&mut self, judge: &mut Judge) {
        let mentions = self.mentions;
        let mut tags: Vec<usize> = self.open_tags.keys().copied().collect();
        tags.sort_unstable();
        // A tag that a noun has taken up since is no longer open to anyone.
        for tag in std::mem::take(&mut tags) {
            let profile = self.clusters.profile(tag);
            if profile.nominals() > u32::from(!mentions.phrases[tag].kind.is_pronoun()) {
                self.open_tags.remove(&tag);
                self.decide(tag, judge);
            } else {
                tags.push(tag);
            }
        }
        for &tag in &tags {
            let (options, probabilities) = self.weigh(tag, judge);
            self.open_tags.insert(tag, options.iter().map(|option| option.antecedent).zip(probabilities).collect());
        }
        self.exchanges = speakers::exchanges(mentions, &self.clusters, &self.turns, &self.open_tags, judge);
        for turn in &self.turns {
            let Exchange { speaker: Some(speaker), confidence, .. } = self.exchanges[turn.quotes[0]] else { continue };
            for tag in turn.open_tags(mentions).filter(|tag| *tag != speaker && self.open_tags.contains_key(tag)) {
                self.clusters.join_if_allowed(tag, speaker, confidence);
            }
        }
        for mention in (0..mentions.len()).filter(|&mention| mentions.phrases[mention].kind == Kind::I) {
            let Some(quote) = mentions.quote(mention) else { continue };
            let Exchange { speaker, confidence, .. } = &mut self.exchanges[quote];
            self.clusters.join_if_allowed(mention, *speaker.get_or_insert(mention), *confidence);
        }
        for mention in 0..mentions.len() {
            if self.is_addressing(mention) && mentions.phrases[mention].kind != Kind::I {
                self.decide(mention, judge);
            }
        }
    }

    pub(super) fn is_addressing(&self, mention: usize) -> bool {
        let mentions = self.mentions;
        let is_called = || mentions.phrases[mention].kind.is_noun() && mentions.is_vocative(mention);
        mentions.quote(mention).is_some() && (mentions.awaits_speaker(mention) || is_called())
    }

    /// Who speaks and who hears the quotation that holds a mention, once that is known.
    pub(super) fn exchange(&self, mention: usize) -> Option<&Exchange> {
        self.exchanges.get(self.mentions.quote(mention)?)
    }
}
