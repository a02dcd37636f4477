//! Trains one network to fill gaps in the corpus's own chains.

use fastrand::Rng;
use taleweft_neural::{Grid, add_scaled, softmax, vectorized};

use super::features::{Batch, Encoded, Features, Flank, PLACES, REACH};
use super::initialisation::first_vectors;
use super::optimizer::{Optimizer, Pace};
use super::{HIDDEN, INPUT, Layers, Member, Network, QUERY, WIDTH, row_of};
use crate::corpus::Corpus;
use crate::counts::Counts;
use crate::file::{coarse, rounded};
use crate::monitor::Part;
use crate::{ScriptError, Settings, WordVectors};

const BATCH: usize = 128;
/// About how many slots a batch's answers compete with, besides one another.
const RIVALS: f32 = 256.0;
/// The passes over a corpus of 30,000 steps. A larger one gets fewer.
const EPOCHS: f32 = 16.0;
const RATE: f32 = 0.003;
const DECAY: f32 = 0.1;
/// The share of the layers' values, and of the steps around a gap, that are hidden at random.
const DROPOUT: f32 = 0.4;
const HIDDEN_STEPS: f32 = 0.2;
/// The length of a word's first vector in the table of inputs, where in that of outputs it is 1.
const FIRST_LENGTH: f32 = 4.0;
const FEWEST_UPDATES: usize = 200;
/// A corpus of more steps is passed over too seldom to be learned by heart, and gets less dropout.
const LARGE: f32 = 300_000.0;
const LIGHT_DROPOUT: f32 = 0.25;
const USUAL: Hiding = Hiding { nothing_after: 0.1, cut: 0.1, no_arguments: 0.25 };
const FORWARD: Hiding = Hiding { nothing_after: 0.35, cut: 0.25, no_arguments: 0.15 };

/// How often a side is hidden or cut short, and how often the arguments are hidden, as they are in users' questions.
#[derive(Clone, Copy)]
struct Hiding {
    nothing_after: f32,
    cut: f32,
    no_arguments: f32,
}

/// What all members learn from.
pub(super) struct Lesson<'a> {
    network: &'a Network,
    base: Option<&'a Network>,
    corpus: &'a Corpus,
    /// Each different step of the corpus.
    steps: Vec<Encoded>,
    first_vectors: Vec<f32>,
    /// Each slot's chance to be drawn as a rival, and its prior less the logarithm of its chance to be in a batch.
    rivals: Vec<(f32, f32)>,
    updates: usize,
    hiding: Hiding,
    dropout: f32,
    is_compact: bool,
}

impl<'a> Lesson<'a> {
    pub fn new(
        network: &'a Network,
        settings: &Settings,
        counts: &Counts,
        corpus: &'a Corpus,
        base: Option<&'a Network>,
        vectors: WordVectors,
    ) -> Self {
        let size = corpus.steps.len() as f32;
        let steps = |slot: usize| if counts.is_answer(slot) { counts.slots[slot].steps as f32 } else { 0.0 };
        let total: f32 = (0..counts.slots.len()).map(|slot| steps(slot).powf(0.75)).sum();
        let rival = |(slot, prior): (usize, &f32)| {
            let drawn = (2.0 * RIVALS * steps(slot).powf(0.75) / total).min(1.0);
            let absent = f64::from(1.0 - drawn) * (1.0 - f64::from(steps(slot) / size)).powi(BATCH as i32);
            (drawn, prior - (1.0 - absent).ln() as f32)
        };
        let batches = |epochs: f32| (epochs * size / BATCH as f32).ceil() as usize;
        let usual = batches((EPOCHS * (30_000.0 / size).powf(0.4)).clamp(1.0, 30.0)).max(FEWEST_UPDATES);
        Self {
            network,
            base,
            corpus,
            steps: corpus.names.list.iter().map(|step| network.features.encode(step, &counts.names)).collect(),
            first_vectors: first_vectors(&network.features, &base.unwrap_or(network).features, vectors),
            rivals: network.priors.iter().enumerate().map(rival).collect(),
            updates: settings.epochs.map_or(usual, |epochs| batches(epochs as f32)),
            hiding: if settings.forward { FORWARD } else { USUAL },
            dropout: if size > LARGE { LIGHT_DROPOUT } else { DROPOUT },
            is_compact: settings.compact,
        }
    }

