//! Finding the schemas that a document tells.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use taleweft_document::SmolStr;

use crate::counting::SCENE;
use crate::{Outline, Passage, Player, Schema, Schemas, Telling, ToldStep};

/// How many sentences from the hero's steps a step without the hero may stand.
const ASIDE: usize = 5;
/// The same for a step whose player may be the hero: a lead tells of "a sailor", who is named paragraphs later.
const UNLINKED: usize = 15;

/// A telling in numbers.
pub(crate) struct Match {
    pub schema: usize,
    /// The steps that the hero is in.
    pub linked: usize,
    /// The action that tells each verb.
    pub actions: Vec<Option<usize>>,
    /// The hero's role and actor.
    hero: (usize, usize),
}

impl Match {
    pub fn told(&self) -> impl Iterator<Item = usize> + Clone {
        self.actions.iter().flatten().copied()
    }
}

/// An actor in one of a schema's slots.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Hit {
    schema: usize,
    role: usize,
    actor: usize,
    action: usize,
    verb: usize,
}

/// Finds schemas in documents. Make one and keep it.
pub struct Matcher {
    schemas: Vec<Schema>,
    /// Each slot's schemas, with its role and its verb there.
    places: FxHashMap<SmolStr, Vec<[usize; 3]>>,
}

impl Matcher {
    /// A matcher for these schemas.
    pub fn new(schemas: &Schemas) -> Self {
        let mut places: FxHashMap<SmolStr, Vec<[usize; 3]>> = FxHashMap::default();
        for (number, schema) in schemas.schemas.iter().enumerate() {
            for (role, slots) in schema.roles.iter().map(|role| &role.slots).enumerate() {
                for (slot, verb) in slots.iter().filter_map(|slot| Some((slot, schema.place(&slot.verb)?))) {
                    places.entry(slot.to_string().into()).or_default().push([number, role, verb]);
                }
            }
        }
        Self { schemas: schemas.schemas.clone(), places }
    }

    /// The schemas that a document tells, the most fully told first.
    ///
    /// One entity must play one role in two steps or more, and most of the events must be in no fuller telling.
    pub fn tellings(&self, outline: &Outline) -> Vec<Telling> {
        let mut matches = self.matches(outline);
        matches.sort_by_key(|found| Reverse(found.told().count() + found.linked));
        let mut taken = FxHashSet::default();
        matches.retain(|found| {
            let is_new = found.told().filter(|action| !taken.contains(action)).count() * 2 > found.told().count();
            taken.extend(found.told().filter(|_| is_new));
            is_new
        });
        matches.iter().map(|found| self.telling(outline, found)).collect()
    }

    /// A match for each actor that plays a role twice, in the order of the schemas.
    pub(crate) fn matches(&self, outline: &Outline) -> Vec<Match> {
        let mut hits = Vec::new();
        for (action, parts) in outline.actions.iter().map(|action| &action.parts).enumerate() {
            for part in parts {
                let places = self.places.get(&part.slot).into_iter().flatten();
                hits.extend(places.map(|&[schema, role, verb]| Hit { schema, role, actor: part.actor, action, verb }));
            }
        }
        hits.sort_unstable();
        let mut matches = Vec::new();
        for all in hits.chunk_by(|a, b| a.schema == b.schema) {
            let mut told = all.to_vec();
            told.sort_unstable_by_key(|hit| hit.action);
            let chains = all.chunk_by(|a, b| (a.role, a.actor) == (b.role, b.actor)).filter(|chain| chain.len() > 1);
            matches.extend(chains.filter_map(|chain| self.around(outline, chain, &told)));
        }
        matches
    }

