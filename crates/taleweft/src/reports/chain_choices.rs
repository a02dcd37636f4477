//! Which chains a user asks for, and in what notation.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use taleweft_events::{Arguments, ChainOptions, Notation, Order, Pairs, Roles, Selection, Supersenses};
use taleweft_scripts::{self as scripts, Settings};
use taleweft_sources::parse_file;

use super::Chains;
use crate::Error;

/// A notation that a user can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the notations of these names say it")]
pub enum NotationName {
    Pairs,
    Arguments,
    Supersenses,
    Roles,
}

impl NotationName {
    /// Every name.
    pub const ALL: [Self; 4] = [Self::Pairs, Self::Arguments, Self::Supersenses, Self::Roles];
}

impl std::fmt::Display for NotationName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

/// A user's choice of chains and their notation, for a report or for a script model.
#[derive(Clone, Debug, Default)]
pub struct ChainChoices {
    /// With none it is roles if they are given, and else pairs, or a script model's own.
    pub notation: Option<NotationName>,
    /// The file with the list of roles.
    pub roles: Option<PathBuf>,
    /// Which chains are kept.
    pub selection: Selection,
    /// What counts as a step.
    pub options: ChainOptions,
}

impl ChainChoices {
    /// The report of such chains.
    pub fn report(&self) -> Result<Chains, Error> {
        let notation: Box<dyn Notation> = match (self.notation()?, &self.roles) {
            (_, Some(file)) => Box::new(parse_file::<Roles>(file, "as a list of roles")?),
            (Some(scripts::Notation::Arguments), _) => Box::new(Arguments),
            (Some(scripts::Notation::Supersenses), _) => Box::new(Supersenses),
            _ => Box::new(Pairs),
        };
        Ok(Chains { notation, selection: self.selection, options: self.options })
    }

    /// A script model's settings, with such chains.
    pub fn applied_to(&self, mut settings: Settings) -> Result<Settings, Error> {
        if self.notation.is_some() || self.roles.is_some() {
            settings = settings.with_notation(self.notation()?);
        }
        let writing = &mut settings.writing;
        // A fault in the list is told here, with its file's name.
        self.report()?;
        writing.roles = self.roles.as_deref().map(|file| parse_file(file, "as a list of roles")).transpose()?;
        (writing.select, writing.by_time) = (self.selection.to_string(), self.options.order == Order::Time);
        (writing.nominal, writing.prepositions) = (self.options.nominal, self.options.prepositions);
        Ok(settings)
    }

    /// What a step's tuple holds. Pairs have none.
    fn notation(&self) -> Result<Option<scripts::Notation>, Error> {
        let wrong = |fault: &str| Err(Error::WrongCall(fault.into()));
        match (self.notation, &self.roles) {
            (None | Some(NotationName::Roles), Some(_)) => Ok(Some(scripts::Notation::Roles)),
            (Some(NotationName::Roles), None) => wrong("the notation roles needs a list of roles; name its file too"),
            (_, Some(_)) => wrong("a list of roles is only for the notation roles"),
            (None | Some(NotationName::Pairs), None) => Ok(None),
            (Some(NotationName::Arguments), None) => Ok(Some(scripts::Notation::Arguments)),
            (Some(NotationName::Supersenses), None) => Ok(Some(scripts::Notation::Supersenses)),
        }
    }
}
