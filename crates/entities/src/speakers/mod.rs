//! Who speaks each quotation, from speech tags, the taking of turns, and who is at hand.
//!
//! A conversation is decoded as a whole. One pass weighs each turn's speakers given the turns before it, and one given
//! those after it. The last weighs them given both, so that a tag anywhere in a run of turns tells on all of them.

mod features;
mod hearers;
mod style;
mod tags;
mod turns;

use rustc_hash::FxHashMap;
use taleweft_document::EntityType;

pub(crate) use self::hearers::Exchange;
use self::style::Styles;
pub(crate) use self::turns::{Turn, turns};
use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::{Antecedents, Mentions};
use crate::name_clusters::BY_RULE;
use crate::scorer::{Decision, Judge, Question, likeliest};

/// So many people named outside quotations, before a turn and after it, may be its speaker.
const BEFORE: usize = 16;
const AFTER: usize = 5;
/// So many turns to each side count as one conversation.
const TURNS: usize = 8;
/// A turn has no more options than this.
const MOST_OPTIONS: usize = 12;
/// A turn gets none of them only if that is likelier than this.
const MOST_FOR_NOBODY: f32 = 0.8;

/// For the "he" of each speech tag, whom it may mean by the narration alone.
pub(crate) type OpenTags = FxHashMap<usize, Antecedents>;

/// Who may speak a turn, each as their group's root and with their probability.
type Belief = Vec<(usize, f32)>;

struct Dialogue<'a> {
    mentions: &'a Mentions<'a>,
    clusters: &'a Clusters<'a>,
    turns: &'a [Turn],
    open_tags: &'a OpenTags,
    /// The mentions of people outside quotations.
    people: Vec<usize>,
    /// For each turn, the speaker that its tag leaves no doubt about.
    told: Vec<Option<usize>>,
    /// For the group of each open tag that the first pass has reached, the root of whom it probably means.
    meant: FxHashMap<usize, usize>,
}

/// Those who may speak a turn, each as one of their mentions, with the features that no pass changes.
struct Options {
    people: Vec<usize>,
    rows: Decision,
}

