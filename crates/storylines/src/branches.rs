//! The side steps that a step offers: more of its source, another source, another person, another place.

use rustc_hash::FxHashSet;
use taleweft_document::EntityType;
use taleweft_library::{EntityKey, LibraryEntity, SentenceKey};
use taleweft_search::{Scope, Source, is_title_of, keep_best, place_of};
use taleweft_story::BranchKind;

use crate::Teller;
use crate::clarity::{Known, clarity};
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::scales::Scales;

/// Only so many steps get branches that need a search, which keeps a long story quick.
const SEARCHED_STEPS: usize = 30;
/// The most people and places that one story looks for a passage on.
const FOLLOWED: usize = 10;
/// An entity in more documents than this, like "the United States", is no lead.
const COMMONPLACE: usize = 150;

pub(crate) struct Side {
    pub kind: BranchKind,
    pub topic: Option<String>,
    pub excerpt: Excerpt,
}

impl Teller<'_> {
    /// The sides of each step. None repeats a step, what is `told` or another side.
    pub(crate) fn sides(
        &self,
        steps: &[Excerpt],
        told: &[Excerpt],
        familiar: &[EntityKey],
        scope: &Scope,
    ) -> Result<Vec<Vec<Side>>> {
        let mut used: Vec<Excerpt> = steps.iter().chain(told).cloned().collect();
        let (mut followed, mut searches) = (familiar.iter().copied().collect::<FxHashSet<_>>(), 0);
        let mut all = Vec::new();
        for (number, step) in steps.iter().enumerate() {
            let mut sides = Vec::new();
            let mut offer = |used: &mut Vec<Excerpt>, kind, topic, excerpt: Option<Excerpt>| {
                used.extend(excerpt.clone());
                sides.extend(excerpt.map(|excerpt| Side { kind, topic, excerpt }));
            };
            let more = deeper(&self.scales, step, &used, familiar);
            offer(&mut used, BranchKind::Deeper, None, more);
            if number < SEARCHED_STEPS {
                let view = self.other_view(step, &used, familiar, scope)?;
                offer(&mut used, BranchKind::View, None, view);
                let mut kinds = Vec::new();
                for (key, ..) in step.source.named_in(step.sentences.clone()) {
                    let entity = self.engine.library.entity(key)?;
                    let place = place_of(&entity);
                    let kind = if place.is_some() { BranchKind::Place } else { BranchKind::Person };
                    let is_open = is_lead(&entity, steps) && !kinds.contains(&kind) && searches < FOLLOWED;
                    if !(is_open && followed.insert(key) && self.is_titled_elsewhere(&entity, step)?) {
                        continue;
                    }
                    searches += 1;
                    let is_new =
                        |excerpt: &Excerpt| excerpt.weight > 0.6 && used.iter().all(|other| !excerpt.repeats(other));
                    let portrait = self.portrait(&entity, scope, None, &is_new)?;
                    kinds.extend(portrait.as_ref().map(|_| kind));
                    let portrait = portrait.map(|excerpt| Excerpt { title: entity.name.clone(), place, ..excerpt });
                    offer(&mut used, kind, Some(entity.name), portrait);
                }
            }
            all.push(sides);
        }
        Ok(all)
    }

    /// Whether another document than a step's mentions an entity and has its name in the title.
    fn is_titled_elsewhere(&self, entity: &LibraryEntity, step: &Excerpt) -> Result<bool> {
        let last_word = entity.name.rsplit(' ').next().unwrap_or_default();
        let is_titled = |title: &String| title.contains(last_word) || is_title_of(title, &entity.name);
        let mut cards = self
            .engine
            .library
            .appearances_of(entity.key)?
            .into_iter()
            .filter_map(|it| self.engine.catalog.card(it.document));
        Ok(cards.any(|card| card.key != step.source.key && card.title.as_ref().is_some_and(is_titled)))
    }

    /// About the `top` sentences of other documents that are nearest in meaning to one, with their cosines.
    fn neighbours(
        &self,
        source: &Source,
        sentence: usize,
        scope: &Scope,
        top: usize,
    ) -> Result<Vec<(SentenceKey, f32)>> {
        let (original, vector) =
            (self.engine.catalog.card(source.key).map(|card| card.original), source.vector(sentence));
        let others = scope
            .allowed
            .iter()
            .zip(&self.engine.catalog.cards)
            .filter_map(|(&allowed, card)| (allowed && Some(card.original) != original).then_some(card));
        let mut sentences = self.engine.nearest_sentences(others, vector, top, |_| true)?;
        sentences.sort_unstable();
        let vectors = self.engine.library.vectors_at(&sentences, self.engine.catalog.vectors.width)?;
        let mut near: Vec<_> = sentences.into_iter().zip(vectors.iter().map(|other| vector.cosine(&other.0))).collect();
        keep_best(&mut near, top, |(_, cosine)| *cosine);
        Ok(near)
    }

    /// What another document says of the same matter, with some of the same names.
    fn other_view(
        &self,
        step: &Excerpt,
        used: &[Excerpt],
        familiar: &[EntityKey],
        scope: &Scope,
    ) -> Result<Option<Excerpt>> {
        let (source, sentence) = (&step.source, step.sentences.start);
        let entities = |excerpt: &Excerpt| -> FxHashSet<EntityKey> {
            let mentions = excerpt.source.mentions_in(excerpt.sentences.clone());
            mentions.iter().filter_map(|(_, entity)| excerpt.source.library_entity(*entity)).collect()
        };
        let own = entities(step);
        for (SentenceKey(key, other), cosine) in self
            .neighbours(source, sentence, scope, 12)?
            .into_iter()
            .filter(|(_, cosine)| (0.66..0.92).contains(cosine))
            .take(2)
        {
            let (source, known) = (self.engine.source(key)?, Known::of(familiar));
            let Some(excerpt) = Excerpt::around(&self.scales, &source, other, cosine, known) else { continue };
            let (stated, reported) = (excerpt.stated_date(), source.document.date().map(Into::into));
            let is_same_time = step
                .after
                .or(step.date)
                .zip(stated.or(reported))
                .is_none_or(|(a, b)| a.overlaps(b) || a.start().days_until(b.start()).abs() <= 7);
            let mut others = used.iter().filter(|it| !it.overlaps(step));
            if is_same_time
                && entities(&excerpt).intersection(&own).count() >= own.len().clamp(1, 2)
                && others.all(|it| !excerpt.repeats(it))
            {
                let title = excerpt.source.title().unwrap_or_default().into();
                return Ok(Some(Excerpt { title, date: stated, ..excerpt }));
            }
        }
        Ok(None)
    }
}

