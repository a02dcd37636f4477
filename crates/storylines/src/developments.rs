//! Sentences grouped by what they tell. Stories and chronologies share this one grouping.

use rustc_hash::FxHashMap;
use taleweft_document::{DateRange, commonest};
use taleweft_search::keep_best;

use crate::account::{Account, Term};
use crate::sameness::{Rarity, sameness};
use crate::scales::Scales;

/// A sentence is compared closely with at most so many of those before it, which keeps the time in bounds.
const PARTNERS: usize = 40;
/// Two sentences are compared closely if they share this much of the shorter one's words.
const LEAST_SHARED: f32 = 0.15;
/// The most sentences that are taken from the top of one report.
pub(crate) const REPORT_SENTENCES: usize = 40;

/// Sentences with their likenesses and their groups.
pub(crate) struct Grouping {
    /// In the order of their reports.
    pub accounts: Vec<Account>,
    pub rarity: Rarity,
    /// For each account, the others that may tell the same, with the chance of that.
    pub links: Vec<Vec<(usize, f32)>>,
    pub groups: Vec<Vec<usize>>,
    /// Each account's group.
    pub group_of: Vec<usize>,
}

impl Grouping {
    pub fn of(scales: &Scales, mut accounts: Vec<Account>) -> Self {
        let order = |it: &Account| (it.reported().is_none(), it.reported(), it.source.document.id.clone(), it.sentence);
        accounts.sort_by_cached_key(order);
        accounts.dedup_by_key(|account| account.key());
        let rarity = Rarity::among(&accounts);
        let links = links(scales, &rarity, &accounts);
        let (groups, mut group_of) = (clusters(&links), vec![0; accounts.len()]);
        for (number, group) in groups.iter().enumerate() {
            group.iter().for_each(|&at| group_of[at] = number);
        }
        Self { accounts, rarity, links, groups, group_of }
    }

    /// The accounts of the same development as one.
    pub fn fellows(&self, at: usize) -> impl Iterator<Item = &Account> + Clone {
        self.groups[self.group_of[at]].iter().map(|&other| &self.accounts[other])
    }

    /// The highest chance that an account tells the same as one of some others.
    pub fn best_link(&self, at: usize, is_wanted: impl Fn(&Account) -> bool) -> f32 {
        let wanted = self.links[at].iter().filter(|(other, _)| is_wanted(&self.accounts[*other]));
        wanted.map(|(_, chance)| *chance).fold(0.0, f32::max)
    }

    /// How many documents may be expected to tell the same as an account, in sentences that are wanted.
    pub fn repeats(&self, at: usize, is_wanted: impl Fn(&Account) -> bool) -> f32 {
        let source = |link: &(usize, f32)| self.accounts[link.0].source.key;
        let best = |links: &[(usize, f32)]| {
            let wanted = links.iter().filter(|(other, _)| is_wanted(&self.accounts[*other]));
            wanted.map(|(_, chance)| *chance).fold(0.0, f32::max)
        };
        self.links[at].chunk_by(|a, b| source(a) == source(b)).map(best).sum()
    }
}

/// The date that most of some accounts state. One after their first report must be of something else.
pub(crate) fn agreed_date<'a>(accounts: impl Iterator<Item = &'a Account> + Clone) -> Option<DateRange> {
    let first = accounts.clone().filter_map(Account::reported).min().map(DateRange::from);
    let dates = accounts.filter_map(|it| it.date).filter(|&date| first.is_none_or(|first| !first.precedes(date)));
    // Of equals, the finest.
    let keys = dates.map(|date| (std::cmp::Reverse(date.start().precision()), date.start(), date.end()));
    commonest(keys).and_then(|(_, start, end)| DateRange::new(start, end))
}

