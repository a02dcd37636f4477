//! The arguments that choose events.

use clap::Args;
use taleweft::events::EventFilter;
use taleweft::reports;

#[derive(Args)]
pub struct EventArguments {
    /// Only events with one of these verbs, in any form
    #[arg(long, value_name = "VERB,…", value_delimiter = ',')]
    verb: Vec<String>,

    /// Only events whose subject has these words in its name. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    subject: Vec<String>,

    /// Only events whose object has these words in its name. Repeat it for alternatives
    #[arg(long, value_name = "WORDS")]
    object: Vec<String>,

    /// Only events that the text tells as having happened
    #[arg(long)]
    happened: bool,
}

impl EventArguments {
    pub fn events(self) -> reports::Events {
        let filter = EventFilter::default().verbs(self.verb).subjects(self.subject).objects(self.object);
        reports::Events { filter, only_happened: self.happened }
    }
}
