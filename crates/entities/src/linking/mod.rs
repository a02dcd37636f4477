//! Joins mentions into entities, from the sure links to the doubtful ones.

mod antecedents;
mod features;
mod priors;
mod salience;
mod sieves;

use rustc_hash::FxHashMap;
use taleweft_document::{EntityType, ranked};
use taleweft_lexicon::words::title;

use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::name_clusters::bearers;

use crate::scorer::{Decision, Judge, Question, likeliest};
use crate::speakers::{Cues, Exchange, Strangers, cues};

/// A reply follows a quotation within so many words, which leave room for a speech tag.
const TAG_WORDS: usize = 8;
/// A predicate's noun is taken up again within so many mentions.
const TAKEN_UP: usize = 32;
/// A pronoun looks back for an animal over so many mentions.
const LAST_ANIMAL: usize = 8;

pub(crate) struct Linking<'a> {
    mentions: &'a Mentions<'a>,
    pub(crate) clusters: Clusters<'a>,
    /// The probability of each mention's own decision.
    pub(crate) confidences: Vec<f32>,
    /// For each noun or name, the one before it that has the same lemma.
    repeats: Vec<Option<usize>>,
    /// For each noun, the last name before it that has it as a title: "Dr. Reed" for "the doctor".
    titled: Vec<Option<usize>>,
    cues: FxHashMap<usize, Cues>,
    strangers: Strangers,
    /// Who speaks each quotation, and to whom, once that is known.
    pub(crate) exchanges: Vec<Exchange>,
}

impl<'a> Linking<'a> {
    /// Starts from the links that need no scorer.
    pub(crate) fn new(mentions: &'a Mentions<'a>) -> Self {
        let mut clusters = Clusters::new(mentions);
        bearers(mentions).iter().for_each(|bearer| clusters.join_names(bearer));
        sieves::join(mentions, &mut clusters);
        let mut last = FxHashMap::default();
        let repeats = mentions.phrases.iter().enumerate().map(|(mention, phrase)| {
            (phrase.kind.is_noun() || phrase.kind == Kind::Name).then(|| last.insert(&phrase.lemma, mention))?
        });
        let (repeats, confidences) = (repeats.collect(), vec![1.0; mentions.len()]);
        let mut bearers = FxHashMap::default();
        let titled = mentions.phrases.iter().enumerate().map(|(mention, phrase)| {
            bearers.extend(phrase.name.as_ref().and_then(|name| Some((name.title?, mention))));
            bearers.get(phrase.kind.is_noun().then(|| title(&phrase.lemma))??).copied()
        });
        let titled: Vec<_> = titled.collect();
        sieves::join_offices(mentions, &titled, &mut clusters);
        let (cues, strangers) = cues(mentions, &clusters);
        Self { mentions, clusters, confidences, repeats, titled, cues, strangers, exchanges: Vec::new() }
    }

    /// Decides every mention whose meaning does not depend on a speaker.
    pub(crate) fn link_others(&mut self, judge: &mut Judge) {
        let mentions = self.mentions;
        // By best links alone, as a first idea of which antecedents are rivals.
        let mut firsts: Vec<usize> = (0..mentions.len()).collect();
        (0..mentions.len()).for_each(|at| firsts[at] = mentions.best(at).map_or(at, |best| firsts[best]));
        let sureness = |mention: usize| match mentions.best(mention) {
            // A speech tag waits for the turns around it.
            _ if self.cues.contains_key(&mention) => 0.0,
            Some(_) => mentions.share(mention, |antecedent| firsts[antecedent] == firsts[mention]),
            None => 0.5 - mentions.share(mention, |_| true) / 2.0,
        };
        let own = (0..mentions.len()).filter(|&mention| !self.is_addressing(mention));
        let mut order: Vec<(u8, usize)> = own.map(|at| (((1.0 - sureness(at)) * 20.0) as u8, at)).collect();
        order.sort_unstable();
        order.into_iter().for_each(|(_, mention)| self.decide(mention, judge));
        self.link_animals();
    }

    /// The model seldom takes "he" or "she" for an animal, as tales do. One that has found nobody else means the last.
    fn link_animals(&mut self) {
        let mentions = self.mentions;
        for mention in 0..mentions.len() {
            let profile = self.clusters.profile(mention);
            if profile.first != mention || profile.kinds[Kind::HeOrShe as usize] != profile.size {
                continue;
            }
            let is_animal = |&other: &usize| {
                let phrase = &mentions.phrases[other];
                phrase.r#type == EntityType::Animal
                    && !phrase.is_plural
                    && mentions.word(other).head != mentions.word(mention).head
                    && self.clusters.may_join(mention, other)
            };
            if let Some(animal) = (mention.saturating_sub(LAST_ANIMAL)..mention).rfind(is_animal) {
                self.clusters.join(mention, animal);
                self.confidences[mention] = 0.5;
            }
        }
    }

