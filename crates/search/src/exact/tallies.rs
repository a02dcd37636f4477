//! How the matches of an exact query are spread over months, people and genres.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Date, EntityType};
use taleweft_library::{EntityKey, Genre, LibraryEntity, SentenceKey};

use crate::error::Result;
use crate::{Engine, Query};

const MOST_PEOPLE: usize = 10;

/// The numbers of an exact query's matches, by what could narrow them.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Tallies {
    /// By their documents' months, in order. A document whose date has no month is in none.
    pub months: Vec<Tally<Date>>,
    /// By the ten people whom most of them mention, by name or not.
    pub people: Vec<Tally<LibraryEntity>>,
    /// By their documents' genres, the commonest first.
    pub genres: Vec<Tally<Genre>>,
}

/// How many matches have one value.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "TallyOf{T}")]
pub struct Tally<T> {
    /// The month, the person or the genre.
    pub value: T,
    /// The number of passages, or in a search for documents of those.
    pub matches: usize,
}

impl Engine<'_> {
    /// Counts all matches of an exact query under its filters.
    pub fn tallies(&self, query: &Query) -> Result<Tallies> {
        let (found, genre_of) = (self.exact_matches(query)?.sentences, self.library.genres()?);
        let (mut months, mut genres) = (BTreeMap::<Date, usize>::new(), Vec::<Tally<Genre>>::new());
        let mut entities = FxHashMap::<EntityKey, usize>::default();
        for own in found.chunk_by(|a, b| a.0 == b.0) {
            let key = own[0].0;
            let date = self.catalog.card(key).and_then(|card| card.date);
            if let Some(month) = date.and_then(|date| Date::new(date.year(), Some(date.month()?), None)) {
                *months.entry(month).or_default() += own.len();
            }
            let genre = genre_of.get(&key).copied().unwrap_or(Genre::Other);
            match genres.iter_mut().find(|tally| tally.value == genre) {
                Some(tally) => tally.matches += own.len(),
                None => genres.push(Tally { value: genre, matches: own.len() }),
            }
            for (entity, _) in self.mentioned(own, query.documents)? {
                *entities.entry(entity).or_default() += 1;
            }
        }
        genres.sort_by_key(|tally| Reverse(tally.matches));
        let months = months.into_iter().map(|(value, matches)| Tally { value, matches }).collect();
        Ok(Tallies { months, people: self.commonest_people(entities)?, genres })
    }

    /// Each entity with each of one document's matches that mentions it, or whose document does.
    fn mentioned(&self, own: &[SentenceKey], by_document: bool) -> Result<FxHashSet<(EntityKey, usize)>> {
        let mut pairs = FxHashSet::default();
        for appearance in self.library.appearances_in(own[0].0)? {
            let is_match = |&sentence: &usize| own.binary_search_by_key(&sentence, |it| it.1).is_ok();
            let sentences = if by_document { vec![own[0].1] } else { appearance.sentences };
            pairs.extend(sentences.into_iter().filter(is_match).map(|sentence| (appearance.entity, sentence)));
        }
        Ok(pairs)
    }

    fn commonest_people(&self, entities: FxHashMap<EntityKey, usize>) -> Result<Vec<Tally<LibraryEntity>>> {
        let (mut entities, mut people) = (Vec::from_iter(entities), Vec::new());
        entities.sort_unstable_by_key(|&(key, matches)| (Reverse(matches), key));
        for (key, matches) in entities {
            let value = self.library.entity(key)?;
            people.extend((value.r#type == EntityType::Person).then_some(Tally { value, matches }));
            if people.len() == MOST_PEOPLE {
                break;
            }
        }
        Ok(people)
    }
}
