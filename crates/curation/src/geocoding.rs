//! Places for a step or a map: the user's points of interest, and then the gazetteer's.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use taleweft_lexicon::places::{self, Point, PointOfInterest, fold};
use taleweft_story::Place;

use crate::error::{CurationError, Result};

/// A place, with what tells it from others of its name.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct DescribedPlace {
    /// Its name and coordinates.
    pub place: Place,
    /// Its region and country, or the user's description.
    pub description: String,
}

impl From<&PointOfInterest> for DescribedPlace {
    fn from(own: &PointOfInterest) -> Self {
        Self { place: place(&own.name, own.point), description: own.description.clone() }
    }
}

fn place(name: &str, Point { latitude, longitude }: Point) -> Place {
    Place { name: name.into(), latitude, longitude }
}

/// Up to `top` places whose names start with some text, or the place that the text gives as coordinates.
pub fn named(points: &[PointOfInterest], text: &str, top: usize) -> Vec<DescribedPlace> {
    if let Ok(place) = text.parse() {
        return vec![DescribedPlace { place, description: "These coordinates".into() }];
    }
    // "Paris, Texas" names a place and what it lies in.
    let (name, area) = text.split_once(',').unwrap_or((text, ""));
    let (start, area) = (format!(" {}", fold(name)), fold(area));
    if start.trim().is_empty() {
        return Vec::new();
    }
    let has_word = |name: &String| format!(" {}", fold(name)).contains(&start);
    let own = points.iter().filter(|point| point.aliases.iter().chain([&point.name]).any(has_word)).map(Into::into);
    let described = places::search(name, if area.is_empty() { top } else { 5 * top }).into_iter().map(|found| {
        let areas: Vec<&str> = found.surroundings().iter().map(|area| area.name).collect();
        let description = if areas.is_empty() { found.kind.name().into() } else { areas.join(", ") };
        DescribedPlace { place: place(found.name, found.point), description }
    });
    own.chain(described.filter(|found| fold(&found.description).contains(&area))).take(top).collect()
}

/// Up to `top` towns within some kilometres of a place, the largest first, and then as many points of interest.
pub fn around(points: &[PointOfInterest], centre: &Place, kilometres: f64, top: usize) -> Vec<Place> {
    let mut towns = places::near(centre.point(), kilometres);
    towns.sort_by_key(|(town, _)| Reverse(town.population));
    let own = points.iter().filter(|own| centre.point().kilometres_to(own.point) <= kilometres).take(top);
    let towns = towns.iter().take(top).map(|(town, _)| place(town.name, town.point));
    towns.chain(own.map(|own| place(&own.name, own.point))).collect()
}

/// A named place as a point of interest. If it replaces one, it keeps that one's other names and description.
pub fn point_of_interest(points: &[PointOfInterest], place: &Place) -> Result<PointOfInterest> {
    let (name, folded) = (place.name.trim().to_owned(), fold(&place.name));
    if folded.is_empty() || !place.is_valid() {
        return Err(CurationError::Request("a point of interest needs a name and a place on the map".into()));
    }
    let earlier = points.iter().find(|own| fold(&own.name) == folded).cloned();
    let (aliases, description) = earlier.map(|own| (own.aliases, own.description)).unwrap_or_default();
    Ok(PointOfInterest { name, aliases, point: place.point(), description })
}
