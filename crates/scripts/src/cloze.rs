//! The narrative cloze test: hide a step of a held-out chain, and see where a model ranks it.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;

use crate::monitor::Part;
use crate::{Chain, Gap, Learner, Model, ModelKind, Monitor, ScriptError, Settings, Tally, WordVectors};

/// Documents are dealt into this many folds.
pub const FOLDS: usize = 10;
const THRESHOLD: u32 = 5;

/// One document of a test.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    /// Documents of one scenario are tested together.
    pub scenario: String,
    /// The document's id, which decides its fold.
    pub id: String,
    /// Its chains.
    pub chains: Vec<Chain>,
    /// The steps to hide, each as a chain and a place in it.
    pub tests: Vec<(usize, usize)>,
}

/// Which documents a model learns from before it is tested on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// A count model learns from all others of the scenario, and a trained model is tested on each fold in turn.
    LeaveOneOut,
    /// So many of the folds are tested, each after learning from all the others.
    Folds(usize),
}

/// A measure's mean over the scenarios, with a standard error that takes documents as the independent units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    /// The mean.
    pub value: f64,
    /// Unknown where a scenario has only one tested document.
    pub error: Option<f64>,
}

impl Measure {
    /// Half the width of the 95% confidence interval.
    pub fn margin(self) -> Option<f64> {
        self.error.map(|error| 1.96 * error)
    }

    /// For a difference, the two-sided chance of one so large between equally good models.
    pub fn p_value(self) -> Option<f64> {
        if self.value == 0.0 {
            return Some(1.0);
        }
        // Abramowitz and Stegun's formula 7.1.26 for erfc.
        let x = self.value.abs() / self.error? / std::f64::consts::SQRT_2;
        let t = 1.0 / (1.0 + 0.3275911 * x);
        let terms = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
        Some(terms.iter().fold(0.0, |sum, term| (sum + term) * t) * (-x * x).exp())
    }
}

/// The rank of each test, by scenario and document. An unseen answer's is infinite.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ranks(pub BTreeMap<String, Vec<Vec<f64>>>);

impl Ranks {
    /// Each scenario alone.
    pub fn scenarios(&self) -> impl Iterator<Item = (&str, Self)> {
        self.0.iter().map(|(name, ranks)| (name.as_str(), Self([(name.clone(), ranks.clone())].into())))
    }

    /// How many tests there were.
    pub fn tests(&self) -> usize {
        self.0.values().flatten().map(Vec::len).sum()
    }

    /// The share of answers that rank at `top` or better.
    pub fn recall(&self, top: usize) -> Measure {
        self.mean(|rank| f64::from(rank <= top as f64))
    }

    /// The mean of one over the rank.
    pub fn mean_reciprocal_rank(&self) -> Measure {
        self.mean(f64::recip)
    }

    /// How much greater the recall is than another model's, paired test by test. None if their tests differ.
    pub fn gain(&self, other: &Self, top: usize) -> Option<Measure> {
        let lengths = |ranks: &Self| ranks.0.values().flatten().map(Vec::len).collect::<Vec<_>>();
        let (mut gains, hit) = (self.clone(), |rank: f64| f64::from(rank <= top as f64));
        let pairs = gains.0.values_mut().flatten().flatten().zip(other.0.values().flatten().flatten());
        pairs.for_each(|(own, other)| *own = hit(*own) - hit(*other));
        (lengths(self) == lengths(other)).then(|| gains.mean(|gain| gain))
    }