    /// Makes "I" in each quotation its speaker, and decides whom its "you" and "my dear" mean.
    pub(crate) fn link_speech(&mut self, exchanges: Vec<Exchange>, judge: &mut Judge) {
        self.exchanges = exchanges;
        self.name_narrator();
        let mentions = self.mentions;
        for mention in (0..mentions.len()).filter(|&mention| mentions.phrases[mention].kind == Kind::I) {
            let Some(quote) = mentions.quote(mention) else { continue };
            let speaker = *self.exchanges[quote].speaker.get_or_insert(mention);
            self.clusters.join_if_allowed(mention, speaker);
            self.confidences[mention] = self.exchanges[quote].confidence;
        }
        for mention in 0..mentions.len() {
            if self.is_addressing(mention) && mentions.phrases[mention].kind != Kind::I {
                self.decide(mention, judge);
            }
        }
    }

    /// Joins "Ada was the pilot". In "Ada was a pilot" the noun only describes her, unless the text takes it up.
    pub(crate) fn link_predicates(&mut self) {
        for (mention, phrase) in self.mentions.phrases.iter().enumerate() {
            let Some(subject) = self.mentions.predicated(mention) else { continue };
            let other = &self.mentions.phrases[subject];
            let profile = self.clusters.profile(mention);
            let mut next = (mention + 1..self.mentions.len()).take(TAKEN_UP);
            let is_repeated = next.any(|at| self.repeats[at] == Some(mention) && self.clusters.are_one(at, subject));
            let is_taken_up = phrase.kind.is_noun() && (is_repeated || profile.size > 1 && profile.first == mention);
            let identifies = is_taken_up || matches!(phrase.kind, Kind::Definite | Kind::Possessed | Kind::Name);
            let is_someone = other.is_one_person()
                && phrase.is_one_person()
                && !matches!(other.kind, Kind::It | Kind::Demonstrative | Kind::Other);
            if identifies && is_someone {
                self.clusters.join_if_allowed(mention, subject);
            }
        }
    }

    /// The narrator is the one whom others keep calling by name when they talk with the narrator.
    fn name_narrator(&mut self) {
        let clusters = &self.clusters;
        let is_narrator = |&mention: &usize| clusters.profile(mention).is_narrator;
        let Some(narrator) = (0..self.mentions.len()).find(is_narrator) else { return };
        let calls = self.exchanges.iter().filter_map(|exchange| {
            let [called, _, previous, next, _] = exchange.hearers();
            called.filter(|_| [previous, next].iter().flatten().any(is_narrator))
        });
        if let Some(&(called, 2..)) = ranked(calls.map(|called| clusters.root(called))).first()
            && clusters.profile(narrator).name.is_none()
            && !clusters.profile(called).is_told_of()
        {
            self.clusters.join(narrator, called);
        }
    }

    fn is_addressing(&self, mention: usize) -> bool {
        let mentions = self.mentions;
        let is_called = mentions.is_vocative(mention) && mentions.phrases[mention].kind.is_noun();
        mentions.awaits_speaker(mention) || is_called && mentions.quote(mention).is_some()
    }

    fn decide(&mut self, mention: usize, judge: &mut Judge) {
        let focus = self.focus(mention);
        let options = self.options(mention, &focus);
        let mut decision = Decision::new(Question::Entity, self.mentions.phrases[mention].head);
        for option in &options {
            decision.options.push(self.mentions.phrases[option.antecedent].head);
            self.describe(mention, option, &options, &mut decision);
            self.describe_focus(mention, option.root, &focus, &mut decision);
            decision.priors.push(self.prior(mention, option));
        }
        let mut probabilities = judge.weigh(&decision);
        // To choose its own group, and to choose none, both leave a mention where it is.
        if let Some(own) = options.iter().position(|option| self.clusters.are_one(option.antecedent, mention)) {
            probabilities[own] += std::mem::take(&mut probabilities[options.len()]);
        }
        let chosen = likeliest(&probabilities);
        self.confidences[mention] = probabilities[chosen];
        if let Some(option) = options.get(chosen) {
            self.clusters.join(mention, option.antecedent);
        } else if let Some(hearer) = self.plain_hearer(mention) {
            self.clusters.join_if_allowed(mention, hearer);
            self.confidences[mention] = 0.5;
        }
    }

    /// For a "you" that the scorer leaves alone: whoever is called, is told, or speaks right before or after.
    fn plain_hearer(&self, mention: usize) -> Option<usize> {
        let quote = self.mentions.quote(mention).filter(|_| self.mentions.phrases[mention].kind == Kind::You)?;
        let (quotes, own) = (&self.mentions.layout.quotes, &self.exchanges[quote]);
        let is_reply = |later: usize| later < quotes.len() && quotes[later].start <= quotes[later - 1].end + TAG_WORDS;
        let before = (quote > 0 && is_reply(quote)).then(|| self.exchanges[quote - 1].speaker);
        let after = is_reply(quote + 1).then(|| self.exchanges[quote + 1].speaker);
        let [called, told, ..] = own.hearers();
        let mut hearers = [called, told, before.flatten(), after.flatten()].into_iter().flatten();
        hearers.find(|&hearer| own.speaker.is_none_or(|speaker| !self.clusters.are_one(speaker, hearer)))
    }
}
