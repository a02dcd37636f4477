//! A predicate with its arguments, and the chain of slots that an entity fills.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{EventDate, Span, Stance, UnknownName};

/// A predicate with its arguments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    /// The verb, the copula, or the noun that names the event.
    pub word: usize,
    /// The verb's lemma. A light verb has its noun's: `walk` for "took a walk".
    pub verb: SmolStr,
    /// The noun that makes one event with a light verb: "walk" in "took a walk".
    #[serde(default)]
    pub noun: Option<usize>,
    /// The verb's particle: "up" in "put up".
    #[serde(default)]
    pub particle: Option<SmolStr>,
    /// Whether the text denies the event.
    pub negated: bool,
    /// Whether the clause is passive. Roles are deep either way.
    pub passive: bool,
    /// The lemma of its modal verb: "can", "must", "will".
    #[serde(default)]
    pub modality: Option<SmolStr>,
    /// Whether the text tells the event as one that took place or held.
    #[serde(default)]
    pub happened: bool,
    /// The entity that claims it. There is none for the text's own voice, or where the text names nobody.
    #[serde(default)]
    pub source: Option<usize>,
    /// How it is put forward. Release 0.1.0 gave events none.
    #[serde(default)]
    pub stance: Option<Stance>,
    /// Whether a noun names the event ("the arrest").
    #[serde(default)]
    pub nominal: bool,
    /// When it took place, if the document says.
    #[serde(default)]
    pub date: Option<EventDate>,
    /// Its place, from 0, among the document's events in the order of time. No two share one.
    #[serde(default)]
    pub time_rank: usize,
    /// Its arguments. Joined ones ("Ada and Bo") each stand apart, under the same role.
    pub arguments: Vec<Argument>,
}

/// One participant or circumstance of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Argument {
    /// What it is to the event.
    pub role: Role,
    /// Its head word.
    pub word: usize,
    /// The entity that it mentions, if any.
    pub entity: Option<usize>,
    /// Its head word with its compounds, as written: "getaway car".
    pub text: SmolStr,
    /// Its whole phrase: "the stolen getaway car".
    #[serde(default)]
    pub phrase: Span,
}

/// An argument's deep role: a passive's subject is its `Dobj`, and its agent its `Subj`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    /// `subj`
    Subj,
    /// `dobj`
    Dobj,
    /// `iobj`
    Iobj,
    /// `complement`
    Complement,
    /// `adverb`
    Adverb,
    /// `prep:` with the preposition
    Prep(SmolStr),
}

static PLAIN_ROLES: [(Role, &str); 5] = [
    (Role::Subj, "subj"),
    (Role::Dobj, "dobj"),
    (Role::Iobj, "iobj"),
    (Role::Complement, "complement"),
    (Role::Adverb, "adverb"),
];

impl Role {
    /// Whether this is a subject or an object, direct or indirect.
    pub fn is_core(&self) -> bool {
        matches!(self, Role::Subj | Role::Dobj | Role::Iobj)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Role::Prep(preposition) => write!(formatter, "prep:{preposition}"),
            _ => {
                PLAIN_ROLES.iter().filter(|(role, _)| role == self).try_for_each(|(_, name)| formatter.write_str(name))
            }
        }
    }
}

impl FromStr for Role {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        if let Some(preposition) = name.strip_prefix("prep:").filter(|rest| !rest.is_empty()) {
            return Ok(Role::Prep(preposition.into()));
        }
        let found = PLAIN_ROLES.iter().find(|(_, known)| *known == name);
        found.map(|(role, _)| role.clone()).ok_or_else(|| UnknownName {
            name: name.into(),
            what: "role",
            allowed: PLAIN_ROLES.each_ref().map(|(_, name)| *name).join(", ") + ", prep:WORD",
        })
    }
}

serde_as_text!(Role);

/// The slots that one entity fills, in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chain {
    /// Whose chain it is.
    pub entity: usize,
    /// What the entity does and undergoes.
    pub steps: Vec<Step>,
}

/// One event of a chain, with the entity's role in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    /// The event.
    pub event: usize,
    /// The entity's role.
    pub role: Role,
}
