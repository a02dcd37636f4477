//! One entity across a library: its documents, who and what it is told with, and its life in sentences.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{DateRange, EntityType, Span};
use taleweft_library::{EntityKey, Filter, Library, LibraryEntity, Moment, Portrait, Result};

use super::Heading;
use super::browsing::heading;
use super::timeline::timeline;
use crate::Portion;

/// Companions are counted in so many documents, those with the most mentions.
const DOCUMENTS_COUNTED: usize = 200;
const MOST_COMPANIONS: usize = 30;
const MOST_WEIGHED: usize = 400;

/// What a library knows of one entity.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Profile {
    /// The entity.
    pub entity: LibraryEntity,
    /// The names that it has in its documents, the commonest first.
    pub names: Vec<String>,
    /// Its gender and number, and what it does, undergoes, has and is called.
    #[serde(flatten)]
    pub portrait: Portrait,
    /// Its documents, those with the most mentions first.
    pub documents: Portion<Billing>,
    /// Those who share most sentences with it, other than places.
    pub companions: Vec<Companion>,
    /// The places that share most sentences with it.
    pub places: Vec<Companion>,
}

/// An entity in one document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Billing {
    /// The document.
    pub document: Heading,
    /// The entity's index there.
    pub entity: usize,
    /// The number of its mentions there.
    pub mentions: usize,
    /// The first sentence that mentions it.
    pub sentence: usize,
}

/// An entity that is told with another.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Companion {
    /// The entity.
    pub entity: LibraryEntity,
    /// How many sentences mention both.
    pub sentences: usize,
}

/// A sentence of an entity's timeline, with all that the entity does and undergoes in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Episode {
    /// When it took place, if its document says, or else when it was reported.
    pub date: Option<DateRange>,
    /// Whether that date was carried over from another clause or the document's date.
    pub inferred: bool,
    /// Whether it has no date of its own, and stands at its report's.
    pub dated_by_report: bool,
    /// Whether it tells of the entity only by mentions that are not sure.
    pub unsure: bool,
    /// The head word of the first of those.
    pub doubted: Option<Span>,
    /// The verbs, with "not" before those that are denied.
    pub verbs: Vec<String>,
    /// The sentence.
    pub text: String,
    /// Where it starts.
    pub start: usize,
    /// Its document.
    pub document: Heading,
}

/// An entity with its companions and its `top` documents.
pub fn profile(library: &Library, key: EntityKey, top: usize) -> Result<Profile> {
    library.snapshot(|library| {
        let (entity, mut appearances) = (library.entity(key)?, library.appearances_of(key)?);
        appearances.sort_by_key(|appearance| Reverse(appearance.mentions));
        let mut shared = HashMap::<EntityKey, usize>::new();
        for own in appearances.iter().take(DOCUMENTS_COUNTED) {
            for other in library.appearances_in(own.document)?.iter().filter(|other| other.entity != key) {
                let both = other.sentences.iter().filter(|sentence| own.sentences.binary_search(sentence).is_ok());
                *shared.entry(other.entity).or_default() += both.count();
            }
        }
        let mut shared: Vec<(EntityKey, usize)> = shared.into_iter().filter(|&(_, count)| count > 0).collect();
        shared.sort_unstable_by_key(|&(key, count)| (Reverse(count), key));
        let (mut companions, mut places) = (Vec::new(), Vec::new());
        for (key, sentences) in shared.into_iter().take(MOST_WEIGHED) {
            let entity = library.entity(key)?;
            let list = if entity.r#type == EntityType::Place { &mut places } else { &mut companions };
            list.extend((list.len() < MOST_COMPANIONS).then_some(Companion { entity, sentences }));
        }
        let documents = Portion::try_of(appearances, top, |it| {
            let (entity, sentence) = (it.number, it.sentences.first().copied().unwrap_or(0));
            heading(library, it.document).map(|document| Billing { document, entity, mentions: it.mentions, sentence })
        })?;
        let (names, portrait) = (library.names_of(key)?, library.portrait(key, &Filter::default())?);
        Ok(Profile { entity, names, portrait, documents, companions, places })
    })
}

fn is_stated(sentence: &[Moment]) -> bool {
    sentence.iter().any(Moment::is_dated)
}

/// The moments of a [`timeline`] whose sentences state their date.
pub fn with_stated_dates(moments: &[Moment]) -> Vec<Moment> {
    moments.chunk_by(Moment::shares_sentence).filter(|sentence| is_stated(sentence)).flatten().cloned().collect()
}

/// An entity's [`timeline`] with each sentence once, and if `only_dated`, only those that state their date.
pub fn episodes(
    library: &Library,
    entity: EntityKey,
    filter: &Filter,
    only_dated: bool,
    top: usize,
) -> Result<Portion<Episode>> {
    library.snapshot(|library| {
        let moments = timeline(library, entity, filter)?;
        let mut sentences: Vec<&[Moment]> = moments.chunk_by(Moment::shares_sentence).collect();
        // A sentence that tells of several times stands at each that it states, or else at the first.
        let place = |sentence: &[Moment]| (sentence[0].document, sentence[0].sentence);
        let mut shown: HashSet<_> = sentences.iter().filter(|it| is_stated(it)).map(|it| place(it)).collect();
        sentences.retain(|it| is_stated(it) || (!only_dated && shown.insert(place(it))));
        Portion::try_of(sentences, top, |sentence: &[Moment]| {
            let verb = |it: &Moment| if it.negated { format!("not {}", it.verb) } else { it.verb.to_string() };
            let mut verbs: Vec<String> = sentence.iter().map(verb).collect();
            verbs.dedup();
            let (date, first) = (sentence.iter().find_map(|moment| moment.date), &sentence[0]);
            let (text, start, document) = (first.text.to_string(), first.span.start, heading(library, first.document)?);
            let inferred = date.is_some() && !is_stated(sentence);
            let dated_by_report = sentence.iter().all(|moment| moment.is_dated_by_report);
            let unsure = sentence.iter().all(|moment| moment.is_unsure);
            let doubted = first.doubted.filter(|_| unsure);
            Ok(Episode { date, inferred, dated_by_report, unsure, doubted, verbs, text, start, document })
        })
    })
}
