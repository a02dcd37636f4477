//! The chains that a trained model passes over many times, at four bytes a step.

use std::ops::Range;

use crate::Chain;
use crate::vocabulary::Vocabulary;

#[derive(Default)]
pub(crate) struct Corpus {
    /// Each different step.
    pub names: Vocabulary,
    /// The steps of all chains.
    pub steps: Vec<u32>,
    ends: Vec<usize>,
}

impl Corpus {
    pub fn add(&mut self, chains: &[Chain]) {
        for chain in chains.iter().filter(|chain| !chain.is_empty()) {
            self.steps.extend(chain.iter().map(|step| self.names.add(step)));
            self.ends.push(self.steps.len());
        }
    }

    pub fn chains(&self) -> impl Iterator<Item = &[u32]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.steps[start..end])
    }

    /// The places of the chain that holds a place.
    pub fn chain_at(&self, place: usize) -> Range<usize> {
        let chain = self.ends.partition_point(|&end| end <= place);
        chain.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[chain]
    }

    /// The same corpus, in whatever order its chains were added.
    pub fn sorted(mut self) -> Self {
        let (names, numbers) = self.names.sorted(|_, _| 0);
        self.steps.iter_mut().for_each(|step| *step = numbers[*step as usize]);
        let mut chains: Vec<_> = self.chains().collect();
        chains.sort_unstable();
        let mut sorted = Self { names, ..Self::default() };
        for chain in chains {
            sorted.steps.extend(chain);
            sorted.ends.push(sorted.steps.len());
        }
        sorted
    }

    /// How often each different step occurs.
    pub fn frequencies(&self) -> Vec<u64> {
        let mut counts = vec![0; self.names.list.len()];
        self.steps.iter().for_each(|&step| counts[step as usize] += 1);
        counts
    }
}
