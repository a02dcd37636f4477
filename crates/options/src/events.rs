//! Which events are wanted, and which of them make a network.

use clap::Args;
use serde::Deserialize;
use taleweft_events::EventFilter;
use taleweft_network::NetworkOptions;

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
}

impl Events {
    /// The report of such events.
    pub fn report(self) -> taleweft_reports::Events {
        let filter = EventFilter::default().verbs(self.verb).subjects(self.subject).objects(self.object);
        taleweft_reports::Events { filter, only_happened: self.happened }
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
    #[arg(long, conflicts_with_all = ["verb", "subject", "object", "happened"])]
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
