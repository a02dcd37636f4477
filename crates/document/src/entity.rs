//! Someone or something in a text, with all its mentions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_lexicon::words::PERSONAL_PRONOUNS;

use crate::Span;

named! {
    /// What kind of thing an entity is.
    EntityType, "entity type" {
        Person = "person", Place = "place", Organization = "organization", Time = "time", Event = "event",
        Abstract = "abstract", Object = "object", Substance = "substance", Animal = "animal", Plant = "plant",
    }
}

named! {
    /// An entity's gender, as the text's pronouns, titles and nouns give it.
    Gender, "gender" { Male = "male", Female = "female", }
}

named! {
    /// Whether a text speaks of an entity as one or as several.
    Number, "number" { Singular = "singular", Plural = "plural", }
}

/// Someone or something in a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Entity {
    /// Its fullest proper name, else its most frequent noun with its compounds, else its pronoun.
    pub name: String,
    /// Whether a user chose that name, which then stands for its other names wherever an event is told.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub renamed: bool,
    /// Its other proper names in the text, the commonest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// What kind of thing it is.
    pub r#type: EntityType,
    /// Its gender as the text refers to it, if the text tells.
    #[serde(default)]
    pub gender: Option<Gender>,
    /// Its number as the text refers to it, if the text tells.
    #[serde(default)]
    pub number: Option<Number>,
    /// The entities that a group ("Ada and Bo") is made of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<usize>,
    /// Its mentions in the text's order. There is at least one.
    pub mentions: Vec<Mention>,
}

impl Entity {
    /// An entity that has no name yet, and of which nothing else is known.
    pub fn unnamed(r#type: EntityType, mentions: Vec<Mention>) -> Self {
        let (name, aliases, members) = Default::default();
        Self { name, renamed: false, aliases, r#type, gender: None, number: None, members, mentions }
    }

    /// Gives it a name that a user chose. An earlier name that starts with a capital stays as an alias.
    pub fn call(&mut self, name: &str) {
        let old = std::mem::replace(&mut self.name, name.into());
        let is_proper = old.starts_with(char::is_uppercase) && !PERSONAL_PRONOUNS.has(&old.to_lowercase());
        self.aliases.retain(|alias| alias != name && *alias != old);
        self.aliases.splice(..0, (is_proper && old != name).then_some(old));
        self.renamed = true;
    }
}

/// One place where a text refers to an entity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mention {
    /// Where the whole phrase starts.
    pub start: usize,
    /// Where it ends.
    pub end: usize,
    /// The phrase's head word; for "Ada and Bo", the conjunction. A word heads one mention at most.
    pub head: usize,
    /// The probability that it means the entity as that is named. One that a user or another tool gave has 1.
    #[serde(default = "certain")]
    pub confidence: f32,
}

fn certain() -> f32 {
    1.0
}

impl Mention {
    /// The confidence from which a mention's entity is shown as a fact.
    pub const SURE: f32 = 0.95;

    /// Whether its entity may be shown as a fact: as a name in brackets, or with a step in someone's life.
    pub fn is_sure(&self) -> bool {
        self.confidence >= Self::SURE
    }

    /// Where the mention stands in the text.
    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end }
    }
}
