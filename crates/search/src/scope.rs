//! The part of a library that a search may draw on.

use rustc_hash::FxHashSet;
use taleweft_document::DateRange;
use taleweft_library::{Circle, Coordinates, EntityKey, Filter, LibraryEntity};

use crate::error::{Result, SearchError};
use crate::{Engine, Query, Sentence};

/// The documents and sentences that pass a query's filters.
#[derive(Clone)]
pub struct Scope {
    /// For each card, whether its document is in the scope.
    pub allowed: Vec<bool>,
    /// The only sentences in it, if not all of those documents'.
    sentences: Option<FxHashSet<Sentence>>,
}

impl Scope {
    /// Whether a sentence of an allowed document is in the scope.
    pub fn has(&self, sentence: Sentence) -> bool {
        self.sentences.as_ref().is_none_or(|sentences| sentences.contains(&sentence))
    }
}

impl Query {
    pub(crate) fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    pub(crate) fn includes(&self, date: DateRange) -> bool {
        self.since.is_none_or(|since| !date.precedes(since.into()))
            && self.until.is_none_or(|until| !DateRange::from(until).precedes(date))
    }
}

impl Engine<'_> {
    /// What passes a query's filters.
    pub fn scope(&self, query: &Query) -> Result<Scope> {
        let cards = &self.catalog.cards;
        let mut allowed: Vec<bool> =
            cards.iter().map(|card| card.date.is_none_or(|date| query.includes(date.into()))).collect();
        let mut keep_only = |keys: FxHashSet<_>| {
            allowed.iter_mut().zip(cards).for_each(|(allowed, card)| *allowed &= keys.contains(&card.key));
        };
        let filter = Filter {
            collections: query.collections.clone(),
            fields: query.fields.clone(),
            without_reprints: query.without_reprints,
            ..Filter::default()
        };
        if filter != Filter::default() {
            keep_only(self.library.keys(&filter)?.into_iter().collect());
        }
        let mut sentences: Option<FxHashSet<Sentence>> = None;
        for entities in self.required_entities(query)? {
            let mut own = FxHashSet::default();
            for entity in entities {
                for appearance in self.library.appearances_of(entity)? {
                    own.extend(appearance.sentences.iter().map(|&number| (appearance.document, number)));
                }
            }
            keep_only(own.iter().map(|(key, _)| *key).collect());
            own.retain(|sentence| sentences.as_ref().is_none_or(|others| others.contains(sentence)));
            sentences = Some(own).filter(|_| !query.documents);
        }
        if let Some(id) = &query.like {
            self.catalog.position(self.library.key_of(id)?).into_iter().for_each(|card| allowed[card] = false);
        }
        Ok(Scope { allowed, sentences })
    }

    /// Groups of entities. One of each group must be mentioned.
    fn required_entities(&self, query: &Query) -> Result<Vec<Vec<EntityKey>>> {
        if !(query.kilometres >= 0.0 && query.near.as_ref().is_none_or(|near| near.is_valid())) {
            let message = "a latitude is from -90 to 90, a longitude from -180 to 180, and a distance at least 0";
            return Err(SearchError::Request(message.into()));
        }
        let keys = |entities: Vec<LibraryEntity>| entities.into_iter().map(|entity| entity.key).collect::<Vec<_>>();
        let around = |centre: Coordinates| self.library.places_in(Circle { centre, kilometres: query.kilometres });
        let named = |name: &String| {
            let mut entities = self.library.entities_meant(name)?;
            let first = entities[0].name.clone();
            entities.retain(|entity| entity.name == first);
            Ok::<_, SearchError>(entities)
        };
        let mut groups = query.entities.iter().map(|name| named(name).map(keys)).collect::<Result<Vec<_>>>()?;
        if let Some(place) = &query.place {
            let mut entities = named(place)?;
            if let Some(centre) = entities.iter().find_map(|entity| entity.coordinates.filter(|_| !entity.is_area)) {
                entities.extend(around(centre)?);
            }
            groups.push(keys(entities));
        }
        groups.extend(query.near.as_ref().map(|near| around(near.point())).transpose()?.map(keys));
        Ok(groups)
    }
}
