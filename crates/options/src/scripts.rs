//! Which script model to learn, how to test it, and what to ask of it.

use std::num::NonZeroUsize;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer};
use taleweft_scripts::cloze::FOLDS;
use taleweft_scripts::{Chain, Discounting, ModelKind, Ranking, Sampling, ScriptError, Settings, Step};

use crate::parsing::as_word;
use crate::{Chains, OptionError, require};

/// Which script model to learn. What is left open depends on the kind of model.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Model {
    /// The kind of model
    #[arg(long, value_name = "NAME", default_value = Model::default().model.as_str(), value_parser = choice(ModelKind::ALL))]
    pub model: ModelKind,

    #[allow(missing_docs, reason = "a comment here would become the command's help")]
    #[command(flatten)]
    #[serde(flatten)]
    pub chains: Chains,

    /// Take each verb's lemma alone, without its particle or denial
    #[arg(long)]
    pub bare: bool,

    /// Rank slots from fewer documents last [default: 5; fewer when learning from under 200]
    #[arg(long, value_name = "N")]
    pub min_documents: Option<u32>,

    /// How many steps may stand between the two of a counted pair: a number, or all [default: by the model]
    #[arg(long, value_name = "N", value_parser = skip, help_heading = "Counts")]
    #[serde(deserialize_with = "skip_field")]
    pub skip: Option<usize>,

    /// Count a chain's start and end as steps, as weighted-bigram does
    #[arg(long, num_args = 0, default_missing_value = "true", help_heading = "Counts")]
    pub markers: Option<bool>,

    /// Don't count a chain's start and end
    #[arg(long, conflicts_with = "markers", help_heading = "Counts")]
    pub no_markers: bool,

    /// What is kept for unseen pairs [default: absolute for bigram, else witten-bell]
    #[arg(long, value_name = "NAME", value_parser = choice(Discounting::ALL), help_heading = "Counts")]
    pub discounting: Option<Discounting>,

    /// Use the unigram counts for unseen pairs only, as bigram does
    #[arg(long, num_args = 0, default_missing_value = "true", help_heading = "Counts")]
    pub backoff: Option<bool>,

    /// Use the unigram counts for all pairs, as the other models do
    #[arg(long, conflicts_with = "backoff", help_heading = "Counts")]
    pub interpolate: bool,

    /// What absolute or kneser-ney takes from each count [default: estimated]
    #[arg(long, value_name = "AMOUNT", help_heading = "Counts")]
    pub discount: Option<f64>,

    /// The share of adjacent counts in a mixture [default: tuned]
    #[arg(long, value_name = "SHARE", help_heading = "Counts")]
    pub mix: Option<f64>,

    /// The length of word2vec's vectors
    #[arg(long, value_name = "N", default_value_t = Model::default().dimensions, help_heading = "Training")]
    pub dimensions: usize,

    /// How far word2vec looks to each side
    #[arg(long, value_name = "N", default_value_t = Model::default().window, help_heading = "Training")]
    pub window: usize,

    /// The passes over the chains [default: by the corpus's size]
    #[arg(long, value_name = "N", help_heading = "Training")]
    pub epochs: Option<usize>,

    /// The same seed gives the same model
    #[arg(long, value_name = "N", default_value_t = Model::default().seed, help_heading = "Training")]
    pub seed: u64,

    /// Train on from the built-in model, general, or from a network's file
    #[arg(long, value_name = "MODEL", help_heading = "Training")]
    pub start_from: Option<String>,

    /// Train a network more on what comes next, and less on gaps in the middle
    #[arg(long, help_heading = "Training")]
    pub forward: bool,

    /// Keep a network's file small: coarser weights, and no rare slots or pairs
    #[arg(long, help_heading = "Training")]
    pub compact: bool,
}

impl Default for Model {
    fn default() -> Self {
        let Settings { model, discount, mix, min_documents, dimensions, window, epochs, seed, .. } =
            Settings::default();
        Self {
            model,
            chains: Chains::default(),
            bare: false,
            min_documents,
            skip: None,
            markers: None,
            no_markers: false,
            discounting: None,
            backoff: None,
            interpolate: false,
            discount,
            mix,
            dimensions,
            window,
            epochs,
            seed,
            start_from: None,
            forward: false,
            compact: false,
        }
    }
}

