//! A photo as a document: its text is what its metadata says, and then any words that stand in it.

use serde_json::Value;
use taleweft_document::{Document, Fields, Locator};
use taleweft_lexicon::places::{self, Point};
use taleweft_pictures::Metadata;

use crate::fields::{is_date, present};

/// How far from a town's middle a photo is said to be near it.
const NEAR_KILOMETRES: f64 = 15.0;

/// Whether someone has said what the picture shows.
pub(super) fn is_described(about: &Metadata) -> bool {
    about.caption.is_some() || !about.people.is_empty()
}

/// `recognised` is the document of the words in the picture, which may have none.
pub(super) fn document(about: Metadata, recognised: Document) -> Document {
    let Metadata { title, caption, people, keywords, author, credit, date, place, point } = about;
    let town = || places::near(Point::new(point?.0, point?.1)?, NEAR_KILOMETRES).first().map(|(town, _)| town.name);
    let named = Some(place.join(", ")).filter(|named| !named.is_empty());
    let mut fields: Fields = present([
        ("title", title.as_deref()),
        ("author", author.as_deref()),
        ("date", date.as_deref().filter(|date| is_date(date))),
        ("caption", caption.as_deref()),
        ("credit", credit.as_deref()),
        ("place", named.or_else(|| Some(format!("near {}", town()?))).as_deref()),
    ]);
    fields
        .extend(point.into_iter().flat_map(|it| [("latitude".into(), it.0.into()), ("longitude".into(), it.1.into())]));
    let lists = [("people", &people), ("keywords", &keywords)].into_iter().filter(|(_, list)| !list.is_empty());
    fields.extend(lists.map(|(name, list)| (name.into(), Value::from(list.clone()))));
    fields.extend(recognised.fields);

    // The names that the caption lacks get lines of their own, so that the library knows of them too.
    let caption = caption.unwrap_or_default();
    let rest =
        |names: &[String]| Vec::from_iter(names.iter().map(|it| &**it).filter(|it| !caption.contains(it))).join(", ");
    let parts = [&caption, &rest(&people), &rest(&place), recognised.text.as_str()];
    let text = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n");
    let shift = text.chars().count() - recognised.text.len();
    // The pages of a scan with a caption are still cited, and a photo is no page.
    let pages = recognised.locators.iter().filter(|_| recognised.locators.len() > 1);
    let locators = pages.map(|page| Locator { start: page.start + shift, ..page.clone() }).collect();
    Document { fields, locators, ..Document::new(recognised.id, text) }
}
