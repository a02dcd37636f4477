//! The arguments that choose chains, and how they are written.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use taleweft::events::{ChainOptions, Order, Selection};
use taleweft::reports::{ChainChoices, NotationName};

use super::one_of;

#[derive(Args)]
pub struct ChainArguments {
    /// How to write each step [default: pairs]
    #[arg(long, value_name = "NOTATION", value_parser = one_of(&NotationName::ALL))]
    events: Option<NotationName>,

    /// The list for --events roles, with a role on each line: "bus staff: driver, conductor"
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, required_if_eq("events", "roles"))]
    roles: Option<PathBuf>,

    /// All chains of two steps or more, each document's longest, or the long ones of five or more
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = one_of(&Selection::ALL))]
    select: Selection,

    /// Count events that nouns name ("his arrest") as steps
    #[arg(long)]
    nominal: bool,

    /// Count objects of prepositions as steps
    #[arg(long)]
    prepositions: bool,

    /// Order the steps as the text tells them, or as they happened
    #[arg(long, value_enum, default_value_t = OrderName::Text)]
    order: OrderName,
}

#[derive(Clone, Copy, ValueEnum)]
enum OrderName {
    Text,
    Time,
}

impl ChainArguments {
    pub fn choices(&self) -> ChainChoices {
        let order = match self.order {
            OrderName::Text => Order::Text,
            OrderName::Time => Order::Time,
        };
        let options = ChainOptions { nominal: self.nominal, prepositions: self.prepositions, order };
        ChainChoices { notation: self.events, roles: self.roles.clone(), selection: self.select, options }
    }
}
