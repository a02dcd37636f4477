//! What the documents tell of an entity: its gender and number, its profile, and how much it says.

use rusqlite::params_from_iter;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{Document, Gender, Number, Traits, ranked};

use super::company::Clues;
use crate::sql::{Statements, decoded};
use crate::{DocumentKey, EntityKey, Filter, Library, Result, packing};

/// So many words of each list of a profile are kept for each document, and given for all together.
const TRAITS: usize = 30;

/// An entity as its documents tell of it, by the mentions that are names or are sure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Portrait {
    /// The gender that two thirds of the documents give it that give any.
    pub gender: Option<Gender>,
    /// Likewise its number.
    pub number: Option<Number>,
    /// What it does, undergoes, has and is called.
    #[serde(flatten)]
    pub traits: Traits,
}

/// One document's share of a [`Portrait`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sitting {
    pub gender: Option<Gender>,
    number: Option<Number>,
    pub traits: Traits,
    quotes: usize,
    reported: usize,
}

/// One for each of a document's entities.
pub(super) fn sittings(document: &Document) -> Vec<Sitting> {
    let each = document.entities.iter().zip(document.traits(|mention| document.is_evident(mention)));
    let each = each.map(|(it, traits)| Sitting {
        gender: it.gender,
        number: it.number,
        traits: traits.ranked(TRAITS),
        ..Sitting::default()
    });
    let mut sittings: Vec<Sitting> = each.collect();
    for (speaker, is_direct) in document.speech().into_iter().filter_map(|(it, direct)| Some((it.speaker?, direct))) {
        let Sitting { quotes, reported, .. } = &mut sittings[speaker];
        *if is_direct { quotes } else { reported } += 1;
    }
    sittings
}

/// The value that two thirds of them have.
pub(super) fn agreed<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let counts = ranked(values);
    let &(value, count) = counts.first()?;
    (3 * count >= 2 * counts.iter().map(|(_, count)| count).sum::<usize>()).then_some(value)
}

impl Library {
    /// An entity as the documents that pass a filter tell of it. Reprints count once.
    pub fn portrait(&self, entity: EntityKey, filter: &Filter) -> Result<Portrait> {
        let mut sittings = self.sittings_of(entity, filter)?;
        let mut firsts = FxHashMap::default();
        sittings.retain(|&(document, original, _)| *firsts.entry(original).or_insert(document) == document);
        let sittings: Vec<Sitting> = sittings.into_iter().filter_map(|(.., sitting)| sitting).collect();
        let gender = agreed(sittings.iter().filter_map(|it| it.gender));
        let number = agreed(sittings.iter().filter_map(|it| it.number));
        let mut traits = Traits::default();
        sittings.into_iter().for_each(|sitting| traits.extend(sitting.traits));
        Ok(Portrait { gender, number, traits: traits.ranked(TRAITS) })
    }

    /// How many things an entity says in each of its documents. Those that an earlier release stored are left out.
    pub fn speech_counts(&self, entity: EntityKey, only_direct: bool) -> Result<FxHashMap<DocumentKey, usize>> {
        let mut counts = FxHashMap::default();
        for (document, _, sitting) in self.sittings_of(entity, &Filter::default())? {
            if let Some(Sitting { quotes, reported, .. }) = sitting {
                *counts.entry(document).or_default() += if only_direct { quotes } else { quotes + reported };
            }
        }
        Ok(counts)
    }

    /// Each with its document, and the original of that.
    fn sittings_of(
        &self,
        entity: EntityKey,
        filter: &Filter,
    ) -> Result<Vec<(DocumentKey, DocumentKey, Option<Sitting>)>> {
        let (condition, values) = self.condition(filter)?;
        let query = format!(
            "SELECT document, coalesce(original, key), clues FROM appearances CROSS JOIN documents d ON key = document
             WHERE {condition} AND entity = ? ORDER BY document"
        );
        self.connection.all(&query, params_from_iter(values.into_iter().chain([entity.into()])), |row| {
            Ok((row.get(0)?, row.get(1)?, decoded(row, 2, packing::from_bytes::<Clues>)?.sitting))
        })
    }
}
