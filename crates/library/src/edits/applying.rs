//! Laying a user's edits over a reading of the document. Doing it twice changes nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Document, Entity, Mention};

use super::speech::{Voices, first_word};
use super::{Actor, Anchor, Edits, Vouched, anchoring};
use crate::entities::is_named;

impl Edits {
    /// Changes a document's entities and its quotes' speakers. Its events and chains must then be found again.
    pub fn apply(&self, document: &mut Document) {
        self.regroup(document);
        self.attribute(document);
    }

    fn regroup(&self, document: &mut Document) {
        let actors: Vec<&Actor> = self.actors().collect();
        let owners: FxHashMap<&Anchor, usize> =
            actors.iter().enumerate().flat_map(|(at, actor)| actor.mentions.iter().map(move |it| (it, at))).collect();
        let sure: FxHashSet<&Anchor> = actors.iter().flat_map(|actor| &actor.sure).collect();
        let mut entities: Vec<Entity> = actors.iter().map(|actor| actor.entity.clone()).collect();
        let (anchor, mut homes) = (anchoring(document), Vec::new());
        let present: FxHashSet<Anchor> =
            document.entities.iter().flat_map(|it| &it.mentions).map(|it| anchor(it.head)).collect();
        // Only where the text has changed may a name stand in for the mentions. Elsewhere a namesake is someone else.
        let lost: Vec<usize> =
            (0..actors.len()).filter(|&at| actors[at].mentions.iter().any(|it| !present.contains(it))).collect();
        for entity in &document.entities {
            let anchors: Vec<Anchor> = entity.mentions.iter().map(|it| anchor(it.head)).collect();
            let mut votes = BTreeMap::<usize, usize>::new();
            anchors.iter().filter_map(|it| owners.get(it)).for_each(|&actor| *votes.entry(actor).or_default() += 1);
            // Mentions that the user never saw follow their name, or else most of their fellows.
            let by_votes = votes.iter().min_by_key(|&(_, count)| Reverse(count)).map(|(&actor, _)| actor);
            let mut near = votes.keys().chain(lost.iter().filter(|_| is_named(document, entity))).copied();
            let home = near.rfind(|&at| actors[at].formerly.contains(&entity.name)).or(by_votes);
            let home = home.unwrap_or_else(|| {
                entities.push(Entity { mentions: Vec::new(), ..entity.clone() });
                entities.len() - 1
            });
            entities[home].members.clone_from(&entity.members);
            for (mention, anchor) in entity.mentions.iter().zip(&anchors) {
                let confidence = if sure.contains(anchor) { 1.0 } else { mention.confidence };
                entities[owners.get(anchor).copied().unwrap_or(home)].mentions.push(Mention { confidence, ..*mention });
            }
            homes.push(home);
        }
        drop(anchor);
        let tags: Vec<Option<usize>> = {
            let voices = Voices::of(document);
            document.quotes.iter().chain(&document.reported_speech).map(|quote| voices.tag(quote)).collect()
        };
        renumber(document, entities, &homes);
        let owners = document.entities_by_word();
        for (quote, tag) in document.quotes.iter_mut().chain(&mut document.reported_speech).zip(tags) {
            quote.speaker = tag.and_then(|tag| owners[tag]).or(quote.speaker);
            quote.renumber(Some);
        }
    }

    /// A speaker is whoever now has most of its mentions, so it follows later merges and splits.
    fn attribute(&self, document: &mut Document) {
        let anchor = anchoring(document);
        let heads = document.entities.iter().flat_map(|it| &it.mentions).map(|it| it.head);
        let heads: FxHashMap<Anchor, usize> = heads.map(|head| (anchor(head), head)).collect();
        let quotes: Vec<_> = document.quotes.iter().map(|it| first_word(document, it).map(&anchor)).collect();
        drop(anchor);
        let chosen = self.actors().flat_map(|actor| &actor.sure).filter_map(|it| heads.get(it).copied());
        let chosen: FxHashSet<usize> = chosen.collect();
        for vouched in &self.0 {
            let Vouched::Speech { quote, speaker } = vouched else { continue };
            let Some(at) = quotes.iter().position(|own| own.as_ref() == Some(quote)) else { continue };
            let voices = Voices::of(document);
            let votes: Vec<usize> = speaker.iter().filter_map(|it| voices.owners[*heads.get(it)?]).collect();
            let count = |entity: usize| votes.iter().filter(|&&vote| vote == entity).count();
            let mut quote = document.quotes[at];
            let old = quote.speaker;
            quote.speaker = votes.iter().copied().min_by_key(|&entity| Reverse(count(entity)));
            if quote.speaker.is_some() && quote.addressee == quote.speaker {
                quote.addressee = old;
            }
            let mut moves: Vec<(usize, Option<usize>)> =
                voices.first_person(&quote).map(|head| (head, quote.speaker)).collect();
            let is_speaker = |&head: &usize| voices.owners[head] == quote.speaker;
            moves.extend(voices.second_person(&quote).filter(is_speaker).map(|head| (head, quote.addressee)));
            moves.retain(|(head, _)| !chosen.contains(head));
            document.quotes[at] = quote;
            give(document, &moves);
        }
    }
}

/// Gives the mentions with some heads to other entities, or to a new one that has only their pronoun for a name.
fn give(document: &mut Document, moves: &[(usize, Option<usize>)]) {
    let (owners, mut stranger) = (document.entities_by_word(), None);
    let mut entities = std::mem::take(&mut document.entities);
    let mut homes: Vec<usize> = (0..entities.len()).collect();
    for &(head, to) in moves {
        let Some(from) = owners[head] else { continue };
        let Some(at) = entities[from].mentions.iter().position(|it| it.head == head) else { continue };
        let mention = entities[from].mentions.remove(at);
        let to = to.unwrap_or_else(|| {
            *stranger.get_or_insert_with(|| {
                let name = document.words[head].lemma.to_string();
                entities.push(Entity { name, ..Entity::unnamed(entities[from].r#type, Vec::new()) });
                entities.len() - 1
            })
        });
        entities[to].mentions.push(Mention { confidence: 1.0, ..mention });
        if entities[from].mentions.is_empty() {
            homes[from] = to;
        }
    }
    renumber(document, entities, &homes);
}

/// Gives a document those of `entities` that have mentions, in order. `homes` has where each of its own went.
fn renumber(document: &mut Document, entities: Vec<Entity>, homes: &[usize]) {
    let mut numbers = vec![None; entities.len()];
    let mut kept: Vec<(usize, Entity)> =
        entities.into_iter().enumerate().filter(|(_, it)| !it.mentions.is_empty()).collect();
    let order = |mention: &Mention| (mention.start, Reverse(mention.end), mention.head);
    kept.iter_mut().for_each(|(_, entity)| entity.mentions.sort_by_key(order));
    kept.sort_by_key(|(_, entity)| order(&entity.mentions[0]));
    kept.iter().enumerate().for_each(|(number, (at, _))| numbers[*at] = Some(number));
    for (number, (_, entity)) in kept.iter_mut().enumerate() {
        let mut members: Vec<usize> = Vec::new();
        for member in entity.members.iter().filter_map(|&member| numbers[homes[member]]) {
            members.extend((member != number && !members.contains(&member)).then_some(member));
        }
        entity.members = members;
    }
    document.entities = kept.into_iter().map(|(_, entity)| entity).collect();
    for quote in document.quotes.iter_mut().chain(&mut document.reported_speech) {
        quote.renumber(|entity| numbers[homes[entity]]);
    }
}
