//! Where an entity is: at a place of the gazetteer, or at one of the user's points of interest.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use taleweft_lexicon::places::{Place, PlaceKind};
use taleweft_lexicon::{Pos, senses};

use crate::Result;
use crate::sql::Statements;

const SMALL_TOWN: u32 = 50_000;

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
