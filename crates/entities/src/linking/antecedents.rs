//! The groups that a mention might join: those that the model proposes, and a few that it may have missed.

use taleweft_document::Upos;

use super::Linking;
use super::salience::Focus;
use crate::kind::Kind;
use crate::scorer::log_sum;

/// So many mentions before one count as recent.
pub(super) const RECENT: usize = 32;
/// A mention may also join so many of the groups in focus.
const NEAREST: usize = 2;
/// The score of a group that the model has no link to, below that of its best link.
const UNLINKED: f32 = 4.0;
/// The model links a mention only to one of so many before it.
const REACH: usize = 384;
/// The score of a name that fits, but lies beyond that reach.
const UNSEEN: f32 = 1.5;
/// An option whose score lies this far under the best is not worth weighing.
const HOPELESS: f32 = 3.5;

/// A group that a mention might join.
pub(super) struct Choice {
    pub(super) root: usize,
    /// Its mention with the best link.
    pub(super) antecedent: usize,
    /// Its last mention before this one, as far as is known.
    pub(super) nearest: usize,
    pub(super) best: f32,
    /// The score of all its links together, against those to the mention's own group and to none.
    pub(super) score: f32,
    pub(super) links: usize,
    /// What the words add to that.
    pub(super) prior: f32,
    /// How many recent mentions it has, and how many of those are subjects.
    pub(super) recent: usize,
    pub(super) subjects: usize,
}

impl Choice {
    /// The score of a name that fits, if the model could not see it. No training text is long enough to teach that.
    pub(super) fn unseen_score(&self, mention: usize) -> Option<f32> {
        (self.links == 0 && self.score > 0.0 && self.antecedent.abs_diff(mention) > REACH)
            .then_some(self.score + self.prior)
    }
}

