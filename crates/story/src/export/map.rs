//! The small map of the exported page, as SVG.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use taleweft_lexicon::places;

use super::Outline;
use super::markup::escape;
use crate::wording::distance;
use crate::{Place, StoryKind};

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 32.0;
/// Towns are drawn on a grid of so many pixels.
const GRID: f64 = 4.0;
const METRES_A_DEGREE: f64 = 111_195.0;

/// An equirectangular view that holds all of a story's places.
pub(super) struct Map {
    latitude: f64,
    longitude: f64,
    /// Pixels for a degree of latitude.
    scale: f64,
    /// How much shorter a degree of longitude is here.
    squeeze: f64,
}

impl Map {
    pub(super) fn new(outline: &Outline) -> Option<Self> {
        let places = || outline.steps.iter().filter_map(|step| step.place.as_ref());
        let (south, north) = places().fold((90.0, -90.0), |(south, north): (f64, f64), place| {
            (south.min(place.latitude), north.max(place.latitude))
        });
        // The view leaves out the widest gap between longitudes, which need not be the one at 180°.
        let mut longitudes: Vec<f64> = places().map(|place| place.longitude).collect();
        longitudes.sort_by(f64::total_cmp);
        longitudes.push(longitudes.first()? + 360.0);
        let gap = longitudes.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
        let breadth = 360.0 - (gap[1] - gap[0]);
        let latitude = (south + north) / 2.0;
        let squeeze = latitude.to_radians().cos().max(0.3);
        let least = if outline.story.kind == Some(StoryKind::Tour) || breadth > 0.0 { 0.004 } else { 6.0 };
        let across = (WIDTH - 2.0 * MARGIN) / (breadth * squeeze).max(least);
        let scale = across.min((HEIGHT - 2.0 * MARGIN) / (north - south).max(least));
        Some(Self { latitude, longitude: gap[1] + breadth / 2.0, scale, squeeze })
    }

    fn project(&self, latitude: f64, longitude: f64) -> (f64, f64) {
        let east = (longitude - self.longitude + 180.0).rem_euclid(360.0) - 180.0;
        (WIDTH / 2.0 + east * self.squeeze * self.scale, HEIGHT / 2.0 - (latitude - self.latitude) * self.scale)
    }

    /// What every step's map shares.
    pub(super) fn ground(&self, outline: &Outline) -> String {
        let stops = outline.steps[..outline.main].iter().filter_map(|step| step.place.as_ref());
        let points: Vec<_> = stops.map(|place| self.project(place.latitude, place.longitude)).collect();
        let route: String = points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let stops: String =
            points.iter().map(|(x, y)| format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\"/>")).collect();
        let numbered =
            (1..).zip(&points).filter(|_| outline.story.kind == Some(StoryKind::Tour) && points.len() == outline.main);
        let numbers: String = numbered
            .map(|(number, (x, y))| {
                format!("<text class=\"small\" x=\"{:.1}\" y=\"{:.1}\">{number}</text>", x + 5.0, y + 12.0)
            })
            .collect();
        let (towns, scale) = (self.towns(&points), self.scale_bar());
        format!(
            "<g id=\"map\">{towns}<polyline class=\"route\" points=\"{route}\"/><g class=\"stops\">{stops}</g>{numbers}{scale}</g>"
        )
    }

    /// A dot for each town, which together draw the land, and the names of the largest that have room.
    fn towns(&self, stops: &[(f64, f64)]) -> String {
        let towns = places::all().filter(|town| !town.kind.is_area());
        let placed = towns.map(|town| (self.project(town.point.latitude, town.point.longitude), town));
        let mut towns: Vec<_> =
            placed.filter(|((x, y), _)| (0.0..WIDTH).contains(x) && (0.0..HEIGHT).contains(y)).collect();
        let cells: BTreeSet<_> =
            towns.iter().map(|((x, y), _)| [x, y].map(|at| (at / GRID).round() as u32 * GRID as u32)).collect();
        let dots: String = cells.iter().map(|[x, y]| format!("M{x} {y}h0")).collect();
        let mut drawing = format!("<path class=\"towns\" stroke-width=\"3\" d=\"{dots}\"/>");
        towns.sort_by_key(|(_, town)| Reverse(town.population));
        let mut taken = stops.to_vec();
        for ((x, y), town) in towns {
            let is_inside = (40.0..WIDTH - 40.0).contains(&x) && (10.0..HEIGHT - 36.0).contains(&y);
            let has_room = taken.iter().all(|(left, top)| (left - x).abs() > 62.0 || (top - y).abs() > 32.0);
            if is_inside && has_room && taken.len() < stops.len() + 5 {
                taken.push((x, y));
                let (below, name) = (y + 12.0, escape(town.name));
                drawing += &format!(
                    "<circle class=\"small\" cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"1.5\"/>\
                     <text class=\"small\" x=\"{x:.0}\" y=\"{below:.0}\" text-anchor=\"middle\">{name}</text>"
                );
            }
        }
        drawing
    }

    fn scale_bar(&self) -> String {
        let metres_a_pixel = METRES_A_DEGREE / self.scale;
        let most = 80.0 * metres_a_pixel;
        let power = 10_f64.powf(most.log10().floor());
        let metres = [5.0, 2.0].map(|times| times * power).into_iter().find(|&metres| metres <= most).unwrap_or(power);
        let (length, words) = (metres / metres_a_pixel, distance(metres));
        let (bar, text) = (HEIGHT - 12.0, HEIGHT - 15.0);
        format!(
            "<path class=\"scale\" d=\"M10 {bar}v4h{length:.0}v-4\"/><text class=\"small\" x=\"10\" y=\"{text}\">{words}</text>"
        )
    }

    /// The map with one place marked, or none.
    pub(super) fn view(&self, place: Option<&Place>) -> String {
        let marker = place.map_or(String::new(), |place| {
            let (x, y) = self.project(place.latitude, place.longitude);
            let anchor = ["start", "middle", "end"][((x / WIDTH * 3.0) as usize).min(2)];
            let at = format!("cx=\"{x:.1}\" cy=\"{y:.1}\"");
            format!(
                "<circle class=\"halo\" {at} r=\"13\"/><circle class=\"here\" {at} r=\"6\"/>\
                 <text class=\"name\" x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\">{}</text>",
                y - 16.0,
                escape(&place.name)
            )
        });
        let name = place.map_or("the story".into(), |place| escape(&place.name));
        format!(
            "<svg class=\"map\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"Map of {name}\">\
             <use href=\"#map\"/>{marker}</svg>"
        )
    }
}
