//! Turns groups of mentions into a document's entities and quotes.

use taleweft_document::{Entity, EntityType, Mention, Quote, ranked};

use crate::clusters::Clusters;
use crate::mentions::Mentions;

use crate::kind::Kind;
use crate::phrase::conjuncts;
use crate::speakers::Exchange;

/// A group keeps its members for so many mentions, each time that it names them.
const LONGEST_RUN: u32 = 24;

/// The entities, still without names, and each mention's entity. A doubtful mention that joined no other has none.
pub(crate) fn entities(
    mentions: &Mentions,
    clusters: &Clusters,
    confidences: &[f32],
) -> (Vec<Entity>, Vec<Option<usize>>) {
    let (mut groups, mut entity_of) = (Vec::<Vec<usize>>::new(), vec![None; mentions.len()]);
    for mention in 0..mentions.len() {
        let profile = clusters.profile(mention);
        if profile.size > 1 || mentions.is_likely(mention) {
            let entity = *entity_of[profile.first].get_or_insert(groups.len());
            groups.resize_with(groups.len().max(entity + 1), Vec::new);
            groups[entity].push(mention);
            entity_of[mention] = Some(entity);
        }
    }
    let entity = |(number, group): (usize, &Vec<usize>)| {
        let mention = |&at: &usize| {
            let (phrase, alone) = (&mentions.phrases[at], mentions.candidates[at].probability);
            let span = mentions.layout.document.span_of(phrase.words.clone());
            let confidence = confidences[at] * if group.len() == 1 { alone } else { 1.0 };
            // A reader whose weights overflow gives scores that are no numbers.
            let confidence =
                if confidence.is_nan() { 0.0 } else { (confidence.clamp(0.0, 1.0) * 100.0).round() / 100.0 };
            Mention { start: span.start, end: span.end, head: phrase.head, confidence }
        };
        let mut members = Vec::new();
        for member in members_of(mentions, clusters, group).into_iter().filter_map(|member| entity_of[member]) {
            if member != number && !members.contains(&member) {
                members.push(member);
            }
        }
        let phrases = group.iter().map(|&at| &mentions.phrases[at]);
        // The model takes every "she" for a person, so only the nouns can tell an animal.
        let r#type = match ranked(phrases.clone().filter(|it| it.kind.is_noun()).map(|it| it.r#type)).first() {
            Some(&(EntityType::Animal, count)) if count > 1 => EntityType::Animal,
            _ => ranked(phrases.map(|it| it.r#type))[0].0,
        };
        Entity { members, ..Entity::unnamed(r#type, group.iter().map(mention).collect()) }
    };
    (groups.iter().enumerate().map(entity).collect(), entity_of)
}

fn members_of(mentions: &Mentions, clusters: &Clusters, group: &[usize]) -> Vec<usize> {
    let (layout, profile) = (&mentions.layout, clusters.profile(group[0]));
    // A long run of "we" or "they" drifts away from those whom it began with.
    if !profile.is_plural() || profile.size > LONGEST_RUN * profile.kinds[Kind::Joined as usize].max(1) {
        return Vec::new();
    }
    if let Some(&joined) = group.iter().find(|&&at| mentions.phrases[at].kind == Kind::Joined) {
        let words = conjuncts(layout.document, &layout.tree, mentions.phrases[joined].head);
        return words.into_iter().filter_map(|word| mentions.at(word)).collect();
    }
    let is_they = |&at: &usize| mentions.phrases[at].kind == Kind::They;
    if group.iter().all(is_they) && mentions.phrases[group[0]].r#type == EntityType::Person {
        return named_apart(mentions, clusters, group[0]);
    }
    Vec::new()
}

/// The two people whom a "they" without an antecedent means: "Ada met Bo. They left."
fn named_apart(mentions: &Mentions, clusters: &Clusters, they: usize) -> Vec<usize> {
    let mut people = Vec::<usize>::new();
    for other in (0..they).rev().take(24).filter(|&other| mentions.quote(other) == mentions.quote(they)) {
        let distance = mentions.sentence(they) - mentions.sentence(other);
        let is_enough =
            people.len() >= 2 && people.last().is_some_and(|&last| mentions.sentence(last) > mentions.sentence(other));
        if distance > 2 || is_enough {
            break;
        }
        let phrase = &mentions.phrases[other];
        let is_third = !matches!(phrase.kind, Kind::I | Kind::You) && is_participant(mentions, other);
        if phrase.is_one_person() && is_third && people.iter().all(|&known| !clusters.are_one(known, other)) {
            people.push(other);
        }
    }
    people.sort_unstable_by_key(|&person| clusters.profile(person).first);
    if people.len() == 2 { people } else { Vec::new() }
}

/// A predicate ("was a nurse") or a title names no further person.
fn is_participant(mentions: &Mentions, mention: usize) -> bool {
    let is_predicate = mentions.layout.tree.child_by(mentions.phrases[mention].head, "cop").is_some();
    mentions.is_likely(mention)
        && !is_predicate
        && !matches!(&*mentions.word(mention).relation, "compound" | "nmod:desc")
}

pub(crate) fn quotes(mentions: &Mentions, exchanges: &[Exchange], entity_of: &[Option<usize>]) -> Vec<Quote> {
    let quotes = mentions.layout.quotes.iter().zip(exchanges).map(|(words, exchange)| {
        let span = mentions.layout.document.span_of(words.clone());
        let [called, told, ..] = exchange.hearers();
        let mut quote =
            Quote { start: span.start, end: span.end, speaker: exchange.speaker, addressee: called.or(told) };
        quote.renumber(|mention| entity_of[mention]);
        quote
    });
    quotes.collect()
}