    /// The fullest scene of a hero's chain, with the schema's other steps near it. `told` is in the text's order.
    fn around(&self, outline: &Outline, chain: &[Hit], told: &[Hit]) -> Option<Match> {
        let sentence = |hit: &Hit| outline.actions[hit.action].sentence;
        let scene = |at: usize| &chain[at..chain.partition_point(|hit| sentence(hit) <= sentence(&chain[at]) + SCENE)];
        let verbs = |hits: &[Hit]| hits.iter().fold(0u64, |set, hit| set | 1 << (hit.verb % 64)).count_ones() as usize;
        let own = (0..chain.len()).rev().map(scene).max_by_key(|hits| verbs(hits)).filter(|hits| verbs(hits) > 1)?;
        let Hit { schema, role, actor, .. } = own[0];
        let mut actions = vec![None; self.schemas[schema].verbs.len()];
        let mut by_worth: Vec<&Hit> = own.iter().collect();
        by_worth.sort_by_key(|hit| (!outline.actions[hit.action].happened, outline.actions[hit.action].is_nominal));
        by_worth.into_iter().for_each(|hit| _ = actions[hit.verb].get_or_insert(hit.action));

        let (first, last) = (sentence(&own[0]), sentence(&own[own.len() - 1]));
        let distance = |hit: &Hit| first.saturating_sub(sentence(hit)).max(sentence(hit).saturating_sub(last));
        let is_near = |hit: &&Hit| distance(hit) <= if hit.role == role { UNLINKED } else { ASIDE };
        let later = &told[told.partition_point(|hit| sentence(hit) + UNLINKED < first)..];
        let mut near: Vec<&Hit> =
            later.iter().take_while(|hit| sentence(hit) <= last + UNLINKED).filter(is_near).collect();
        near.sort_unstable();
        for hit in near.iter().filter(|hit| !outline.actions[hit.action].is_nominal) {
            // With another name in the hero's role it is another story, but "a sailor" may be the hero unlinked.
            let is_rival = |it: &&Hit| {
                let [other, hero] = [it.actor, actor].map(|actor| &outline.actors[actor]);
                let has_own_story =
                    near.iter().filter(|own| (own.role, own.actor) == (role, it.actor)).nth(1).is_some();
                other.has_name == hero.has_name || has_own_story
            };
            let mut in_role = near.iter().filter(|it| it.action == hit.action && it.role == role);
            if actions[hit.verb].is_none() && !in_role.any(is_rival) {
                actions[hit.verb] = Some(hit.action);
            }
        }
        Some(Match { schema, linked: verbs(own), actions, hero: (role, actor) })
    }

    pub(crate) fn telling(&self, outline: &Outline, found: &Match) -> Telling {
        let schema = &self.schemas[found.schema];
        let player = |role: usize| {
            let plays = |slot: &SmolStr| {
                self.places.get(slot).is_some_and(|it| it.iter().any(|it| it[..2] == [found.schema, role]))
            };
            let parts = found.told().flat_map(|action| &outline.actions[action].parts);
            let actors: Vec<usize> = parts.filter(|part| plays(&part.slot)).map(|part| part.actor).collect();
            let worth =
                |actor: &&usize| ((role, **actor) == found.hero, actors.iter().filter(|it| it == actor).count());
            let actor = &outline.actors[*actors.iter().rev().max_by_key(worth)?];
            Some(Player { role: schema.roles[role].name.clone(), name: actor.name.to_string(), entity: actor.entity })
        };
        let step = |action: usize| {
            let action = &outline.actions[action];
            let (start, end) = (action.span.start, action.span.end);
            ToldStep { verb: action.verb.to_string(), event: action.event, start, end, happened: action.happened }
        };
        let passage = |sentence: usize| {
            let span = outline.sentences[sentence];
            Passage { start: span.start, end: span.end, text: outline.text.slice(span).into() }
        };
        let missing = schema.verbs.iter().zip(&found.actions).filter(|(_, action)| action.is_none());
        Telling {
            document: outline.id.clone(),
            schema: found.schema,
            seed: schema.seed.clone(),
            score: (found.told().count() as f64 / schema.verbs.len() as f64 * 1000.0).round() / 1000.0,
            roles: (0..schema.roles.len()).filter_map(player).collect(),
            steps: found.told().map(step).collect(),
            missing: missing.map(|(verb, _)| verb.clone()).collect(),
            passages: sentences(outline, found).into_iter().map(passage).collect(),
        }
    }
}

/// The sentences of a match, in order.
pub(crate) fn sentences(outline: &Outline, found: &Match) -> Vec<usize> {
    let mut sentences: Vec<usize> = found.told().map(|action| outline.actions[action].sentence).collect();
    sentences.sort_unstable();
    sentences.dedup();
    sentences
}
