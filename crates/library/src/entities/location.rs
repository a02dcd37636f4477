//! Where an entity is: at a place of the gazetteer, or at one of the user's points of interest.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use taleweft_lexicon::places::{self, Place, PlaceKind};
use taleweft_lexicon::{Pos, senses};

use crate::Result;
use crate::sql::Statements;

const SMALL_TOWN: u32 = 50_000;
const LARGE_CITY: u32 = 1_000_000;

/// Where an entity is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Location {
    /// Degrees north.
    pub latitude: f64,
    /// Degrees east.
    pub longitude: f64,
    /// `city`, `capital`, `region`, `country`, `continent`, or `point` for one of the user's own.
    pub kind: String,
    /// Its country's ISO 3166 code, or nothing.
    pub country: String,
}

/// Whether a [`Location::kind`] is one whose coordinates only stand for a wide area.
pub(super) fn is_area(kind: &str) -> bool {
    [PlaceKind::Region, PlaceKind::Country, PlaceKind::Continent].iter().any(|area| area.name() == kind)
}

/// Where the user's point of a folded name is.
pub(super) fn point_named(connection: &Connection, folded: &str) -> Result<Option<Location>> {
    let query = "SELECT latitude, longitude FROM point_names JOIN points ON key = point WHERE folded = ?1";
    connection.first(query, [folded], |row| {
        Ok(Location { latitude: row.get(0)?, longitude: row.get(1)?, kind: "point".into(), country: String::new() })
    })
}

/// "The Republic" and "the Union" are seldom the small towns that have these names.
pub(super) fn is_rather_a_word(name: &str, place: &Place) -> bool {
    let is_small = place.kind == PlaceKind::City && place.population < SMALL_TOWN;
    is_small
        && senses(&name.to_lowercase(), Pos::Noun).next().is_some_and(|sense| sense.supersense() != "noun.location")
}

/// Whether an alias belongs to a place other than its entity, and so comes from a slip of coreference. Someone may well
/// be called like a town, so for an entity with no location only the best known places count.
pub(super) fn names_another_place(alias: &str, own: Option<&Location>) -> bool {
    let places = places::candidates(alias);
    let Some(own) = own else {
        return places.iter().any(|it| it.kind != PlaceKind::City || it.population >= LARGE_CITY);
    };
    let is_own = |it: &Place| {
        (it.point.latitude, it.point.longitude, it.kind.name()) == (own.latitude, own.longitude, own.kind.as_str())
    };
    !places.is_empty() && !places.iter().any(is_own)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_s_name_is_no_alias_of_anything_else() {
        let is_refused = |alias: &str, owner: &str| {
            let own = places::candidates(owner).first().map(|Place { point, kind, .. }| Location {
                latitude: point.latitude,
                longitude: point.longitude,
                kind: kind.name().into(),
                country: String::new(),
            });
            names_another_place(alias, own.as_ref())
        };
        assert!(is_refused("united states", "Manitoba") && is_refused("britain", "New Zealanders"));
        assert!(is_refused("leeds", "Berlin") && is_refused("london", "Ada Orwin"));
        assert!(!is_refused("britain", "United Kingdom") && !is_refused("cologne", "Köln"));
        assert!(!is_refused("big apple", "New York City") && !is_refused("bo", "Boris Lind"));
    }
}
