//! A group of documents as a reader is shown it: its title, its dates and its actors.

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::EntityType;
use taleweft_lexicon::words;
use taleweft_library::{EntityKey, Library, LibraryEntity, Prose, Result, Summary};

use super::linking::Group;
use super::terms::{self, Profile};
use super::{Storyline, place};

/// The actors are counted in so many of the most typical documents.
const DOCUMENTS_COUNTED: usize = 40;
const MOST_ACTORS: usize = 5;
/// An actor has at least this share of the first one's weight.
const LEAST_SHARE: f32 = 0.25;
const TOPIC_WORDS: usize = 3;
/// Words that start with so many like letters are one in a topic: "Thai" and "Thailand".
const STEM: usize = 4;
/// A line with fewer words is a byline, a date or an address, and with more it is cut.
const TITLE_WORDS: std::ops::RangeInclusive<usize> = 5..=20;

pub(super) fn storyline(
    library: &Library,
    group: &Group,
    profiles: &[Profile],
    printings: &[Vec<Summary>],
) -> Result<Storyline> {
    let typicality = |member: usize| group.product(profiles[member].terms.iter().copied());
    let mut typical: Vec<(usize, f32)> = group.members.iter().map(|&member| (member, typicality(member))).collect();
    typical.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let typical: Vec<&Summary> = typical.iter().take(DOCUMENTS_COUNTED).map(|it| &printings[it.0][0]).collect();
    let mut documents: Vec<Summary> = group.members.iter().flat_map(|&member| &printings[member]).cloned().collect();
    documents.sort_by(|a, b| place(a).cmp(&place(b)));

    let prose = library.prose(typical[0].key)?;
    let headline = typical[0].title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let title = headline.map_or_else(|| opening(&prose), String::from);
    let actors = actors(library, &typical)?;
    let dates = || documents.iter().filter_map(|document| document.date);
    Ok(Storyline {
        topic: topic(group, &actors, headline.unwrap_or_default(), prose.text.as_str())
            .unwrap_or_else(|| title.clone()),
        title,
        since: dates().min(),
        until: dates().max_by_key(|date| date.last_day()),
        actors,
        documents,
    })
}

fn opening(Prose { text, sentences }: &Prose) -> String {
    let words = || sentences.iter().map(|&span| text.slice(span).split_whitespace().collect::<Vec<_>>());
    let first =
        words().find(|words| words.len() >= *TITLE_WORDS.start()).or_else(|| words().next()).unwrap_or_default();
    first
        .get(..*TITLE_WORDS.end())
        .filter(|kept| kept.len() < first.len())
        .map_or(first.join(" "), |kept| kept.join(" ") + " …")
}

/// The group's weightiest words, as and in the order that one of its documents has them.
fn topic(group: &Group, actors: &[LibraryEntity], title: &str, text: &str) -> Option<String> {
    let persons = actors.iter().filter(|actor| actor.r#type == EntityType::Person);
    let given_names: Vec<&str> = persons.flat_map(|person| person.name.split(' ').rev().skip(1)).collect();
    let is_telling = |word: &str| !given_names.contains(&word) && words::title(&word.to_lowercase()).is_none();
    let mut met = FxHashSet::default();
    let firsts = terms::words(title, text)
        .enumerate()
        .filter_map(|(at, (word, term))| Some((at, word, *group.sum.get(&term.filter(|&term| met.insert(term))?)?)));
    let mut words: Vec<_> = firsts.filter(|(_, word, _)| is_telling(word)).collect();
    words.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut stems = FxHashSet::default();
    words.retain(|(_, word, _)| stems.insert(word.to_lowercase().chars().take(STEM).collect::<String>()));
    words.truncate(TOPIC_WORDS);
    words.sort_by_key(|&(at, ..)| at);
    (!words.is_empty()).then(|| Vec::from_iter(words.iter().map(|(_, word, _)| *word)).join(" "))
}

fn actors(library: &Library, documents: &[&Summary]) -> Result<Vec<LibraryEntity>> {
    let mut weights = FxHashMap::<EntityKey, (f32, String)>::default();
    for document in documents {
        for appearance in library.appearances_in(document.key)? {
            weights.entry(appearance.entity).or_insert((0.0, appearance.name)).0 += (appearance.mentions as f32).sqrt();
        }
    }
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    let (mut actors, mut least) = (Vec::<LibraryEntity>::new(), 0.0_f32);
    for (key, (weight, _)) in weights {
        if actors.len() == MOST_ACTORS || weight < least {
            break;
        }
        let entity = library.entity(key)?;
        let acts = entity.is_area || matches!(entity.r#type, EntityType::Person | EntityType::Organization);
        if acts && actors.iter().all(|actor| actor.name != entity.name) {
            least = least.max(LEAST_SHARE * weight);
            actors.push(entity);
        }
    }
    Ok(actors)
}
