//! Finding the library's entities, and where they appear.

use rusqlite::{Row, params_from_iter};
use schemars::JsonSchema;
use serde::Serialize;
use taleweft_document::EntityType;

use super::location::is_area;
use super::names::{Handle, fold, without_titles};
use super::naming::Naming;
use super::trace::Trace;
use crate::sql::{Fetched, Statements, decoded, parsed};
use crate::{Coordinates, DocumentKey, EntityKey, Filter, Library, LibraryError, Result};

/// A degree of latitude is at least this long.
const KILOMETRES_PER_DEGREE: f64 = 110.0;

/// Someone or something with a name, across all documents.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct LibraryEntity {
    /// Its key.
    pub key: EntityKey,
    /// Its commonest name, or the one that a user gave it.
    pub name: String,
    /// What kind of thing most documents take it for.
    pub r#type: EntityType,
    /// The number of documents that mention it.
    pub documents: usize,
    /// The number of its mentions.
    pub mentions: usize,
    /// Where it is, if it is a known place or a point of interest.
    #[serde(serialize_with = "named_degrees")]
    #[schemars(with = "Option<Degrees>")]
    pub coordinates: Option<Coordinates>,
    /// Whether those only stand for a region, a country or a continent.
    pub is_area: bool,
    /// The ISO code of that place's country.
    pub country: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Degrees {
    latitude: f64,
    longitude: f64,
}

fn named_degrees<S: serde::Serializer>(point: &Option<Coordinates>, serializer: S) -> Result<S::Ok, S::Error> {
    point.map(|at| Degrees { latitude: at.latitude, longitude: at.longitude }).serialize(serializer)
}

const ENTITIES: &str =
    "SELECT key, name, type, documents, mentions, latitude, longitude, kind, country, handle FROM entities";

impl LibraryEntity {
    fn of(row: &Row) -> Fetched<Self> {
        let position = row.get::<_, Option<f64>>(5)?.zip(row.get(6)?);
        Ok(Self {
            key: row.get(0)?,
            name: row.get(1)?,
            r#type: parsed(row, 2)?,
            documents: row.get(3)?,
            mentions: row.get(4)?,
            coordinates: position.map(|(latitude, longitude)| Coordinates { latitude, longitude }),
            is_area: row.get_ref(7)?.as_str_or_null()?.is_some_and(is_area),
            country: row.get::<_, Option<String>>(8)?.filter(|code| !code.is_empty()),
        })
    }
}

/// The places within some distance of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The point.
    pub centre: Coordinates,
    /// The distance.
    pub kilometres: f64,
}

/// One of the library's entities in one document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Appearance {
    /// The library's entity.
    pub entity: EntityKey,
    /// The document.
    pub document: DocumentKey,
    /// Its index among the document's entities.
    pub number: usize,
    /// Its name there, without titles.
    pub name: String,
    /// The number of its mentions there.
    pub mentions: usize,
    /// The sentences that mention it, by name or not.
    pub sentences: Vec<usize>,
}

const APPEARANCES: &str = "SELECT entity, document, number, name, mentions, trace FROM appearances";

impl Appearance {
    fn of(row: &Row) -> Fetched<Self> {
        Ok(Self {
            entity: row.get(0)?,
            document: row.get(1)?,
            number: row.get(2)?,
            name: row.get(3)?,
            mentions: row.get(4)?,
            sentences: decoded(row, 5, Trace::sentences_in)?,
        })
    }
}

impl Library {
    /// One entity.
    pub fn entity(&self, key: EntityKey) -> Result<LibraryEntity> {
        let found = self.connection.first(&format!("{ENTITIES} WHERE key = ?1"), [key], LibraryEntity::of)?;
        found.ok_or_else(|| LibraryError::no_entity(key))
    }

