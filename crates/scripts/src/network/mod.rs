//! The default model: a few small networks that each turn the steps around a gap into a vector, and score slots by
//! their product with it. Their scores are averaged, and mixed with those of the counts.

mod features;
mod initialisation;
mod optimizer;
mod training;

use rayon::prelude::*;
use taleweft_neural::{Grid, add_scaled, vectorized};

use self::features::{Batch, Encoded, Features, Flank, GATES, PLACES, REACH, SEGMENTS};

use self::training::Lesson;
use crate::corpus::Corpus;
use crate::counts::Counts;
use crate::file::{Reader, Writer};
use crate::monitor::Part;
use crate::{Gap, ScriptError, Settings, Step, WordVectors};

const WIDTH: usize = 64;
const INPUT: usize = SEGMENTS * WIDTH;
const HIDDEN: usize = 256;
const QUERY: usize = WIDTH + GATES;
/// Each trains on a thread of its own, so their number and not the threads' decides the result.
const MEMBERS: usize = 2;
/// How many of a corpus's slots, verbs and words get vectors.
const MOST_FEATURES: usize = 20_000;
const COMPACT_FEATURES: usize = 14_000;
/// The share of the counts in a score.
const MIX: f32 = 0.2;

pub(crate) struct Network {
    features: Features,
    slots: Vec<Encoded>,
    /// The logarithm of each slot's count, which the networks only correct.
    priors: Vec<f32>,
    members: Vec<Member>,
}

/// One network's weights, or their gradients.
#[derive(Default)]
struct Member {
    inputs: Vec<f32>,
    hidden: Vec<f32>,
    query: Vec<f32>,
    outputs: Vec<f32>,
}

/// What each layer makes of a batch.
#[derive(Default)]
struct Layers {
    input: Vec<f32>,
    hidden: Vec<f32>,
    query: Vec<f32>,
}

impl Member {
    fn sizes(features: &Features) -> [usize; 4] {
        [(features.names.list.len() + PLACES) * WIDTH, INPUT * HIDDEN, HIDDEN * QUERY, features.of_slots * WIDTH]
    }

    fn from_parts([inputs, hidden, query, outputs]: [Vec<f32>; 4]) -> Self {
        Self { inputs, hidden, query, outputs }
    }

    /// `drop` may hide values of the input and of the hidden layer.
    fn apply(&self, batch: &Batch, layers: &mut Layers, mut drop: impl FnMut(&mut [f32])) {
        let Layers { input, hidden, query } = layers;
        input.clear();
        input.resize(batch.gaps * INPUT, 0.0);
        vectorized(
            #[inline(always)]
            || {
                for &(segment, row, weight) in &batch.terms {
                    add_scaled(row_of(input, segment), weight, &self.inputs[row as usize * WIDTH..]);
                }
            },
        );
        drop(input);
        Grid::new(input, INPUT).multiply(Grid::new(&self.hidden, HIDDEN), hidden);
        hidden.iter_mut().for_each(|value| *value = value.max(0.0));
        drop(hidden);
        // The first unit is always on, and so gives the next layer its bias.
        hidden.iter_mut().step_by(HIDDEN).for_each(|value| *value = 1.0);
        Grid::new(hidden, HIDDEN).multiply(Grid::new(&self.query, QUERY), query);
    }
}

#[inline(always)]
fn row_of(table: &mut [f32], row: u32) -> &mut [f32] {
    &mut table[row as usize * WIDTH..][..WIDTH]
}

impl Network {
    fn untrained(features: Features, counts: &Counts) -> Self {
        let slots = counts.names.list[..counts.slots.len()].iter().map(|slot| features.encode(slot, &counts.names));
        let priors = counts.slots.iter().map(|count| (count.steps.max(1) as f32).ln()).collect();
        Self { slots: slots.collect(), priors, features, members: Vec::new() }
    }

    pub fn train(
        settings: &Settings,
        counts: &Counts,
        corpus: &Corpus,
        base: Option<&Self>,
        vectors: WordVectors,
        part: Part,
    ) -> Result<Self, ScriptError> {
        let most = if settings.compact { COMPACT_FEATURES } else { MOST_FEATURES };
        let network = Self::untrained(Features::of_corpus(corpus, most, base.map(|base| &base.features)), counts);
        let lesson = Lesson::new(&network, settings, counts, corpus, base, vectors);
        let teach = |member: usize| {
            lesson.teach(member, settings.seed.wrapping_mul(31).wrapping_add(member as u64), part.one_of(MEMBERS))
        };
        let members = (0..MEMBERS).into_par_iter().map(teach).collect::<Result<_, _>>()?;
        Ok(Self { members, ..network })
    }

    /// The same networks, with the slots of other counts as their answers.
    pub fn answering(self, counts: &Counts) -> Self {
        Self { members: self.members, ..Self::untrained(self.features, counts) }
    }

    /// `counted` is what the counts make of the gap, with the total weights of its two sides.
    pub fn scores(&self, counts: &Counts, gap: &Gap, (counted, weights): (Vec<f32>, [f32; 2])) -> Vec<f32> {
        let encode = |step: &Step| self.features.encode(step, &counts.names);
        let before: Vec<_> = gap.before.iter().rev().take(REACH).map(encode).collect();
        let after: Vec<_> = gap.after.iter().take(REACH).map(encode).collect();
        let flanks = [(&before, gap.starts), (&after, gap.ends)];
        let flanks = flanks.map(|(steps, is_whole)| Flank { steps: steps.iter().map(Some).collect(), is_whole });
        let (mut batch, mut layers) = (Batch::default(), Layers::default());
        batch.add(&self.features, &flanks, true);

        let (mut scores, share) = (self.priors.clone(), 1.0 / self.members.len() as f32);
        let (mut sums, mut products) = (vec![0.0; self.features.of_slots], Vec::new());
        for member in &self.members {
            member.apply(&batch, &mut layers, |_| {});
            let (query, gates) = layers.query.split_at(WIDTH);
            Grid::new(query, WIDTH).multiply(Grid::new(&member.outputs, WIDTH).transposed(), &mut products);
            add_scaled(&mut sums, share, &products);
            batch.repeats.iter().for_each(|&(_, slot, gate)| scores[slot as usize] += share * gates[gate as usize]);
        }
        for ((score, slot), counted) in scores.iter_mut().zip(&self.slots).zip(counted) {
            let own = *score + slot.rows(false).iter().map(|&row| sums[row as usize]).sum::<f32>();
            *score = (1.0 - MIX) * own + MIX * counted / (weights[0] + weights[1]).sqrt();
        }
        scores
    }

    pub fn write(&self, file: &mut Writer, is_compact: bool) {
        let write = if is_compact { Writer::coarse_floats } else { Writer::floats };
        file.names(&self.features.names);
        for Member { inputs, hidden, query, outputs } in &self.members {
            [inputs, hidden, query, outputs].into_iter().for_each(|weights| write(file, weights));
        }
    }

    pub fn read(file: &mut Reader, counts: &Counts, is_compact: bool) -> Result<Self, ScriptError> {
        let read = if is_compact { Reader::coarse_floats } else { Reader::floats };
        let mut network = Self::untrained(Features::new(file.names()?), counts);
        for _ in 0..MEMBERS {
            let [inputs, hidden, query, outputs] = Member::sizes(&network.features).map(|size| read(file, size));
            network.members.push(Member::from_parts([inputs?, hidden?, query?, outputs?]));
        }
        Ok(network)
    }
}
