//! Where a step or a reader is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_lexicon::places::{self, Point};

/// A point on the Earth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// Its name. A dropped pin may have none.
    #[serde(default)]
    pub name: String,
    /// Degrees north, from -90 to 90.
    pub latitude: f64,
    /// Degrees east, from -180 to 180.
    pub longitude: f64,
}

impl Place {
    /// Whether the coordinates are on the Earth.
    pub fn is_valid(&self) -> bool {
        self.latitude.abs() <= 90.0 && self.longitude.abs() <= 180.0
    }

    /// Its coordinates.
    pub fn point(&self) -> Point {
        Point { latitude: self.latitude, longitude: self.longitude }
    }

    /// The distance to another place, as the crow flies.
    pub fn kilometres_to(&self, other: &Self) -> f64 {
        self.point().kilometres_to(other.point())
    }

    /// The gazetteer's place that this is, unless it is a user's point of interest.
    pub fn in_gazetteer(&self) -> Option<places::Place> {
        let is_here = |it: &places::Place| {
            (it.point.latitude - self.latitude).abs() + (it.point.longitude - self.longitude).abs() < 1e-3
        };
        places::candidates(&self.name).into_iter().find(is_here)
    }

    /// Whether its point only stands for a region, a country or a continent.
    pub fn is_area(&self) -> bool {
        self.in_gazetteer().is_some_and(|place| place.kind.is_area())
    }
}

impl std::str::FromStr for Place {
    type Err = &'static str;

    /// Reads `52.516,13.378`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once(',').and_then(|(north, east)| north.trim().parse().ok().zip(east.trim().parse().ok()));
        let place = numbers.map(|(latitude, longitude)| Self { name: String::new(), latitude, longitude });
        place
            .filter(Self::is_valid)
            .ok_or("write a latitude from -90 to 90 and a longitude from -180 to 180: 52.516,13.378")
    }
}
