//! From counts to ranked schemas.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use taleweft_document::SmolStr;
use taleweft_lexicon::words::{EMPTY_VERBS, GENERAL_VERBS};
use taleweft_lexicon::{Pos, lemmas};

use crate::count_index::{CountIndex, Draft};
use crate::counts::{Kind, Term};
use crate::grow::Grower;
use crate::labelling::Labeller;
use crate::paper::Paper;
use crate::{Counts, Method, Outline, Schema, Schemas, roles};

/// The paper's seeds are in 3,000 to 50,000 of about a million documents.
const PAPER_SEEDS: [f64; 2] = [0.003, 0.05];
/// The fewest documents of a seed that nobody asked for, and the most such seeds.
const FEWEST_DOCUMENTS: f64 = 3.0;
const MOST_SEEDS: usize = 2000;
/// The fewest verbs of a schema that nobody asked for.
const FEWEST_VERBS: usize = 3;
/// Below this share of the best score, the default method's schemas are verbs that merely met.
const LEAST_SHARE: f64 = 0.3;

/// What to learn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The method that made the counts.
    pub method: Method,
    /// Verbs in any form ("arrested", "step down") that each get a schema. With none, the corpus chooses.
    pub seeds: Vec<String>,
    /// The most verbs of a schema, from 2 to [`Options::MOST_VERBS`].
    pub verbs: usize,
}

impl Options {
    /// The largest schema.
    pub const MOST_VERBS: usize = 12;
}

impl Default for Options {
    fn default() -> Self {
        Self { method: Method::default(), seeds: Vec::new(), verbs: 6 }
    }
}

/// What the documents gave too little for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortfall {
    /// A seed that is not in the counts.
    #[error("no schema for {0:?}: the documents do not have this verb")]
    Unknown(String),
    /// A seed that the default method does not count.
    #[error("no schema for {0:?}: this verb goes with everything")]
    Empty(String),
    /// A seed whose schema has no other verb.
    #[error("{seed:?} stands alone: in its {documents} document(s), no verb goes with it more often than by chance")]
    Alone {
        /// The verb.
        seed: String,
        /// The documents that have it. A long one counts once for each scene.
        documents: u64,
    },
    /// There is no schema at all.
    #[error("no schemas: in {0} document(s), no verbs go together more often than by chance; add more on the topic")]
    TooLittle(u64),
}

/// The schemas of all the counts, as yet without examples, and what they were too few for.
///
/// Given seeds keep their order. Otherwise the best schema is first, and near-duplicates are merged into it.
pub fn learn(counts: &Counts, options: &Options) -> (Schemas, Vec<Shortfall>) {
    Drafts::new(counts, options).finish(&Counts::default())
}

/// Schemas whose verbs are chosen. With two passes over the outlines they give what [`learn`] gives, from far fewer
/// counts.
pub struct Drafts {
    method: Method,
    index: CountIndex,
    /// Each with the seeds that were merged into it.
    drafts: Vec<(Draft, Vec<Term>)>,
    shortfalls: Vec<Shortfall>,
    /// Their verbs by name, and each two that one of them has.
    verbs: FxHashMap<SmolStr, Term>,
    pairs: FxHashSet<[Term; 2]>,
}

impl Drafts {
    /// Chooses the verbs by the sum of [`Counts::of_bonds`].
    pub fn new(bonds: &Counts, options: &Options) -> Self {
        let (index, size) = (CountIndex::new(bonds), options.verbs.clamp(2, Options::MOST_VERBS));
        let (method, mut shortfalls) = (options.method, Vec::new());
        let mut seeds = if options.seeds.is_empty() { frequent_verbs(&index, method) } else { Vec::new() };
        for seed in &options.seeds {
            match find_seed(&index, seed) {
                Ok(verb) if seeds.contains(&verb) => {}
                Ok(verb) => seeds.push(verb),
                Err(shortfall) => shortfalls.push(shortfall),
            }
        }
        let grow_all = |grow: &(dyn Fn(Term) -> Draft + Sync)| seeds.par_iter().map(|&seed| grow(seed)).collect();
        let drafts: Vec<Draft> = match method {
            Method::Careful => {
                let grower = Grower::new(&index);
                grow_all(&|seed| grower.grow(seed, size))
            }
            Method::Paper => {
                let paper = Paper::new(&index);
                grow_all(&|seed| paper.grow(seed, size))
            }
        };
        let drafts = if options.seeds.is_empty() {
            distinct(drafts, size, method)
        } else {
            shortfalls.extend(drafts.iter().filter(|draft| draft.verbs.len() == 1).map(|draft| Shortfall::Alone {
                seed: index.name(draft.verbs[0]).to_string(),
                documents: index.count(Kind::Verb, &draft.verbs) as u64,
            }));
            drafts.into_iter().map(|draft| (draft, Vec::new())).collect()
        };
        let (mut verbs, mut pairs) = (FxHashMap::default(), FxHashSet::default());
        for (draft, _) in &drafts {
            for &verb in &draft.verbs {
                verbs.insert(index.name(verb).clone(), verb);
                pairs.extend(draft.verbs.iter().map(|&other| [verb, other]));
            }
        }
        Self { method, index, drafts, shortfalls, verbs, pairs }
    }