    pub fn teach(&self, member: usize, seed: u64, part: Part) -> Result<Member, ScriptError> {
        let mut pupil = Pupil::new(self, Rng::with_seed(seed));
        if let Some(base) = self.base {
            pupil.weights.take_over(&self.network.features, &base.members[member % base.members.len()], &base.features);
        }
        let (mut places, mut next): (Vec<u32>, _) = ((0..self.corpus.steps.len() as u32).collect(), 0);
        for update in 0..self.updates {
            let mut batch = [0; BATCH];
            for place in &mut batch {
                if next == 0 {
                    pupil.random.shuffle(&mut places);
                }
                (*place, next) = (places[next] as usize, (next + 1) % places.len());
            }
            let done = update as f32 / self.updates as f32;
            pupil.learn(&batch, update, (20.0 * done + 0.05).min(1.0 - done));
            part.one_of(self.updates).finish()?;
        }
        let Member { inputs, hidden, query, outputs } = pupil.weights;
        Ok(Member::from_parts([inputs, hidden, query, outputs].map(if self.is_compact { coarse } else { rounded })))
    }
}

impl Member {
    /// Copies another network's layers, and its rows to those of the same names.
    fn take_over(&mut self, features: &Features, base: &Self, known: &Features) {
        (self.hidden, self.query) = (base.hidden.clone(), base.query.clone());
        let rows = known.names.list.iter().filter_map(|name| features.names.get(name));
        let rows = rows.chain((features.names.list.len() as u32..).take(PLACES));
        for (table, known) in [(&mut self.inputs, &base.inputs), (&mut self.outputs, &base.outputs)] {
            rows.clone().zip(known.chunks_exact(WIDTH)).for_each(|(row, it)| row_of(table, row).copy_from_slice(it));
        }
    }
}

struct Pupil<'a> {
    lesson: &'a Lesson<'a>,
    random: Rng,
    weights: Member,
    optimizers: [Optimizer; 4],
    batch: Batch,
    layers: Layers,
    /// The loss's gradient at each layer.
    slopes: Layers,
    scores: Vec<f32>,
    dice: Vec<u8>,
}

impl<'a> Pupil<'a> {
    fn new(lesson: &'a Lesson, mut random: Rng) -> Self {
        let sizes = Member::sizes(&lesson.network.features);
        let spreads = [0.1, (3.0 / INPUT as f32).sqrt(), (1.0 / HIDDEN as f32).sqrt(), 0.05];
        let noise = |part: usize| (0..sizes[part]).map(|_| (2.0 * random.f32() - 1.0) * spreads[part]).collect();
        let mut weights = Member::from_parts(std::array::from_fn(noise));
        add_scaled(&mut weights.inputs[..lesson.first_vectors.len()], FIRST_LENGTH, &lesson.first_vectors);
        add_scaled(&mut weights.outputs, 1.0, &lesson.first_vectors);
        let (batch, layers, slopes, scores, dice) = Default::default();
        Self { lesson, random, weights, optimizers: sizes.map(Optimizer::new), batch, layers, slopes, scores, dice }
    }

    /// Makes a gap at each place, and gives the answers.
    fn draw(&mut self, places: &[usize]) -> Vec<u32> {
        let (Lesson { corpus, steps, network, hiding, .. }, random) = (self.lesson, &mut self.random);
        self.batch.gaps = 0;
        self.batch.terms.clear();
        self.batch.repeats.clear();
        let mut flanks = [Flank::default(), Flank::default()];
        let mut answer = |place: usize| {
            let chain = corpus.chain_at(place);
            for (side, flank) in flanks.iter_mut().enumerate() {
                let whole = if side == 0 { place - chain.start } else { chain.end - place - 1 };
                let cut = match random.f32() {
                    luck if luck < hiding.cut => Some(random.u32(0..=whole.min(4) as u32) as usize),
                    luck if side == 1 && luck < hiding.cut + hiding.nothing_after => Some(0),
                    _ => None,
                };
                let step = |distance| {
                    &steps[corpus.steps[if side == 0 { place - distance } else { place + distance }] as usize]
                };
                flank.is_whole = cut.is_none();
                flank.steps.clear();
                let shown = (1..=cut.unwrap_or(whole).min(REACH)).map(step);
                flank.steps.extend(shown.map(|step| (random.f32() >= HIDDEN_STEPS).then_some(step)));
            }
            self.batch.add(&network.features, &flanks, random.f32() >= hiding.no_arguments);
            steps[corpus.steps[place] as usize].slot.expect("the corpus's slots were counted")
        };
        places.iter().map(|&place| answer(place)).collect()
    }