    /// The entities that go by a name, an alias or a surname, the likeliest first. It is quick enough to try on every
    /// run of words in a query.
    pub fn entities_named(&self, name: &str) -> Result<Vec<LibraryEntity>> {
        let mut found: Vec<(bool, LibraryEntity)> = Vec::new();
        let (as_person, as_other) = (Handle::of(&without_titles(name), true, ""), Handle::of(name, false, ""));
        for wanted in [Handle::parse(&as_person), Handle::parse(&as_other)] {
            let class = if wanted.is_person { "person" } else { "" };
            let start = match wanted.given {
                "" if wanted.is_person => format!("{}|{class}|", wanted.block),
                _ => wanted.to_string(),
            };
            let query = format!("{ENTITIES} WHERE handle >= ?1 AND handle < ?1 || char(1114111)");
            found.extend(self.connection.all(&query, [start], |row| Ok((false, LibraryEntity::of(row)?)))?);
            let query = format!("{ENTITIES} JOIN aliases ON entity = key WHERE alias = ?1");
            found.extend(self.connection.all(&query, [wanted.name()], |row| Ok((true, LibraryEntity::of(row)?)))?);
        }
        // An alias may be one slip of coreference, so it counts for less.
        let weight = |(is_alias, entity): &(bool, LibraryEntity)| entity.mentions * if *is_alias { 1 } else { 20 };
        found.sort_by(|a, b| weight(b).cmp(&weight(a)).then_with(|| (&a.1.name, a.1.key).cmp(&(&b.1.name, b.1.key))));
        let mut met = rustc_hash::FxHashSet::default();
        Ok(found.into_iter().map(|(_, entity)| entity).filter(|entity| met.insert(entity.key)).collect())
    }

    /// The `top` best known entities whose names have all of some words, or words that start so.
    fn entities_like(&self, words: &str, top: usize) -> Result<Vec<LibraryEntity>> {
        self.entities(&Filter::default(), words, None, top)
    }

    /// The entities that a user may mean by a name or by `#` and a key, the likeliest first. There is at least one.
    pub fn entities_meant(&self, name: &str) -> Result<Vec<LibraryEntity>> {
        if let Some(key) = name.strip_prefix('#').and_then(|key| key.parse().ok()) {
            return Ok(vec![self.entity(EntityKey(key))?]);
        }
        let mut found = self.entities_named(name)?;
        if found.is_empty() && !fold(name).is_empty() {
            let (folded, like) = (fold(name), self.entities_like(name, 100)?);
            let has = |entity: &LibraryEntity, word: &str| fold(&entity.name).split(' ').any(|own| own == word);
            found.extend(like.into_iter().filter(|entity| folded.split(' ').all(|word| has(entity, word))));
        }
        if found.is_empty() {
            let last = name.split_whitespace().last().filter(|last| !fold(last).is_empty());
            let near = last.map(|last| self.entities_like(last, 5)).transpose()?.unwrap_or_default();
            let near: Vec<String> = near.into_iter().map(|entity| entity.name).collect();
            return Err(LibraryError::unknown_among("entity", name, &near));
        }
        Ok(found)
    }

