//! Which events are wanted, and which of them make a network.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Deserialize;
use taleweft_document::Stance;
use taleweft_events::{Actors, EventFilter, Groups};
use taleweft_network::NetworkOptions;
use taleweft_sources::parse_file;

use crate::{OptionError, one_of};

/// Which events are wanted.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Events {
    /// Only events with one of these verbs, in any form
    #[arg(long, value_name = "VERB,…", value_delimiter = ',')]
    pub verb: Vec<String>,

    /// Only events whose subject has these words in its name. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    pub subject: Vec<String>,

    /// Only events whose object has these words in its name. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    pub object: Vec<String>,

    /// Only events that the text tells as having happened
    #[arg(long)]
    pub happened: bool,

    /// Only what someone with these words in their name claims. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    pub source: Vec<String>,

    /// Only what others claim of someone with these words in their name. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    pub about: Vec<String>,

    /// Only events that are put forward in one of these ways
    #[arg(long, value_name = "STANCE,…", value_delimiter = ',', value_parser = one_of(&Stance::ALL))]
    pub stance: Vec<Stance>,

    /// Group the actors by type, by cluster, or by a file with a group on each line: "police: officer, detective"
    #[arg(long, value_name = "type|cluster|FILE", value_hint = ValueHint::FilePath)]
    pub actors: Option<PathBuf>,
}

impl Events {
    /// The report of such events.
    pub fn report(self) -> taleweft_reports::Events {
        let filter = EventFilter::default().verbs(self.verb).subjects(self.subject).objects(self.object);
        let filter = filter.sources(self.source).about(self.about).stances(self.stance);
        taleweft_reports::Events { filter, only_happened: self.happened }
    }

    /// How the actors are to be grouped, for `Pipeline::grouping`.
    pub fn actors(&self) -> Result<Option<Actors>, OptionError> {
        let Some(choice) = &self.actors else { return Ok(None) };
        Ok(Some(match choice.to_str() {
            Some("type") => Actors::Groups(Groups::Types),
            Some("cluster") => Actors::Clusters,
            _ => Actors::Groups(Groups::Listed(parse_file(choice, "as a list of groups")?)),
        }))
    }
}

/// What a network is made of.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Network {
    #[allow(missing_docs, reason = "a comment here would become the command's help")]
    #[command(flatten)]
    #[serde(flatten)]
    pub events: Events,

    /// Take in those who have no name
    #[arg(long)]
    pub unnamed: bool,

    /// Link each speaker to whom they speak to, by quotes and reported speech, in place of events
    #[arg(long, conflicts_with_all = ["verb", "subject", "object", "happened", "source", "about", "stance"])]
    pub speech: bool,

    /// Only edges with N events or more
    #[arg(long, value_name = "N", default_value_t = Network::default().min_weight)]
    pub min_weight: usize,
}

impl Default for Network {
    fn default() -> Self {
        Self { events: Events::default(), unnamed: false, speech: false, min_weight: 1 }
    }
}

impl From<Network> for NetworkOptions {
    fn from(Network { events, unnamed, speech, min_weight }: Network) -> Self {
        Self { events: events.report(), unnamed, speech, min_weight }
    }
}
