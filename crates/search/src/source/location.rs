//! Where what a passage tells took place.

use taleweft_document::EntityType;
use taleweft_library::{Coordinates, Library, LibraryEntity};
use taleweft_story::Place;

use super::Source;
use crate::error::Result;

/// Where one of the library's entities lies, if it has coordinates.
pub fn place_of(entity: &LibraryEntity) -> Option<Place> {
    let Coordinates { latitude, longitude } = entity.coordinates?;
    Some(Place { name: entity.name.clone(), latitude, longitude })
}

impl Source {
    /// The place that a sentence puts something in, at or near: a town or a landmark if there is one.
    pub fn location(&self, library: &Library, sentence: usize) -> Result<Option<Place>> {
        let (document, mut found) = (&self.document, Vec::new());
        for (key, mention, entity) in self.named_in(sentence..sentence + 1) {
            let before =
                document.words_in(mention.span()).start.checked_sub(1).map(|word| document.form(word).to_lowercase());
            let locates =
                matches!(before.as_deref(), Some("in" | "at" | "to" | "near" | "outside" | "into" | "across"));
            // "The Republic of" and "Buckingham Palace" are not the towns of those names.
            let is_whole = document.words.get(mention.head + 1).is_none_or(|next| next.lemma != "of");
            if locates && is_whole && document.entities[entity].r#type != EntityType::Person {
                let is_all_of_it = |place: &Place| {
                    let written = self.name_at(mention.head).trim_end_matches(" City");
                    written.split(' ').count() <= place.name.split(' ').count() || place.in_gazetteer().is_none()
                };
                let place = place_of(&library.entity(key)?).filter(is_all_of_it);
                // What is said or sold to a country does not happen there, nor what a side clause puts in it.
                let is_main = document.words[mention.head].head.is_some_and(|verb| document.words[verb].head.is_none());
                found.extend(place.filter(|place| is_main && before.as_deref() != Some("to") || !place.is_area()));
            }
        }
        Ok(found.into_iter().min_by_key(Place::is_area))
    }
}
