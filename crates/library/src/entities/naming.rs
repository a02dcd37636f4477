//! The library's corrections as one document shows them. They are laid over it whenever it is decoded, and never
//! stored in it, so that a correction is one fact.

use rusqlite::Connection;
use rustc_hash::FxHashMap;
use taleweft_document::Document;

use crate::sql::Statements;
use crate::{DocumentKey, EntityKey, Result};

/// What users have said in the library of one document's entities, by their stored numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Naming {
    names: Vec<(usize, String)>,
    /// Each that is one with an earlier, and that earlier one, in order.
    merged: Vec<(usize, usize)>,
}

impl Naming {
    pub fn of(connection: &Connection, document: DocumentKey) -> Result<Self> {
        let query = "SELECT number, entity, a.name, e.name FROM appearances a CROSS JOIN entities e ON key = entity
                     WHERE EXISTS (SELECT 1 FROM corrections) AND document = ?1
                     AND e.handle IN (SELECT target FROM corrections) ORDER BY number";
        let rows: Vec<(usize, EntityKey, String, String)> =
            connection.all(query, [document], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))?;
        let (mut naming, mut firsts) = (Self::default(), FxHashMap::default());
        for (number, entity, own, chosen) in rows {
            let first = *firsts.entry(entity).or_insert(number);
            naming.merged.extend((first != number).then_some((number, first)));
            naming.names.extend((first != number || own != chosen).then_some((first, chosen)));
        }
        Ok(naming)
    }

    /// The documents in which corrections make several entities one, in order.
    pub fn merging(connection: &Connection) -> Result<Vec<DocumentKey>> {
        let query = "SELECT DISTINCT document FROM appearances
                     WHERE entity IN (SELECT key FROM entities WHERE handle IN (SELECT target FROM corrections))
                     GROUP BY document, entity HAVING count(*) > 1 ORDER BY document";
        connection.all(query, [], |row| row.get(0))
    }

    /// The names that it gives.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(_, name)| name.as_str())
    }

    /// The number under which an entity is shown.
    pub fn shown(&self, number: usize) -> usize {
        let first = self.merged.binary_search_by_key(&number, |it| it.0).map_or(number, |at| self.merged[at].1);
        first - self.merged.partition_point(|&(gone, _)| gone < first)
    }

    /// Names and merges the entities. It does not look at spans, which may still be packed.
    pub fn apply(&self, document: &mut Document) {
        let count = document.entities.len();
        if self.names.iter().any(|it| it.0 >= count) || self.merged.iter().any(|it| it.0 >= count) {
            return;
        }
        for &(gone, first) in self.merged.iter().rev() {
            let gone = document.entities.remove(gone);
            let kept = &mut document.entities[first];
            let names: Vec<String> =
                [gone.name].into_iter().chain(gone.aliases).filter(|name| !kept.aliases.contains(name)).collect();
            kept.aliases.extend(names);
            kept.gender = kept.gender.or(gone.gender);
            kept.mentions.extend(gone.mentions);
            kept.mentions.sort_by_key(|mention| mention.head);
        }
        self.names.iter().for_each(|(number, name)| document.entities[self.shown(*number)].call(name));
        if !self.merged.is_empty() {
            self.renumber(document);
        }
    }

    fn renumber(&self, document: &mut Document) {
        for entity in &mut document.entities {
            for member in std::mem::take(&mut entity.members).into_iter().map(|member| self.shown(member)) {
                entity.members.extend((!entity.members.contains(&member)).then_some(member));
            }
        }
        let quotes = document.quotes.iter_mut().chain(&mut document.reported_speech);
        quotes.for_each(|quote| quote.renumber(|entity| Some(self.shown(entity))));
        document.events.iter_mut().for_each(|event| event.source = event.source.map(|entity| self.shown(entity)));
        let arguments = document.events.iter_mut().flat_map(|event| &mut event.arguments);
        arguments.for_each(|argument| argument.entity = argument.entity.map(|entity| self.shown(entity)));
        document.chains.iter_mut().for_each(|chain| chain.entity = self.shown(chain.entity));
        document.chains.sort_by_key(|chain| chain.entity);
        document.chains.dedup_by(|later, kept| {
            if later.entity == kept.entity {
                kept.steps.append(&mut later.steps);
                kept.steps.sort_by(|a, b| (a.event, &a.role).cmp(&(b.event, &b.role)));
                kept.steps.dedup();
            }
            later.entity == kept.entity
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use taleweft_document::{Chain, Entity, EntityType, Mention, Role, Step};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_mention_and_step_is_where_its_number_says(keys in prop::collection::vec(0..4_usize, 1..12)) {
            let mut document = Document::default();
            let mut naming = Naming::default();
            for (head, key) in keys.iter().enumerate() {
                let mention = Mention { start: 0, end: 0, head, confidence: 1.0 };
                document.entities.push(Entity::unnamed(EntityType::Person, vec![mention]));
                document.chains.push(Chain { entity: head, steps: vec![Step { event: head, role: Role::Subj }] });
                let first = keys.iter().position(|other| other == key).unwrap();
                naming.merged.extend((first != head).then_some((head, first)));
                naming.names.push((first, key.to_string()));
            }
            naming.apply(&mut document);
            prop_assert_eq!(document.entities.len(), keys.len() - naming.merged.len());
            for (head, key) in keys.iter().enumerate() {
                let (entity, chain) = (&document.entities[naming.shown(head)], &document.chains[naming.shown(head)]);
                prop_assert_eq!(&entity.name, &key.to_string());
                prop_assert!(entity.mentions.iter().any(|it| it.head == head));
                prop_assert!(chain.steps.iter().any(|it| it.event == head));
            }
        }
    }
}
