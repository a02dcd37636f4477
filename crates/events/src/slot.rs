//! A verb with one role: the unit that scripts count.

use std::fmt;
use std::str::FromStr;

use taleweft_document::{Document, Event, Role, SmolStr, Step, serde_as_text};

/// A verb with one role, written `arrest:dobj`.
///
/// A particle and a denial change what a step means, so they are part of the verb: `give_up:subj`,
/// `not_convict:dobj`. Modals and a copula's complement are not: "could be tired" is `be:subj`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot {
    /// The verb's lemma, with any `not_` before it and any particle after it.
    pub verb: SmolStr,
    /// The role.
    pub role: Role,
}

impl Slot {
    /// One role of an event.
    pub fn new(event: &Event, role: Role) -> Self {
        let denial = if event.negated { "not_" } else { "" };
        let verb = match &event.particle {
            Some(particle) => token(&format!("{denial}{}_{particle}", event.verb)),
            None if event.negated => token(&format!("{denial}{}", event.verb)),
            None => token(&event.verb),
        };
        Self { verb, role }
    }

    /// One role of an event's lemma alone, without particle or denial, as published script models count it.
    pub fn bare(event: &Event, role: Role) -> Self {
        Self { verb: token(&event.verb), role }
    }

    /// The slot that a step of one of the document's chains fills.
    pub fn of_step(document: &Document, step: &Step) -> Self {
        Self::new(&document.events[step.event], step.role.clone())
    }
}

/// Text as one unit of a written step: without spaces, or the marks that the notations use.
pub(crate) fn token(text: &str) -> SmolStr {
    let is_break = |character: char| character.is_whitespace() || matches!(character, ':' | ',' | '(' | ')');
    if !text.is_empty() && !text.contains(is_break) {
        return text.into();
    }
    let parts: Vec<_> = text.split(is_break).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { "_".into() } else { parts.join("_").into() }
}

/// Text that is no [`Slot`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no slot; write a verb, a colon and a role (subj, dobj, iobj or prep:WORD), as in arrest:dobj")]
pub struct SlotError(String);

impl FromStr for Slot {
    type Err = SlotError;

    fn from_str(text: &str) -> Result<Self, SlotError> {
        let parts = text.split_once(':').filter(|(verb, _)| !verb.is_empty() && !text.contains(char::is_whitespace));
        let slot = parts.and_then(|(verb, role)| Some(Self { verb: verb.into(), role: role.parse().ok()? }));
        slot.ok_or_else(|| SlotError(text.into()))
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.verb, self.role)
    }
}

serde_as_text!(Slot);