impl Linking<'_> {
    pub(super) fn options(&self, mention: usize, focus: &Focus) -> Vec<Choice> {
        let (mentions, clusters) = (self.mentions, &self.clusters);
        let (links, is_addressing) = (&mentions.candidates[mention].links, self.is_addressing(mention));
        let (own, kind) = (clusters.root(mention), mentions.phrases[mention].kind);
        let speaker = self.exchange(mention).and_then(|exchange| exchange.speaker).filter(|_| is_addressing);
        let is_allowed = |other: usize| {
            // A name that is known already leaves a pronoun to choose for itself, as any name does a speech tag.
            let is_left = || {
                let theirs = clusters.profile(other);
                theirs.is_only_pronouns()
                    && !theirs.is_narrator
                    && (theirs.awaits_turn || clusters.profile(mention).first < mention)
            };
            (is_addressing || !mentions.awaits_speaker(other))
                && speaker.is_none_or(|speaker| !clusters.are_one(speaker, other))
                && !(kind == Kind::Name && is_left())
                && clusters.may_join(mention, other)
        };
        let floor = links.first().map_or(0.0, |link| link.score.max(0.0)) - UNLINKED;
        let (mut options, mut staying) = (Vec::<Choice>::new(), 0.0);
        let linked = links.iter().map(|link| (link.antecedent, link.score, true));
        let proposed =
            self.proposed(mention, focus).into_iter().map(|(other, score)| (other, score.unwrap_or(floor), false));
        for (antecedent, score, is_link) in linked.chain(proposed) {
            let root = clusters.root(antecedent);
            if root == own {
                staying = if is_link { log_sum([staying, score].into_iter()) } else { staying };
            } else if let Some(option) = options.iter_mut().find(|option| option.root == root) {
                if is_link {
                    (option.score, option.links) = (log_sum([option.score, score].into_iter()), option.links + 1);
                    option.nearest = option.nearest.max(antecedent);
                } else {
                    option.score = option.score.max(score);
                }
            } else if is_allowed(antecedent) {
                let (best, links, nearest) = (score.max(floor), usize::from(is_link), antecedent);
                options.push(Choice {
                    root,
                    antecedent,
                    nearest,
                    best,
                    score: best,
                    links,
                    prior: 0.0,
                    recent: 0,
                    subjects: 0,
                });
            }
        }
        options.retain_mut(|option| self.prior(mention, option).map(|prior| option.prior = prior).is_some());
        options.iter_mut().for_each(|option| option.score -= staying);
        let best = options.iter().map(|option| option.score + option.prior).fold(0.0, f32::max);
        let is_settled = staying > 0.0 || !kind.is_pronoun() && links.is_empty();
        options.retain(|option| !is_settled || option.score + option.prior > best - HOPELESS);

        for other in (mention.saturating_sub(RECENT)..mention).take(RECENT * options.len()) {
            let root = clusters.root(other);
            if let Some(option) = options.iter_mut().find(|option| option.root == root) {
                option.nearest = other;
                option.recent += 1;
                option.subjects += usize::from(self.traits[other].is_subject);
            }
        }
        options
    }

    /// Antecedents that the words suggest, each with a score if the model could give it none.
    fn proposed(&self, mention: usize, focus: &Focus) -> Vec<(usize, Option<f32>)> {
        let (mentions, phrase) = (self.mentions, &self.mentions.phrases[mention]);
        let mut found: Vec<usize> = mentions.governor(mention, "appos").into_iter().collect();
        found.extend(self.traits[mention].predicated);
        found.extend(self.holders(mention));
        found.extend(std::iter::successors(self.repeats[mention], |&other| self.repeats[other]).take(2));
        if self.is_addressing(mention) {
            found.extend(self.exchange(mention).into_iter().flat_map(|exchange| exchange.hearers()).flatten());
        }
        let is_later_name =
            |&&(other, share): &&(usize, f32)| share > 0.2 && mentions.phrases[other].kind == Kind::Name;
        found.extend(
            self.anaphors[mention]
                .iter()
                .filter(|_| matches!(phrase.kind, Kind::HeOrShe | Kind::It | Kind::They))
                .filter(is_later_name)
                .map(|it| it.0),
        );
        found.extend(self.turns_around(mention).into_iter().flat_map(|[likely, _]| likely).flatten());
        found.extend(focus.groups().take(NEAREST).map(|(other, _)| other));
        // "The Governor" of a novel is the same one chapters later.
        let is_far_repeat = |other: usize| {
            mentions.word(mention).upos == Upos::Propn
                && phrase.kind == Kind::Definite
                && other + REACH < mention
                && mentions
                    .text(phrase.words.clone())
                    .eq_ignore_ascii_case(mentions.text(mentions.phrases[other].words.clone()))
        };
        let found = found.into_iter().map(|other| (other, is_far_repeat(other).then_some(UNSEEN)));
        self.fuller_names(mention).chain(found).collect()
    }

    /// For the speaker of a speech tag, mentions that it is likely to mean and mentions that it is unlikely to.
    pub(super) fn turns_around(&self, mention: usize) -> Option<[[Option<usize>; 3]; 2]> {
        let turn = *self.turn_of_tag.get(&mention)?;
        let near = |step: isize| {
            let other = turn.checked_add_signed(step).filter(|&other| other < self.turns.len())?;
            let between = &self.turns[turn.min(other)..=turn.max(other)];
            let converse = between[1..].iter().all(|turn| turn.gap <= 1) && between.iter().any(|turn| turn.is_lively);
            converse.then(|| &self.turns[other])
        };
        let tagged = |step: isize| Some(near(step)?.tag()?.speaker);
        let called = near(-1).and_then(|turn| turn.called).or_else(|| near(1)?.called);
        Some([[tagged(-2), tagged(2), called], [tagged(-1), tagged(1), self.turns[turn].called]])
    }

    /// The last few names that have a noun as their title.
    pub(super) fn holders(&self, mention: usize) -> impl Iterator<Item = usize> {
        let last = self.titled[mention].filter(|_| self.mentions.phrases[mention].name.is_none());
        std::iter::successors(last, |&name| self.titled[name]).take(4)
    }

    /// For a short form of a name, the nearest mention of each name that it fits.
    fn fuller_names(&self, mention: usize) -> impl Iterator<Item = (usize, Option<f32>)> {
        let rivals = self.name_of.get(&mention).map_or(&[][..], |&cluster| &self.names[cluster].rivals);
        rivals.iter().take(8).filter_map(move |&rival| {
            let names = || self.names[rival].mentions.iter().map(|name| name.0);
            let other = names()
                .min_by_key(|&other| (other.abs_diff(mention) > REACH, other > mention, other.abs_diff(mention)))?;
            let back = self.mentions.candidates[other].links.iter().find(|link| link.antecedent == mention);
            // A Mrs. or a Miss of that surname is as likely another of the family.
            let is_kin =
                self.mentions.phrases[mention].name.as_ref().is_some_and(|it| matches!(it.title, Some("mrs" | "miss")));
            let unseen = (other.abs_diff(mention) > REACH && !is_kin).then(|| UNSEEN - (rivals.len() as f32).ln());
            Some((other, unseen.or(back.map(|link| link.score))))
        })
    }
}
