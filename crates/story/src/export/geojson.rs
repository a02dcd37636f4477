//! A story as GeoJSON (RFC 7946): a feature for each step, and one for a tour's route.

use serde_json::{Value, json};

use super::{ExportError, Outline};
use crate::{Passage, Place, StoryKind};

pub(super) fn write(outline: &Outline) -> Result<Value, ExportError> {
    if outline.steps.iter().all(|step| step.place.is_none()) {
        return Err(ExportError::NoPlaces);
    }
    let position = |place: &Place| [place.longitude, place.latitude];
    let steps = outline.numbered().map(|(number, step)| {
        let properties = json!({
            "number": number,
            "main_line": number <= outline.main,
            "title": step.heading(number),
            "place": step.place.as_ref().map(|place| &place.name),
            "date": step.date,
            "text": step.words(),
            "credit": step.passages.iter().map(Passage::credit_line).collect::<Vec<_>>().join("; "),
            "source": step.passages.iter().find_map(|passage| passage.credit.address()),
        });
        let point = step.place.as_ref().map(|place| json!({"type": "Point", "coordinates": position(place)}));
        json!({"type": "Feature", "id": step.id, "geometry": point, "properties": properties})
    });
    let mut features: Vec<Value> = steps.collect();
    let route: Vec<_> =
        outline.steps[..outline.main].iter().filter_map(|step| step.place.as_ref()).map(position).collect();
    if outline.story.kind == Some(StoryKind::Tour) && route.len() > 1 {
        let line = json!({"type": "LineString", "coordinates": route});
        features.push(json!({"type": "Feature", "geometry": line, "properties": {"title": outline.story.title}}));
    }
    Ok(json!({"type": "FeatureCollection", "features": features}))
}
