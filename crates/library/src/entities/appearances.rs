//! The named entities of one document, with the clues by which they are joined to those of others.

use std::cmp::Reverse;

use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;
use taleweft_document::{Document, Entity, EntityType, Mention, Step, Upos};
use taleweft_lexicon::places::{self, PlaceKind, Point};

use super::joining::Clues;
use super::location::{Location, is_rather_a_word, names_another_place};
use super::names::{Handle, fold, without_titles};
use super::portrait::sittings;
use super::settling::{entity_with, unsettle};
use super::trace::Tracer;
use crate::sql::Statements;
use crate::{DocumentKey, Result, packing};

/// How many of the names around a person are kept.
const CONTEXT: usize = 8;

/// A longer name is a list or a slip of the reader.
const LONGEST_NAME: usize = 200;

pub(crate) struct NewAppearance {
    number: usize,
    handle: String,
    name: String,
    r#type: EntityType,
    mentions: usize,
    clues: Vec<u8>,
    trace: Vec<u8>,
}

/// A document's entity on its way to being an appearance.
struct Named {
    number: usize,
    name: String,
    r#type: EntityType,
    handle: String,
    sentences: Vec<usize>,
    clues: Clues,
}

/// Whether an entity has a proper name, and is neither a group nor a time.
pub fn is_named(document: &Document, entity: &Entity) -> bool {
    entity.members.is_empty()
        && entity.r#type != EntityType::Time
        && entity.name.len() <= LONGEST_NAME
        && entity.name.contains(char::is_alphabetic)
        && document.has_proper_name(entity)
}

