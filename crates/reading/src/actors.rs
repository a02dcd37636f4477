//! A document's entities as a reader asks about them: their chains, their mentions and their quotes.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::{Chain, Entity, EntityType, Gender, Mention, Number, Portion, Quote, Span, Step, Traits};
use taleweft_events::Order;
use taleweft_library::{Result, fold};
use taleweft_reports::has_sure_speaker;

use crate::{Line, Reading, Wording, unknown};

/// The most words that are shown on each side of a mention, and of a quote.
const AROUND: usize = 7;
const QUOTED: usize = 70;
/// The most words in each list of a profile.
const TRAITS: usize = 30;

/// One of a document's entities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Actor {
    /// Its index in the document.
    pub entity: usize,
    /// Its name.
    pub name: String,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// Its gender as the text refers to it.
    pub gender: Option<Gender>,
    /// Its number as the text refers to it.
    pub number: Option<Number>,
    /// The number of its mentions.
    pub mentions: usize,
    /// The number of steps in its chain.
    pub steps: usize,
    /// The number of quotes that it speaks.
    pub quotes: usize,
}

/// A mention among its neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ActorMention {
    /// Its head word, by which an edit names it.
    pub head: usize,
    /// The words before it.
    pub before: String,
    /// Its head word as written.
    pub text: String,
    /// The words after it.
    pub after: String,
    /// Whether it is the entity's only by a guess.
    pub unsure: bool,
}

/// A quote with its speaker's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Quotation {
    /// Where it starts.
    pub start: usize,
    /// Its words, cut short if they are many.
    pub text: String,
    /// The name of who speaks, if that is known.
    pub speaker: Option<String>,
    /// Whether the speaker is only inferred.
    pub unsure: bool,
    /// The name of who is spoken to, if that is known.
    pub addressee: Option<String>,
    /// Its chapter, if the text has chapters.
    pub chapter: Option<usize>,
}

impl Reading {
    /// The entities with `name` in a name of theirs, those with the longest chains first. With no name, those that
    /// are mentioned once and take part in nothing are left out, unless a user has named them.
    pub fn actors(&self, name: &str, top: usize) -> Portion<Actor> {
        let name = fold(name);
        let is_wanted = |entity: &Entity, steps: usize| match name.as_str() {
            "" => steps > 0 || entity.mentions.len() > 1 || entity.renamed,
            name => entity.aliases.iter().chain([&entity.name]).any(|own| fold(own).contains(name)),
        };
        let entities = &self.document.entities;
        let mut all: Vec<usize> =
            (0..entities.len()).filter(|&at| is_wanted(&entities[at], self.steps(at).len())).collect();
        all.sort_by_cached_key(|&at| Reverse((self.steps(at).len(), entities[at].mentions.len())));
        Portion::of(all, top, |entity| self.describe(entity))
    }

    /// One entity.
    pub fn actor(&self, entity: usize) -> Result<Actor> {
        self.entity(entity).map(|_| self.describe(entity))
    }

    /// An entity's profile, with the commonest words of each list.
    pub fn traits(&self, entity: usize) -> Result<Traits> {
        let all = self.entity(entity).map(|_| self.traits.get_or_init(|| self.document.traits(|_| true)))?;
        Ok(all[entity].clone().ranked(TRAITS))
    }

    /// What an entity does and undergoes.
    pub fn chain(&self, entity: usize, order: Order, wording: &Wording, top: usize) -> Result<Portion<Line>> {
        let mut steps = self.entity(entity).map(|_| self.steps(entity).to_vec())?;
        if order == Order::Time {
            steps.sort_by_key(|step| self.document.events[step.event].time_rank);
        }
        let Portion { items: steps, total } = Portion::of(steps, top, |step| step);
        Ok(Portion { items: self.lines(Chain { entity, steps }, wording), total })
    }

    /// An entity's mentions that have `words` in them.
    pub fn mentions(&self, entity: usize, words: &str, top: usize) -> Result<Portion<ActorMention>> {
        let (document, words) = (&self.document, format!(" {}", fold(words)));
        let is_wanted = |mention: &&Mention| format!(" {}", fold(document.text.slice(mention.span()))).contains(&words);
        let all = self.entity(entity)?.mentions.iter().filter(is_wanted).collect();
        Ok(Portion::of(all, top, |&Mention { head, .. }| {
            let around = document.span_of(head.saturating_sub(AROUND)..document.words.len().min(head + AROUND + 1));
            let (own, text) =
                (document.words[head].span(), |start, end| document.text.slice(Span { start, end }).into());
            let (before, after) = (text(around.start, own.start), text(own.end, around.end));
            ActorMention { head, before, text: text(own.start, own.end), after, unsure: self.doubted.contains(&head) }
        }))
    }

    /// The quotes of one speaker, or all.
    pub fn quotes(&self, speaker: Option<usize>, top: usize) -> Portion<Quotation> {
        let document = &self.document;
        let all = document.quotes.iter().filter(|quote| speaker.is_none() || quote.speaker == speaker).collect();
        Portion::of(all, top, |quote: &Quote| {
            let end = document.words_in(quote.span()).nth(QUOTED).map(|word| document.words[word].start);
            let text = document.on_one_line(Span { start: quote.start, end: end.unwrap_or(quote.end) });
            Quotation {
                start: quote.start,
                text: text + end.map_or("", |_| "…"),
                speaker: quote.speaker.map(|speaker| document.entities[speaker].name.clone()),
                unsure: !has_sure_speaker(document, quote, true),
                addressee: quote.addressee.map(|addressee| document.entities[addressee].name.clone()),
                chapter: document.chapter_at(quote.start),
            }
        })
    }

    fn entity(&self, entity: usize) -> Result<&Entity> {
        self.document.entities.get(entity).ok_or_else(|| unknown("entity", entity))
    }

    fn steps(&self, entity: usize) -> &[Step] {
        let chains = &self.document.chains;
        chains.binary_search_by_key(&entity, |chain| chain.entity).map_or(&[], |at| &chains[at].steps)
    }

    fn describe(&self, entity: usize) -> Actor {
        let Entity { name, r#type, gender, number, mentions, .. } = &self.document.entities[entity];
        Actor {
            entity,
            name: name.clone(),
            r#type: *r#type,
            gender: *gender,
            number: *number,
            mentions: mentions.len(),
            steps: self.steps(entity).len(),
            quotes: self.document.quotes.iter().filter(|quote| quote.speaker == Some(entity)).count(),
        }
    }
}
