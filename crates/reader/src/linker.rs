//! Scores earlier mentions as each mention's antecedent. Starting a new entity scores 0.

use std::ops::Range;

use rayon::prelude::*;
use taleweft_entities::Link;
use taleweft_neural::{FormatError, Linear, Matrix, Norm, Quantized, Weights};

use crate::mention_vectors::Linkable;

/// How many earlier mentions a mention may link to.
pub(crate) const REACH: usize = 384;
/// How many of them at most get the full score.
const SHORTLIST: usize = 24;
/// The full score seldom lifts a link whose coarse score is this far below the best.
const MARGIN: f32 = 6.0;
const BUCKET_STARTS: [usize; 15] = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256];
const BUCKETS: usize = BUCKET_STARTS.len() + 1;
const MATCHES: usize = 3;
/// Mentions in one thread's task, and pairs in one product.
const TASK: usize = 384;
const BATCH: usize = 96;

pub(crate) struct Linker {
    project: Linear,
    norm: Norm,
    query: Linear,
    /// The coarse score for each distance in mentions.
    distances: Vec<f32>,
    matches: Vec<f32>,
    anaphor: Linear,
    antecedent: Linear,
    product: Linear,
    /// A vector for each bucket of mentions, each bucket of sentences, and each kind of match.
    features: Vec<Vec<f32>>,
    score: Matrix,
    bias: f32,
}

impl Linker {
    pub(crate) fn load(weights: &Weights, width: usize) -> Result<Self, FormatError> {
        let [inner, _] = weights.shape("linker.query.weight")?;
        let linear = |name: &str, inputs| Linear::load(weights, &format!("linker.{name}"), inner, inputs);
        let floats = |name: &str, shape: &[usize]| weights.floats(&format!("linker.{name}"), shape);
        let (count, by_bucket) = (2 * BUCKETS + MATCHES, floats("distance", &[BUCKETS])?);
        let (table, biases) = (floats("features.weight", &[inner, count])?, floats("features.bias", &[inner])?);
        // Every pair has exactly one bucket of mentions, so those carry the bias.
        let feature = |at: usize| {
            (0..inner).map(|row| table[row * count + at] + if at < BUCKETS { biases[row] } else { 0.0 }).collect()
        };
        let mut score = Matrix::zeros(inner, 1);
        score.set_column(0, floats("score.weight", &[1, inner])?);
        Ok(Self {
            project: linear("project", width)?,
            norm: Norm::load(weights, "linker.norm", inner, 1e-5)?,
            query: linear("query", inner)?,
            distances: (0..=REACH).map(|distance| by_bucket[bucket(distance)]).collect(),
            matches: floats("match", &[MATCHES])?,
            anaphor: linear("anaphor", inner)?,
            antecedent: linear("antecedent", inner)?,
            product: linear("product", inner)?,
            features: (0..count).map(feature).collect(),
            score,
            bias: floats("score.bias", &[1])?[0],
        })
    }

    /// Each piece's vector as a mention.
    pub(crate) fn vectors(&self, states: &Quantized) -> Matrix {
        self.norm.apply(self.project.apply(states))
    }

    /// The likely links of each mention from `first` on, best first.
    pub(crate) fn links(&self, mentions: &[Linkable], first: usize) -> Vec<Vec<Link>> {
        let tasks = (first..mentions.len()).into_par_iter().step_by(TASK);
        tasks.flat_map_iter(|start| self.links_of(mentions, start..mentions.len().min(start + TASK))).collect()
    }

    fn links_of(&self, mentions: &[Linkable], own: Range<usize>) -> Vec<Vec<Link>> {
        let first = own.start.saturating_sub(REACH);
        let reached = self.matrix(&mentions[first..own.end]);
        let antecedents = columns(&self.antecedent.apply(&reached.quantized()));
        let mut links = Vec::with_capacity(own.len());
        for start in own.clone().step_by(BATCH) {
            let batch = start..own.end.min(start + BATCH);
            let vectors = self.matrix(&mentions[batch.clone()]).quantized();
            let nearest = start.saturating_sub(REACH);
            let dots = self.query.apply(&vectors).dots(&reached, nearest - first..batch.end - first);
            links.extend(batch.clone().map(|at| {
                self.shortlist(mentions, at, dots.column(at - start).skip(at.saturating_sub(REACH) - nearest))
            }));

            let anaphors = columns(&self.anaphor.apply(&vectors));
            let lists = links[start - own.start..].iter_mut().zip(batch);
            let mut pairs: Vec<_> = lists.flat_map(|(list, at)| list.iter_mut().map(move |link| (at, link))).collect();
            for pairs in pairs.chunks_mut(BATCH) {
                self.rescore(mentions, pairs, |at, antecedent| {
                    (&anaphors[at - start], &antecedents[antecedent - first])
                });
            }
        }
        links.iter_mut().for_each(|list| sort(list));
        links
    }

