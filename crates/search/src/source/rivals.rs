//! Whether a "he" or "she" could be anyone else than coreference says.
//!
//! Coreference is seldom sure of a pronoun, and now and then sure of a wrong one. Writers keep a plain rule, though: a
//! pronoun goes on with the last subject that it fits. Where both agree, there is hardly ever a mistake.

use taleweft_document::{EntityType, Gender, Mention, Number, Upos};
use taleweft_lexicon::words::{FEMININE_PRONOUNS, MASCULINE_PRONOUNS};

use super::Source;

/// The most mentions that are looked back over.
const REACH: usize = 150;
/// A life of more sentences than this opens with a summary, in whose first sentences others only pass by.
const LONG_LIFE: usize = 60;
const SUMMARY: usize = 12;

impl Source {
    /// The gender of a word that is "he" or "she" in any case.
    pub(super) fn pronoun_gender(&self, word: usize) -> Option<Gender> {
        let form = (self.document.words[word].upos == Upos::Pron).then(|| self.document.form(word).to_lowercase())?;
        MASCULINE_PRONOUNS.has(&form).then_some(Gender::Male).or(FEMININE_PRONOUNS.has(&form).then_some(Gender::Female))
    }

    /// Whether no one else whom a "he" or "she" fits has been a subject since its entity last was one by name. In a
    /// life, each paragraph starts afresh with the person whose life it is.
    pub fn is_unrivalled(&self, pronoun: Mention, entity: usize) -> bool {
        let (document, words) = (&self.document, &self.document.words);
        let Some(gender) = self.pronoun_gender(pronoun.head) else { return false };
        let key = self.library_entity(entity);
        let is_hero = key.is_some() && key == self.subject;
        if is_hero && self.len() > LONG_LIFE && document.sentence_of(pronoun.head) < SUMMARY {
            return true;
        }
        let paragraph = (0..=document.sentence_of(pronoun.head)).rev().find(|&sentence| !self.continues(sentence));
        let start = paragraph.filter(|_| is_hero).map_or(0, |sentence| self.words_in(sentence).start);
        let is_object = matches!(words[pronoun.head].base_relation(), "obj" | "iobj");
        let before = &self.mentions[..self.mentions.partition_point(|(mention, _)| mention.head < pronoun.head)];
        for &(mention, other) in before.iter().rev().take(REACH) {
            let (word, rival) = (&words[mention.head], &document.entities[other]);
            let is_subject = word.base_relation() == "nsubj";
            if mention.head < start {
                return true;
            } else if other == entity || key.is_some() && self.library_entity(other) == key {
                if is_subject && word.upos == Upos::Propn {
                    return true;
                }
            } else if word.upos == Upos::Pron && word.feature("PronType") != Some("Rel") {
                if self.pronoun_gender(mention.head) == Some(gender) {
                    return false;
                }
            } else if is_subject
                && rival.r#type == EntityType::Person
                && rival.gender.is_none_or(|own| own == gender)
                && rival.number != Some(Number::Plural)
                // In "Brandt hired him", he is not Brandt.
                && !(is_object && word.head == words[pronoun.head].head)
            {
                return false;
            }
        }
        before.len() <= REACH
    }
}