    /// The `top` entities by the number of their documents. Only those that pass the filter are counted.
    ///
    /// Their names must have all of `words`, or words that start so. Those that have them in another name come last.
    pub fn entities(
        &self,
        filter: &Filter,
        words: &str,
        r#type: Option<EntityType>,
        top: usize,
    ) -> Result<Vec<LibraryEntity>> {
        let (condition, mut values) = self.condition(filter)?;
        let counted = format!(
            "SELECT key, name, type, c.documents, c.mentions, latitude, longitude, kind, country, handle FROM (
                SELECT entity, count(DISTINCT document) AS documents, sum(mentions) AS mentions
                FROM documents d CROSS JOIN appearances ON document = d.key WHERE {condition} GROUP BY entity
            ) c JOIN entities ON key = entity"
        );
        let source = if values.is_empty() { ENTITIES } else { &counted };
        let query = format!(
            "{source} WHERE type = coalesce(?, type)
             AND (instr(handle, ?) OR name LIKE ? OR key IN (SELECT entity FROM aliases WHERE instr(alias, ?)))
             ORDER BY 4 DESC, 5 DESC, handle LIMIT ?"
        );
        let folded = fold(words);
        let longest = folded.split(' ').max_by_key(|word| word.len()).unwrap_or_default().to_owned();
        let limit = i64::try_from(top).ok().filter(|_| folded.is_empty()).unwrap_or(-1);
        values.extend([
            r#type.map(|it| it.to_string()).into(),
            longest.clone().into(),
            format!("%{longest}%").into(),
            // Only the aliases have a name that a user gave without its accents.
            longest.into(),
            limit.into(),
        ]);
        let has_all = |name: &str| folded.split(' ').all(|word| name.split(' ').any(|own| own.starts_with(word)));
        let (mut by_name, mut by_alias) = (Vec::new(), Vec::new());
        for entity in self.connection.all(&query, params_from_iter(values), LibraryEntity::of)? {
            if by_name.len() >= top {
                break;
            } else if has_all(&fold(&entity.name)) {
                by_name.push(entity);
            } else if by_alias.len() < top && self.aliases_of(entity.key)?.iter().any(|alias| has_all(alias)) {
                by_alias.push(entity);
            }
        }
        Ok(by_name.into_iter().chain(by_alias).take(top).collect())
    }

    /// An entity's other names, folded.
    fn aliases_of(&self, entity: EntityKey) -> Result<Vec<String>> {
        self.connection.all("SELECT alias FROM aliases WHERE entity = ?1", [entity], |row| row.get(0))
    }

    /// The names that an entity has in its documents, the commonest first.
    pub fn names_of(&self, entity: EntityKey) -> Result<Vec<String>> {
        let query = "SELECT name FROM appearances WHERE entity = ?1 GROUP BY name ORDER BY count(*) DESC, name";
        self.connection.all(query, [entity], |row| row.get(0))
    }

    /// The towns and points of interest in a circle that some document mentions, the nearest to its centre first.
    pub fn places_in(&self, Circle { centre, kilometres }: Circle) -> Result<Vec<LibraryEntity>> {
        let reach = kilometres / KILOMETRES_PER_DEGREE;
        let query = format!("{ENTITIES} WHERE latitude BETWEEN ?1 AND ?2");
        let band =
            self.connection.all(&query, [centre.latitude - reach, centre.latitude + reach], LibraryEntity::of)?;
        let measured = band.into_iter().filter_map(|place| {
            let distance = centre.kilometres_to(place.coordinates.filter(|_| !place.is_area)?);
            (distance <= kilometres).then_some((distance, place))
        });
        let mut places: Vec<(f64, LibraryEntity)> = measured.collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.key.cmp(&b.1.key)));
        Ok(places.into_iter().map(|(_, place)| place).collect())
    }

    /// Where an entity appears, in the order of the documents.
    pub fn appearances_of(&self, entity: EntityKey) -> Result<Vec<Appearance>> {
        let query = format!("{APPEARANCES} WHERE entity = ?1 ORDER BY document, number");
        let mut all = self.connection.all(&query, [entity], Appearance::of)?;
        let merging = Naming::merging(&self.connection)?;
        for own in all.chunk_by_mut(|a, b| a.document == b.document) {
            if merging.binary_search(&own[0].document).is_ok() {
                let naming = Naming::of(&self.connection, own[0].document)?;
                own.iter_mut().for_each(|it| it.number = naming.shown(it.number));
            }
        }
        Ok(united(all))
    }

    /// The library's entity for each of a document's named ones, with that one's index there.
    pub fn entities_in(&self, document: DocumentKey) -> Result<Vec<(usize, LibraryEntity)>> {
        let query = "SELECT key, e.name, e.type, documents, e.mentions, latitude, longitude, kind, country, number
                     FROM appearances CROSS JOIN entities e ON key = entity WHERE document = ?1 ORDER BY number";
        self.as_shown(query, document, 9, LibraryEntity::of)
    }

    /// The same with only their keys, which is far quicker.
    pub fn entity_keys_in(&self, document: DocumentKey) -> Result<Vec<(usize, EntityKey)>> {
        self.as_shown("SELECT entity, number FROM appearances WHERE document = ?1", document, 1, |row| row.get(0))
    }

    fn as_shown<T>(
        &self,
        query: &str,
        document: DocumentKey,
        number: usize,
        of: fn(&Row) -> Fetched<T>,
    ) -> Result<Vec<(usize, T)>> {
        let naming = Naming::of(&self.connection, document)?;
        let mut all = self.connection.all(query, [document], |row| Ok((naming.shown(row.get(number)?), of(row)?)))?;
        all.sort_by_key(|it| it.0);
        all.dedup_by_key(|it| it.0);
        Ok(all)
    }

    /// A document's named entities, in its order.
    pub fn appearances_in(&self, document: DocumentKey) -> Result<Vec<Appearance>> {
        let (query, naming) = (format!("{APPEARANCES} WHERE document = ?1"), Naming::of(&self.connection, document)?);
        let mut all = self.connection.all(&query, [document], Appearance::of)?;
        all.iter_mut().for_each(|it| it.number = naming.shown(it.number));
        Ok(united(all))
    }
}

/// Appearances in order, with those that a correction has given one number as one.
fn united(mut all: Vec<Appearance>) -> Vec<Appearance> {
    all.sort_by_key(|it| (it.document, it.number));
    all.dedup_by(|later, kept| {
        let is_same = (later.document, later.number) == (kept.document, kept.number);
        if is_same {
            kept.mentions += later.mentions;
            kept.sentences.append(&mut later.sentences);
            kept.sentences.sort_unstable();
            kept.sentences.dedup();
        }
        is_same
    });
    all
}