pub(crate) fn exchanges(
    mentions: &Mentions,
    clusters: &Clusters,
    turns: &[Turn],
    open_tags: &OpenTags,
    judge: &mut Judge,
) -> Vec<Exchange> {
    let is_person = |&at: &usize| {
        let is_body = mentions.phrases[at].r#type == EntityType::Organization && mentions.is_subject(at);
        mentions.quote(at).is_none()
            && (is_body || mentions.phrases[at].r#type == EntityType::Person && mentions.is_likely(at))
    };
    let people = if turns.is_empty() { Vec::new() } else { (0..mentions.len()).filter(is_person).collect() };
    let told =
        |turn: &Turn| Some(turn.tag().filter(|tag| tag.is_explicit && !open_tags.contains_key(&tag.speaker))?.speaker);
    let mut dialogue = Dialogue {
        mentions,
        clusters,
        turns,
        open_tags,
        people,
        told: turns.iter().map(told).collect(),
        meant: FxHashMap::default(),
    };
    let speakers = dialogue.decode(judge);
    dialogue.exchanges(&speakers)
}

impl Dialogue<'_> {
    /// Each turn's speaker, with the probability.
    fn decode(&mut self, judge: &mut Judge) -> Vec<Option<(usize, f32)>> {
        let certain = |told: &Option<usize>| told.iter().map(|&speaker| (self.clusters.root(speaker), 1.0)).collect();
        let mut forward: Vec<Belief> = self.told.iter().map(certain).collect();
        let (mut backward, styles) = (forward.clone(), Styles::new(self));
        let mut open = Vec::new();
        for turn in (0..self.turns.len()).filter(|&turn| self.told[turn].is_none()) {
            let options = self.options(turn, &forward, &styles);
            let probabilities = self.weigh(turn, &options, [Some(&forward), None], judge);
            forward[turn] = self.belief(turn, &options, &probabilities);
            let chosen = choice(&probabilities).map(|chosen| options.people[chosen]);
            if let Some(speaker) = chosen.or(self.open_tag(turn)).map(|speaker| self.root(speaker)) {
                let tags = self.turns[turn].open_tags(self.mentions).filter(|tag| self.open_tags.contains_key(tag));
                self.meant.extend(tags.map(|tag| (self.clusters.root(tag), speaker)));
            }
            open.push((turn, options));
        }
        for (turn, options) in open.iter().rev() {
            backward[*turn] = self.belief(*turn, options, &self.weigh(*turn, options, [None, Some(&backward)], judge));
        }
        let mut speakers: Vec<_> = self.told.iter().map(|told| Some(((*told)?, BY_RULE))).collect();
        for (turn, options) in &open {
            let probabilities = self.weigh(*turn, options, [Some(&forward), Some(&backward)], judge);
            let chosen = choice(&probabilities).unwrap_or(options.people.len());
            let named = |&person: &usize| self.clusters.profile(person).name.map_or(person, |name| name.1);
            let speaker = options.people.get(chosen).map(named).or_else(|| self.stranger(*turn));
            speakers[*turn] = speaker.map(|speaker| (speaker, probabilities[chosen]));
        }
        speakers
    }

    /// The root of a mention's group, or of whom that probably means.
    fn root(&self, mention: usize) -> usize {
        let root = self.clusters.root(mention);
        self.meant.get(&root).copied().unwrap_or(root)
    }

    fn open_tag(&self, turn: usize) -> Option<usize> {
        self.turns[turn].tag().map(|tag| tag.speaker).filter(|speaker| self.open_tags.contains_key(speaker))
    }

    /// Who speaks a turn if it is none of the options: the "he" of its tag, or its own "I".
    fn stranger(&self, turn: usize) -> Option<usize> {
        let (mentions, own) = (self.mentions, &self.turns[turn]);
        let is_own_i = |&at: &usize| {
            mentions.phrases[at].kind == Kind::I && mentions.quote(at).is_some_and(|quote| own.quotes.contains(&quote))
        };
        self.open_tag(turn).or_else(|| mentions.within(own.words.clone()).find(is_own_i))
    }

    fn belief(&self, turn: usize, options: &Options, probabilities: &[f32]) -> Belief {
        let people = options.people.iter().copied().chain(self.open_tag(turn));
        people.map(|person| self.root(person)).zip(probabilities.iter().copied()).filter(|it| it.1 > 0.01).collect()
    }

    /// The people named before a word, nearest first, and those named after it.
    fn people_around(&self, word: usize) -> [Vec<usize>; 2] {
        let (before, after) =
            self.people.split_at(self.people.partition_point(|&at| self.mentions.phrases[at].head < word));
        [before.iter().rev().take(BEFORE).copied().collect(), after.iter().take(AFTER).copied().collect()]
    }

    fn options(&self, turn: usize, forward: &[Belief], styles: &Styles) -> Options {
        let (own, clusters) = (&self.turns[turn], self.clusters);
        let (around, open_tag) = (self.people_around(own.words.start), self.open_tag(turn));
        let likely = |belief: &'_ [(usize, f32)], least: f32| -> Vec<usize> {
            belief.iter().filter(|it| it.1 > least).map(|it| it.0).collect()
        };
        let near = |reach: usize| {
            (1..=reach).flat_map(|step| [turn.wrapping_sub(step), turn + step]).filter(|&at| at < self.turns.len())
        };
        // The "he" of a later tag is nobody yet.
        let is_known = |&person: &usize| {
            !clusters.profile(person).awaits_turn
                || !clusters.profile(person).is_only_pronouns()
                || self.meant.contains_key(&clusters.root(person))
        };
        let proposed = (own.tag().map(|tag| tag.speaker).into_iter())
            .chain(open_tag.map(|tag| likely(&self.open_tags[&tag], 0.02)).into_iter().flatten().filter(is_known))
            .chain((turn.saturating_sub(4)..turn).rev().flat_map(|earlier| likely(&forward[earlier], 0.1)))
            .chain(near(3).flat_map(|at| [self.told[at], self.turns[at].called]).flatten())
            .chain(around[0].iter().take(6).chain(around[1].iter().take(2)).copied().filter(is_known))
            .chain(near(2 * TURNS).filter_map(|at| self.told[at]))
            .chain(around.iter().flatten().copied().filter(is_known));
        let mut people = Vec::new();
        for person in proposed {
            let person = if clusters.root(person) == self.root(person) { person } else { self.root(person) };
            let fits = open_tag.is_none_or(|tag| {
                !clusters.are_one(tag, person)
                    && clusters.may_join(tag, person)
                    && !clusters.profile(person).is_narrator
            });
            // Whoever says "Come in, Bo" is not Bo.
            let is_called = own.called.is_some_and(|called| clusters.are_one(called, person));
            if people.len() < MOST_OPTIONS
                && !is_called
                && people.iter().all(|&known| !clusters.are_one(known, person))
                && fits
            {
                people.push(person);
            }
        }
        let mut rows = Decision::new(Question::Speaker, own.words.start);
        let scene = self.scene(turn, around);
        for &person in &people {
            rows.options.push(self.mentions.phrases[person].head);
            self.describe(turn, person, &scene, &mut rows);
            styles.describe(turn, clusters.root(person), &mut rows);
        }
        Options { people, rows }
    }

    /// The probability of each option and of none, given the beliefs about the turns before and after.
    fn weigh(&self, turn: usize, options: &Options, sides: [Option<&[Belief]>; 2], judge: &mut Judge) -> Vec<f32> {
        let mut decision = Decision { features: Vec::new(), options: options.rows.options.clone(), ..options.rows };
        for (&person, row) in options.people.iter().zip(options.rows.features.chunks(options.rows.width().max(1))) {
            let start = decision.features.len();
            decision.features.extend_from_slice(row);
            for (beliefs, is_after) in sides.into_iter().zip([false, true]) {
                let alternation =
                    self.describe_side(turn, self.clusters.root(person), beliefs, is_after, &mut decision);
                decision.features[start] += 2.5 * alternation;
            }
        }
        judge.weigh(&decision)
    }
}

/// The likeliest option, unless it is clearly none of them. A turn's speaker is nearly always at hand.
fn choice(probabilities: &[f32]) -> Option<usize> {
    let (none, options) = probabilities.split_last()?;
    (!options.is_empty() && *none < MOST_FOR_NOBODY).then(|| likeliest(options))
}
