//! The user's points of interest, from a table or from GeoJSON.

use std::sync::Arc;

use serde_json::Value;
use taleweft_document::{Document, Fields};
use taleweft_lexicon::places::{Point, PointOfInterest};

use super::file::{InputFile, place_of};
use super::listing::Inputs;
use crate::error::{Cause, InputError};
use crate::format::InputFormat;
use crate::options::{InputOptions, is_named};
use crate::record::Record;

const LATITUDE: &[&str] = &["latitude", "lat"];
const LONGITUDE: &[&str] = &["longitude", "lon", "lng", "long"];

type Found = Result<PointOfInterest, InputError>;

impl Inputs {
    /// Reads the inputs as points of interest: GeoJSON from `.geojson` and `.json`, and else tables.
    ///
    /// A table has the columns `name`, `latitude` and `longitude`, and may have `aliases` and `description`.
    pub fn points_of_interest(self) -> Vec<Found> {
        let options = Arc::new(InputOptions {
            format: Some(InputFormat::Csv),
            text_field: "name".into(),
            any_language: true,
            encoding: self.options.encoding,
            ..InputOptions::default()
        });
        let of_record = |record: Result<Record, InputError>| {
            let record = record.map_err(without_option)?;
            let (place, row) = (record.place.clone(), record.load()?.document);
            of_row(&row).map_err(|fault| place.error(malformed("as a point of interest", fault)))
        };
        let of_file = |file: InputFile| {
            let place = place_of(&file.path);
            if [".geojson", ".json"].iter().any(|ending| place.file.to_lowercase().contains(ending)) {
                let points = of_geojson(&file.text(&options)?).into_iter();
                Ok(points.map(|point| point.map_err(|cause| place.error(cause))).collect())
            } else {
                Ok(file.records(&options, true, Arc::default()).map(of_record).collect())
            }
        };
        self.files
            .into_iter()
            .flat_map(|file| file.and_then(of_file).unwrap_or_else(|error| vec![Err(error)]))
            .collect()
    }
}

fn malformed(format: &'static str, fault: String) -> Cause {
    Cause::Malformed { format, fault }
}

/// No option names these columns.
fn without_option(error: InputError) -> InputError {
    let Cause::NoField { found, .. } = &error.cause else { return error };
    let fault = format!("it needs the columns name, latitude and longitude, and has {found:?}");
    error.place.error(malformed("as a table of points of interest", fault))
}

fn field<'a>(fields: &'a Fields, names: &[&str]) -> Option<&'a Value> {
    names.iter().find_map(|wanted| fields.iter().find(|(name, _)| is_named(name, wanted))).map(|(_, value)| value)
}

fn of_row(row: &Document) -> Result<PointOfInterest, String> {
    let degrees = |names: &[&str]| {
        let cell = field(&row.fields, names).and_then(Value::as_str);
        let cell = cell.ok_or_else(|| format!("there is no column named {}", names.join(" or ")))?;
        let number = cell.trim().trim_end_matches('°').replace(',', ".").replace('−', "-").parse();
        number.map_err(|_| format!("the {} {cell:?} is no number; write decimal degrees, like 52.516", names[0]))
    };
    described(row.text.as_str(), degrees(LATITUDE)?, degrees(LONGITUDE)?, &row.fields)
}

fn of_geojson(text: &str) -> Vec<Result<PointOfInterest, Cause>> {
    let json: Value = match serde_json::from_str(text) {
        Ok(json) => json,
        Err(error) => return vec![Err(malformed("GeoJSON", error.to_string()))],
    };
    let features = match (json["type"].as_str(), json["features"].as_array()) {
        (_, Some(features)) => features.as_slice(),
        (Some("Feature"), _) => std::slice::from_ref(&json),
        _ => return vec![Err(malformed("GeoJSON", "it must be a FeatureCollection or a Feature".into()))],
    };
    let numbered = |(at, feature)| {
        of_feature(feature).map_err(|fault| malformed("as a point of interest", format!("feature {}: {fault}", at + 1)))
    };
    features.iter().enumerate().map(numbered).collect()
}

fn of_feature(feature: &Value) -> Result<PointOfInterest, String> {
    let geometry = &feature["geometry"];
    if geometry["type"] != "Point" {
        return Err(format!("its geometry is {}, and only a Point can be used; export centroids", geometry["type"]));
    }
    let [Some(longitude), Some(latitude)] = [0, 1].map(|at| geometry["coordinates"][at].as_f64()) else {
        return Err("its coordinates must be two numbers, the longitude first".into());
    };
    let properties = feature["properties"].as_object().cloned().unwrap_or_default();
    let name = field(&properties, &["name", "title"]).and_then(Value::as_str).unwrap_or_default();
    described(name, latitude, longitude, &properties)
}

fn described(name: &str, latitude: f64, longitude: f64, fields: &Fields) -> Result<PointOfInterest, String> {
    if name.trim().is_empty() {
        return Err("it has no name".into());
    }
    let point = Point::new(latitude, longitude).ok_or_else(|| {
        let is_swapped = Point::new(longitude, latitude).is_some();
        let advice = if is_swapped { "they may be swapped" } else { "give WGS 84 degrees, like 52.516 and 13.378" };
        format!("latitude {latitude} and longitude {longitude} are not on Earth; {advice}")
    })?;
    let aliases: Vec<&str> = match field(fields, &["aliases", "alias", "alt_name"]) {
        Some(Value::Array(aliases)) => aliases.iter().filter_map(Value::as_str).collect(),
        aliases => aliases.and_then(Value::as_str).unwrap_or_default().split(['|', ';']).collect(),
    };
    Ok(PointOfInterest {
        name: name.trim().into(),
        aliases: aliases.into_iter().map(str::trim).filter(|alias| !alias.is_empty()).map(Into::into).collect(),
        point,
        description: field(fields, &["description"]).and_then(Value::as_str).unwrap_or_default().trim().into(),
    })
}
