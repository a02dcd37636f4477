//! One person's life.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::{Argument, DateRange, EntityType, Event, Precision, Role, SentenceDate, Upos};
use taleweft_lexicon::words::LIFE_EVENT_VERBS;
use taleweft_library::{DocumentKey, EntityKey, fold};
use taleweft_search::{Scope, Source, is_title_of, short_title};

use crate::Teller;
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::generation::Brief;

/// How many words of other sources are looked through.
const WORDS: usize = 50_000;
/// A life of up to so many sentences is told in the order of time, so its undated ones can keep their places.
const SHORT_LIFE: usize = 30;

/// No life has so many years.
const OLDEST: i32 = 120;

/// Someone whose life can be told.
pub(crate) struct Person {
    pub name: String,
    pub keys: Vec<EntityKey>,
    /// The document that is about them.
    own: Option<Arc<Source>>,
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

    pub(crate) fn biography(&self, brief: &Brief, person: &Person, scope: &Scope) -> Result<Vec<Excerpt>> {
        let minutes = |episodes: &[(Excerpt, Option<End>)]| -> f64 {
            episodes.iter().map(|(excerpt, _)| brief.request.pace.minutes_to_read(excerpt.words())).sum()
        };
        let mut own = person.own.clone();
        let mut all = own.as_ref().map_or(Vec::new(), |own| episodes(own, person, true));
        // Someone else's life, or a passing mention, is a poor guide to what matters in this one.
        if minutes(&all) < 1.3 * brief.minutes {
            let others = self.engine.sources(&self.mentioning(person, scope)?)?;
            own = own.or_else(|| others.first().filter(|source| opens_with(source, person)).cloned());
            all = own.as_ref().map_or(Vec::new(), |own| episodes(own, person, true));
            for source in others.iter().filter(|source| own.as_ref().is_none_or(|own| own.key != source.key)) {
                all.extend(episodes(source, person, false));
            }
        }
        let life = own.as_deref().and_then(lifetime);
        all.retain(|(excerpt, _)| life.zip(excerpt.date).is_none_or(|(life, date)| life.overlaps(date)));
        let [birth, death] = [End::Birth, End::Death].map(|end| {
            let year =
                life.map(|life| if end == End::Birth { life.start() } else { life.end() }.coarsened(Precision::Year));
            let fits = |it: &&Excerpt| year.zip(it.date).is_none_or(|(year, date)| date.overlaps(year.into()));
            let told = all.iter().filter(|(_, own)| *own == Some(end)).map(|(excerpt, _)| excerpt);
            told.filter(fits).max_by(|a, b| a.weight.total_cmp(&b.weight)).cloned()
        });
        let is_within = |date: DateRange| {
            birth.as_ref().and_then(|it| it.date).is_none_or(|birth| date.start() > birth.start())
                && death.as_ref().and_then(|it| it.date).is_none_or(|death| date.start() < death.start())
        };
        let is_short = minutes(&all) < brief.minutes;
        let middle = all.into_iter().filter(|(excerpt, end)| end.is_none() && excerpt.date.is_some_and(is_within));
        let mut offered: Vec<Excerpt> = middle.map(|(excerpt, _)| excerpt).collect();
        if let Some(own) = own.as_ref().filter(|own| is_short && own.len() <= SHORT_LIFE && brief.since.is_none()) {
            let dated: Vec<&Excerpt> = offered.iter().chain(&birth).chain(&death).collect();
            let undated = undated(own, person, &dated);
            offered.extend(undated);
        }
        let opening = own.filter(|_| brief.since.is_none());
        let opening = opening
            .map(|own| Excerpt { title: person.name.clone(), ..Excerpt::new(&own, own.lead..own.lead + 1, 1.0) });
        self.choose(brief, [opening, birth, death].into_iter().flatten().collect(), offered, usize::MAX)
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

    /// The sentences that mention them.
    fn sentences_in(&self, source: &Source) -> impl Iterator<Item = usize> {
        (0..source.len())
            .filter(move |&at| source.mentions_in(at..at + 1).iter().any(|(_, entity)| self.is(source, *entity)))
    }

    /// How far an argument of an event is them, from 0 to 1: most as its subject, and less as the subject's owner.
    fn part(&self, source: &Source, sentence: usize, event: &Event, argument: &Argument) -> f32 {
        let (words, name) = (&source.document.words, fold(&self.name));
        let is_subject = (argument.role == Role::Subj) != event.passive;
        // Another name in their entity is a slip of coreference.
        let is_them = |word: usize, entity: usize| {
            let is_named_so =
                || fold(source.name_at(word)).split(' ').any(|part| name.split(' ').any(|own| own == part));
            self.is(source, entity)
                && (words[word].upos == Upos::Pron || words[word].upos == Upos::Propn && is_named_so())
        };
        let mut owners = source
            .mentions_in(sentence..sentence + 1)
            .iter()
            .filter(|(it, _)| words[it.head].head == Some(argument.word));
        match argument.entity.is_some_and(|entity| is_them(argument.word, entity)) {
            _ if !argument.role.is_core() => 0.0,
            true if is_subject => 1.0,
            true => 0.7,
            false if is_subject && event.verb != "be" && owners.any(|(it, entity)| is_them(it.head, *entity)) => 0.55,
            false => 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Birth,
    Death,
}

/// Whether a document opens by saying who a person is.
fn opens_with(source: &Source, person: &Person) -> bool {
    !source.is_empty()
        && source.document.main_events(source.lead).any(|event| event.verb == "be")
        && source.mentions_in(source.lead..source.lead + 1).iter().take(2).any(|(_, entity)| person.is(source, *entity))
}

/// The dates in brackets after the name in an opening sentence.
fn lifetime(source: &Source) -> Option<DateRange> {
    let verb = source.document.words[source.document.main_events(source.lead).next()?.word].start;
    let dates =
        || source.document.times_in(source.lead).iter().filter(|time| time.end <= verb).filter_map(|time| time.date);
    let (birth, last) = (dates().map(DateRange::start).min()?, dates().map(DateRange::end).max()?);
    let has_died = (15..OLDEST).contains(&(last.year() - birth.year()));
    let is_alive = source.text(source.lead..source.lead + 1).contains("born");
    DateRange::new(
        birth,
        if has_died {
            last
        } else {
            birth.coarsened(Precision::Year).shifted(OLDEST, Precision::Year).filter(|_| is_alive)?
        },
    )
}

/// The sentences of a life with no date of their own. Each keeps its place after the dated one before it.
fn undated(source: &Arc<Source>, person: &Person, dated: &[&Excerpt]) -> Vec<Excerpt> {
    let without_date = |&sentence: &usize| {
        sentence > source.lead && source.document.times_in(sentence).iter().all(|time| time.date.is_none())
    };
    let is_clear = |&sentence: &usize| source.clarity(sentence..sentence + 1, &person.keys) > 0.8;
    let excerpts = person.sentences_in(source).filter(without_date).filter(is_clear).filter_map(|sentence| {
        let before = dated
            .iter()
            .filter(|it| it.source.key == source.key && (it.sentences.start..it.sentences.end + 3).contains(&sentence));
        // What stands far from any date mostly sums up the whole life.
        let after = before.max_by_key(|it| it.sentences.start).and_then(|it| it.date);
        if after.is_none()
            && !dated.is_empty()
            && !source.document.main_events(sentence).any(|event| event.verb == "bear")
        {
            return None;
        }
        let excerpt = Excerpt::around(source, sentence, 0.2 * source.nuclearity[sentence], &person.keys)?;
        Some(Excerpt { after, ..excerpt })
    });
    excerpts.collect()
}

/// The sentences in which something that a person does or undergoes has a date.
fn episodes(source: &Arc<Source>, person: &Person, is_own: bool) -> Vec<(Excerpt, Option<End>)> {
    let sentences: Vec<usize> =
        person.sentences_in(source).filter(|&sentence| !(is_own && sentence <= source.lead)).collect();
    let trust = if is_own { 1.0 } else { 0.2 + 0.4 * sentences.len() as f32 / source.len().max(1) as f32 };
    // A life opens with what it is remembered for.
    let summary =
        if is_own && source.len() > SHORT_LIFE { Excerpt::new(source, 0..5, 0.0).stems } else { FxHashSet::default() };
    let episodes = sentences.into_iter().filter_map(|sentence| episode(source, sentence, person));
    let weighed = episodes.map(|(excerpt, end)| {
        let echoes = excerpt.stems.intersection(&summary).count().min(6) as f32;
        (Excerpt { weight: excerpt.weight * trust * (1.0 + 0.08 * echoes), ..excerpt }, end)
    });
    weighed.collect()
}

fn episode(source: &Arc<Source>, sentence: usize, person: &Person) -> Option<(Excerpt, Option<End>)> {
    let is_report = source.document.date().is_some();
    let part =
        |event: &Event| event.arguments.iter().map(|it| person.part(source, sentence, event, it)).fold(0.0, f32::max);
    let (event, role) =
        source.document.main_events(sentence).map(|event| (event, part(event))).find(|(_, role)| *role > 0.0)?;
    // "Bore a son" is no birth, and the death of a relative is not the end.
    let end =
        source.document.main_events(sentence).filter(|event| part(event) == 1.0).find_map(|event| match &*event.verb {
            "bear" if event.passive => Some(End::Birth),
            "die" => Some(End::Death),
            _ => None,
        });
    let is_exact = |dating: &SentenceDate| dating.when.start().precision() >= Precision::Year;
    let stated = source
        .document
        .sentence_date(sentence)
        .filter(|dating| dating.is_stated || is_report && sentence == source.lead)
        .filter(is_exact);
    let dating = stated.or_else(|| {
        let life = lifetime(source).filter(|_| source.subject.is_some_and(|key| person.keys.contains(&key)))?;
        let has_died = life.end().year() - life.start().year() < OLDEST;
        let date = if end? == End::Birth { life.start() } else { Some(life.end()).filter(|_| has_died)? };
        Some(SentenceDate { when: date.into(), is_stated: false, has_year: false })
    })?;
    let years =
        || source.document.times_in(sentence).iter().filter_map(|time| time.date).map(|date| date.start().year());
    let spread = years().max().zip(years().min()).map_or(0, |(last, first)| last - first);
    let length = dating.when.start().days_until(dating.when.end().last_day()) / 365;
    let weight = [
        role * (0.25 + source.nuclearity[sentence]),
        if LIFE_EVENT_VERBS.has(&event.verb) { 1.3 } else { 1.0 },
        if event.happened && !event.negated { 1.0 } else { 0.5 },
        if dating.has_year || is_report { 1.0 } else { 0.5 },
        // A sentence that sums up many years has no one place in the order.
        if spread > 5 || length > 8 { 0.35 } else { 1.0 },
    ];
    let excerpt = Excerpt::around(source, sentence, weight.iter().product(), &person.keys)?;
    Some((Excerpt { date: Some(dating.when), ..excerpt }, end))
}
