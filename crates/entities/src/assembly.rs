//! Turns groups of mentions into a document's entities and quotes.

use taleweft_document::{Entity, EntityType, Mention, Quote, Upos, ranked};
use taleweft_lexicon::words::{OFFICES, is_people};

use crate::clusters::Clusters;
use crate::groups::members_of;
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::speakers::Exchange;

/// The entities, still without names, and each mention's entity. A doubtful mention that joined no other has none.
pub(crate) fn entities(mentions: &Mentions, clusters: &Clusters) -> (Vec<Entity>, Vec<Option<usize>>) {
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
            let phrase = &mentions.phrases[at];
            let span = mentions.layout.document.span_of(phrase.words.clone());
            Mention { start: span.start, end: span.end, head: phrase.head, confidence: 1.0 }
        };
        let mut members = Vec::new();
        for member in members_of(mentions, clusters, group).into_iter().filter_map(|member| entity_of[member]) {
            if member != number && !members.contains(&member) {
                members.push(member);
            }
        }
        Entity { members, ..Entity::unnamed(type_of(mentions, clusters, group), group.iter().map(mention).collect()) }
    };
    (groups.iter().enumerate().map(entity).collect(), entity_of)
}

fn type_of(mentions: &Mentions, clusters: &Clusters, group: &[usize]) -> EntityType {
    let phrases = group.iter().map(|&at| &mentions.phrases[at]);
    let r#type = match group {
        &[only] => mentions.phrases[only].r#type,
        // The model takes every "she" for a person, so only the nouns can tell an animal.
        _ => match ranked(phrases.clone().filter(|it| it.kind.is_noun()).map(|it| it.r#type)).first() {
            Some(&(EntityType::Animal, count)) if count > 1 => EntityType::Animal,
            _ => ranked(phrases.map(|it| it.r#type))[0].0,
        },
    };
    if r#type == EntityType::Person && is_institution(mentions, clusters, group) {
        EntityType::Organization
    } else {
        r#type
    }
}

/// Whether a group is a people, a party, or an office whose holder the text neither names nor calls "he" or "she".
fn is_institution(mentions: &Mentions, clusters: &Clusters, group: &[usize]) -> bool {
    let profile = clusters.profile(group[0]);
    if [Kind::HeOrShe, Kind::I, Kind::You].into_iter().any(|kind| profile.has(kind)) && !profile.is_plural() {
        return false;
    }
    let is_proper = |at: usize| mentions.word(at).upos == Upos::Propn;
    let nominals = || group.iter().copied().filter(|&at| !mentions.phrases[at].kind.is_pronoun());
    let is_nation = |at: usize| {
        let phrase = &mentions.phrases[at];
        let is_known = || is_people(&phrase.lemma) || phrase.lemma.strip_suffix('s').is_some_and(is_people);
        is_proper(at) && phrase.is_plural && is_known()
    };
    let is_office = |at: usize| is_proper(at) && OFFICES.has(&mentions.phrases[at].lemma);
    nominals().filter(|&at| is_nation(at)).count() * 2 > nominals().count()
        || profile.name.is_none() && nominals().any(is_office)
}

pub(crate) fn quotes(mentions: &Mentions, exchanges: &[Exchange], entity_of: &[Option<usize>]) -> Vec<Quote> {
    let quotes = mentions.layout.quotes.iter().zip(exchanges).map(|(words, exchange)| {
        let span = mentions.layout.document.span_of(words.clone());
        let mut quote =
            Quote { start: span.start, end: span.end, speaker: exchange.speaker, addressee: exchange.addressee() };
        quote.renumber(|mention| entity_of[mention]);
        quote
    });
    quotes.collect()
}
