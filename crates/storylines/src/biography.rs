//! The material for one person's life.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{EntityType, Event, Mention, Upos};
use taleweft_lexicon::words::KILLING_VERBS;
use taleweft_library::{DocumentKey, EntityKey, fold};
use taleweft_search::{Scope, Source, content_words, is_title_of, short_title};

use crate::Teller;
use crate::account::{opening, terms_of};
use crate::error::Result;
use crate::generation::Brief;
use crate::material::{ARTICLE_SENTENCES, Frame, Material, Role};
use crate::outline::lifetime;

/// How many words of other sources are looked through.
const WORDS: usize = 50_000;

/// Someone whose life can be told.
pub(crate) struct Person {
    pub name: String,
    pub keys: Vec<EntityKey>,
    /// The document that is about them.
    own: Option<Arc<Source>>,
}

/// What someone is to a sentence's main clauses. A greater part sorts later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    None,
    Mentioned,
    Object,
    Subject,
}

impl Teller<'_> {
    /// The person who goes by a name: the subject of a document with that title, or else one of the library's entities.
    pub(crate) fn person(&self, name: &str, scope: &Scope) -> Result<Option<Person>> {
        let entity = self
            .engine
            .library
            .entities_named(name)?
            .into_iter()
            .take(3)
            .find(|it| it.r#type == EntityType::Person && it.coordinates.is_none());
        let cards =
            |key| self.engine.catalog.position_among(key, &scope.allowed).map(|at| &self.engine.catalog.cards[at]);
        let is_theirs = |title: &String| {
            let has_surname = fold(short_title(title)).ends_with(&format!(" {}", fold(name)));
            is_title_of(title, name)
                || entity.as_ref().is_some_and(|it| is_title_of(title, &it.name))
                || has_surname && !name.contains(' ')
        };
        let names: Vec<&str> = entity.iter().map(|it| it.name.as_str()).chain([name]).collect();
        let mut titled: Vec<_> = self.engine.library.titles_having(&names)?.into_iter().filter_map(cards).collect();
        titled.retain(|card| card.title.as_ref().is_some_and(is_theirs));
        titled.sort_by_key(|card| (card.date.is_some(), Reverse(card.words)));
        let sources = self.engine.sources(&titled.iter().take(2).map(|card| card.key).collect::<Vec<_>>())?;
        let own = sources.into_iter().find(|source| {
            source.subject.is_some()
                || entity.is_some()
                    && !source.is_empty()
                    && source.title().is_some_and(|title| is_title_of(title, name))
        });
        let title = own.as_ref().and_then(|own| own.title()).map(|title| short_title(title).to_owned());
        let entity = entity.filter(|it| title.as_ref().is_none_or(|title| fold(title) == fold(&it.name)));
        let keys = own.iter().filter_map(|own| own.subject).chain(entity.as_ref().map(|it| it.key)).collect();
        Ok(title.or(entity.map(|it| it.name)).map(|name| Person { name, keys, own }))
    }

    pub(crate) fn life<'a>(&self, brief: &Brief, person: &'a Person, scope: &Scope) -> Result<Material<'a>> {
        let mut material = Material::new(Some(person), person.keys.clone(), terms_of(content_words(&person.name)));
        let add_own = |material: &mut Material, own: &Arc<Source>| {
            let is_short = own.len() <= ARTICLE_SENTENCES;
            material
                .add(own, Role::Article, 1.0, |it| is_short || it == opening(own) || person.part(own, it) > Part::None);
        };
        person.own.iter().for_each(|own| add_own(&mut material, own));
        // Someone else's life, or a passing mention, is a poor guide to what matters in this one.
        if brief.is_met_by(material.words()) {
            return Ok(material);
        }
        let others = self.engine.sources(&self.mentioning(person, scope)?)?;
        if let Some(first) = others.first().filter(|first| person.own.is_none() && opens_with(first, person)) {
            add_own(&mut material, first);
        }
        let death =
            person.own.as_deref().and_then(lifetime).filter(|(_, has_died)| *has_died).map(|(life, _)| life.end());
        for source in others.iter().filter(|source| !source.is_empty()) {
            let (lead, parts) = (opening(source), Vec::from_iter((0..source.len()).map(|it| person.part(source, it))));
            let share = parts.iter().filter(|part| **part > Part::None).count() as f32 / source.len() as f32;
            let is_headlined = || {
                let surname = fold(person.name.rsplit(' ').next().unwrap_or_default());
                source.title().is_some_and(|title| fold(title).split(' ').any(|word| word == surname))
            };
            // News of what someone does after this person's death is of a namesake.
            if death.zip(source.document.date()).is_some_and(|(death, day)| death.year() + 1 < day.year()) {
                continue;
            }
            let is_news = source.document.date().is_some()
                && (parts[lead] >= Part::Object || parts[lead] == Part::Mentioned && is_headlined());
            let (role, trust) = if is_news { (Role::Report, 1.0) } else { (Role::Aside, share.sqrt()) };
            material.add(source, role, trust, |it| parts[it] >= Part::Object || is_news && it == lead);
        }
        Ok(material)
    }

    /// The documents that mention a person most.
    fn mentioning(&self, person: &Person, scope: &Scope) -> Result<Vec<DocumentKey>> {
        let mut counts = FxHashMap::<usize, usize>::default();
        for &key in &person.keys {
            for appearance in self.engine.library.appearances_of(key)? {
                if let Some(card) = self.engine.catalog.position_among(appearance.document, &scope.allowed) {
                    *counts.entry(card).or_default() += appearance.sentences.len();
                }
            }
        }
        let (mut cards, mut originals): (Vec<usize>, _) = (counts.keys().copied().collect(), FxHashSet::default());
        cards.sort_by_key(|card| (Reverse(counts[card]), *card));
        let cards = cards
            .into_iter()
            .map(|card| &self.engine.catalog.cards[card])
            .filter(|card| originals.insert(card.original));
        Ok(self.engine.within_words(cards.map(|card| card.key), WORDS))
    }
}

