//! Which quotes are wanted.

use clap::Args;
use serde::Deserialize;

use crate::{OptionError, require};

/// Which quotes are wanted.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Quotes {
    /// Only what this speaker says: words of a name, or in the library also # and an entity's number
    #[arg(long, value_name = "NAME")]
    pub speaker: Option<String>,

    /// Only the speakers' own words, without reported speech
    #[arg(long)]
    pub direct: bool,
}

impl Quotes {
    /// The report of such quotes.
    pub fn report(self) -> Result<taleweft_reports::Quotes, OptionError> {
        let is_name = self.speaker.as_ref().is_none_or(|name| name.contains(char::is_alphanumeric));
        require(is_name, "a speaker's name needs letters or digits")?;
        Ok(taleweft_reports::Quotes { speaker: self.speaker, only_direct: self.direct })
    }
}
