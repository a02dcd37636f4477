//! Scores for a gap from counts.

use std::sync::Arc;

use smol_str::SmolStr;

use super::estimate::{Estimate, margins};
use super::similar::Similar;
use super::{Counts, table_of};
use crate::gap::Side;
use crate::step::{arguments, form, substituted};
use crate::{Gap, ModelKind, ScriptError, Settings, WordVectors, slot_of};

/// The weight of each notation in a mixture of them, where pairs have 1.
const NOTATION_WEIGHT: f32 = 0.5;
/// Steps this near the gap are widened, and may share an entity with it.
const NEAR: usize = 2;

pub(crate) struct Scorer {
    estimates: Vec<Estimate>,
    /// Each slot's log probability where there is no context.
    pub unigrams: Vec<f32>,
    similar: Option<Arc<Similar>>,
}

/// One step of the context, as it is looked up.
struct Clue {
    table: usize,
    side: Side,
    name: Option<u32>,
    weight: f32,
}

impl Scorer {
    pub fn new(settings: &Settings, counts: &Counts, vectors: WordVectors) -> Result<Self, ScriptError> {
        let similar = (settings.model == ModelKind::Widened).then(|| Arc::new(Similar::new(counts, vectors)));
        Self { estimates: Vec::new(), unigrams: Vec::new(), similar }.with_counts(settings, counts)
    }

    /// The scorer for other counts of the same names.
    pub fn with_counts(&self, settings: &Settings, counts: &Counts) -> Result<Self, ScriptError> {
        let tables = if settings.model == ModelKind::Unigram { 0 } else { counts.tables.len() };
        let estimates = (0..tables).map(|table| Estimate::new(settings, counts, table)).collect::<Result<_, _>>()?;
        let mut weights: Vec<f64> = counts.slots.iter().map(|count| f64::from(count.steps)).collect();
        if settings.model == ModelKind::Unigram && settings.skip > 0 {
            let [firsts, seconds] = margins(&counts.tables[0], counts.names.list.len());
            weights = firsts.iter().zip(seconds).map(|(first, second)| first + second).take(weights.len()).collect();
        }
        let total = weights.iter().sum::<f64>().max(1.0);
        let unigrams = weights.iter().map(|weight| ((weight.max(0.5) / total) as f32).ln()).collect();
        Ok(Self { estimates, unigrams, similar: self.similar.clone() })
    }

    /// A score for each slot, and the total weights of the steps before and after the gap.
    pub fn scores(&self, settings: &Settings, counts: &Counts, gap: &Gap) -> (Vec<f32>, [f32; 2]) {
        if settings.model == ModelKind::Unigram || gap.around(settings.markers).next().is_none() {
            return (self.unigrams.clone(), [1.0, 0.0]);
        }
        if settings.model != ModelKind::Substitution {
            return self.sum(counts, &self.clues(settings, counts, gap, form));
        }
        // The missing event may involve any one of its neighbours' other entities, or none. The best case counts.
        let near = gap.around(false).filter(|&(_, distance, _)| distance <= NEAR);
        let mut entities: Vec<_> =
            near.flat_map(|(.., step)| arguments(step)).filter(|it| it.starts_with('#')).collect();
        entities.sort_unstable();
        entities.dedup();
        let case = |entity: &str| {
            self.sum(counts, &self.clues(settings, counts, gap, |step, _| substituted(step, |it| it == entity)))
        };
        let (mut best, weight) = case("");
        for entity in entities {
            best.iter_mut().zip(case(entity).0).for_each(|(best, score)| *best = best.max(score));
        }
        (best, weight)
    }

    fn clues(
        &self,
        settings: &Settings,
        counts: &Counts,
        gap: &Gap,
        form: impl Fn(&str, usize) -> Option<SmolStr>,
    ) -> Vec<Clue> {
        let is_flat = matches!(settings.model, ModelKind::Bigram | ModelKind::Pmi | ModelKind::OrderedPmi);
        let is_mixed = settings.model == ModelKind::Notations;
        let mut clues = Vec::new();
        for (side, distance, step) in gap.around(settings.markers) {
            let (weight, earlier) = (if is_flat { 1.0 } else { 1.0 / distance as f32 }, clues.len());
            for notation in 0..settings.counted_notations() {
                let (table, weight) = (table_of(notation, side), weight * if is_mixed { NOTATION_WEIGHT } else { 1.0 });
                clues.extend(form(step, notation).map(|it| Clue { table, side, name: counts.names.get(&it), weight }));
            }
            let name = counts.names.get(slot_of(step));
            if is_mixed || clues.len() == earlier {
                clues.push(Clue { table: 0, side, name, weight });
            }
            if let Some(similar) = self.similar.as_ref().filter(|_| distance <= NEAR) {
                // The rarer a verb, the more it borrows.
                let steps = name.and_then(|name| counts.slots.get(name as usize)).map_or(0, |count| count.steps);
                let weight = weight * 2.0 / (4.0 + steps as f32);
                let clue =
                    |&(name, cosine): &(u32, f32)| Clue { table: 0, side, name: Some(name), weight: weight * cosine };
                clues.extend(similar.to(slot_of(step)).iter().map(clue));
            }
        }
        clues
    }

    /// `Σ weight · log P(slot | step)` over the steps before, and `Σ weight · log P(step | slot)` over those after.
    fn sum(&self, counts: &Counts, clues: &[Clue]) -> (Vec<f32>, [f32; 2]) {
        let (mut scores, mut common) = (vec![0.0; counts.slots.len()], 0.0);
        let mut totals = vec![[0.0; 2]; self.estimates.len()];
        for &Clue { table, side, name, weight } in clues {
            totals[table][side as usize] += weight;
            let (Some(name), estimate, table) = (name, &self.estimates[table], &counts.tables[table]) else { continue };
            let mut add = |slot: u32, place: usize| {
                if let Some(score) = scores.get_mut(slot as usize) {
                    *score += weight * estimate.gains[place];
                }
            };
            if side == Side::Before {
                common += weight * estimate.rests[name as usize];
                table.row(name as usize).for_each(|place| add(table.pairs()[place].1, place));
            } else {
                common += weight * estimate.priors[name as usize];
                table.column(name as usize).for_each(|place| add(table.pairs()[place].0, place));
            }
        }
        for (estimate, [before, after]) in self.estimates.iter().zip(&totals) {
            for ((score, prior), rest) in scores.iter_mut().zip(&estimate.priors).zip(&estimate.rests) {
                *score += before * prior + after * rest;
            }
        }
        scores.iter_mut().for_each(|score| *score += common);
        (scores, [0, 1].map(|side| totals.iter().map(|total| total[side]).sum()))
    }
}
