//! Counts of slots and of pairs of steps, and the models that are functions of them.
//!
//! Table 0 counts a slot followed by a slot. Each notation has two more: a tuple followed by a slot, and a slot
//! followed by a tuple. So the gap's own arguments are summed out, and every answer is a slot.

mod estimate;
mod scorer;
mod similar;
mod tally;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use scorer::Scorer;
pub use tally::Tally;

use crate::ScriptError;
use crate::file::{Reader, Writer, misfit};
use crate::gap::Side;
use crate::step::MARKERS;
use crate::vocabulary::Vocabulary;

/// The numbers of an earlier and a later name.
type Pair = (u32, u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SlotCount {
    pub steps: u32,
    pub documents: u32,
}

/// Counts in their one canonical order: the markers, the slots, and then the tuples. Any count may be zero.
#[derive(Clone)]
pub(crate) struct Counts {
    pub names: Arc<Vocabulary>,
    pub documents: u32,
    /// For the markers and the slots.
    pub slots: Vec<SlotCount>,
    pub tables: Vec<Table>,
}

/// The table for a step in a notation, on one side of the gap.
fn table_of(notation: usize, side: Side) -> usize {
    2 * notation + if side == Side::Before { 1 } else { 2 }
}

#[derive(Clone)]
pub(crate) struct Table {
    index: Arc<Index>,
    /// For each pair, how often it was adjacent, and how often steps stood between.
    counts: Vec<[u32; 2]>,
}

struct Index {
    pairs: Vec<Pair>,
    /// The places of the pairs, by their second names.
    by_second: Vec<u32>,
    /// Where each name's pairs start in `pairs`, and in `by_second`.
    starts: [Vec<u32>; 2],
}

impl Table {
    fn new(pairs: Vec<Pair>, counts: Vec<[u32; 2]>, names: usize) -> Self {
        let mut starts = [vec![0; names + 1], vec![0; names + 1]];
        for &(first, second) in &pairs {
            starts[0][first as usize + 1] += 1;
            starts[1][second as usize + 1] += 1;
        }
        starts.iter_mut().for_each(|starts| (0..names).for_each(|name| starts[name + 1] += starts[name]));
        let (mut by_second, mut next) = (vec![0; pairs.len()], starts[1].clone());
        for (&(_, second), place) in pairs.iter().zip(0..) {
            by_second[next[second as usize] as usize] = place;
            next[second as usize] += 1;
        }
        Self { index: Arc::new(Index { pairs, by_second, starts }), counts }
    }

    fn pairs(&self) -> &[Pair] {
        &self.index.pairs
    }

    fn range(&self, end: usize, name: usize) -> Range<usize> {
        self.index.starts[end][name] as usize..self.index.starts[end][name + 1] as usize
    }

    /// The places of the pairs that start with a name.
    fn row(&self, first: usize) -> Range<usize> {
        self.range(0, first)
    }

    /// The places of the pairs that end with a name.
    fn column(&self, second: usize) -> impl Iterator<Item = usize> {
        self.index.by_second[self.range(1, second)].iter().map(|&place| place as usize)
    }

    fn place(&self, pair: Pair) -> Option<usize> {
        let row = self.row(pair.0 as usize);
        self.pairs()[row.clone()].binary_search(&pair).ok().map(|at| row.start + at)
    }

    fn total(&self, place: usize) -> u32 {
        self.counts[place][0].saturating_add(self.counts[place][1])
    }
}

impl Counts {
    /// Whether a slot was seen, and so can be an answer.
    pub fn is_answer(&self, slot: usize) -> bool {
        slot >= MARKERS.len() && self.slots[slot].steps > 0
    }

    /// How often one slot followed another.
    pub fn pair(&self, first: u32, second: u32) -> u32 {
        self.tables[0].place((first, second)).map_or(0, |place| self.tables[0].total(place))
    }

    /// These counts less a part of them.
    pub fn without(&self, part: &Tally) -> Self {
        let mut rest = self.clone();
        let number = |name| self.names.get(name).expect("a part has no names of its own");
        let numbers: Vec<u32> = part.names.list.iter().map(|name| number(name)).collect();
        rest.documents -= part.documents;
        for (&slot, count) in numbers.iter().zip(&part.slots).filter(|(_, count)| count.steps > 0) {
            rest.slots[slot as usize].steps -= count.steps;
            rest.slots[slot as usize].documents -= count.documents;
        }
        for (table, part) in rest.tables.iter_mut().zip(&part.tables) {
            for (&(first, second), counts) in part {
                let place = table.place((numbers[first as usize], numbers[second as usize]));
                let sums = &mut table.counts[place.expect("a part has no pairs of its own")];
                *sums = [sums[0] - counts[0], sums[1] - counts[1]];
            }
        }
        rest
    }

    /// These counts of slots, without the slots of fewer documents and the pairs that were seen once.
    pub fn without_rare(&self, documents: u32) -> Self {
        let is_kept = |&slot: &usize| slot < MARKERS.len() || self.slots[slot].documents >= documents;
        let kept: Vec<usize> = (0..self.slots.len()).filter(is_kept).collect();
        let (number, table) = (|old: u32| Some(kept.binary_search(&(old as usize)).ok()? as u32), &self.tables[0]);
        let pair = |place: usize| {
            let (first, second) = table.pairs()[place];
            Some(((number(first)?, number(second)?), table.counts[place]))
        };
        let (pairs, counts) = (0..table.counts.len()).filter(|&it| table.total(it) > 1).filter_map(pair).unzip();
        Self {
            names: Arc::new(kept.iter().map(|&slot| &self.names.list[slot]).collect()),
            documents: self.documents,
            slots: kept.iter().map(|&slot| self.slots[slot]).collect(),
            tables: vec![Table::new(pairs, counts, kept.len())],
        }
    }

    pub fn write(&self, file: &mut Writer) {
        file.names(&self.names);
        file.number(self.documents);
        self.slots.iter().flat_map(|count| [count.steps, count.documents]).for_each(|count| file.number(count));
        for table in &self.tables {
            for first in 0..self.names.list.len() {
                file.number(table.row(first).len() as u32);
                let mut next = 0;
                for place in table.row(first) {
                    let (second, [adjacent, skip]) = (table.pairs()[place].1, table.counts[place]);
                    [second - next, adjacent, skip].into_iter().for_each(|number| file.number(number));
                    next = second + 1;
                }
            }
        }
    }

    pub fn read(file: &mut Reader, notations: usize) -> Result<Self, ScriptError> {
        let (names, documents) = (file.names()?, file.number()?);
        let slots = names.list.iter().take_while(|name| !name.contains('('));
        let slots = slots.map(|_| Ok(SlotCount { steps: file.number()?, documents: file.number()? }));
        let slots = slots.collect::<Result<Vec<_>, ScriptError>>()?;
        if names.list.get(..MARKERS.len()).is_none_or(|first| first != MARKERS) {
            return Err(misfit("it lacks the markers"));
        }
        if names.list[slots.len()..].iter().any(|name| !name.contains('(')) {
            return Err(misfit("a slot stands among its tuples"));
        }
        let mut tables = Vec::new();
        for _ in 0..1 + 2 * notations {
            let (mut pairs, mut counts) = (Vec::new(), Vec::new());
            for first in 0..names.list.len() as u32 {
                let mut next = 0;
                for _ in 0..file.number()? {
                    let second = file.number()?.checked_add(next).filter(|&it| (it as usize) < names.list.len());
                    let second = second.ok_or_else(|| misfit("a pair names no step"))?;
                    pairs.push((first, second));
                    counts.push([file.number()?, file.number()?]);
                    next = second + 1;
                }
            }
            tables.push(Table::new(pairs, counts, names.list.len()));
        }
        Ok(Self { names: Arc::new(names), documents, slots, tables })
    }
}
