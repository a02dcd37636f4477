//! Places along a short route.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::EntityType;
use taleweft_library::{Circle, EntityKey, LibraryEntity, SentenceKey};
use taleweft_search::{Scope, Topic, keep_best, place_of};
use taleweft_story::{MINUTES_TO_LOOK, Place};

use crate::Teller;
use crate::clarity::Known;
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::generation::{Brief, named_place};
use crate::portrait::{PROMINENT, prominence};
use crate::route::{Stop, plan};

/// The most places that a route is chosen from.
const PLACES: usize = 60;
/// Places nearer to each other than this, in kilometres, are one stop.
const SAME_SPOT: f64 = 0.03;

/// A place that a tour may stop at.
struct Sight {
    entity: LibraryEntity,
    place: Place,
    worth: f64,
    /// What to read there, if that is known yet.
    excerpt: Option<Excerpt>,
}

fn is_city(place: &Place) -> bool {
    place.in_gazetteer().is_some_and(|own| own.population >= 350_000)
}

impl Teller<'_> {
    pub(crate) fn tour(&self, brief: &Brief, topic: Option<&Topic>, scope: &Scope) -> Result<Vec<Excerpt>> {
        let request = brief.request;
        let named = topic.and_then(named_place);
        let mut sights = match (topic, &named) {
            (Some(topic), None) => self.sights_on(topic, scope)?,
            _ => self.sights_around(brief, named.as_ref())?,
        };
        // A city is no stop on a way among its own landmarks.
        let spots: Vec<Place> =
            sights.iter().map(|it| it.place.clone()).filter(|place| place.in_gazetteer().is_none()).collect();
        let is_country_wide = named.as_ref().is_some_and(Place::is_area);
        sights.retain(|it| {
            is_country_wide || !is_city(&it.place) || spots.iter().all(|spot| spot.kilometres_to(&it.place) > 15.0)
        });
        let is_visited = |place: &Place| brief.visited.iter().any(|other| other.kilometres_to(place) < SAME_SPOT);
        sights.retain(|sight| !is_visited(&sight.place));
        let landmark = named.filter(|place| place.in_gazetteer().is_none());
        let start = request.near.as_ref().or(brief.visited.last()).or(landmark.as_ref());
        if let Some(start) = start {
            sights
                .retain(|sight| start.kilometres_to(&sight.place) <= request.travel.reach(request.pace, brief.minutes));
        }
        keep_best(&mut sights, PLACES, |sight| sight.worth as f32);

        let route = self.route(brief, &mut sights, start, scope)?;
        // One place somewhere in the world is no tour.
        let route = if route.len() < 2 && start.is_none() { Vec::new() } else { route };
        let mut here = start;
        let steps = route.into_iter().map(|at| &sights[at]).filter_map(|Sight { place, excerpt, .. }| {
            let leg = here.replace(place).map(|from| request.travel.leg(request.pace, from, place));
            let leg = leg.filter(|leg| leg.metres > 0.0);
            Some(Excerpt { title: place.name.clone(), place: Some(place.clone()), leg, ..excerpt.clone()? })
        });
        Ok(steps.collect())
    }

    /// What there is to say of the town that is the topic, for a new tour that starts nowhere else.
    pub(crate) fn place_alone(&self, brief: &Brief, topic: Option<&Topic>, scope: &Scope) -> Result<Option<Excerpt>> {
        let is_town = |it: &&LibraryEntity| !it.is_area && (it.coordinates.is_some() || it.r#type == EntityType::Place);
        let town = topic.and_then(|topic| topic.entities().first()).filter(is_town);
        let Some(town) = town.filter(|_| brief.told.is_empty() && brief.request.near.is_none()) else {
            return Ok(None);
        };
        let portrait = self.portrait(town, scope, brief.request.tone, &|_| true)?;
        Ok(portrait.map(|excerpt| Excerpt { title: town.name.clone(), place: place_of(town), ..excerpt }))
    }

    /// The numbers of the sights to visit, in order, each of which then has its passage.
    ///
    /// Looking for a passage is the slow part, so only those on the route get one, until all have.
    fn route(
        &self,
        brief: &Brief,
        sights: &mut Vec<Sight>,
        start: Option<&Place>,
        scope: &Scope,
    ) -> Result<Vec<usize>> {
        let request = brief.request;
        loop {
            let stop = |sight: &Sight| Stop {
                place: sight.place.clone(),
                worth: sight.worth,
                minutes: MINUTES_TO_LOOK
                    + request.pace.minutes_to_read(sight.excerpt.as_ref().map_or(40, Excerpt::words) + 6),
            };
            let stops: Vec<Stop> = sights.iter().map(stop).collect();
            let route =
                plan(&stops, start, brief.minutes, |from, to| request.travel.leg(request.pace, from, to).minutes);
            let mut wordless: Vec<usize> = route.iter().copied().filter(|&at| sights[at].excerpt.is_none()).collect();
            if wordless.is_empty() {
                return Ok(route);
            }
            wordless.sort_unstable();
            for at in wordless.into_iter().rev() {
                let is_new = |excerpt: &Excerpt| {
                    brief
                        .told
                        .iter()
                        .chain(sights.iter().filter_map(|it| it.excerpt.as_ref()))
                        .all(|it| !excerpt.overlaps(it) && excerpt.likeness(it) < 0.85)
                };
                let is_taken = sights
                    .iter()
                    .any(|it| it.excerpt.is_some() && it.place.kilometres_to(&sights[at].place) < SAME_SPOT);
                match self.portrait(&sights[at].entity, scope, request.tone, &is_new)?.filter(|_| !is_taken) {
                    Some(excerpt) => sights[at].excerpt = Some(excerpt),
                    None => drop(sights.remove(at)),
                }
            }
        }
    }

    /// The places in or around the one that is the topic, or around the reader.
    fn sights_around(&self, brief: &Brief, named: Option<&Place>) -> Result<Vec<Sight>> {
        let request = brief.request;
        let Some(centre) = request.near.as_ref().or(brief.visited.last()).or(named) else { return Ok(Vec::new()) };
        let whole = named.and_then(Place::in_gazetteer);
        let area = whole.filter(|whole| whole.kind.is_area());
        let kilometres = match whole {
            _ if area.is_some() => 3000.0,
            // A town of ten thousand reaches about a kilometre and a half from its middle, and one of three million 25.
            Some(town) => (f64::from(town.population).sqrt() / 70.0).max(1.5),
            None => request.travel.reach(request.pace, brief.minutes),
        };
        let middle = named.filter(|_| whole.is_some()).unwrap_or(centre);
        let mut sights = Vec::new();
        for entity in self.engine.library.places_in(Circle { centre: middle.point(), kilometres })? {
            let Some(place) = place_of(&entity) else { continue };
            let own = place.in_gazetteer();
            let is_inside = area.is_none_or(|area| own.is_some_and(|own| area.contains(&own)));
            // A city is no stop on a walk through it.
            let is_spot = own.is_none_or(|own| {
                !own.kind.is_area() && Some(own) != whole && (area.is_some() || kilometres > 60.0 || !is_city(&place))
            });
            if is_inside && is_spot {
                let worth = (2.0 + entity.mentions as f64).ln() * if own.is_some() { 0.6 } else { 1.0 };
                sights.push(Sight { entity, place, worth, excerpt: None });
            }
        }
        Ok(sights)
    }

    /// The places that the passages on a topic name, each with the best of those.
    fn sights_on(&self, topic: &Topic, scope: &Scope) -> Result<Vec<Sight>> {
        let ranking = self.engine.rank(topic, scope, 1000)?;
        let mut met = FxHashSet::default();
        let keys = ranking.sentences.iter().map(|scored| scored.sentence.0).filter(|&key| met.insert(key));
        let sources = self.engine.sources(&self.engine.within_words(keys, 90_000))?;
        let familiar: Vec<EntityKey> = topic.entities().iter().map(|entity| entity.key).collect();
        let (mut offers, mut places) = (Vec::new(), FxHashMap::default());
        for scored in ranking.sentences.iter().filter(|scored| scored.is_convincing) {
            let SentenceKey(key, sentence) = scored.sentence;
            let Some(source) = sources.iter().find(|source| source.key == key) else { continue };
            for (key, mention, _) in source.named_in(sentence..sentence + 1).filter(|(key, ..)| !familiar.contains(key))
            {
                if let Entry::Vacant(unknown) = places.entry(key) {
                    let entity = self.engine.library.entity(key)?;
                    unknown.insert(place_of(&entity).filter(|place| !place.is_area()).map(|place| (entity, place)));
                }
                if let Some((entity, place)) =
                    places[&key].as_ref().filter(|(it, _)| prominence(source, sentence, mention, it) >= PROMINENT)
                {
                    let weight = scored.relevance + source.nuclearity[sentence];
                    let excerpt = Excerpt::around(&self.scales, source, sentence, weight, Known::of(&familiar));
                    offers.extend(excerpt.map(|it| Sight {
                        entity: entity.clone(),
                        place: place.clone(),
                        worth: it.weight.into(),
                        excerpt: Some(it),
                    }));
                }
            }
        }
        keep_best(&mut offers, usize::MAX, |sight| sight.worth as f32);
        let mut sights: Vec<Sight> = Vec::new();
        for offer in offers {
            let clashes = |other: &Sight| {
                let repeats = other.excerpt.as_ref().zip(offer.excerpt.as_ref()).is_some_and(|(a, b)| a.repeats(b));
                repeats || other.place.kilometres_to(&offer.place) < SAME_SPOT
            };
            if !sights.iter().any(clashes) {
                sights.push(offer);
            }
        }
        Ok(sights)
    }
}