pub(crate) fn appearances(document: &Document) -> Vec<NewAppearance> {
    let entities = document.entities.iter().enumerate().filter(|(_, entity)| is_named(document, entity));
    let mut named: Vec<Named> = entities.map(|(number, entity)| Named::of(document, number, entity)).collect();
    let mut sittings = sittings(document);
    named.iter_mut().for_each(|it| it.clues.sitting = Some(std::mem::take(&mut sittings[it.number])));
    name_after_title(document, &mut named);
    locate(document.text.as_str(), &mut named);
    for Named { clues: Clues { aliases, location, .. }, .. } in &mut named {
        aliases.retain(|alias| !names_another_place(alias, location.as_ref()));
    }
    add_contexts(document, &mut named);

    let tracer = Tracer::new(document);
    let chains: FxHashMap<usize, &[Step]> = document.chains.iter().map(|it| (it.entity, &it.steps[..])).collect();
    let appearance = |Named { number, name, r#type, handle, sentences, clues }| {
        let steps = chains.get(&number).copied().unwrap_or_default();
        let trace = packing::to_bytes(&tracer.trace(number, sentences, steps));
        let mentions = document.entities[number].mentions.len();
        NewAppearance { number, handle, name, r#type, mentions, clues: packing::to_bytes(&clues), trace }
    };
    named.into_iter().map(appearance).collect()
}

impl Named {
    fn of(document: &Document, number: usize, entity: &Entity) -> Self {
        let is_person = entity.r#type == EntityType::Person;
        let plain =
            |name: &String| if is_person { without_titles(name) } else { with_of_phrase(document, entity, name) };
        let mut names: Vec<String> = [&entity.name].into_iter().chain(&entity.aliases).map(plain).collect();
        // "President Brandt" is as long as "Willy Brandt", and says less.
        let name = names.remove(names.iter().position(|name| is_person && name.contains(' ')).unwrap_or(0));
        let (handle, folded) = (Handle::of(&name, is_person, ""), fold(&name));
        let is_part = |alias: &str| folded.split(' ').any(|word| word == alias);
        let mut aliases: Vec<String> = names.iter().map(|name| fold(name)).collect();
        aliases.retain(|alias| *alias != folded && !is_part(alias) && (1..=LONGEST_NAME).contains(&alias.len()));
        let mut sentences: Vec<usize> = entity.mentions.iter().map(|it| document.sentence_of(it.head)).collect();
        sentences.dedup();
        Self { number, name, r#type: entity.r#type, handle, sentences, clues: Clues { aliases, ..Clues::default() } }
    }

    fn rename(&mut self, name: &str) {
        let old = fold(&std::mem::replace(&mut self.name, name.into()));
        self.handle = Handle::of(name, true, "");
        self.clues.aliases.push(old);
        self.clues.aliases.retain(|alias| *alias != fold(name));
    }
}

/// "Bank" says little, where a mention goes on as "Bank of England".
fn with_of_phrase(document: &Document, entity: &Entity, name: &str) -> String {
    let rest = |mention: &Mention| {
        let after = mention.head + 1..document.words_in(mention.span()).end;
        let is_link = |&word: &usize| document.form(word) == if word == after.start { "of" } else { "the" };
        let first = after.start + after.clone().take_while(is_link).count();
        let count = (first..after.end).take_while(|&word| document.words[word].upos == Upos::Propn).count();
        let goes_on = name.ends_with(document.form(mention.head)) && first > after.start && count > 0;
        goes_on.then(|| (after.start..first + count).map(|word| document.form(word)))
    };
    let rest = entity.mentions.iter().find_map(rest);
    [name].into_iter().chain(rest.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

/// A biography opens with all of its subject's names, while its title has the one by which others know them.
fn name_after_title(document: &Document, named: &mut [Named]) {
    let Some(title) = document.field("title").and_then(|title| title.split(" (").next()) else { return };
    let Some(subject) = named.iter_mut().rev().max_by_key(|named| named.sentences.len()) else { return };
    let (title, name) = (without_titles(title), fold(&subject.name));
    let folded = fold(&title);
    let is_shorter_form = folded.split(' ').all(|word| name.split(' ').any(|own| own == word));
    let is_known_form = is_shorter_form || subject.clues.aliases.contains(&folded);
    if subject.r#type == EntityType::Person && folded.contains(' ') && is_known_form {
        subject.rename(&title);
    }
}

/// Gives a document's places their locations, and handles by which "the U.S." is the United States while the two
/// Cambridges stay apart.
fn locate(text: &str, named: &mut [Named]) {
    let may_be_place = |named: &&mut Named| matches!(named.r#type, EntityType::Place | EntityType::Organization);
    let mut named: Vec<&mut Named> = named.iter_mut().filter(may_be_place).collect();
    // Countries act as organisations do, but a company that has a town's name is elsewhere.
    let is_country = |name: &str| places::candidates(name).iter().any(|place| place.kind == PlaceKind::Country);
    named.retain(|named| named.r#type == EntityType::Place || is_country(&named.name));
    let chosen = places::choose(text, &named.iter().map(|named| &named.name).collect::<Vec<_>>());
    for (named, place) in named.into_iter().zip(chosen) {
        let Some(place) = place.filter(|place| !is_rather_a_word(&named.name, place)) else { continue };
        let (Point { latitude, longitude }, country) = (place.point, place.country.to_owned());
        let is_usual = places::choose("", &[place.name])[0] == Some(place);
        let mark = if is_usual { String::new() } else { format!("{country} {latitude:.2} {longitude:.2}") };
        named.handle = Handle::of(place.name, false, &mark);
        if fold(&named.name) != fold(place.name) {
            named.clues.aliases.push(fold(&named.name));
        }
        named.clues.location = Some(Location { latitude, longitude, kind: place.kind.name().into(), country });
    }
}

/// Gives each person the names that share most sentences with them, and then the document's commonest.
fn add_contexts(document: &Document, named: &mut [Named]) {
    let hashes: Vec<u32> =
        named.iter().map(|it| packing::hash(Handle::parse(&it.handle).block.as_bytes()) as u32).collect();
    let mut in_sentence = vec![Vec::new(); document.sentences.len()];
    for (named, &hash) in named.iter().zip(&hashes) {
        named.sentences.iter().for_each(|&sentence| in_sentence[sentence].push(hash));
    }
    let mut commonest: Vec<usize> = (0..named.len()).collect();
    commonest.sort_by_key(|&at| Reverse(named[at].sentences.len()));
    for (person, own) in named.iter_mut().zip(&hashes).filter(|(named, _)| named.r#type == EntityType::Person) {
        let mut weights: FxHashMap<u32, usize> = commonest.iter().take(CONTEXT).map(|&at| (hashes[at], 1)).collect();
        for &hash in person.sentences.iter().flat_map(|&sentence| in_sentence[sentence].iter().take(4 * CONTEXT)) {
            *weights.entry(hash).or_default() += 2;
        }
        weights.remove(own);
        let mut weights: Vec<(u32, usize)> = weights.into_iter().collect();
        weights.sort_unstable_by_key(|&(hash, weight)| (Reverse(weight), hash));
        person.clues.context = weights.into_iter().take(CONTEXT).map(|(hash, _)| hash).collect();
    }
}

pub(crate) fn insert(connection: &Connection, document: DocumentKey, appearances: &[NewAppearance]) -> Result<()> {
    for NewAppearance { number, handle, name, r#type, mentions, clues, trace } in appearances {
        let entity = entity_with(connection, handle, name, *r#type)?;
        unsettle(connection, handle)?;
        let values = params![document, number, entity, handle, name, r#type.as_str(), mentions, clues, trace];
        connection.run("INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
