//! Which of the places with a name a document means.

use std::collections::BTreeMap;

use super::abbreviations::states_at;
use super::{Place, PlaceKind, candidates, fold};

/// Cities this close are one city's districts, or neighbours.
const NEIGHBOURHOOD_KILOMETRES: f64 = 60.0;

/// A city of so many people is meant by its name, whatever place follows it in a text.
const WELL_KNOWN: u32 = 300_000;

/// The longest name of a region or country that is looked for after a comma, in words.
const AREA_WORDS: usize = 4;

/// The place that each of a document's place names means, or none for a name that the gazetteer lacks.
///
/// An area after a comma settles a name, in the name itself or in `text`, which may be empty: "Paris, Texas".
/// Otherwise population is weighed against the other places named. The order of the names does not matter.
pub fn choose(text: &str, names: &[impl AsRef<str>]) -> Vec<Option<Place>> {
    let mut choices: BTreeMap<&str, Vec<Place>> = names.iter().map(|name| (name.as_ref(), Vec::new())).collect();
    for (name, places) in &mut choices {
        *places = possible(name, text);
        places.sort_by(|first, second| fame(second).total_cmp(&fame(first)));
    }
    let keys: Vec<String> = choices.keys().map(|name| fold(name)).collect();
    let mut chosen: Vec<Option<Place>> = choices.values().map(|places| places.first().copied()).collect();
    // The second round lets a name profit from what the first has settled.
    for _ in 0..2 {
        for (at, places) in choices.values().enumerate().filter(|(_, places)| places.len() > 1) {
            let others = || chosen.iter().zip(&keys).filter(|(_, key)| **key != keys[at]).flat_map(|(other, _)| other);
            let score = |place: &Place| fame(place) + others().map(|other| support(place, other)).fold(0.0, f64::max);
            let scored = places.iter().rev().map(|place| (score(place), *place));
            chosen[at] = scored.max_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, place)| place);
        }
    }
    let chosen: BTreeMap<&str, Option<Place>> = choices.into_keys().zip(chosen).collect();
    names.iter().map(|name| chosen[name.as_ref()]).collect()
}

/// A name's candidates, less those that the words around a comma rule out.
fn possible(name: &str, text: &str) -> Vec<Place> {
    let places = candidates(name);
    if let Some((town, rest)) = name.split_once(',').filter(|_| places.is_empty()) {
        // "Berlin, Ohio" is too small to be here, and is not the other Berlin.
        return within(&candidates(town), rest).unwrap_or_else(|| candidates(town));
    }
    if places.is_empty() {
        return places;
    }
    let rests = || text.match_indices(name).map(|(at, _)| text[at + name.len()..].strip_prefix(','));
    if let Some(inside) = rests().flatten().find_map(|rest| within(&places, rest).filter(|inside| !inside.is_empty())) {
        return inside;
    }
    // "London, KY" is too small to be here.
    let is_in_state = rests().flatten().any(|rest| states_at(rest).is_some_and(|(_, is_certain)| is_certain));
    if is_in_state && places.iter().all(|place| !place.kind.is_area()) {
        return Vec::new();
    }
    let is_obscure = places.iter().all(|place| place.kind == PlaceKind::City && place.population < WELL_KNOWN);
    let is_elsewhere =
        is_obscure && rests().next().flatten().is_some_and(|rest| is_address(&rest[..rest.floor_char_boundary(100)]));
    if is_elsewhere { Vec::new() } else { places }
}

/// Whether the words after a comma say where a town is. "Bath, France and Spain" is a list, and "in Bath, France
/// protested" a sentence.
fn is_address(rest: &str) -> bool {
    let mut parts = rest.splitn(3, [',', '.', ';', ')', '\n']).map(|part| candidates(part.trim()));
    let (areas, next) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let goes_outwards = next.iter().any(|outer| areas.iter().any(|area| outer.contains(area)));
    let is_list =
        rest.split(['.', ';', ')', '\n']).next().is_some_and(|it| it.contains(" and ") || it.contains(" or "));
    goes_outwards || areas.iter().any(|area| area.kind.is_area()) && next.is_empty() && !is_list
}

/// The places that lie in the one that `rest` starts by naming, if it names one.
fn within(places: &[Place], rest: &str) -> Option<Vec<Place>> {
    if let Some((states, is_certain)) = states_at(rest) {
        let inside: Vec<Place> =
            places.iter().filter(|it| states.iter().any(|state| state.contains(it))).copied().collect();
        if is_certain || !inside.is_empty() {
            return Some(inside);
        }
    }
    let words: Vec<&str> = rest.split_whitespace().take(AREA_WORDS).collect();
    let mut names = (1..=words.len()).rev().map(|count| words[..count].join(" "));
    let areas = names.find_map(|name| Some(candidates(&name)).filter(|areas| !areas.is_empty()))?;
    let holds = |area: &Place, place: &Place| area.contains(place) || is_neighbour(area, place);
    Some(places.iter().filter(|place| areas.iter().any(|area| holds(area, place))).copied().collect())
}

/// The log of how often a place is meant, with nothing else known. "New York" and "Washington" are mostly the cities.
fn fame(place: &Place) -> f64 {
    let standing = match place.kind {
        PlaceKind::City => 0.0,
        PlaceKind::Capital | PlaceKind::Country => 1.5,
        PlaceKind::Region => -1.5,
        PlaceKind::Continent => 6.0,
    };
    f64::from(place.population.max(1000)).ln() + standing
}

/// The log of how much likelier a place is in a document that names the other.
fn support(place: &Place, other: &Place) -> f64 {
    let is_in = |kind| [(place, other), (other, place)].iter().any(|(area, it)| area.kind == kind && area.contains(it));
    if place.country != other.country {
        0.0
    } else if is_neighbour(place, other) {
        4.0
    } else if is_in(PlaceKind::Region) {
        3.5
    } else if is_in(PlaceKind::Country) {
        // A country's name says little in favour of its states: "the US" is in most news of Georgia.
        if place.kind == PlaceKind::Region { 1.5 } else { 3.0 }
    } else if place.region == other.region {
        2.5
    } else {
        1.8
    }
}

fn is_neighbour(place: &Place, other: &Place) -> bool {
    !place.kind.is_area() && !other.kind.is_area() && place.point.kilometres_to(other.point) < NEIGHBOURHOOD_KILOMETRES
}
