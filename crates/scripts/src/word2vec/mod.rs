//! Word2Vec-Event: skip-gram vectors with a hierarchical softmax, where a chain is a sentence.
//!
//! It trains on one thread, since threads that share vectors without locks give another model each time.

mod training;

use fastrand::Rng;

use smol_str::{SmolStr, format_smolstr};
use taleweft_neural::{Grid, add_scaled};

use self::training::Trainer;
use crate::corpus::Corpus;
use crate::counts::Counts;
use crate::file::{Reader, Writer, misfit, rounded};
use crate::monitor::Part;
use crate::step::{MARKERS, arguments};
use crate::vectors::inverse_length;
use crate::vocabulary::Vocabulary;
use crate::{Gap, ScriptError, Settings, slot_of};

/// The rate of learning falls from the first to the second.
const RATES: (f32, f32) = (0.025, 0.0001);
const CHAINS_BETWEEN_CHECKS: usize = 512;

pub(crate) struct Word2vec {
    /// The counts' markers and slots under their own numbers, and then the arguments.
    words: Vocabulary,
    vectors: Vec<f32>,
    /// One over the length of each slot's vector.
    scales: Vec<f32>,
}

/// A step is its slot, followed by its arguments.
fn words_of(step: &str) -> impl Iterator<Item = SmolStr> {
    [slot_of(step).into()].into_iter().chain(arguments(step).map(|argument| format_smolstr!("{argument}:arg")))
}

/// A cosine does not know how common a slot is. Early in training the common slots still point one way, which stands
/// in for that, so a small corpus does best to stop there. A larger one passes that point in its first epoch.
fn usual_epochs(steps: usize) -> usize {
    if steps <= 20_000 { (10_000 / steps).clamp(1, 30) } else { (2_000_000 / steps).clamp(5, 30) }
}

impl Word2vec {
    pub fn train(settings: &Settings, counts: &Counts, corpus: &Corpus, part: Part) -> Result<Self, ScriptError> {
        let mut words: Vocabulary = counts.names.list[..counts.slots.len()].iter().collect();
        let steps = corpus.names.list.iter().map(|step| words_of(step).map(|word| words.add(&word)).collect());
        let steps: Vec<Vec<u32>> = steps.collect();
        let mut frequencies = vec![0; words.list.len()];
        for (step, count) in steps.iter().zip(corpus.frequencies()) {
            step.iter().for_each(|&word| frequencies[word as usize] += count);
        }
        let mut chains: Vec<_> = corpus.chains().collect();
        frequencies[..MARKERS.len()].fill(if settings.markers { chains.len() as u64 } else { 0 });

        let (mut random, length) = (Rng::with_seed(settings.seed), settings.dimensions);
        let mut trainer = Trainer::new(&frequencies, length, &mut random);
        let epochs = settings.epochs.unwrap_or(usual_epochs(corpus.steps.len()));
        let rounds = epochs * chains.len().div_ceil(CHAINS_BETWEEN_CHECKS);
        let (mut sentence, mut done, total) = (Vec::new(), 0, epochs * corpus.steps.len());
        for _ in 0..epochs {
            random.shuffle(&mut chains);
            for round in chains.chunks(CHAINS_BETWEEN_CHECKS) {
                for chain in round {
                    sentence.clear();
                    sentence.extend(settings.markers.then_some(0));
                    sentence.extend(chain.iter().flat_map(|&step| &steps[step as usize]));
                    sentence.extend(settings.markers.then_some(1));
                    let rate = RATES.0 + (RATES.1 - RATES.0) * done as f32 / total as f32;
                    trainer.learn(&sentence, settings.window, rate, &mut random);
                    done += chain.len();
                }
                part.one_of(rounds).finish()?;
            }
        }
        let vectors = (0..frequencies.len()).flat_map(|word| trainer.vector(word)[..length].to_vec());
        Ok(Self::new(words, rounded(vectors.collect()), length, counts))
    }

    fn new(words: Vocabulary, vectors: Vec<f32>, length: usize, counts: &Counts) -> Self {
        let scales = vectors.chunks_exact(length).take(counts.slots.len()).map(inverse_length).collect();
        Self { words, vectors, scales }
    }

    /// Each slot's cosine to the sum of the context. A marker counts only beside the gap, since all chains have both.
    pub fn scores(&self, settings: &Settings, gap: &Gap) -> Vec<f32> {
        let (length, mut scores) = (settings.dimensions, Vec::new());
        let mut sum = vec![0.0; length];
        let steps =
            gap.around(settings.markers).filter(|(_, distance, step)| *distance == 1 || !MARKERS.contains(step));
        for word in steps.flat_map(|(.., step)| words_of(step)).filter_map(|word| self.words.get(&word)) {
            add_scaled(&mut sum, 1.0, &self.vectors[word as usize * length..]);
        }
        let slots = Grid::new(&self.vectors[..self.scales.len() * length], length);
        Grid::new(&sum, length).multiply(slots.transposed(), &mut scores);
        let scale = inverse_length(&sum);
        scores.iter_mut().zip(&self.scales).for_each(|(score, own)| *score *= own * scale);
        scores
    }

    pub fn write(&self, file: &mut Writer) {
        file.names(&self.words);
        file.floats(&self.vectors);
    }

    pub fn read(file: &mut Reader, settings: &Settings, counts: &Counts) -> Result<Self, ScriptError> {
        let words = file.names()?;
        if !words.list.starts_with(&counts.names.list[..counts.slots.len()]) {
            return Err(misfit("its vectors are not those of its slots"));
        }
        let vectors = file.floats(words.list.len() * settings.dimensions)?;
        Ok(Self::new(words, vectors, settings.dimensions, counts))
    }
}