    fn mean(&self, value: impl Fn(f64) -> f64) -> Measure {
        let (mut sum, mut variance) = (0.0, 0.0);
        for documents in self.0.values() {
            let totals =
                documents.iter().map(|ranks| (ranks.iter().map(|&it| value(it)).sum::<f64>(), ranks.len() as f64));
            let (total, tests) = totals.clone().fold((0.0, 0.0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
            let squares: f64 = totals.map(|(own, count)| ((own - count * total / tests) / tests).powi(2)).sum();
            sum += total / tests;
            variance += squares * documents.len() as f64 / (documents.len() as f64 - 1.0);
        }
        let scenarios = self.0.len() as f64;
        Measure { value: sum / scenarios, error: variance.is_finite().then(|| variance.sqrt() / scenarios) }
    }
}

/// Tests a model on the threads of the current rayon pool. The samples' order plays no part.
///
/// The network learns from all scenarios at once, and is never told a chain's scenario. Every other model is learned
/// for each scenario apart.
pub fn run(
    samples: &[Sample],
    settings: &Settings,
    split: Split,
    vectors: WordVectors,
    monitor: &Monitor,
) -> Result<Ranks, ScriptError> {
    run_from(None, samples, settings, split, vectors, monitor)
}

/// The same, where each network starts from another model's, which must not have seen the samples.
pub fn run_from(
    base: Option<&Model>,
    samples: &[Sample],
    settings: &Settings,
    split: Split,
    vectors: WordVectors,
    monitor: &Monitor,
) -> Result<Ranks, ScriptError> {
    let settings = Settings { min_documents: settings.min_documents.or(Some(THRESHOLD)), ..settings.clone() };
    let mut samples: Vec<&Sample> = samples.iter().filter(|sample| !sample.chains.is_empty()).collect();
    samples.sort_unstable();
    if samples.len() < 2 {
        return Err(ScriptError::NoTests);
    }
    let is_together = |a: &&Sample, b: &&Sample| a.scenario == b.scenario;
    samples.chunk_by_mut(is_together).for_each(|scenario| Rng::with_seed(0).shuffle(scenario));
    let groups: Vec<_> = samples.chunk_by(|a, b| settings.model == ModelKind::Network || is_together(a, b)).collect();
    let part = monitor.whole().one_of(groups.len());
    let test = |(number, samples): (usize, &&[&Sample])| {
        let first = groups[..number].iter().map(|group| group.len()).sum();
        Group { samples, first, settings: &settings, base, vectors }.test(split, part)
    };
    // All groups finish before any fails, so that the error does not depend on the threads.
    let outcomes: Vec<_> = groups.par_iter().enumerate().map(test).collect();
    let mut ranks = Ranks::default();
    for (samples, outcome) in groups.iter().zip(outcomes) {
        let mut tested = outcome?;
        tested.sort_by_key(|(number, _)| *number);
        for (number, own) in tested.into_iter().filter(|(_, own)| !own.is_empty()) {
            ranks.0.entry(samples[number].scenario.clone()).or_default().push(own);
        }
    }
    if ranks.0.is_empty() { Err(ScriptError::NoTests) } else { Ok(ranks) }
}

/// Documents that are learned from together.
struct Group<'a> {
    samples: &'a [&'a Sample],
    /// The first one's number among all documents, so that every model is tested on the same folds.
    first: usize,
    settings: &'a Settings,
    base: Option<&'a Model>,
    vectors: WordVectors,
}

impl Group<'_> {
    /// The number of each tested document, with its ranks.
    fn test(&self, split: Split, part: Part) -> Result<Vec<(usize, Vec<f64>)>, ScriptError> {
        let (count, is_counted) = (self.samples.len(), self.settings.model.is_counted());
        let (folds, stride): (Range<usize>, usize) = match split {
            Split::LeaveOneOut if is_counted => (0..count, count),
            Split::LeaveOneOut => (0..FOLDS, FOLDS),
            Split::Folds(folds) => (0..folds.min(FOLDS), FOLDS),
        };
        let part = part.one_of(folds.len());
        let whole = is_counted.then(|| self.learn(|_| true, Monitor::default().whole())).transpose()?;
        let test_fold = |fold: usize| {
            let is_held_out = |number: usize| (self.first + number) % stride == fold;
            let held_out: Vec<usize> = (0..count).filter(|&number| is_held_out(number)).collect();
            let model = match &whole {
                _ if count == 1 || held_out.is_empty() => part.finish().map(|()| None)?,
                Some(whole) => {
                    let mut tally = Tally::new(self.settings.clone())?;
                    held_out.iter().for_each(|&number| tally.add(&self.samples[number].chains));
                    part.finish()?;
                    Some(whole.without(&tally)?)
                }
                None => Some(self.learn(|number| !is_held_out(number), part)?),
            };
            let ranks = |number: usize| {
                let Sample { chains, tests, .. } = self.samples[number];
                let rank = |chain: &Chain, at: usize| model.as_ref()?.rank(&Gap::within(chain, at), &chain[at]);
                (number, tests.iter().map(|&(chain, at)| rank(&chains[chain], at).unwrap_or(f64::INFINITY)).collect())
            };
            Ok(held_out.into_par_iter().map(ranks).collect::<Vec<_>>())
        };
        let outcomes: Vec<Result<_, ScriptError>> = folds.into_par_iter().with_max_len(1).map(test_fold).collect();
        Ok(outcomes.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn learn(&self, is_taken: impl Fn(usize) -> bool, part: Part) -> Result<Model, ScriptError> {
        let mut learner = Learner::new(self.settings.clone())?.starting_from(self.base)?;
        let taken = (0..self.samples.len()).filter(|&number| is_taken(number));
        taken.for_each(|number| learner.add(&self.samples[number].chains));
        learner.train(self.vectors, part)
    }
}
