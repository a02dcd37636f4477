//! A story as the slides of TimelineJS and StoryMapJS. Both take HTML in every text.

use serde_json::{Value, json};
use taleweft_document::{Date, Precision};

use super::markup::{body, escape};
use super::{ExportError, Outline};
use crate::{Step, date_in_words};

pub(super) fn timeline(outline: &Outline) -> Result<Value, ExportError> {
    let dates = carried(outline, |step| step.date).ok_or(ExportError::NoDates)?;
    let events = outline.numbered().zip(dates).map(|((number, step), date)| {
        let mut slide = json!({
            "unique_id": format!("step-{number}"),
            "start_date": date_object(date.start()),
            "display_date": step.date.map_or("Undated".into(), date_in_words),
            "text": text(number, step),
            "autolink": false,
        });
        if date.single().is_none() {
            slide["end_date"] = date_object(date.end());
        } else if date.start().precision() < Precision::Year {
            slide["end_date"] = date_object(date.end().last_day().coarsened(Precision::Year));
        }
        if outline.steps.len() > outline.main {
            slide["group"] = json!(if number > outline.main { "Side paths" } else { "Main line" });
        }
        slide
    });
    Ok(json!({"title": {"text": cover(outline), "autolink": false}, "events": events.collect::<Vec<_>>()}))
}

pub(super) fn story_map(outline: &Outline) -> Result<Value, ExportError> {
    let places = carried(outline, |step| step.place.as_ref()).ok_or(ExportError::NoPlaces)?;
    let no_media = json!({"url": "", "caption": "", "credit": ""});
    let mut slides = vec![json!({"type": "overview", "text": cover(outline), "media": no_media})];
    slides.extend(outline.numbered().zip(places).map(|((number, step), place)| {
        let location = json!({"lat": place.latitude, "lon": place.longitude, "line": number <= outline.main});
        json!({"location": location, "text": text(number, step), "media": no_media})
    }));
    let map = json!({"language": "en", "map_type": "osm:standard", "map_as_image": false, "slides": slides});
    Ok(json!({"width": 960, "height": 700, "calculate_zoom": true, "storymap": map}))
}

/// A value for every step, since every slide needs one. A step without its own takes that of the step that leads to it.
fn carried<'a, T: Copy>(outline: &Outline<'a>, own: impl Fn(&'a Step) -> Option<T>) -> Option<Vec<T>> {
    let mut values: Vec<Option<T>> = outline.steps.iter().map(|step| own(step)).collect();
    let first = values.iter().find_map(|value| *value)?;
    for (number, step) in outline.numbered() {
        let value = *values[number - 1].get_or_insert(first);
        for branch in &step.branches {
            values[outline.follow(branch).0 - 1].get_or_insert(value);
        }
    }
    values.into_iter().collect()
}

fn cover(outline: &Outline) -> Value {
    let story = outline.story;
    let notice = story.notice.as_ref().map_or(String::new(), |notice| format!("<p>{}</p>", escape(notice)));
    json!({"headline": escape(&story.title), "text": format!("<p>{}</p>{notice}", story.summary())})
}

/// Pictures go into the text, because a slide's `media` is recognised by its address's extension, which data lacks.
fn text(number: usize, step: &Step) -> Value {
    json!({"headline": escape(&step.heading(number)), "text": body(step)})
}

fn date_object(date: Date) -> Value {
    // TimelineJS has no year 0: 44 BC is -44.
    let mut object = json!({"year": date.year() - i32::from(date.year() <= 0)});
    for (name, part) in [("month", date.month()), ("day", date.day())] {
        if let Some(part) = part {
            object[name] = part.into();
        }
    }
    object
}
