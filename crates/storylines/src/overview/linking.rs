//! Joins documents into groups, the closest first, by the mean cosine between two groups' documents.

use std::collections::BinaryHeap;
use std::mem::take;

use rustc_hash::FxHashMap;
use taleweft_document::Date;

use super::neighbours::neighbours;
use super::terms::{Profile, Term};

/// The least link at which two groups are joined. For two undated documents it is their cosine.
const LEAST_LINK: f32 = 0.26;
/// A mean over more pairs is surer, so it is multiplied by this power of their number, up to a limit.
const TRUST_IN_PAIRS: f32 = 0.3;
const MOST_PAIRS: f32 = 36.0;
/// Two groups must be this share as close to each other as each is within. That keeps look-alike stories apart.
const LEAST_SHARE_OF_COHESION: f32 = 0.6;
/// What a link is multiplied by where two groups overlap in time, and where they lie far apart.
const AT_ONE_TIME: f32 = 1.6;
const FAR_APART: f32 = 0.2;
/// The gap at which the factor is halfway between those.
const HALFWAY_DAYS: f32 = 30.0;
/// A group's links are all taken again each time that it has grown by this factor, which bounds the work.
const GROWTH: f32 = 1.2;
/// A link that has fallen by less than this since it was taken keeps its turn.
const TOLERANCE: f32 = 0.95;

#[derive(Default)]
pub(super) struct Group {
    /// The numbers of its profiles.
    pub members: Vec<usize>,
    /// The sum of their vectors.
    pub sum: FxHashMap<Term, f32>,
    /// The sum of the cosines of all pairs of them.
    within: f32,
    /// Its first and last day.
    days: Option<(Date, Date)>,
    /// Documents whose groups it may join.
    neighbours: Vec<usize>,
    /// Its size when all its links were last taken.
    linked_at: usize,
}

impl Group {
    fn size(&self) -> f32 {
        self.members.len() as f32
    }

    fn cohesion(&self) -> f32 {
        2.0 * self.within / (self.size() * (self.size() - 1.0)).max(1.0)
    }

    /// The sum of the cosines between its documents and some terms.
    pub fn product(&self, terms: impl Iterator<Item = (Term, f32)>) -> f32 {
        terms.filter_map(|(term, weight)| Some(weight * self.sum.get(&term)?)).sum()
    }

    fn between(&self, other: &Self) -> f32 {
        let (small, large) = if self.sum.len() <= other.sum.len() { (self, other) } else { (other, self) };
        large.product(small.sum.iter().map(|(&term, &weight)| (term, weight)))
    }

    /// How strongly the two belong together, if they do.
    fn link(&self, other: &Self) -> Option<f32> {
        let pairs = self.size() * other.size();
        let mean = self.between(other) / pairs;
        let timing = self.days.zip(other.days).map_or(1.0, |(own, theirs)| {
            let gap = own.1.days_until(theirs.0).max(theirs.1.days_until(own.0)).max(0);
            FAR_APART + (AT_ONE_TIME - FAR_APART) / (1.0 + gap as f32 / HALFWAY_DAYS)
        });
        let link = mean * pairs.min(MOST_PAIRS).powf(TRUST_IN_PAIRS) * timing;
        let is_alike = mean >= LEAST_SHARE_OF_COHESION * (self.cohesion() * other.cohesion()).sqrt();
        (link >= LEAST_LINK && is_alike).then_some(link)
    }

    fn absorb(&mut self, other: Self) {
        self.within += other.within + self.between(&other);
        other.sum.into_iter().for_each(|(term, weight)| *self.sum.entry(term).or_default() += weight);
        self.days = self.days.into_iter().chain(other.days).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        self.members.extend(other.members);
        self.neighbours.extend(other.neighbours);
    }
}

struct Linker {
    /// A group that has been absorbed is empty.
    groups: Vec<Group>,
    group_of: Vec<usize>,
    /// Links, as bits that sort as they do, each with a document of either group.
    offers: BinaryHeap<(u32, usize, usize)>,
}

