//! The named entities of one document, with the clues by which they are joined to those of others.

use std::cmp::Reverse;

use rusqlite::{Connection, params};
use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Document, Entity, EntityType, Event, Mention, Step, Tree, Upos};
use taleweft_lexicon::places::{self, PlaceKind, Point};
use taleweft_lexicon::words::{FIRST_NAME_TITLES, GIVEN_NAMES, calling};

use super::company::Clues;
use super::kinds::{Kind, kind};
use super::location::{Location, is_rather_a_word, names_another_place};
use super::names::{Handle, fold, without_titles};
use super::portrait::sittings;
use super::settling::{entity_with, unsettle, unsettle_document};
use super::trace::Tracer;
use crate::file::next_revision;
use crate::sql::Statements;
use crate::{DocumentKey, Library, Result, packing};

/// How many of the names around a person are kept.
const CONTEXT: usize = 8;
/// And how many of the countries.
const LANDS: usize = 2;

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
    let tree = Tree::new(&document.words);
    let mut named: Vec<Named> = entities.filter_map(|(at, entity)| Named::of(document, &tree, at, entity)).collect();
    let mut sittings = sittings(document);
    named.iter_mut().for_each(|it| it.clues.sitting = Some(std::mem::take(&mut sittings[it.number])));
    name_after_title(document, &mut named);
    locate(document.text.as_str(), &mut named);
    for Named { clues: Clues { aliases, location, .. }, .. } in &mut named {
        aliases.retain(|alias| !names_another_place(alias, location.as_ref()));
    }
    add_contexts(document, &mut named);
    add_circumstances(document, &mut named);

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
    /// An office that the text gives to nobody has no appearance.
    fn of(document: &Document, tree: &Tree, number: usize, entity: &Entity) -> Option<Self> {
        let mut is_person = entity.r#type == EntityType::Person;
        let plain = |name: &String| match name.strip_suffix("'s").or(name.strip_suffix("’s")).unwrap_or(name) {
            name if is_person => without_titles(name),
            _ => with_of_phrase(document, entity, name),
        };
        let mut names: Vec<String> = [&entity.name].into_iter().chain(&entity.aliases).map(plain).collect();
        // "President Brandt" is as long as "Willy Brandt", and says less.
        let is_full = |name: &String| is_person && !entity.renamed && name.contains(' ');
        let mut name = names.remove(names.iter().position(is_full).unwrap_or(0));
        let (mut r#type, mut clues) = (entity.r#type, Clues::default());
        match is_person.then(|| kind(document, tree, entity, &name)) {
            Some(Kind::Nobody) => return None,
            Some(Kind::Group) => (r#type, is_person) = (EntityType::Organization, false),
            Some(Kind::Character) => clues.is_local = true,
            Some(Kind::Person) | None => {}
        }
        let (handle, folded) = (Handle::of(&name, is_person, ""), fold(&name));
        let is_part = |alias: &str| folded.split(' ').any(|word| word == alias);
        let mut aliases: Vec<String> = names.iter().map(|name| fold(name)).collect();
        aliases.retain(|alias| *alias != folded && !is_part(alias) && (1..=LONGEST_NAME).contains(&alias.len()));
        let mut sentences: Vec<usize> = entity.mentions.iter().map(|it| document.sentence_of(it.head)).collect();
        sentences.dedup();
        if is_person && GIVEN_NAMES.has(&folded) {
            let before = entity.name.strip_suffix(&name).and_then(|before| before.split_whitespace().last());
            if let Some(title) = before.filter(|title| FIRST_NAME_TITLES.has(&fold(title))) {
                (clues.title, name) = (Some(fold(title)), format!("{title} {name}"));
            }
        }
        // A user who calls someone by one word has set them apart from its other bearers.
        clues.is_local |= is_person && entity.renamed && !folded.contains(' ');
        Some(Self { number, name, r#type, handle, sentences, clues: Clues { aliases, ..clues } })
    }

    fn rename(&mut self, name: &str) {
        let old = fold(&std::mem::replace(&mut self.name, name.into()));
        self.handle = Handle::of(name, true, "");
        self.clues.title = None;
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
    let is_free = subject.r#type == EntityType::Person && !document.entities[subject.number].renamed;
    if is_free && folded.contains(' ') && is_known_form {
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
    let is_land =
        |it: &Named| it.clues.location.as_ref().is_some_and(|at| ["country", "continent"].contains(&&*at.kind));
    let lands: FxHashSet<u32> = named.iter().zip(&hashes).filter(|it| is_land(it.0)).map(|it| *it.1).collect();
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
        let nearest = || weights.iter().map(|it| it.0);
        person.clues.context = nearest().filter(|hash| !lands.contains(hash)).take(CONTEXT).collect();
        person.clues.lands = nearest().filter(|hash| lands.contains(hash)).take(LANDS).collect();
    }
}

/// Gives each person their lines of work, and the middle year of their sentences, or else of the document.
fn add_circumstances(document: &Document, named: &mut [Named]) {
    fn middle<'a>(events: impl Iterator<Item = &'a Event>) -> Option<i32> {
        let mut years: Vec<i32> = events.filter_map(|it| it.date).map(|date| date.when.start().year()).collect();
        years.sort_unstable();
        years.get(years.len() / 2).copied()
    }
    let usual = middle(document.events.iter()).or(document.date().map(|date| date.year()));
    for Named { sentences, clues, .. } in named.iter_mut().filter(|named| named.r#type == EntityType::Person) {
        clues.year = middle(sentences.iter().flat_map(|&sentence| document.events_in(sentence))).or(usual);
        let called = clues.sitting.iter().flat_map(|it| &it.traits.called);
        let callings = called.filter_map(|it| calling(it.word.rsplit(' ').next()?));
        clues.callings = callings.fold(0, |bits, calling| bits | 1 << calling as u8);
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

impl Library {
    /// Finds the named entities of some stored documents anew, by the current rules, and leaves their readings as they
    /// are. Call [`Library::settle`] after the last.
    pub fn join_again(&mut self, documents: &[DocumentKey]) -> Result<()> {
        self.revise_library(|library| {
            let connection = &library.connection;
            documents.iter().try_for_each(|&key| {
                let document = library.packed(key)?.as_stored().unpack()?;
                unsettle_document(connection, key)?;
                connection.run("DELETE FROM appearances WHERE document = ?1", [key])?;
                let revision = next_revision(connection)?;
                connection.run("UPDATE documents SET revision = ?2 WHERE key = ?1", params![key, revision])?;
                insert(connection, key, &appearances(&document))
            })
        })
    }
}
