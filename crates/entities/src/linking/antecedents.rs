//! The groups that a mention might join: those that the model proposes, and a few that it may have missed.

use super::Linking;
use super::salience::Focus;
use crate::scorer::log_sum;
use crate::speakers::Cues;

/// So many mentions before one count as recent.
pub(super) const RECENT: usize = 32;
/// A mention may also join so many of the groups in focus.
const NEAREST: usize = 3;
/// The score of a group that the model has no link to, below that of its best link.
const UNLINKED: f32 = 8.0;

/// A group that a mention might join.
pub(super) struct Choice {
    pub(super) root: usize,
    /// Its mention with the best link.
    pub(super) antecedent: usize,
    /// Its last mention before this one, as far as is known.
    pub(super) nearest: usize,
    pub(super) best: f32,
    /// The score of all its links together.
    pub(super) score: f32,
    pub(super) links: usize,
    /// How many recent mentions it has, and how many of those are subjects.
    pub(super) recent: usize,
    pub(super) subjects: usize,
}

impl Linking<'_> {
    pub(super) fn options(&self, mention: usize, focus: &Focus) -> Vec<Choice> {
        let (mentions, clusters) = (self.mentions, &self.clusters);
        let (links, is_addressing) = (&mentions.candidates[mention].links, self.is_addressing(mention));
        let speaker = self.exchange(mention).and_then(|exchange| exchange.speaker).filter(|_| is_addressing);
        // Whoever says "Come in, Bo" is not Bo.
        let called = self.cues.get(&mention).and_then(|&Cues { unlikely: [.., called], .. }| called);
        let is_allowed = |other: usize| {
            other != mention
                && (is_addressing || !mentions.awaits_speaker(other))
                && speaker.or(called).is_none_or(|excluded| !clusters.are_one(excluded, other))
                && clusters.may_join(mention, other)
        };
        let floor = links.first().map_or(0.0, |link| link.score.max(0.0)) - UNLINKED;
        let mut options = Vec::<Choice>::new();
        let mut add = |antecedent: usize, score: Option<f32>| {
            let root = clusters.root(antecedent);
            if let Some(option) = options.iter_mut().find(|option| option.root == root) {
                if let Some(score) = score {
                    (option.score, option.links) = (log_sum([option.score, score].into_iter()), option.links + 1);
                    option.nearest = option.nearest.max(antecedent);
                }
            } else {
                let (best, links) = (score.unwrap_or(floor).max(floor), score.iter().len());
                let nearest = antecedent;
                options.push(Choice { root, antecedent, nearest, best, score: best, links, recent: 0, subjects: 0 });
            }
        };
        links.iter().filter(|link| is_allowed(link.antecedent)).for_each(|link| add(link.antecedent, Some(link.score)));
        self.unlinked(mention, focus).into_iter().filter(|&other| is_allowed(other)).for_each(|other| add(other, None));

        for other in (mention.saturating_sub(RECENT)..mention).filter(|_| !links.is_empty() || is_addressing) {
            let root = clusters.root(other);
            if let Some(option) = options.iter_mut().find(|option| option.root == root) {
                option.nearest = other;
                option.recent += 1;
                option.subjects += usize::from(mentions.is_subject(other));
            }
        }
        options
    }

    /// Antecedents that rules propose.
    fn unlinked(&self, mention: usize, focus: &Focus) -> Vec<usize> {
        let mentions = self.mentions;
        let mut found: Vec<usize> = mentions.governor(mention, "appos").into_iter().collect();
        found.extend(mentions.predicated(mention).into_iter().chain(self.titled[mention]));
        found.extend(std::iter::successors(self.repeats[mention], |&other| self.repeats[other]).take(2));
        found.extend(self.cues.get(&mention).into_iter().flat_map(|cues| cues.likely).flatten());
        if self.is_addressing(mention) {
            let exchange = self.exchange(mention).into_iter();
            found.extend(exchange.flat_map(|exchange| exchange.hearers()).flatten());
        }
        found.extend(focus.groups().take(NEAREST).map(|(other, _)| other));
        found
    }
}