    /// What one of the same documents tells of these verbs' order and roles.
    pub fn details(&self, outline: &Outline) -> Counts {
        Counts::of_details(outline, self.method, |verb| self.verbs.get(verb).copied(), &self.pairs)
    }

    /// The schemas, by the sum of [`Drafts::details`].
    pub fn finish(self, details: &Counts) -> (Schemas, Vec<Shortfall>) {
        let Self { method, mut index, drafts, mut shortfalls, .. } = self;
        index.add_details(details);
        let labeller = Labeller::new(&index, method);
        let schema = |(mut draft, merged): (Draft, Vec<Term>)| {
            if method == Method::Careful {
                draft.roles = roles::share_out(&index, &draft.verbs);
            }
            let merged = merged.iter().map(|&seed| index.name(seed).to_string()).collect();
            Schema { merged, ..labeller.schema(&draft) }
        };
        let schemas: Vec<Schema> = drafts.into_par_iter().map(schema).collect();
        let documents = index.total(Kind::Documents) as u64;
        if schemas.is_empty() && shortfalls.is_empty() {
            shortfalls.push(Shortfall::TooLittle(documents));
        }
        (Schemas { method, documents, schemas }, shortfalls)
    }
}

/// The most frequent first.
fn frequent_verbs(index: &CountIndex, method: Method) -> Vec<Term> {
    let [fewest, most] = PAPER_SEEDS.map(|share| share * index.total(Kind::Documents));
    let is_seed = |verb: Term, count: f64| match method {
        Method::Careful => count >= fewest / 3.0 && !GENERAL_VERBS.has(index.name(verb)),
        // In a small corpus a twentieth is too few to learn from.
        Method::Paper => count > fewest && count < most.max(100.0),
    };
    let verbs = index.rows(Kind::Verb, &[]).map(|([verb, ..], count)| (verb, count));
    let mut seeds: Vec<_> = verbs.filter(|&(verb, count)| count >= FEWEST_DOCUMENTS && is_seed(verb, count)).collect();
    seeds.sort_by(|a, b| b.1.total_cmp(&a.1));
    seeds.into_iter().take(MOST_SEEDS).map(|(verb, _)| verb).collect()
}

fn find_seed(index: &CountIndex, seed: &str) -> Result<Term, Shortfall> {
    let forms = verb_forms(seed);
    forms.iter().find_map(|form| index.verb(form)).ok_or_else(|| {
        if forms.iter().any(|form| EMPTY_VERBS.has(form)) {
            Shortfall::Empty(seed.into())
        } else {
            Shortfall::Unknown(seed.into())
        }
    })
}

/// What a verb as a user writes it may be in a schema: "Stepped down" is `step_down`.
pub(crate) fn verb_forms(verb: &str) -> Vec<String> {
    let verb = verb.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
    let (first, rest) = verb.split_at(verb.find('_').unwrap_or(verb.len()));
    let lemmas = lemmas(first, Pos::Verb).into_iter().map(|lemma| format!("{lemma}{rest}"));
    [verb.clone()].into_iter().chain(lemmas).collect()
}

/// Ranks drafts, and merges each into the first better one that has half of its verbs or more.
fn distinct(mut drafts: Vec<Draft>, size: usize, method: Method) -> Vec<(Draft, Vec<Term>)> {
    drafts.retain(|draft| draft.verbs.len() >= FEWEST_VERBS.min(size));
    drafts.sort_by(|a, b| b.score.total_cmp(&a.score));
    let least = drafts.first().map_or(0.0, |best| best.score * LEAST_SHARE);
    drafts.retain(|draft| method == Method::Paper || draft.score >= least);
    let mut kept: Vec<(Draft, Vec<Term>)> = Vec::new();
    for draft in drafts {
        let shared = |better: &Draft| draft.verbs.iter().filter(|verb| better.verbs.contains(verb)).count();
        match kept.iter_mut().find(|(better, _)| shared(better) * 2 >= draft.verbs.len().max(3)) {
            Some((_, merged)) => merged.push(draft.verbs[0]),
            None => kept.push((draft, Vec::new())),
        }
    }
    kept
}
