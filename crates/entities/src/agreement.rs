//! An entity's gender and number, as the text refers to it.

use taleweft_document::{Document, Entity, EntityType, Gender, Number, Tree, Upos};

use crate::kind::{Kind, gender, plain, pronoun};
use crate::names::Name;

/// A gender is given only if the mentions that tell it are together worth more than this, each by its confidence.
const LEAST_EVIDENCE: f32 = 0.5;

/// Only pronouns, titles and nouns such as "widow" tell a gender. A first name does not.
pub(crate) fn set_agreement(document: &Document, tree: &Tree, entity: &mut Entity) {
    let (mut genders, mut numbers) = ([0.0; 2], [0.0; 2]);
    let is_person = entity.r#type == EntityType::Person;
    for mention in &entity.mentions {
        let word = &document.words[mention.head];
        let form = matches!(word.upos, Upos::Pron | Upos::Det).then(|| plain(document.form(mention.head)));
        let (own_gender, own_number) = match form.and_then(|form| pronoun(&form)) {
            Some((Kind::You, _)) => (None, None),
            Some((Kind::We | Kind::They, _)) => (None, Some(Number::Plural)),
            Some((Kind::I | Kind::HeOrShe | Kind::It, gender)) => (gender, Some(Number::Singular)),
            _ if word.upos == Upos::Cconj => (None, Some(Number::Plural)),
            _ => {
                let name = is_person.then(|| Name::new(document, tree, mention.head, entity.r#type));
                let told =
                    name.and_then(|name| name.map_or_else(|| gender(&plain(&word.lemma)), |it| gender(it.title?)));
                let number = match (word.feature("Number"), &*word.xpos) {
                    (Some("Plur"), _) | (_, "NNS" | "NNPS") => Some(Number::Plural),
                    (Some("Sing"), _) | (_, "NN" | "NNP") => Some(Number::Singular),
                    _ => None,
                };
                (told, number)
            }
        };
        own_gender.into_iter().for_each(|gender| genders[gender as usize] += mention.confidence);
        own_number.into_iter().for_each(|number| numbers[number as usize] += mention.confidence.max(0.1));
    }
    let gender =
        Gender::ALL.into_iter().find(|&it| genders[it as usize] > LEAST_EVIDENCE + 2.0 * genders[1 - it as usize]);
    let number = Number::ALL.into_iter().find(|&it| numbers[it as usize] > numbers[1 - it as usize]);
    (entity.gender, entity.number) = (gender, if entity.members.is_empty() { number } else { Some(Number::Plural) });
}
