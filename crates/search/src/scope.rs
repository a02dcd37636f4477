//! The part of a library that a search may draw on.

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::DateRange;
use taleweft_library::{Circle, Coordinates, DocumentKey, EntityKey, Filter, LibraryEntity, SentenceKey};

use crate::error::{Result, SearchError};
use crate::{Card, Catalog, Engine, Query};

/// The documents and sentences that pass a query's filters.
#[derive(Clone)]
pub struct Scope {
    /// For each card, whether its document is in the scope.
    pub allowed: Vec<bool>,
    /// The only sentences in it, if not all of those documents'.
    sentences: Option<FxHashSet<SentenceKey>>,
    /// Under a date filter, whether each sentence of an undated document passes.
    dated: FxHashMap<DocumentKey, Vec<bool>>,
    /// Whether all in it has the phrases that the topic quotes, and so is on the topic.
    pub(crate) has_phrases: bool,
}

impl Scope {
    /// Whether a sentence of an allowed document is in the scope.
    pub fn has(&self, sentence: SentenceKey) -> bool {
        self.sentences.as_ref().is_none_or(|sentences| sentences.contains(&sentence))
            && self.dated.get(&sentence.0).is_none_or(|passing| passing.get(sentence.1) == Some(&true))
    }

    /// Keeps only some sentences, or `by_document` all of their documents.
    pub(crate) fn require(&mut self, catalog: &Catalog, mut sentences: FxHashSet<SentenceKey>, by_document: bool) {
        sentences.retain(|sentence| self.sentences.as_ref().is_none_or(|others| others.contains(sentence)));
        self.keep_only(catalog, &sentences.iter().map(|SentenceKey(key, _)| *key).collect());
        self.sentences = Some(sentences).filter(|_| !by_document);
    }

    fn keep_only(&mut self, catalog: &Catalog, keys: &FxHashSet<DocumentKey>) {
        self.allowed.iter_mut().zip(&catalog.cards).for_each(|(allowed, card)| *allowed &= keys.contains(&card.key));
    }
}

impl Query {
    /// Whether a date lies within `since` and `until`, at least in part.
    pub fn includes(&self, date: DateRange) -> bool {
        self.since.is_none_or(|since| !date.precedes(since.into()))
            && self.until.is_none_or(|until| !DateRange::from(until).precedes(date))
    }
}

impl Engine<'_> {
    /// What passes a query's filters.
    pub fn scope(&self, query: &Query) -> Result<Scope> {
        let (catalog, has_dates) = (&self.catalog, query.since.is_some() || query.until.is_some());
        let mut dated = FxHashMap::default();
        if has_dates {
            dated.extend(self.library.sentences_between(query.since, query.until)?);
        }
        let passes = |card: &Card| {
            card.date.map_or(!has_dates || dated.contains_key(&card.key), |date| query.includes(date.into()))
        };
        let mut scope =
            Scope { allowed: catalog.cards.iter().map(passes).collect(), sentences: None, dated, has_phrases: false };
        let filter = Filter {
            collections: query.collections.clone(),
            fields: query.fields.clone(),
            genre: query.genre,
            pictures: query.pictures,
            without_reprints: query.without_reprints,
            ..Filter::default()
        };
        if filter == (Filter { without_reprints: true, ..Filter::default() }) {
            // The app always asks for this, and the cards tell it far sooner than the file.
            let mut met = FxHashSet::default();
            scope
                .allowed
                .iter_mut()
                .zip(&catalog.cards)
                .for_each(|(allowed, card)| *allowed &= met.insert(card.original));
        } else if filter != Filter::default() {
            scope.keep_only(catalog, &self.library.keys(&filter)?.into_iter().collect());
        }
        for entities in self.required_entities(query)? {
            let mut own = FxHashSet::default();
            for entity in entities {
                for appearance in self.library.appearances_of(entity)? {
                    own.extend(appearance.sentences.iter().map(|&number| SentenceKey(appearance.document, number)));
                }
            }
            scope.require(catalog, own, query.documents);
        }
        if let Some(id) = &query.like {
            catalog.position(self.library.key_of(id)?).into_iter().for_each(|card| scope.allowed[card] = false);
        }
        Ok(scope)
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