/// Each list is in the order of the accounts.
fn links(scales: &Scales, rarity: &Rarity, accounts: &[Account]) -> Vec<Vec<(usize, f32)>> {
    let totals = Vec::from_iter(accounts.iter().map(|account| rarity.total(account.terms.iter().copied())));
    let (mut links, mut having) = (vec![Vec::new(); accounts.len()], FxHashMap::<Term, Vec<usize>>::default());
    let mut shares = vec![0.0_f32; accounts.len()];
    for (at, account) in accounts.iter().enumerate() {
        for &term in &account.terms {
            let (others, weight) = (having.entry(term).or_default(), rarity.of(term));
            others.iter().for_each(|&other| shares[other] += weight);
            others.push(at);
        }
        let all = (0..at).map(|other| (other, std::mem::take(&mut shares[other]) / totals[at].min(totals[other])));
        let mut partners = Vec::from_iter(all.filter(|(_, share)| *share >= LEAST_SHARED));
        keep_best(&mut partners, PARTNERS, |(_, share)| *share);
        partners.sort_by_key(|(other, _)| *other);
        for (other, _) in partners {
            let chance = sameness(scales, rarity, &accounts[other], account);
            links[other].push((at, chance));
            links[at].push((other, chance));
        }
    }
    links
}

/// Average-link clustering: two groups join if their pairs are, on the whole, likelier than not to tell the same.
fn clusters(links: &[Vec<(usize, f32)>]) -> Vec<Vec<usize>> {
    let pairs = links.iter().enumerate().flat_map(|(a, own)| own.iter().map(move |&(b, chance)| (a, b, chance)));
    let mut pairs = Vec::from_iter(pairs.filter(|&(a, b, chance)| a < b && chance > 0.5));
    keep_best(&mut pairs, usize::MAX, |(.., chance)| *chance);
    let mut group_of = Vec::from_iter(0..links.len());
    let mut groups = Vec::from_iter(group_of.iter().map(|&at| vec![at]));
    for (a, b, _) in pairs {
        let (first, second) = (group_of[a].min(group_of[b]), group_of[a].max(group_of[b]));
        if first == second {
            continue;
        }
        let across = groups[second].iter().flat_map(|&at| &links[at]).filter(|(other, _)| group_of[*other] == first);
        // In a large group, not every pair was compared.
        let sizes = [groups[first].len(), groups[second].len()];
        let compared = sizes[0].min(sizes[1]) * sizes[0].max(sizes[1]).min(PARTNERS);
        if across.map(|(_, chance)| chance).sum::<f32>() > 0.5 * compared as f32 {
            let moved = std::mem::take(&mut groups[second]);
            moved.iter().for_each(|&at| group_of[at] = first);
            groups[first].extend(moved);
        }
    }
    groups.retain(|group| !group.is_empty());
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn grouped(count: usize, pairs: &[(usize, usize, f32)]) -> Vec<Vec<usize>> {
        let mut links = vec![Vec::new(); count];
        for &(a, b, chance) in pairs {
            links[a].push((b, chance));
            links[b].push((a, chance));
        }
        clusters(&links)
    }

    #[test]
    fn a_sentence_that_tells_two_things_does_not_join_them() {
        assert_eq!(grouped(3, &[(0, 1, 0.9), (1, 2, 0.8)]), [vec![0, 1], vec![2]]);
        assert_eq!(grouped(3, &[(0, 1, 0.9), (1, 2, 0.8), (0, 2, 0.4)]), [vec![0, 1, 2]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn each_sentence_is_in_one_group_and_has_a_likely_fellow(
            chances in prop::collection::btree_map((0..12_usize, 0..12_usize), 0.0..1.0_f32, 0..80)
        ) {
            let pairs = Vec::from_iter(chances.into_iter().filter(|((a, b), _)| a < b).map(|((a, b), it)| (a, b, it)));
            let groups = grouped(12, &pairs);
            prop_assert!(groups.is_sorted());
            for group in groups.iter().filter(|group| group.len() > 1) {
                let inside = pairs.iter().filter(|(a, b, chance)| group.contains(a) && group.contains(b) && *chance > 0.5);
                prop_assert!(group.iter().all(|at| inside.clone().any(|(a, b, _)| a == at || b == at)));
            }
            let mut all = groups.concat();
            all.sort_unstable();
            prop_assert_eq!(all, Vec::from_iter(0..12));
        }
    }
}
