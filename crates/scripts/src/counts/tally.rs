//! Counts while they are added up: from chains, or from plain rows.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Counts, Pair, SlotCount, Table, table_of};
use crate::gap::Side;
use crate::step::{MARKERS, arguments, form, substituted};
use crate::vocabulary::Vocabulary;
use crate::{Chain, ModelKind, ScriptError, Settings, slot_of};

/// Counts that are being added up. The sum is the same in any order, and stops at `u32::MAX`.
///
/// Anything that can add numbers by key can do the adding: take each document's [`Tally::rows`], sum them, and give
/// the sums to [`Tally::add_row`].
#[derive(Clone, Debug)]
pub struct Tally {
    pub(crate) settings: Settings,
    pub(super) names: Vocabulary,
    pub(super) documents: u32,
    /// By name. It may be shorter, since a tuple has none.
    pub(super) slots: Vec<SlotCount>,
    pub(super) tables: Vec<FxHashMap<Pair, [u32; 2]>>,
}

const DISTANCES: [&str; 2] = ["adjacent", "skip"];

impl Tally {
    /// No counts yet.
    pub fn new(settings: Settings) -> Result<Self, ScriptError> {
        settings.check()?;
        let tables = vec![FxHashMap::default(); 1 + 2 * settings.counted_notations()];
        Ok(Self { settings, names: MARKERS.into_iter().collect(), documents: 0, slots: Vec::new(), tables })
    }

    /// Counts one document's chains.
    pub fn add(&mut self, chains: &[Chain]) {
        let mut seen = Vec::new();
        for chain in chains.iter().filter(|chain| !chain.is_empty()) {
            let [start, end] = MARKERS.map(|marker| self.settings.markers.then_some(marker));
            let steps: Vec<&str> = start.into_iter().chain(chain.iter().map(|step| step.as_str())).chain(end).collect();
            let slots: Vec<u32> = steps.iter().map(|step| self.names.add(slot_of(step))).collect();
            seen.extend(&slots[usize::from(start.is_some())..]);
            self.add_pairs(&steps, &slots);
        }
        seen.sort_unstable();
        for same in seen.chunk_by(|a, b| a == b) {
            self.add_slot(same[0], SlotCount { steps: same.len() as u32, documents: 1 });
        }
        self.documents = self.documents.saturating_add(u32::from(!seen.is_empty()));
    }

    fn add_pairs(&mut self, steps: &[&str], slots: &[u32]) {
        let (model, skip, markers) = (self.settings.model, self.settings.skip, self.settings.markers);
        let mut pairs = Vec::new();
        for first in 0..steps.len() {
            pairs.extend((first + 1..steps.len().min(first + skip + 2)).map(|second| (first, second)));
        }
        pairs.retain(|&pair| !markers || pair != (0, steps.len() - 1));
        if model == ModelKind::Pmi {
            pairs.extend(pairs.clone().into_iter().map(|(first, second)| (second, first)));
        }
        let one = |first: usize, second: usize| if first.abs_diff(second) == 1 { [1, 0] } else { [0, 1] };
        for &(first, second) in &pairs {
            self.add_pair(0, (slots[first], slots[second]), one(first, second));
        }
        for notation in 0..self.settings.counted_notations() {
            let mut forms = vec![None; steps.len()];
            for &(first, second) in &pairs {
                for (side, own, other) in [(Side::Before, first, second), (Side::After, second, first)] {
                    if model == ModelKind::Substitution {
                        let name = substituted(steps[own], |entity| arguments(steps[other]).any(|it| it == entity));
                        forms[own] = name.map(|name| self.names.add(&name));
                    } else if forms[own].is_none() {
                        forms[own] = form(steps[own], notation).map(|name| self.names.add(&name));
                    }
                    let Some(form) = forms[own] else { continue };
                    let pair = if side == Side::Before { (form, slots[other]) } else { (slots[other], form) };
                    self.add_pair(table_of(notation, side), pair, one(first, second));
                }
            }
        }
    }

    fn add_slot(&mut self, slot: u32, count: SlotCount) {
        self.slots.resize(self.slots.len().max(slot as usize + 1), SlotCount::default());
        let sum = &mut self.slots[slot as usize];
        sum.steps = sum.steps.saturating_add(count.steps);
        sum.documents = sum.documents.saturating_add(count.documents);
    }

