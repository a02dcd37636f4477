//! Photos on a topic. A photo is judged as a whole, since its caption may name the person and the model see the church.

use serde_json::Value;
use taleweft_document::{Fields, Vector};
use taleweft_lexicon::{Pos, lemmas, senses};
use taleweft_library::{Coordinates, DocumentKey, Filter, fold, picture_id};
use taleweft_story::{Credit, Place};

use crate::error::Result;
use crate::topic::Term;
use crate::{Engine, Hit, Query, Topic, keep_best, rounded};

/// What the image model sees counts for less than what someone has written.
const SEEN: f32 = 0.8;

/// The share of a score that comes from the caption's meaning, and the cosine from which that alone finds a photo.
const MEANING: f32 = 0.2;
const ALIKE: f32 = 0.5;

/// A photo is left out if it scores less than this share of the best one.
const LEAST_SHARE: f32 = 0.3;

struct Photo {
    key: DocumentKey,
    /// The folded words of its keywords and its place, between spaces.
    labels: String,
    shows: Vec<String>,
    cosine: f32,
}

impl Engine<'_> {
    /// The best photos on a topic, each with its caption.
    pub fn find_photos(&self, topic: &Topic, query: &Query) -> Result<Vec<Hit>> {
        let photos = self.photos(topic, query)?;
        let (mut scores, mut total) = (vec![0.0; photos.len()], f32::EPSILON);
        for term in &topic.terms {
            let (written, nouns) = (self.library.documents_having(&term.forms)?, nouns_of(term));
            let strength = |photo: &Photo| {
                let is_label = nouns.iter().any(|noun| photo.labels.contains(&format!(" {noun} ")));
                match is_label || written.binary_search(&photo.key).is_ok() {
                    true => 1.0,
                    false if term.is_proper => 0.0,
                    false => SEEN * f32::from(photo.shows.iter().any(|it| nouns.iter().any(|noun| names(noun, it)))),
                }
            };
            let strengths: Vec<f32> = photos.iter().map(strength).collect();
            let having = strengths.iter().filter(|&&strength| strength > 0.0).count();
            let weight = (1.0 + photos.len() as f32 / having.max(1) as f32).ln();
            scores.iter_mut().zip(strengths).for_each(|(score, strength)| *score += weight * strength);
            total += weight;
        }
        let found = photos.iter().zip(scores).filter(|(photo, score)| *score > 0.0 || photo.cosine > ALIKE);
        let relevance =
            |(photo, score): (&Photo, f32)| (photo.key, (1.0 - MEANING) * score / total + MEANING * photo.cosine);
        let mut found: Vec<_> = found.map(relevance).collect();
        keep_best(&mut found, query.top, |(_, relevance)| *relevance);
        let least = found.first().map_or(0.0, |(_, best)| LEAST_SHARE * best);
        found
            .into_iter()
            .filter(|it| it.1 >= least)
            .map(|(key, relevance)| self.photo_hit(key, relevance, topic))
            .collect()
    }

    /// Those that pass the query's filters. A photo is near a point if it names a place there, or was taken there.
    fn photos(&self, topic: &Topic, query: &Query) -> Result<Vec<Photo>> {
        let named = Query { documents: true, ..query.clone() };
        let (naming, anywhere) = (self.scope(&named)?, self.scope(&Query { near: None, ..named })?);
        let mut photos = Vec::new();
        for summary in self.library.summaries(&Filter { pictures: true, ..Filter::default() })? {
            let (key, fields) = (summary.key, summary.fields());
            let away = query.near.as_ref().zip(point_of(&fields)).map(|(near, own)| near.point().kilometres_to(own));
            let scope = if away.is_some_and(|away| away <= query.kilometres) { &anywhere } else { &naming };
            if self.catalog.position_among(key, &scope.allowed).is_none() {
                continue;
            }
            let meaning = Vector::mean(&self.library.vectors_of(key)?);
            if summary.sentences > 0 && !self.has_tone(query, &meaning)
                || summary.sentences == 0 && query.tone.is_some()
            {
                continue;
            }
            let labels = ["keywords", "place"].into_iter().flat_map(|name| texts(&fields, name)).map(fold);
            photos.push(Photo {
                key,
                labels: format!(" {} ", Vec::from_iter(labels).join(" ")),
                shows: texts(&fields, "shows").map(str::to_lowercase).collect(),
                cosine: if summary.sentences == 0 { 0.0 } else { topic.vector.cosine(&meaning.0).max(0.0) },
            });
        }
        Ok(photos)
    }

    fn photo_hit(&self, key: DocumentKey, relevance: f32, topic: &Topic) -> Result<Hit> {
        let source = self.source(key)?;
        let document = &source.document;
        let field = |name: &str| document.field(name).map(String::from);
        let taken_at = point_of(&document.fields).map(|Coordinates { latitude, longitude }| Place {
            name: field("place").unwrap_or_default(),
            latitude,
            longitude,
        });
        let date = document.date().map(Into::into);
        if !source.is_empty() {
            let caption = 0..(1..).find(|&sentence| !source.continues(sentence)).unwrap_or(1);
            let hit = self.hit(&source, caption, relevance, &topic.vector)?;
            return Ok(Hit { place: taken_at.or(hit.place), date: date.or(hit.date), ..hit });
        }
        Ok(Hit {
            document: document.id.clone(),
            score: rounded(relevance),
            relevance: rounded(relevance),
            picture: picture_id(&document.fields).map(String::from),
            place: taken_at,
            date,
            credit: Credit { title: field("title"), author: field("author"), date, ..Credit::default() },
            ..Hit::default()
        })
    }
}

fn point_of(fields: &Fields) -> Option<Coordinates> {
    Coordinates::new(fields.get("latitude")?.as_f64()?, fields.get("longitude")?.as_f64()?)
}

/// A field's text, or those of its list.
fn texts<'a>(fields: &'a Fields, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let values = fields.get(name).map(|it| it.as_array().map_or(std::slice::from_ref(it), Vec::as_slice));
    values.into_iter().flatten().filter_map(Value::as_str)
}

/// A term's folded forms, and their singulars.
fn nouns_of(term: &Term) -> Vec<String> {
    let singulars = term.forms.iter().flat_map(|form| lemmas(form, Pos::Noun));
    term.forms.iter().map(|form| &**form).chain(singulars).map(fold).collect()
}

/// Whether a noun names a kind of thing: as the head of its name, or in its commonest sense as a synonym.
fn names(noun: &str, kind: &str) -> bool {
    let head = kind.rsplit(' ').next().filter(|_| !kind.contains(" of "));
    let is_synonym = |own| senses(&kind.replace(' ', "_"), Pos::Noun).take(1).any(|other| other == own);
    head == Some(noun) || senses(noun, Pos::Noun).next().is_some_and(is_synonym)
}
