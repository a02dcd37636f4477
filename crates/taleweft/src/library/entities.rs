//! A library's entities and points of interest, a line for each.

use serde::Serialize;
use taleweft_document::{EntityType, Fields, Gender, Number, counted};
use taleweft_library::{EntityKey, Filter, Library, LibraryEntity, Portrait};
use taleweft_reports::TraitCells;

use crate::output::Sink;
use crate::{Destination, Error, Ink, Kind, Page, Row};

/// The column at which a name starts, after its number.
const NAME_COLUMN: usize = 8;
/// A page of up to so many entities shows their profiles.
const PROFILED: usize = 5;

/// One of a library's entities.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntityRow<'a> {
    /// Its key.
    pub entity: EntityKey,
    /// Its name.
    pub name: &'a str,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// The number of documents that mention it.
    pub documents: usize,
    /// The number of its mentions.
    pub mentions: usize,
    /// Degrees north, if it is a known place.
    pub latitude: Option<f64>,
    /// Degrees east.
    pub longitude: Option<f64>,
    /// The ISO code of its country.
    pub country: Option<&'a str>,
    /// Its gender as the documents refer to it.
    pub gender: Option<Gender>,
    /// Its number as they refer to it.
    pub number: Option<Number>,
    /// What it does, undergoes, has and is called.
    #[serde(flatten)]
    pub traits: TraitCells,
}

impl Row for EntityRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("entity", Kind::Integer),
        ("name", Kind::Text),
        ("type", Kind::Text),
        ("documents", Kind::Integer),
        ("mentions", Kind::Integer),
        ("latitude", Kind::Number),
        ("longitude", Kind::Number),
        ("country", Kind::Text),
        ("gender", Kind::Text),
        ("number", Kind::Text),
        ("does", Kind::Texts),
        ("does_counts", Kind::Integers),
        ("undergoes", Kind::Texts),
        ("undergoes_counts", Kind::Integers),
        ("has", Kind::Texts),
        ("has_counts", Kind::Integers),
        ("called", Kind::Texts),
        ("called_counts", Kind::Integers),
    ];
}

/// Writes a line for each entity, with its profile in the documents that pass a filter.
pub fn write_entities(
    library: &Library,
    filter: &Filter,
    entities: &[LibraryEntity],
    destination: Destination,
) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for LibraryEntity { key, name, r#type, documents, mentions, coordinates, country, .. } in entities {
        let (latitude, longitude) = coordinates.map(|at| (at.latitude, at.longitude)).unzip();
        let country = country.as_deref();
        let (entity, r#type, documents, mentions) = (*key, *r#type, *documents, *mentions);
        let Portrait { gender, number, traits } = library.portrait(entity, filter)?;
        let traits = traits.into();
        let row = EntityRow {
            entity,
            name,
            r#type,
            documents,
            mentions,
            latitude,
            longitude,
            country,
            gender,
            number,
            traits,
        };
        sink.add(row, Fields::new, |row, page| {
            show(row, page);
            if entities.len() <= PROFILED {
                row.traits.show(page, NAME_COLUMN);
            }
        })?;
    }
    Ok(sink.finish()?)
}

fn show(row: &EntityRow, page: &mut Page) {
    let mut details =
        vec![row.r#type.to_string(), counted(row.documents, "document"), counted(row.mentions, "mention")];
    details.extend(row.country.map(String::from));
    details.extend(row.latitude.zip(row.longitude).map(|(north, east)| format!("{north:.3}, {east:.3}")));
    page.line(0, NAME_COLUMN).put(&[(Ink::Faint, &format!("#{}", row.entity))]).tab(NAME_COLUMN);
    page.words(Ink::Name, row.name).put(&[(Ink::Faint, &format!("({})", details.join("; ")))]);
}

#[derive(Serialize)]
struct PointRow {
    name: String,
    latitude: f64,
    longitude: f64,
    aliases: Vec<String>,
    description: String,
}

impl Row for PointRow {
    const COLUMNS: &[(&str, Kind)] = &[
        ("name", Kind::Text),
        ("latitude", Kind::Number),
        ("longitude", Kind::Number),
        ("aliases", Kind::Texts),
        ("description", Kind::Text),
    ];
}

/// Writes a line for each of the user's points of interest. As CSV they can be loaded again.
pub fn write_points(library: &Library, destination: Destination) -> Result<(), Error> {
    let mut sink = Sink::new(destination)?;
    for it in library.points()? {
        let (latitude, longitude) = (it.point.latitude, it.point.longitude);
        let row = PointRow { name: it.name, latitude, longitude, aliases: it.aliases, description: it.description };
        sink.add(row, Fields::new, |row, page| {
            page.line(0, 4)
                .words(Ink::Name, &row.name)
                .put(&[(Ink::Faint, &format!("({latitude:.4}, {longitude:.4})"))]);
            page.words(Ink::Plain, &row.description);
        })?;
    }
    Ok(sink.finish()?)
}
