//! A gazetteer from GeoNames: cities and districts of 15,000 people or more, states, countries and continents.
//!
//! ```
//! use taleweft_lexicon::places;
//!
//! assert_eq!(places::candidates("cologne")[0].name, "Köln");
//! let chosen = places::choose("She left Paris, Texas, for Berlin.", &["Paris", "Texas", "Berlin"]);
//! assert_eq!(chosen[0].unwrap().country, "US");
//! ```

mod abbreviations;
mod choose;
mod point;
mod store;

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

pub use choose::choose;
pub use point::{Point, PointOfInterest};

/// What a place is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    /// A city, or a district of one.
    City,
    /// A country's capital.
    Capital,
    /// A state or province.
    Region,
    /// A country or territory.
    Country,
    /// A continent.
    Continent,
}

impl PlaceKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["city", "capital", "region", "country", "continent"][self as usize]
    }

    /// Whether its point only stands for a wide area.
    pub fn is_area(self) -> bool {
        !matches!(self, Self::City | Self::Capital)
    }
}

/// A place in the gazetteer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Its main name.
    pub name: &'static str,
    /// What it is.
    pub kind: PlaceKind,
    /// Where it is. A region or country has the town nearest its middle.
    pub point: Point,
    /// Its country's ISO 3166 code, which is empty for a continent.
    pub country: &'static str,
    /// How many people live there. A region has the sum of its towns and districts, which is only good for ranking.
    pub population: u32,
    /// A number that the places of one region share, or 0.
    region: u16,
}

impl Place {
    /// Whether this is a country or region in which the other place lies.
    pub fn contains(&self, other: &Self) -> bool {
        match self.kind {
            PlaceKind::Country => self.country == other.country && other.kind != PlaceKind::Country,
            PlaceKind::Region => self.region == other.region && !other.kind.is_area(),
            _ => false,
        }
    }

    /// The region and the country in which it lies, as far as the gazetteer names them. This scans all places.
    pub fn surroundings(&self) -> Vec<Self> {
        let mut areas: Vec<Self> = all().filter(|area| area.contains(self)).collect();
        areas.sort_by_key(|area| area.kind == PlaceKind::Country);
        areas
    }
}

/// A name as names are compared: without case, accents, punctuation or a leading "the".
pub fn fold(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for letter in name.to_lowercase().nfd().filter(|&letter| canonical_combining_class(letter) == 0) {
        match letter {
            '.' | '\'' | '’' | '‘' | 'ʻ' | 'ʼ' | '`' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            _ => plain.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
    }
    let words: Vec<&str> = plain.split_whitespace().map(|word| if word == "st" { "saint" } else { word }).collect();
    words.strip_prefix(&["the"]).unwrap_or(&words).join(" ")
}

/// Every place, from south to north.
pub fn all() -> impl Iterator<Item = Place> {
    store::places().iter().map(store::place)
}

/// The names from the first that folds to `key` or later.
fn names_from(key: &str) -> &'static [store::NameRecord] {
    let names = store::names();
    &names[names.partition_point(|record| fold(store::name(record)).as_str() < key)..]
}

/// The places with this name or English alternative, the most populous first.
pub fn candidates(name: &str) -> Vec<Place> {
    let key = fold(name);
    names_from(&key).iter().take_while(|record| fold(store::name(record)) == key).map(store::named_place).collect()
}

/// The `limit` most populous places with a name that starts with `prefix`, those with just that name first.
pub fn search(prefix: &str, limit: usize) -> Vec<Place> {
    // "St" may go on as "Stuttgart" or as "St Louis".
    let mut keys = vec![fold(prefix), fold(&format!("{prefix}x")).strip_suffix('x').unwrap_or_default().to_owned()];
    keys.dedup();
    let mut found = Vec::new();
    for key in keys.iter().filter(|key| !key.is_empty()) {
        let names = names_from(key);
        let names = &names[..names.partition_point(|record| fold(store::name(record)).starts_with(key))];
        let exact = names.partition_point(|record| fold(store::name(record)) == *key);
        found.extend(names.iter().enumerate().map(|(at, record)| (at >= exact, store::named_place(record))));
    }
    found.sort_by_key(|(is_longer, place)| (*is_longer, Reverse(place.population)));
    let mut places = Vec::new();
    for (_, place) in found {
        if places.len() < limit && !places.contains(&place) {
            places.push(place);
        }
    }
    places
}

/// The cities and districts within `kilometres` of a point, with their distances, the nearest first.
pub fn near(point: Point, kilometres: f64) -> Vec<(Place, f64)> {
    let (places, degrees) = (store::places(), (kilometres / point::RADIUS).to_degrees());
    let south = places.partition_point(|record| store::point(record).latitude < point.latitude - degrees);
    let mut found: Vec<(Place, f64)> = places[south..]
        .iter()
        .take_while(|record| store::point(record).latitude <= point.latitude + degrees)
        .map(|record| (record, point.kilometres_to(store::point(record))))
        .filter(|&(_, distance)| distance <= kilometres)
        .map(|(record, distance)| (store::place(record), distance))
        .filter(|(place, _)| !place.kind.is_area())
        .collect();
    found.sort_by(|first, second| first.1.total_cmp(&second.1));
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_is_in_the_order_of_our_folding() {
        let keys: Vec<_> = super::store::names().iter().map(|record| super::fold(super::store::name(record))).collect();
        assert_eq!(keys.windows(2).find(|pair| pair[0] > pair[1]), None);
    }
}