    /// The best links by the coarse score, given the dot products with the mentions in reach, farthest first.
    fn shortlist(&self, mentions: &[Linkable], at: usize, dots: impl Iterator<Item = f32>) -> Vec<Link> {
        let (mut links, mut floor) = (Vec::new(), -MARGIN);
        for (antecedent, dot) in (at.saturating_sub(REACH)..at).zip(dots) {
            let matched = matches(&mentions[at], &mentions[antecedent]).into_iter().zip(&self.matches);
            let matched: f32 = matched.map(|(holds, &score)| if holds { score } else { 0.0 }).sum();
            let score = dot / 16.0 + self.distances[at - antecedent] + matched;
            if score >= floor {
                links.push(Link { antecedent, score });
                floor = floor.max(score - MARGIN);
            }
        }
        links.retain(|link| link.score >= floor);
        sort(&mut links);
        links[..links.len().min(SHORTLIST)].to_vec()
    }

    /// Adds the fine score to each link. `parts` gives the anaphor's and the antecedent's share of the hidden layer.
    fn rescore<'a>(
        &self,
        mentions: &[Linkable],
        pairs: &mut [(usize, &mut Link)],
        parts: impl Fn(usize, usize) -> (&'a [f32], &'a [f32]),
    ) {
        let inner = self.score.rows();
        let (mut products, mut hidden) = (Matrix::zeros(inner, pairs.len()), Matrix::zeros(inner, pairs.len()));
        let mut sum = Vec::with_capacity(inner);
        for (column, (at, link)) in pairs.iter().enumerate() {
            let (mention, earlier) = (&mentions[*at], &mentions[link.antecedent]);
            products.set_column(column, mention.vector.values().zip(earlier.vector.values()).map(|(a, b)| a * b));
            let (anaphor, antecedent) = parts(*at, link.antecedent);
            sum.clear();
            sum.extend(anaphor.iter().zip(antecedent).map(|(a, b)| a + b));
            let matched =
                matches(mention, earlier).into_iter().zip(2 * BUCKETS..).filter_map(|(holds, at)| holds.then_some(at));
            for feature in [bucket(at - link.antecedent), BUCKETS + bucket(mention.sentence - earlier.sentence)]
                .into_iter()
                .chain(matched)
            {
                sum.iter_mut().zip(&self.features[feature]).for_each(|(sum, value)| *sum += value);
            }
            hidden.set_column(column, sum.iter().copied());
        }
        self.product.add_to(&products.quantized(), &mut hidden);
        let scores = hidden.gelu().dots(&self.score, 0..1);
        for (column, (_, link)) in pairs.iter_mut().enumerate() {
            link.score += scores.get(0, column) + self.bias;
        }
    }

    fn matrix(&self, mentions: &[Linkable]) -> Matrix {
        let mut matrix = Matrix::zeros(self.score.rows(), mentions.len());
        for (column, mention) in mentions.iter().enumerate() {
            matrix.set_column(column, mention.vector.values());
        }
        matrix
    }
}

fn columns(matrix: &Matrix) -> Vec<Vec<f32>> {
    (0..matrix.columns()).map(|column| matrix.column(column).collect()).collect()
}

fn sort(links: &mut [Link]) {
    links.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(b.antecedent.cmp(&a.antecedent)));
}

fn bucket(distance: usize) -> usize {
    BUCKET_STARTS.partition_point(|&start| start <= distance)
}

fn matches(a: &Linkable, b: &Linkable) -> [bool; MATCHES] {
    [a.key == b.key, a.last_key == b.last_key, (a.key == b.last_key) | (a.last_key == b.key)]
}