impl Person {
    fn is(&self, source: &Source, entity: usize) -> bool {
        source.library_entity(entity).is_some_and(|key| self.keys.contains(&key))
    }

    /// Whether a mention is them beyond doubt. In their own life, that needs only the lack of a rival.
    fn is_surely(&self, source: &Source, mention: Mention, entity: usize) -> bool {
        // Another name in their entity is a slip of coreference.
        let is_named_so = || {
            let name = fold(&self.name);
            fold(source.name_at(mention.head)).split(' ').any(|part| name.split(' ').any(|own| own == part))
        };
        self.is(source, entity)
            && (source.document.is_evident(&mention)
                || source.subject.is_some_and(|subject| self.keys.contains(&subject)))
            && match source.document.words[mention.head].upos {
                Upos::Pron => source.is_unrivalled(mention, entity),
                Upos::Propn => is_named_so(),
                _ => false,
            }
    }

    /// Whether a sentence mentions them, and the main events whose subject or object they are.
    fn events<'a>(&self, source: &'a Source, sentence: usize) -> (bool, Vec<(&'a Event, Part)>) {
        let mentions = source.mentions_in(sentence..sentence + 1).iter();
        let own = mentions.filter(|(mention, entity)| self.is_surely(source, *mention, *entity));
        let heads = Vec::from_iter(own.map(|(mention, _)| mention.head));
        let events = source.document.main_events(sentence).filter_map(|event| {
            let own = event.arguments.iter().find(|it| it.role.is_core() && heads.contains(&it.word))?;
            let is_subject = (own.role == taleweft_document::Role::Subj) != event.passive;
            Some((event, if is_subject { Part::Subject } else { Part::Object }))
        });
        (!heads.is_empty(), events.collect())
    }

    pub fn part(&self, source: &Source, sentence: usize) -> Part {
        let (is_mentioned, events) = self.events(source, sentence);
        let least = if is_mentioned { Part::Mentioned } else { Part::None };
        events.into_iter().map(|(_, part)| part).fold(least, Part::max)
    }

    /// Whether a sentence tells of their birth or their death. "Bore a son" is no birth.
    pub fn frame(&self, source: &Source, sentence: usize) -> Option<Frame> {
        let events = self.events(source, sentence).1.into_iter();
        let mut own = events.filter(|(event, part)| *part == Part::Subject && event.happened && !event.negated);
        own.find_map(|(event, _)| match &*event.verb {
            "bear" if event.passive => Some(Frame::Birth),
            verb if verb == "die" || event.passive && KILLING_VERBS.has(verb) => Some(Frame::Death),
            _ => None,
        })
    }
}

/// Whether a document opens by saying who a person is.
fn opens_with(source: &Source, person: &Person) -> bool {
    !source.is_empty()
        && (source.document.date().is_none() || source.subject.is_some())
        && source.document.main_events(source.lead).any(|event| event.verb == "be")
        && source.mentions_in(source.lead..source.lead + 1).iter().take(2).any(|(_, entity)| person.is(source, *entity))
}
