//! Which chains a user asks for, and in what notation.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Deserialize;
use taleweft_events::{Arguments, ChainOptions, Details, Notation, Order, Pairs, Roles, Selection, Supersenses};
use taleweft_scripts::{self as scripts, Settings};
use taleweft_sources::parse_file;

use crate::{OptionError, one_of};

taleweft_document::named! {
    /// A notation that a user can name.
    NotationName, "notation" {
        Pairs = "pairs",
        Arguments = "arguments",
        Details = "details",
        Supersenses = "supersenses",
        Roles = "roles",
    }
}

/// Which chains to take and how to write them, for a report or for a script model.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Chains {
    /// How to write each step [default: pairs, and details for a network]
    #[arg(long, value_name = "NOTATION", value_parser = one_of(&NotationName::ALL))]
    pub events: Option<NotationName>,

    /// The list for --events roles, with a role on each line: "bus staff: driver, conductor"
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, required_if_eq("events", "roles"))]
    pub roles: Option<PathBuf>,

    /// All chains of two steps or more, each document's longest, or the long ones of five or more
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = one_of(&Selection::ALL))]
    pub select: Selection,

    /// Count events that nouns name ("his arrest") as steps
    #[arg(long)]
    pub nominal: bool,

    /// Count objects of prepositions as steps
    #[arg(long)]
    pub prepositions: bool,

    /// Order the steps as the text tells them, or as they happened
    #[arg(long, default_value_t, value_parser = one_of(&Order::ALL))]
    pub order: Order,
}

impl Chains {
    /// The report of such chains.
    pub fn report(&self) -> Result<taleweft_reports::Chains, OptionError> {
        let notation: Box<dyn Notation> = match (self.notation()?, &self.roles) {
            (_, Some(file)) => Box::new(parse_file::<Roles>(file, "as a list of roles")?),
            (Some(scripts::Notation::Arguments), _) => Box::new(Arguments),
            (Some(scripts::Notation::Details), _) => Box::new(Details),
            (Some(scripts::Notation::Supersenses), _) => Box::new(Supersenses),
            _ => Box::new(Pairs),
        };
        let options = ChainOptions { nominal: self.nominal, prepositions: self.prepositions, order: self.order };
        Ok(taleweft_reports::Chains { notation, selection: self.select, options })
    }

    /// A script model's settings, with such chains.
    pub(crate) fn applied_to(&self, mut settings: Settings) -> Result<Settings, OptionError> {
        if self.events.is_some() || self.roles.is_some() {
            settings = settings.with_notation(self.notation()?);
        }
        let writing = &mut settings.writing;
        // A fault in the list is told here, with its file's name.
        self.report()?;
        writing.roles = self.roles.as_deref().map(|file| parse_file(file, "as a list of roles")).transpose()?;
        (writing.select, writing.by_time) = (self.select.to_string(), self.order == Order::Time);
        (writing.nominal, writing.prepositions) = (self.nominal, self.prepositions);
        Ok(settings)
    }

    /// What a step's tuple holds. Pairs have none.
    fn notation(&self) -> Result<Option<scripts::Notation>, OptionError> {
        let wrong = |fault: &str| Err(OptionError::Invalid(fault.into()));
        match (self.events, &self.roles) {
            (None | Some(NotationName::Roles), Some(_)) => Ok(Some(scripts::Notation::Roles)),
            (Some(NotationName::Roles), None) => wrong("the notation roles needs a list of roles; name its file too"),
            (_, Some(_)) => wrong("a list of roles is only for the notation roles"),
            (None | Some(NotationName::Pairs), None) => Ok(None),
            (Some(NotationName::Arguments), None) => Ok(Some(scripts::Notation::Arguments)),
            (Some(NotationName::Details), None) => Ok(Some(scripts::Notation::Details)),
            (Some(NotationName::Supersenses), None) => Ok(Some(scripts::Notation::Supersenses)),
        }
    }
}
