//! Actors in groups, so that "police", "officers" and "detectives" count as one.

use std::collections::HashMap;

use taleweft_document::{Document, Entity, EntityType, Upos};

use crate::Roles;

/// How a user wants actors grouped.
#[derive(Clone, Debug)]
pub enum Actors {
    /// In groups that are known before anything is read.
    Groups(Groups),
    /// In [`clusters`](crate::clusters), which are found in the documents first.
    Clusters,
}

/// Tells each entity's group.
#[derive(Clone, Debug)]
pub enum Groups {
    /// By a user's list. Only the listed words count, and none that is merely like them.
    Listed(Roles),
    /// By the entity's type.
    Types,
    /// By the entity's [`common_name`].
    Clustered(HashMap<String, String>),
}

impl Groups {
    /// Calls each entity that is in a group by the group's name, in the events too, and tells which those are. Its own
    /// name becomes an alias.
    pub fn rename(&self, document: &mut Document) -> Vec<bool> {
        let groups: Vec<_> = document.entities.iter().map(|entity| self.of(document, entity)).collect();
        for argument in document.events.iter_mut().flat_map(|event| &mut event.arguments) {
            if let Some(group) = argument.entity.and_then(|entity| groups[entity].as_ref()) {
                argument.text = group.into();
            }
        }
        for (entity, group) in document.entities.iter_mut().zip(&groups) {
            if let Some(group) = group {
                entity.aliases.push(std::mem::replace(&mut entity.name, group.clone()));
            }
        }
        groups.iter().map(Option::is_some).collect()
    }

    /// "They" are in a group if all of them are.
    fn of(&self, document: &Document, entity: &Entity) -> Option<String> {
        let mut members = entity.members.iter().map(|&member| self.of_one(document, &document.entities[member]));
        match members.next() {
            Some(first) => first.filter(|first| members.all(|other| other.as_ref() == Some(first))),
            None => self.of_one(document, entity),
        }
    }

    fn of_one(&self, document: &Document, entity: &Entity) -> Option<String> {
        match self {
            Self::Listed(roles) => listed(roles, document, entity).map(|label| label.replace('_', " ")),
            Self::Types => Some(entity.r#type.to_string()),
            Self::Clustered(clusters) => clusters.get(&common_name(document, entity)?).cloned(),
        }
    }
}

/// A name says most, and then "tax officer" says more than "officer".
fn listed<'a>(roles: &'a Roles, document: &Document, entity: &Entity) -> Option<&'a str> {
    let words = &document.words;
    let nouns = || entity.mentions.iter().map(|it| it.head).filter(|&head| words[head].upos != Upos::Pron);
    let by_pair = |noun: usize| {
        let before = noun.checked_sub(1).filter(|&before| words[before].head == Some(noun))?;
        roles.listing(&format!("{} {}", document.form(before), words[noun].lemma))
    };
    let by_name = [&entity.name].into_iter().chain(&entity.aliases).find_map(|name| roles.listing(name));
    by_name.or_else(|| nouns().find_map(by_pair)).or_else(|| nouns().find_map(|noun| roles.listing(&words[noun].lemma)))
}

/// What a text calls a person or an organisation that has no proper name, in lower case: "police officers".
pub fn common_name(document: &Document, entity: &Entity) -> Option<String> {
    let is_actor = matches!(entity.r#type, EntityType::Person | EntityType::Organization) && entity.members.is_empty();
    let has_noun = entity.mentions.iter().any(|mention| document.words[mention.head].upos == Upos::Noun);
    (is_actor && has_noun && !document.has_proper_name(entity)).then(|| entity.name.to_lowercase())
}