impl Model {
    /// The kind's usual settings, with these changes.
    pub fn settings(&self) -> Result<Settings, OptionError> {
        let mut usual = self.chains.applied_to(Settings::new(self.model))?;
        usual.writing.bare = self.bare;
        let &Self { discount, mix, min_documents, dimensions, window, epochs, seed, .. } = self;
        let settings = Settings {
            skip: self.skip.unwrap_or(usual.skip),
            markers: self.markers.unwrap_or(usual.markers && !self.no_markers),
            discounting: self.discounting.unwrap_or(usual.discounting),
            backoff: self.backoff.unwrap_or(usual.backoff && !self.interpolate),
            discount,
            mix,
            min_documents,
            dimensions,
            window,
            epochs,
            seed,
            start_from: self.start_from.clone(),
            forward: self.forward,
            compact: self.compact,
            ..usual
        };
        settings.check().map_err(|fault| OptionError::Invalid(fault.to_string()))?;
        Ok(settings)
    }
}

/// How to test a script model.
#[derive(Args, Clone, Debug, Default, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Cloze {
    /// Also test this model, with its usual settings, and compare the two test by test
    #[arg(long, value_name = "NAME", value_parser = choice(ModelKind::ALL), hide_possible_values = true)]
    pub against: Option<ModelKind>,

    /// How many of the ten folds to test [default: all of InScript, else 1]
    #[arg(long, value_name = "N")]
    pub folds: Option<usize>,
}

impl Cloze {
    /// The test of a model with these settings.
    pub fn test(&self, settings: Settings) -> Result<taleweft_prediction::Cloze, OptionError> {
        let Self { against, folds } = *self;
        require(folds.is_none_or(|it| (1..=FOLDS).contains(&it)), format!("the folds must be from 1 to {FOLDS}"))?;
        Ok(taleweft_prediction::Cloze { against: against.map(|model| settings.rival(model)), settings, folds })
    }
}

/// What to answer about a gap.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Predict {
    /// How many answers to give
    #[arg(long, value_name = "N", default_value_t = Predict::default().top)]
    pub top: NonZeroUsize,

    /// Whose chain to take from the sentences [default: the longest]
    #[arg(long, value_name = "NAME")]
    pub entity: Option<String>,

    /// How to rank the answers
    #[arg(long, value_name = "HOW", default_value = Ranking::default().as_str(), value_parser = choice(Ranking::ALL))]
    pub rank: Ranking,
}

impl Default for Predict {
    fn default() -> Self {
        Self { top: const { NonZeroUsize::new(10).unwrap() }, entity: None, rank: Ranking::default() }
    }
}

/// How to make up a chain.
#[derive(Args, Clone, Debug, Deserialize)]
#[group(skip)]
#[serde(default, deny_unknown_fields)]
pub struct Generate {
    /// How many steps to add
    #[arg(long, value_name = "N", default_value_t = Generate::default().steps)]
    pub steps: usize,

    /// Draw the steps at random; the same seed gives the same chain
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Under 1 favours likely steps, and over 1 unlikely ones
    #[arg(long, value_name = "NUMBER", default_value_t = Generate::default().temperature, requires = "seed")]
    pub temperature: f64,

    /// Whose chain to take from the sentences [default: the longest]
    #[arg(long, value_name = "NAME")]
    pub entity: Option<String>,

    /// How to choose each step
    #[arg(long, value_name = "HOW", default_value = Ranking::default().as_str(), value_parser = choice(Ranking::ALL))]
    pub rank: Ranking,
}

impl Default for Generate {
    fn default() -> Self {
        Self { steps: 8, seed: None, temperature: 1.0, entity: None, rank: Ranking::default() }
    }
}

impl Generate {
    /// Some steps, with those that a model adds to them.
    pub fn chain(&self, model: &taleweft_scripts::Model, start: &[Step]) -> Result<Chain, ScriptError> {
        model.generate_by(self.rank, start, self.steps, self.sampling())
    }

    /// How the steps are drawn, unless the best is always taken.
    pub fn sampling(&self) -> Option<Sampling> {
        self.seed.map(|seed| Sampling { seed, temperature: self.temperature })
    }
}

fn choice<T>(choices: &'static [(T, &str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = ScriptError> + Clone + Send + Sync,
{
    let names = choices.iter().map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

fn skip(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(Settings::SKIP_ALL) } else { text.parse().map_err(|_| "a skip is a number, or all") }
}

fn skip_field<'de, D: Deserializer<'de>>(field: D) -> Result<Option<usize>, D::Error> {
    as_word(field, skip)
}
