//! Sums by key in a sorted list. Most keys come only once, and a hash table of millions takes thrice the memory.

/// Three numbers, and what was counted for them. It stops at the largest count.
pub(crate) type Sum = ([u32; 3], u32);

/// So many additions may always wait.
const WAITING: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct SparseCounts {
    /// The first `settled` are sorted, with each key once. The rest are as they came.
    all: Vec<Sum>,
    settled: usize,
}

impl SparseCounts {
    pub fn add(&mut self, key: [u32; 3], count: u32) {
        self.all.push((key, count));
        if self.all.len() > self.settled * 3 / 2 + WAITING {
            self.all[self.settled..].sort_unstable_by_key(order);
            // This sort finds the two runs, and merges them in one pass.
            self.all.sort_by_key(order);
            add_up(&mut self.all);
            self.settled = self.all.len();
        }
    }

    /// All that was added, in which a key may stand several times.
    pub fn parts(&self) -> &[Sum] {
        &self.all
    }

    /// Each key once.
    pub fn totals(&self) -> impl Iterator<Item = Sum> {
        let (settled, waiting) = self.all.split_at(self.settled);
        let mut waiting = waiting.to_vec();
        waiting.sort_unstable_by_key(order);
        add_up(&mut waiting);
        let (mut settled, mut waiting) = (settled.iter().copied().peekable(), waiting.into_iter().peekable());
        std::iter::from_fn(move || {
            let key = settled.peek().into_iter().chain(waiting.peek()).map(|&(key, _)| key).min()?;
            let parts = [settled.next_if(|sum| sum.0 == key), waiting.next_if(|sum| sum.0 == key)];
            Some((key, parts.into_iter().flatten().fold(0u32, |total, (_, count)| total.saturating_add(count))))
        })
    }
}

/// One number compares sooner than three.
fn order(&([first, second, third], _): &Sum) -> u128 {
    u128::from(first) << 64 | u128::from(second) << 32 | u128::from(third)
}

fn add_up(sorted: &mut Vec<Sum>) {
    sorted.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 = kept.1.saturating_add(if is_same { next.1 } else { 0 });
        is_same
    });
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn totals_are_those_of_a_map(
            added in prop::collection::vec(([0..20u32, 0..20, 0..20], prop_oneof![9 => 1..9u32, 1 => any::<u32>()]), 0..20_000),
        ) {
            let (mut sums, mut map) = (SparseCounts::default(), BTreeMap::new());
            for (key, count) in added {
                sums.add(key, count);
                map.entry(key).and_modify(|total: &mut u32| *total = total.saturating_add(count)).or_insert(count);
            }
            prop_assert!(sums.totals().eq(map));
        }
    }
}
