//! Which model is learned, and from what kind of steps.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ScriptError;

/// Declares an enum whose variants have one name on the command line, in JSON and in model files.
macro_rules! choices {
    ($about:literal $type:ident { $($variant:ident = $name:literal: $help:literal,)+ }) => {
        #[doc = $about]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub enum $type {
            $(#[doc = $help] #[serde(rename = $name)] $variant,)+
        }

        impl $type {
            /// Each choice, with its name and a line about it.
            pub const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $help),)+];

            /// The name that users give.
            pub fn as_str(self) -> &'static str {
                Self::ALL[self as usize].1
            }
        }

        impl std::str::FromStr for $type {
            type Err = ScriptError;

            fn from_str(name: &str) -> Result<Self, ScriptError> {
                let unknown = || ScriptError::Settings(format!("{name:?} is none of: {}", [$($name),+].join(", ")));
                Self::ALL.iter().find(|choice| choice.1 == name).map(|choice| choice.0).ok_or_else(unknown)
            }
        }
    };
}

choices! {
    "A kind of script model." ModelKind {
        Network = "network": "Small neural networks mixed with counts: the most accurate",
        Unigram = "unigram": "The commonest slots, whatever the chain",
        Bigram = "bigram": "Counts of pairs, with all steps weighing the same",
        WeightedBigram = "weighted-bigram": "Counts of neighbours, with near steps weighing more",
        Mixture = "mixture": "weighted-bigram on a tuned mixture of adjacent and skip counts",
        Widened = "widened": "weighted-bigram with its context widened by similar verbs",
        Substitution = "substitution": "weighted-bigram on tuples whose entities are variables",
        Notations = "notations": "weighted-bigram on pairs, arguments and supersenses at once",
        Pmi = "pmi": "Pointwise mutual information, in any order",
        OrderedPmi = "ordered-pmi": "Pointwise mutual information, in the chain's order",
        Word2vec = "word2vec": "Skip-gram vectors, scored by their cosine to the context's sum",
    }
}

choices! {
    "How some probability is kept for pairs that were never seen." Discounting {
        Absolute = "absolute": "The same amount from each count",
        WittenBell = "witten-bell": "More where a step has many different successors",
        KneserNey = "kneser-ney": "Modified Kneser-Ney",
    }
}

choices! {
    "What a step's tuple holds." Notation {
        Arguments = "arguments": "The arguments' head words",
        Details = "details": "Those, then the other words that depend on the verb, and what the chain's entity is",
        Supersenses = "supersenses": "The arguments' supersenses",
        Roles = "roles": "Their roles in a scenario",
        Entities = "entities": "`x` for the chain's entity, and `#` with a number for each other one",
    }
}

choices! {
    "How answers are ranked." Ranking {
        Lift = "lift": "By how much likelier the chain makes them, with the chain's own verbs last",
        Probability = "probability": "By their probability, which puts the commonest verbs first",
    }
}

#[allow(clippy::derivable_impls, reason = "the macro's variants take no attributes")]
impl Default for Ranking {
    fn default() -> Self {
        Self::Lift
    }
}

impl ModelKind {
    /// Whether the model is a function of counts alone, so that its parts add up.
    pub fn is_counted(self) -> bool {
        !matches!(self, Self::Network | Self::Word2vec)
    }
}

/// How documents become steps. A model keeps this, so that a question in plain text is written as its chains were.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Writing {
    /// The tuples that follow each slot. Pairs have none.
    pub notations: Vec<Notation>,
    /// The list of roles, for that notation.
    pub roles: Option<String>,
    /// Which chains are taken: `all`, `longest` or `long`.
    pub select: String,
    /// Whether events that nouns name are steps.
    pub nominal: bool,
    /// Whether objects of prepositions are steps.
    pub prepositions: bool,
    /// Whether steps are in the order in which they happened, and not as the text tells them.
    pub by_time: bool,
    /// Whether a verb is its lemma alone, without particle or denial.
    pub bare: bool,
}

impl Writing {
    /// The notations in a word: `pairs`, `arguments+supersenses`.
    pub fn name(&self) -> String {
        let names: Vec<_> = self.notations.iter().map(|notation| notation.as_str()).collect();
        if names.is_empty() { "pairs".into() } else { names.join("+") }
    }
}