/// Every profile is in one group, which may have no other.
pub(super) fn groups(profiles: &[Profile]) -> Vec<Group> {
    let alone = |(document, (profile, neighbours)): (usize, (&Profile, _))| Group {
        members: vec![document],
        sum: profile.terms.iter().copied().collect(),
        days: profile.date.map(|date| (date.first_day(), date.last_day())),
        neighbours,
        ..Group::default()
    };
    let groups = profiles.iter().zip(neighbours(profiles)).enumerate().map(alone).collect();
    let mut linker = Linker { groups, group_of: (0..profiles.len()).collect(), offers: BinaryHeap::new() };
    (0..profiles.len()).for_each(|group| linker.offer_links(group, group + 1));
    while let Some((offered, one, other)) = linker.offers.pop() {
        let (one, other) = (linker.group_of[one], linker.group_of[other]);
        match (one != other).then(|| linker.groups[one].link(&linker.groups[other])).flatten() {
            Some(link) if link >= TOLERANCE * f32::from_bits(offered) => linker.join(one, other),
            Some(link) => linker.offers.push((link.to_bits(), one, other)),
            None => {}
        }
    }
    linker.groups.retain(|group| !group.members.is_empty());
    linker.groups
}

impl Linker {
    /// Takes a group's links to those of its neighbours that are numbered `from` or higher.
    fn offer_links(&mut self, group: usize, from: usize) {
        let mut neighbours = take(&mut self.groups[group].neighbours);
        neighbours.iter_mut().for_each(|document| *document = self.group_of[*document]);
        neighbours.sort_unstable();
        neighbours.dedup();
        for &other in neighbours.iter().filter(|&&other| other != group && other >= from) {
            let link = self.groups[group].link(&self.groups[other]);
            self.offers.extend(link.map(|link| (link.to_bits(), group, other)));
        }
        let own = &mut self.groups[group];
        (own.neighbours, own.linked_at) = (neighbours, own.members.len());
    }

    fn join(&mut self, one: usize, other: usize) {
        let (small, large) =
            if self.groups[one].size() < self.groups[other].size() { (one, other) } else { (other, one) };
        let absorbed = take(&mut self.groups[small]);
        absorbed.members.iter().for_each(|&member| self.group_of[member] = large);
        self.groups[large].absorb(absorbed);
        if self.groups[large].size() >= GROWTH * self.groups[large].linked_at as f32 {
            self.offer_links(large, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::terms::{Frequencies, counted};
    use super::*;

    fn grouped(reports: &[(String, Option<Date>)]) -> Vec<Vec<usize>> {
        let (counts, mut frequencies) =
            (Vec::from_iter(reports.iter().map(|it| counted("", &it.0))), Frequencies::default());
        counts.iter().for_each(|counts| frequencies.add(counts));
        let profiles = Vec::from_iter(counts.iter().zip(reports).map(|(counts, it)| frequencies.profile(counts, it.1)));
        let mut groups: Vec<_> = groups(&profiles).into_iter().map(|group| group.members).collect();
        groups.iter_mut().for_each(|members| members.sort_unstable());
        groups.sort();
        groups
    }

    /// Ten words of one story, twenty of its kind of story, and ten of its own.
    fn report(kind: usize, story: usize, number: usize) -> String {
        let words = |mark: &str, of: usize, count: usize| {
            (0..count).map(|at| format!("{mark}{of}x{at} the ")).collect::<String>()
        };
        words("story", story, 10) + &words("kind", kind, 20) + &words("own", number, 10)
    }

    #[test]
    fn stories_of_one_kind_stay_apart() {
        let reports = Vec::from_iter((0..12).map(|number| (report(0, number / 6, number), None)));
        assert_eq!(grouped(&reports), [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]);
    }

    #[test]
    fn years_between_two_reports_keep_them_apart() {
        let on = |dates: [&str; 2]| grouped(&[0, 1].map(|number| (report(0, 0, number), dates[number].parse().ok())));
        assert_eq!(on(["2024-03-01", "2024-03-09"]), [[0, 1]]);
        assert_eq!(on(["2024-03-01", ""]), [[0, 1]]);
        assert_eq!(on(["2014-03-01", "2024-03-09"]), [[0], [1]]);
    }

    #[test]
    fn a_story_larger_than_the_reach_of_a_term_stays_whole() {
        let reports = Vec::from_iter((0..600).map(|number| (report(number % 2, number % 2, number), None)));
        assert_eq!(Vec::from_iter(grouped(&reports).iter().map(Vec::len)), [300, 300]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

        #[test]
        fn each_document_is_in_one_group(texts in prop::collection::vec("([a-cÄ]{1,2} ){0,12}", 0..40)) {
            let mut members = grouped(&Vec::from_iter(texts.iter().map(|text| (text.clone(), None)))).concat();
            members.sort_unstable();
            prop_assert!(members.into_iter().eq(0..texts.len()));
        }
    }
}