    fn add_pair(&mut self, table: usize, pair: Pair, counts: [u32; 2]) {
        let sums = self.tables[table].entry(pair).or_default();
        *sums = [sums[0].saturating_add(counts[0]), sums[1].saturating_add(counts[1])];
    }

    pub(crate) fn add_counts(&mut self, counts: &Counts) {
        let numbers: Vec<u32> = counts.names.list.iter().map(|name| self.names.add(name)).collect();
        self.documents = self.documents.saturating_add(counts.documents);
        numbers.iter().zip(&counts.slots).for_each(|(&slot, &count)| self.add_slot(slot, count));
        for (number, table) in counts.tables.iter().enumerate() {
            for (&(first, second), &count) in table.pairs().iter().zip(&table.counts) {
                self.add_pair(number, (numbers[first as usize], numbers[second as usize]), count);
            }
        }
    }

    /// Every count that is not zero, sorted by its key. Tabs set a key's parts apart.
    pub fn rows(&self) -> Vec<(String, u64)> {
        let mut rows = vec![("documents".to_owned(), self.documents)];
        for (name, count) in self.names.list.iter().zip(&self.slots) {
            rows.extend([(format!("steps\t{name}"), count.steps), (format!("documents\t{name}"), count.documents)]);
        }
        for (number, table) in self.tables.iter().enumerate() {
            for (&(first, second), &counts) in table {
                let [first, second] = [first, second].map(|name| &self.names.list[name as usize]);
                let found = DISTANCES.into_iter().zip(counts).filter(|(_, count)| *count > 0);
                rows.extend(found.map(|(distance, count)| (format!("{distance}\t{number}\t{first}\t{second}"), count)));
            }
        }
        rows.sort_unstable();
        rows.into_iter().filter(|(_, count)| *count > 0).map(|(key, count)| (key, count.into())).collect()
    }

    /// Adds one of the [`Tally::rows`] of a tally with the same settings, or a sum of them.
    pub fn add_row(&mut self, key: &str, count: u64) -> Result<(), ScriptError> {
        let (count, unknown) = (u32::try_from(count).unwrap_or(u32::MAX), || ScriptError::Key(key.into()));
        match key.split('\t').collect::<Vec<_>>()[..] {
            _ if count == 0 => {}
            ["documents"] => self.documents = self.documents.saturating_add(count),
            [what @ ("steps" | "documents"), slot] if slot_of(slot) == slot => {
                let (steps, documents) = if what == "steps" { (count, 0) } else { (0, count) };
                let slot = self.names.add(slot);
                self.add_slot(slot, SlotCount { steps, documents });
            }
            [distance, table, first, second] if DISTANCES.contains(&distance) => {
                let table = table.parse().ok().filter(|&table| table < self.tables.len()).ok_or_else(unknown)?;
                let pair = (self.names.add(first), self.names.add(second));
                self.add_pair(table, pair, DISTANCES.map(|name| if name == distance { count } else { 0 }));
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> (Settings, Counts) {
        let (names, numbers) = self.names.sorted(|old, name| old.min(2) + u32::from(name.contains('(')));
        let mut slots = vec![SlotCount::default(); names.list.partition_point(|name| !name.contains('('))];
        for (&number, count) in numbers.iter().zip(self.slots).filter(|(_, count)| *count != SlotCount::default()) {
            slots[number as usize] = count;
        }
        let tables = self.tables.into_iter().map(|table| {
            let renumbered =
                |((first, second), counts): (Pair, _)| ((numbers[first as usize], numbers[second as usize]), counts);
            let mut entries: Vec<(Pair, [u32; 2])> = table.into_iter().map(renumbered).collect();
            entries.sort_unstable_by_key(|&((first, second), _)| u64::from(first) << 32 | u64::from(second));
            let (pairs, counts) = entries.into_iter().unzip();
            Table::new(pairs, counts, names.list.len())
        });
        let tables = tables.collect();
        (self.settings, Counts { names: Arc::new(names), documents: self.documents, slots, tables })
    }
}