/// All that decides what is learned from some documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The kind of model.
    pub model: ModelKind,
    /// How its steps are written.
    pub writing: Writing,
    /// How many steps may stand between the two of a counted pair.
    pub skip: usize,
    /// Whether a chain's start and end count as steps.
    pub markers: bool,
    /// How counts are discounted.
    pub discounting: Discounting,
    /// Whether only unseen pairs draw on the unigram counts. Otherwise the two are interpolated.
    pub backoff: bool,
    /// What absolute and Kneser-Ney discounting take from a count. Without it, the counts tell.
    pub discount: Option<f64>,
    /// The share of adjacent counts in a mixture. Without it, it is tuned.
    pub mix: Option<f64>,
    /// Slots from fewer documents rank after all others. Without it: 5, and less with under 200 documents.
    pub min_documents: Option<u32>,
    /// The length of word2vec's vectors.
    pub dimensions: usize,
    /// How far word2vec looks to each side.
    pub window: usize,
    /// The passes of training. Without it, the corpus's size decides.
    pub epochs: Option<usize>,
    /// Where training's random numbers start.
    pub seed: u64,
    /// The model whose networks training starts from: `general`, or a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_from: Option<String>,
    /// Whether a network trains mostly on what comes next, and less on gaps in the middle of a chain.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forward: bool,
    /// Whether a network's file is kept small, with weights of 8 bits and without rare slots, words and pairs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub compact: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(ModelKind::Network)
    }
}

impl Settings {
    /// The largest skip. It stands for "all", and keeps the cost of a novel's chains linear.
    pub const SKIP_ALL: usize = 100;

    /// A model with its usual settings, which are the thesis's where it has that model.
    pub fn new(model: ModelKind) -> Self {
        use ModelKind::*;
        let notations = match model {
            Network => vec![Notation::Details],
            Substitution => vec![Notation::Entities],
            Notations => vec![Notation::Arguments, Notation::Supersenses],
            _ => Vec::new(),
        };
        let writing = Writing {
            notations,
            roles: None,
            select: "all".into(),
            nominal: false,
            prepositions: false,
            by_time: false,
            bare: false,
        };
        Self {
            model,
            writing,
            skip: match model {
                Bigram | Pmi | OrderedPmi => Self::SKIP_ALL,
                Mixture | Network => 2,
                _ => 0,
            },
            markers: !matches!(model, Unigram | Bigram | Pmi | OrderedPmi | Word2vec),
            discounting: if model == Bigram { Discounting::Absolute } else { Discounting::WittenBell },
            backoff: model == Bigram,
            discount: None,
            mix: None,
            min_documents: None,
            dimensions: 200,
            window: 1,
            epochs: None,
            seed: 1,
            start_from: None,
            forward: false,
            compact: false,
        }
    }

    /// Writes steps in a notation, or as pairs. A mixture of notations gains it beside its own.
    pub fn with_notation(mut self, notation: Option<Notation>) -> Self {
        let notations = &mut self.writing.notations;
        if self.model != ModelKind::Notations {
            notations.clear();
        }
        notations.extend(notation.filter(|notation| !notations.contains(notation)));
        self
    }

    /// Another model with its usual settings, on the same chains, so that the two can be compared test by test.
    pub fn rival(&self, model: ModelKind) -> Self {
        let usual = Self::new(model);
        let writing = Writing { notations: usual.writing.notations.clone(), ..self.writing.clone() };
        Self { writing, min_documents: self.min_documents, ..usual }
    }

    /// Refuses what is out of range, or makes no sense together.
    pub fn check(&self) -> Result<(), ScriptError> {
        let notations = &self.writing.notations;
        let most_notations = if self.model == ModelKind::Notations { 3 } else { 1 };
        let rules = [
            (self.skip <= Self::SKIP_ALL, "the skip must be from 0 to 100"),
            (self.discount.is_none_or(|it| it > 0.0 && it < 1.0), "the discount must lie between 0 and 1"),
            (
                self.discount.is_none() || self.discounting != Discounting::WittenBell,
                "a fixed discount is for absolute and kneser-ney discounting",
            ),
            (self.mix.is_none_or(|it| (0.0..=1.0).contains(&it)), "the mix must be from 0 to 1"),
            ((1..=1024).contains(&self.dimensions), "the dimensions must be from 1 to 1024"),
            ((1..=100).contains(&self.window), "the window must be from 1 to 100"),
            (self.epochs.is_none_or(|it| (1..=10_000).contains(&it)), "the epochs must be from 1 to 10,000"),
            (self.start_from.is_none() || self.model == ModelKind::Network, "only a network can start from another"),
            (
                !(self.compact || self.forward) || self.model == ModelKind::Network,
                "only a network can be compact or forward",
            ),
            (notations.len() <= most_notations, "this model cannot mix so many notations"),
            (
                (self.model == ModelKind::Substitution) == notations.contains(&Notation::Entities),
                "the substitution model has a notation of its own, which no other model takes",
            ),
        ];
        rules.iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, rule)| Err(ScriptError::Settings((*rule).into())))
    }

    /// Slots from fewer of so many documents rank after all others.
    pub(crate) fn threshold(&self, documents: u32) -> u32 {
        self.min_documents.unwrap_or((1 + documents / 50).min(5))
    }

    /// How many of the notations are counted. Trained models read the tuples themselves.
    pub(crate) fn counted_notations(&self) -> usize {
        if self.model.is_counted() && self.model != ModelKind::Unigram { self.writing.notations.len() } else { 0 }
    }
}
