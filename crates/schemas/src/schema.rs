//! What is learned.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::Role;
use taleweft_events::Slot;

use crate::{Example, Method};

/// The schemas of one corpus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schemas {
    /// How they were learned.
    pub method: Method,
    /// The documents that they were learned from.
    pub documents: u64,
    /// The best first, or in the order of the seeds that were given.
    pub schemas: Vec<Schema>,
}

/// Several verbs whose slots are shared out among typed roles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Schema {
    /// The verb that it grew from.
    pub seed: String,
    /// How firmly its verbs belong together. Scores compare within one method and corpus.
    pub score: f64,
    /// Its verbs in their usual order, each with any particle: `step_down`.
    pub verbs: Vec<String>,
    /// Its roles, those with the most slots first.
    pub roles: Vec<SchemaRole>,
    /// The seeds whose schemas were nearly this one.
    pub merged: Vec<String>,
    /// The documents of the corpus that tell it.
    pub documents: u64,
    /// Those that tell it best.
    pub examples: Vec<Example>,
}

/// The slots of a schema that one participant fills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SchemaRole {
    /// Its most telling filler, or what one who fills its slots is called. No two roles of a schema have one name.
    pub name: String,
    /// Its slots, in the order of the verbs.
    #[schemars(with = "Vec<String>")]
    pub slots: Vec<Slot>,
    /// The nouns that fill it, the likeliest first. A type in capitals (`PERSON`) stands for names and pronouns.
    pub fillers: Vec<String>,
}

/// A piece of a step as it is read out: "police", "charge", "suspect", "with", "murder".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Piece {
    /// A role, by its place in the schema.
    Role(usize),
    /// The verb with any particle.
    Verb(String),
    /// A preposition, or a stand-in for a subject that the documents leave out.
    Word(String),
}

impl Schemas {
    /// The first schema that has both verbs, and whether `first` usually comes before (`Less`) or after `second`.
    ///
    /// Verbs are written as in [`Slot::verb`].
    pub fn order(&self, first: &str, second: &str) -> Option<(&Schema, Ordering)> {
        self.schemas.iter().find_map(|schema| Some((schema, schema.place(first)?.cmp(&schema.place(second)?))))
    }
}

impl Schema {
    /// A verb's place in the usual order.
    pub fn place(&self, verb: &str) -> Option<usize> {
        self.verbs.iter().position(|known| known == verb)
    }

    /// One of the verbs with its roles, in the order of a sentence.
    pub fn step(&self, verb: &str) -> Vec<Piece> {
        let slots = self.roles.iter().enumerate().flat_map(|(at, role)| role.slots.iter().map(move |slot| (slot, at)));
        let mut slots: Vec<_> =
            slots.filter(|(slot, _)| slot.verb == verb).map(|(slot, at)| (&slot.role, at)).collect();
        slots.sort_by_key(|&(role, _)| (*role != Role::Iobj, role));
        let mut take = |role: Role| Some(slots.remove(slots.iter().position(|it| *it.0 == role)?).1);
        let mut pieces = if let Some(subject) = take(Role::Subj) {
            vec![Piece::Role(subject), Piece::Verb(verb.replace('_', " "))]
        } else if let Some(child) = (verb == "bear").then(|| take(Role::Dobj)).flatten() {
            // Nobody would know "someone bear actor" for a birth.
            vec![Piece::Role(child), Piece::Verb("is born".into())]
        } else {
            vec![Piece::Word("someone".into()), Piece::Verb(verb.replace('_', " "))]
        };
        for (role, at) in slots {
            if let Role::Prep(preposition) = role {
                pieces.push(Piece::Word(preposition.replace('_', " ")));
            }
            pieces.push(Piece::Role(at));
        }
        pieces
    }

    /// Each step as plain text: "police arrest suspect".
    pub fn steps(&self) -> Vec<String> {
        let text = |piece: Piece| match piece {
            Piece::Role(role) => self.roles[role].name.clone(),
            Piece::Verb(text) | Piece::Word(text) => text,
        };
        self.verbs.iter().map(|verb| self.step(verb).into_iter().map(text).collect::<Vec<_>>().join(" ")).collect()
    }
}
