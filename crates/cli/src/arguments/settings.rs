//! The arguments that choose a script model.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use taleweft::scripts::{Discounting, ModelKind, ScriptError, Settings};

use super::ChainArguments;
use crate::failure::Failure;

#[derive(Args)]
pub struct SettingsArguments {
    /// The kind of model
    #[arg(long, value_name = "NAME", default_value = "network", value_parser = choice(ModelKind::ALL))]
    model: ModelKind,

    #[command(flatten)]
    chains: ChainArguments,

    /// Take each verb's lemma alone, without its particle or denial
    #[arg(long)]
    bare: bool,

    /// Rank slots from fewer documents last [default: 5; fewer when learning from under 200]
    #[arg(long, value_name = "N")]
    min_documents: Option<u32>,

    /// How many steps may stand between the two of a counted pair: a number, or all [default: by the model]
    #[arg(long, value_name = "N", value_parser = skip, help_heading = "Counts")]
    skip: Option<usize>,

    /// Count a chain's start and end as steps, as weighted-bigram does
    #[arg(long, help_heading = "Counts")]
    markers: bool,

    /// Don't count a chain's start and end
    #[arg(long, conflicts_with = "markers", help_heading = "Counts")]
    no_markers: bool,

    /// What is kept for unseen pairs [default: absolute for bigram, else witten-bell]
    #[arg(long, value_name = "NAME", value_parser = choice(Discounting::ALL), help_heading = "Counts")]
    discounting: Option<Discounting>,

    /// Use the unigram counts for unseen pairs only, as bigram does
    #[arg(long, help_heading = "Counts")]
    backoff: bool,

    /// Use the unigram counts for all pairs, as the other models do
    #[arg(long, conflicts_with = "backoff", help_heading = "Counts")]
    interpolate: bool,

    /// What absolute or kneser-ney takes from each count [default: estimated]
    #[arg(long, value_name = "AMOUNT", help_heading = "Counts")]
    discount: Option<f64>,

    /// The share of adjacent counts in a mixture [default: tuned]
    #[arg(long, value_name = "SHARE", help_heading = "Counts")]
    mix: Option<f64>,

    /// The length of word2vec's vectors
    #[arg(long, value_name = "N", default_value_t = Settings::default().dimensions, help_heading = "Training")]
    dimensions: usize,

    /// How far word2vec looks to each side
    #[arg(long, value_name = "N", default_value_t = Settings::default().window, help_heading = "Training")]
    window: usize,

    /// The passes over the chains [default: by the corpus's size]
    #[arg(long, value_name = "N", help_heading = "Training")]
    epochs: Option<usize>,

    /// The same seed gives the same model
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed, help_heading = "Training")]
    seed: u64,
}

impl SettingsArguments {
    pub fn settings(&self) -> Result<Settings, Failure> {
        let mut usual = self.chains.choices().applied_to(Settings::new(self.model))?;
        usual.writing.bare = self.bare;
        Ok(Settings {
            skip: self.skip.unwrap_or(usual.skip),
            markers: self.markers || (usual.markers && !self.no_markers),
            discounting: self.discounting.unwrap_or(usual.discounting),
            backoff: self.backoff || (usual.backoff && !self.interpolate),
            discount: self.discount,
            mix: self.mix,
            min_documents: self.min_documents,
            dimensions: self.dimensions,
            window: self.window,
            epochs: self.epochs,
            seed: self.seed,
            ..usual
        })
    }
}

pub fn choice<T>(choices: &'static [(T, &str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = ScriptError> + Clone + Send + Sync,
{
    let names = choices.iter().map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

fn skip(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(Settings::SKIP_ALL) } else { text.parse().map_err(|_| "write a number, or all") }
}
