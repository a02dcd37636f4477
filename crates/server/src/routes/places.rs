//! The gazetteer, and the user's points of interest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::library::PointOfInterest;
use taleweft::stories::Place;
use taleweft::stories::geocoding::{self, DescribedPlace};
use taleweft::{InputOptions, Inputs};

use super::stories::Typed;
use crate::api::{Api, Call, Nothing};
use crate::fault::Result;

/// How many places a search offers, and how many a map gets to choose its labels from.
const OFFERED: usize = 6;
const ON_A_MAP: usize = 150;

pub(super) fn register(api: &mut Api) {
    api.get("/api/places", "Finds places by the start of their names", named);
    api.get("/api/places/around", "Gives the places to show on a map", around).public();
    api.get("/api/points", "Lists the points of interest", list);
    api.post("/api/points/add", "Keeps a place as a point of interest", add);
    api.upload("/api/points/import", "Adds the points of interest in a table or in GeoJSON", import);
    api.post("/api/points/remove", "Removes points of interest by their names", remove);
}

/// Points of interest belong to the library, so a visitor has none.
fn points(call: &Call) -> Result<Vec<PointOfInterest>> {
    if call.is_editor { call.app.library(|library| Ok(library.points()?)) } else { Ok(Vec::new()) }
}

fn named(call: &Call, Typed { text }: Typed) -> Result<Vec<DescribedPlace>> {
    Ok(geocoding::named(&points(call)?, &text, OFFERED))
}

#[derive(Deserialize, JsonSchema)]
struct Around {
    latitude: f64,
    longitude: f64,
    kilometres: f64,
}

fn around(call: &Call, Around { latitude, longitude, kilometres }: Around) -> Result<Vec<Place>> {
    Ok(geocoding::around(&points(call)?, &Place { name: String::new(), latitude, longitude }, kilometres, ON_A_MAP))
}

fn list(call: &Call, Nothing {}: Nothing) -> Result<Vec<DescribedPlace>> {
    Ok(points(call)?.iter().map(Into::into).collect())
}

fn add(call: &Call, place: Place) -> Result<usize> {
    let point = geocoding::point_of_interest(&points(call)?, &place)?;
    call.app.library(|library| Ok(library.add_points(&[point])?))
}

#[derive(Deserialize, JsonSchema)]
struct PointsFile {
    /// The file's name, whose ending gives its format.
    name: String,
}

#[derive(Serialize, JsonSchema)]
struct ImportedPoints {
    added: usize,
    /// Why each of the others was left out.
    problems: Vec<String>,
}

fn import(call: &Call, PointsFile { name }: PointsFile) -> Result<ImportedPoints> {
    let found = Inputs::from_bytes(&name, call.body.to_vec(), InputOptions::default()).points_of_interest();
    let problems = found.iter().filter_map(|point| point.as_ref().err()).map(ToString::to_string).collect();
    let points: Vec<PointOfInterest> = found.into_iter().flatten().collect();
    Ok(ImportedPoints { added: call.app.library(|library| Ok(library.add_points(&points)?))?, problems })
}

fn remove(call: &Call, names: Vec<String>) -> Result<()> {
    call.app.library(|library| Ok(library.remove_points(&names)?))
}