    fn learn(&mut self, places: &[usize], update: usize, speed: f32) {
        let (answers, dropout) = (self.draw(places), self.lesson.dropout);
        let scale = 1.0 / (1.0 - dropout);
        self.weights.apply(&self.batch, &mut self.layers, |values| {
            self.dice.resize(values.len(), 0);
            self.random.fill(&mut self.dice);
            let edge = (dropout * 256.0) as u8;
            vectorized(
                #[inline(always)]
                || values.iter_mut().zip(&self.dice).for_each(|(it, &die)| *it *= if die < edge { 0.0 } else { scale }),
            );
        });
        self.judge(&answers);

        let (Member { inputs, hidden, query, outputs }, layers, slopes) =
            (&mut self.weights, &self.layers, &mut self.slopes);
        let [for_inputs, for_hidden, for_query, _] = &mut self.optimizers;
        go_back(&layers.hidden, query, &slopes.query, QUERY, scale, for_query, &mut slopes.hidden);
        slopes.hidden.iter_mut().step_by(HIDDEN).for_each(|slope| *slope = 0.0);
        go_back(&layers.input, hidden, &slopes.hidden, HIDDEN, scale, for_hidden, &mut slopes.input);
        vectorized(
            #[inline(always)]
            || {
                for &(segment, row, weight) in &self.batch.terms {
                    for_inputs.add(row, weight, row_of(&mut slopes.input, segment));
                }
            },
        );
        let (pace, parts) = (Pace::new(update, speed * RATE, DECAY), [inputs, hidden, query, outputs]);
        self.optimizers.iter_mut().zip(parts).for_each(|(optimizer, weights)| optimizer.update(weights, pace));
    }

    /// A softmax over the answers and some rivals gives the gradients of the queries and of the slots' vectors.
    /// Its cost hardly depends on how many slots there are.
    fn judge(&mut self, answers: &[u32]) {
        let Lesson { network, rivals, .. } = self.lesson;
        let mut slots = answers.to_vec();
        slots.extend((0..).zip(rivals).filter(|(_, (chance, _))| self.random.f32() < *chance).map(|(slot, _)| slot));
        slots.sort_unstable();
        slots.dedup();
        let (count, mut vectors) = (slots.len(), vec![0.0; slots.len() * WIDTH]);
        let rows = || {
            (0..)
                .zip(&slots)
                .flat_map(|(at, &slot)| network.slots[slot as usize].rows(false).iter().map(move |&row| (at, row)))
        };
        rows().for_each(|(at, row)| add_scaled(row_of(&mut vectors, at), 1.0, row_of(&mut self.weights.outputs, row)));
        let mut columns = vec![u32::MAX; rivals.len()];
        (0..).zip(&slots).for_each(|(column, &slot)| columns[slot as usize] = column);
        let repeats = self.batch.repeats.iter().filter(|(_, slot, _)| columns[*slot as usize] != u32::MAX);
        let repeats = repeats.map(|&(gap, slot, gate)| {
            (gap as usize * count + columns[slot as usize] as usize, gap as usize * QUERY + WIDTH + gate as usize)
        });

        let (queries, scores) = (Grid::new(&self.layers.query, QUERY).narrowed(WIDTH), &mut self.scores);
        queries.multiply(Grid::new(&vectors, WIDTH).transposed(), scores);
        repeats.clone().for_each(|(score, gate)| scores[score] += self.layers.query[gate]);
        let priors: Vec<f32> = slots.iter().map(|&slot| rivals[slot as usize].1).collect();
        for (scores, &answer) in scores.chunks_exact_mut(count).zip(answers) {
            add_scaled(scores, 1.0, &priors);
            softmax(scores);
            scores[columns[answer as usize] as usize] -= 1.0;
        }

        let (errors, mut slopes) = (Grid::new(scores, count), Vec::new());
        errors.multiply(Grid::new(&vectors, WIDTH), &mut slopes);
        self.slopes.query.clear();
        for slope in slopes.chunks_exact(WIDTH) {
            self.slopes.query.extend_from_slice(slope);
            self.slopes.query.extend([0.0; QUERY - WIDTH]);
        }
        repeats.for_each(|(score, gate)| self.slopes.query[gate] += scores[score]);
        errors.transposed().multiply(queries, &mut vectors);
        rows().for_each(|(at, row)| self.optimizers[3].add(row, 1.0, row_of(&mut vectors, at)));
    }
}

/// From the slopes above a layer to its gradients and to the slopes below it. A value of zero was dropped or cut off.
fn go_back(
    values: &[f32],
    weights: &[f32],
    above: &[f32],
    width: usize,
    scale: f32,
    optimizer: &mut Optimizer,
    below: &mut Vec<f32>,
) {
    let above = Grid::new(above, width);
    Grid::new(values, weights.len() / width).transposed().multiply(above, &mut optimizer.gradients);
    optimizer.touch_all();
    above.multiply(Grid::new(weights, width).transposed(), below);
    below.iter_mut().zip(values).for_each(|(slope, &value)| *slope *= if value == 0.0 { 0.0 } else { scale });
}
