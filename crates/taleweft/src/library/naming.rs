//! The entity that a user means by a name.

use taleweft_document::counted;
use taleweft_library::{Library, LibraryEntity, fold};

use crate::Error;

/// The one entity of a name, or of `#` and a key. Several are an error: a change must not rest on a guess.
pub fn only_entity(library: &Library, name: &str) -> Result<LibraryEntity, Error> {
    let entities = library.entities_meant(name)?;
    let exact: Vec<&LibraryEntity> = entities.iter().filter(|it| fold(&it.name) == fold(name)).collect();
    match (&exact[..], &entities[..]) {
        (&[only], _) | (_, [only]) => Ok(only.clone()),
        _ => {
            let fitting: Vec<String> = entities.iter().take(10).map(described).collect();
            Err(Error::WrongCall(format!("{name:?} fits {}; name one by # and its number", fitting.join(", "))))
        }
    }
}

/// An entity with what tells it from its namesakes: "Ada Orwin (#12, person, 3 documents)".
pub fn described(entity: &LibraryEntity) -> String {
    format!("{} (#{}, {}, {})", entity.name, entity.key, entity.r#type, counted(entity.documents, "document"))
}
