//! The probability that a mention means its entity as that is named, through all the links between.
//!
//! An entity's anchor is its first mention that has its name. Probability flows from there along the links, once by
//! the scorers' judgment and once by the reader's. A network that was fitted on unseen text weighs the two.

use taleweft_document::{Entity, EntityType};

use crate::kind::Kind;
use crate::linking::Linking;
use crate::mentions::{Antecedents, Mentions};
use crate::naming::written;
use crate::scorer::{Decision, Judge, Question, log_odds};

/// A path to the anchor turns between earlier and later mentions no more often than this.
const SWEEPS: usize = 3;
/// Rivals are looked for among so many earlier mentions.
const NEAR: usize = 24;

pub(crate) fn set(linking: &Linking, entity_of: &[Option<usize>], entities: &mut [Entity], judge: &mut Judge) {
    let mentions = linking.mentions;
    let anchors: Vec<usize> = entities.iter().map(|entity| anchor(mentions, entity)).collect();
    let evidence = [&linking.antecedents, &mentions.shares];
    let reached = evidence.map(|antecedents| reach(linking, entity_of, &anchors, antecedents));
    // For each entity, how many of its mentions are done, and the last that was no pronoun.
    let (mut done, mut nominal) = (vec![0; entities.len()], vec![None; entities.len()]);
    let mut decision = Decision::new(Question::Confidence, 0);
    for (mention, entity) in entity_of.iter().enumerate().filter_map(|(at, entity)| Some((at, (*entity)?))) {
        let (phrase, anchor) = (&mentions.phrases[mention], anchors[entity]);
        if mention != anchor || phrase.kind.is_pronoun() {
            (decision.word, decision.options) = (phrase.head, vec![mentions.phrases[anchor].head]);
            decision.features.clear();
            decision.features.extend([log_odds(reached[0][mention]), 1.0]);
            decision.odds(reached[1][mention]);
            for antecedents in evidence {
                let all = |is_own: bool| -> f32 {
                    antecedents[mention]
                        .iter()
                        .filter(|it| (entity_of[it.0] == Some(entity)) == is_own)
                        .map(|it| it.1)
                        .sum()
                };
                decision.odds(all(true));
                decision.odds(all(false));
            }
            describe(linking, mention, anchor, nominal[entity], &mut decision);
            entities[entity].mentions[done[entity]].confidence = (judge.weigh(&decision)[0] * 100.0).round() / 100.0;
        }
        done[entity] += 1;
        nominal[entity] = (!phrase.kind.is_pronoun()).then_some(mention).or(nominal[entity]);
    }
}

fn anchor(mentions: &Mentions, entity: &Entity) -> usize {
    let document = mentions.layout.document;
    let own = || entity.mentions.iter().filter_map(|mention| mentions.at(mention.head));
    let has_name = |&at: &usize| {
        mentions.phrases[at].name.as_ref().is_some_and(|it| written(document, it.words.clone()) == entity.name)
    };
    let is_nominal = |&at: &usize| !mentions.phrases[at].kind.is_pronoun();
    let has_noun = |&at: &usize| entity.name.split(' ').any(|word| word == document.form(mentions.phrases[at].head));
    let found =
        (entity.mentions.len() > 1).then(|| own().find(has_name).or_else(|| own().filter(is_nominal).find(has_noun)));
    found.flatten().or_else(|| own().next()).expect("an entity's mentions are candidates")
}

/// For each mention, the probability that its links lead to its entity's anchor.
fn reach(linking: &Linking, entity_of: &[Option<usize>], anchors: &[usize], antecedents: &[Antecedents]) -> Vec<f32> {
    let (joins, mut reached) = (&linking.clusters.joins, vec![0f32; entity_of.len()]);
    for &anchor in anchors {
        // An entity of pronouns alone is right only if the first has no antecedent.
        let is_pronoun = linking.mentions.phrases[anchor].kind.is_pronoun();
        reached[anchor] = 1.0 - if is_pronoun { antecedents[anchor].iter().map(|it| it.1).sum() } else { 0.0 };
    }
    for _ in 0..SWEEPS {
        for join in joins.iter().rev() {
            let leads_up = entity_of[join.other].is_some_and(|entity| join.other < anchors[entity]);
            if join.is_by_rule || leads_up || reached[join.other] == 0.0 {
                reached[join.other] = reached[join.other].max(join.probability * reached[join.mention]);
            }
        }
        for join in joins.iter().filter(|join| join.is_by_rule) {
            reached[join.mention] = reached[join.mention].max(join.probability * reached[join.other]);
        }
        for (mention, links) in antecedents.iter().enumerate() {
            let own = links.iter().filter(|link| entity_of[link.0] == entity_of[mention]);
            reached[mention] =
                reached[mention].max(own.map(|&(other, probability)| probability * reached[other]).sum());
        }
    }
    reached
}

/// `nominal` is the last name or noun of the mention's entity. Any change here needs a new training.
fn describe(linking: &Linking, mention: usize, anchor: usize, nominal: Option<usize>, row: &mut Decision) {
    let (mentions, clusters) = (linking.mentions, &linking.clusters);
    let (phrase, named) = (&mentions.phrases[mention], &mentions.phrases[anchor]);
    row.one_of(phrase.kind as usize, Kind::COUNT);
    row.flags([
        mention == anchor,
        mention < anchor,
        named.kind == Kind::Name,
        named.kind.is_pronoun(),
        named.r#type == EntityType::Person,
        phrase.lemma == named.lemma,
        phrase.r#type != named.r#type,
        phrase.is_reflexive,
        mentions.quote(mention).is_some(),
        mentions.is_subject(mention),
    ]);
    row.features.extend([mention, anchor].map(|at| 1.0 - mentions.candidates[at].probability));
    row.amount(nominal.map_or(usize::MAX, |at| mentions.sentence(mention) - mentions.sentence(at)), 32);
    row.amount(clusters.profile(mention).size as usize, 32);

    let (root, gender) = (clusters.root(mention), clusters.profile(mention).gender);
    let (mut own, mut rivals, mut nearer) = (0, Vec::new(), 0);
    for other in (mention.saturating_sub(NEAR)..mention).rev().filter(|_| phrase.kind.is_pronoun()) {
        let (its, other_root) = (&mentions.phrases[other], clusters.root(other));
        let agrees = its.is_plural == phrase.is_plural
            && (its.r#type == EntityType::Person) == (phrase.r#type == EntityType::Person)
            && clusters.profile(other_root).gender.zip(gender).is_none_or(|(a, b)| a == b);
        own += usize::from(other_root == root);
        if other_root != root && agrees && mentions.is_likely(other) && !rivals.contains(&other_root) {
            rivals.push(other_root);
            nearer += usize::from(own == 0);
        }
    }
    row.amount(own, 8);
    row.amount(nearer, 4);
    row.amount(rivals.len(), 8);
    row.amount(rivals.iter().filter(|&&rival| clusters.profile(rival).name.is_some()).count(), 6);
}