/// Whether an entity is worth following: a spot that is no step, or a person with a full name, and known well enough.
fn is_lead(entity: &LibraryEntity, steps: &[Excerpt]) -> bool {
    let is_fit = match place_of(entity) {
        Some(place) => !place.is_area() && steps.iter().all(|step| step.title != entity.name),
        None => entity.r#type == EntityType::Person && entity.name.contains(' '),
    };
    is_fit && (2..=COMMONPLACE).contains(&entity.documents) && entity.mentions >= 6
}

/// The sentences that follow a step in its source. The reader has just read the step, so they may lean on it.
fn deeper(scales: &Scales, step: &Excerpt, used: &[Excerpt], familiar: &[EntityKey]) -> Option<Excerpt> {
    let (source, start) = (&step.source, step.sentences.end);
    let is_report = source.document.date().is_some();
    let belongs = |sentence: usize| {
        sentence < source.len()
            && (source.continues(sentence) || is_report)
            && source.is_whole(sentence)
            && !used.iter().any(|it| it.source.key == source.key && it.sentences.contains(&sentence))
    };
    let most = (start..start + 3).take_while(|&sentence| belongs(sentence)).count();
    let is_clear = |end: &usize| clarity(scales, source, step.sentences.start..*end, Known::of(familiar)) > 0.0;
    let excerpts = (start + 1..=start + most).rev().filter(is_clear).map(|end| Excerpt::new(source, start..end, 1.0));
    let mut fitting = excerpts.filter(|excerpt| excerpt.words() <= 90 && excerpt.likeness(step) > 0.25);
    fitting.next().map(|excerpt| Excerpt { title: "In more depth".into(), ..excerpt })
}
