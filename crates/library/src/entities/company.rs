//! What documents tell of a person beside the name, and how that speaks for or against two being one.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use taleweft_document::Gender;
use taleweft_lexicon::words::Calling;

use super::location::Location;
use super::names::Handle;
use super::portrait::Sitting;

/// Those who are told of so many years apart are not taken for one on a guess.
const GENERATIONS: u32 = 60;

/// What a document tells of an entity beside its name. What an earlier release stored has only the first three.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Clues {
    /// The other names that the document has for it, folded.
    pub aliases: Vec<String>,
    /// Hashes of the names that stand nearest to a person.
    pub context: Vec<u32>,
    pub location: Option<Location>,
    #[serde(default)]
    pub sitting: Option<Sitting>,
    /// Hashes of the countries that do. Many share these, so they are no part of the context.
    #[serde(default)]
    pub lands: Vec<u32>,
    /// The year that a person is told of.
    #[serde(default)]
    pub year: Option<i32>,
    /// A bit for each of a person's lines of work.
    #[serde(default)]
    pub callings: u8,
    /// Whether its name says so little that it is joined to nobody: "the King" of a tale.
    #[serde(default)]
    pub is_local: bool,
    /// The title that tells a first name's bearer from others: `prince` for "Prince Charles".
    #[serde(default)]
    pub title: Option<String>,
}

/// An appearance, as far as joining looks at it.
pub(super) struct Member<'a> {
    /// Its document's id.
    pub document: &'a str,
    pub handle: Handle<'a>,
    pub clues: &'a Clues,
    /// Whether a user has left it with its name (1), or taken it from there (-1).
    pub standing: isize,
}

/// The clues of some appearances together.
#[derive(Clone, Default)]
pub(super) struct Company<'a> {
    pub documents: FxHashSet<&'a str>,
    pub names: FxHashSet<u32>,
    lands: FxHashSet<u32>,
    callings: u8,
    /// How many are male, and how many female.
    genders: [usize; 2],
    years: BTreeMap<i32, usize>,
}

impl<'a> Company<'a> {
    pub fn of<'m>(members: impl IntoIterator<Item = &'m Member<'a>>) -> Self
    where
        'a: 'm,
    {
        let mut company = Self::default();
        members.into_iter().for_each(|member| company.add(member));
        company
    }

    pub fn add(&mut self, &Member { document, clues, .. }: &Member<'a>) {
        self.documents.insert(document);
        self.names.extend(&clues.context);
        self.lands.extend(&clues.lands);
        self.callings |= clues.callings;
        if let Some(gender) = clues.sitting.as_ref().and_then(|it| it.gender) {
            self.genders[usize::from(gender == Gender::Female)] += 1;
        }
        clues.year.into_iter().for_each(|year| *self.years.entry(year).or_default() += 1);
    }

    pub fn shared_names(&self, other: &Self) -> usize {
        self.names.intersection(&other.names).count()
    }

    pub fn shares_a_land(&self, other: &Self) -> bool {
        !self.lands.is_disjoint(&other.lands)
    }

    /// Two for each name that both stand near, and one each for a country and a line of work that they share.
    pub fn closeness(&self, other: &Self) -> usize {
        let shares_a_calling = self.callings & other.callings != 0;
        2 * self.shared_names(other) + usize::from(self.shares_a_land(other)) + usize::from(shares_a_calling)
    }

    /// The number of documents that have both, and so take them for two.
    pub fn meetings(&self, other: &Self) -> usize {
        self.documents.intersection(&other.documents).count()
    }

    /// Whether both have a line of work, and they share none.
    pub fn works_apart(&self, other: &Self) -> bool {
        self.callings != 0 && other.callings != 0 && self.callings & other.callings == 0
    }

    /// The same, where few people pass from the one to the other, as many do into politics from science or the arts.
    pub fn works_far_apart(&self, other: &Self) -> bool {
        let has = |calling: Calling| (self.callings | other.callings) & 1 << calling as u8 != 0;
        self.works_apart(other) && (has(Calling::Sport) || has(Calling::Trade) || !has(Calling::Affairs))
    }

    /// Whether both have countries, and they share none.
    pub fn lives_apart(&self, other: &Self) -> bool {
        !self.lands.is_empty() && !other.lands.is_empty() && !self.shares_a_land(other)
    }

    pub fn differs_in_gender(&self, other: &Self) -> bool {
        let gender = |[male, female]: [usize; 2]| (male > 3 * female || female > 3 * male).then_some(male > female);
        gender(self.genders).zip(gender(other.genders)).is_some_and(|(own, other)| own != other)
    }

    pub fn differs_in_time(&self, other: &Self) -> bool {
        let is_near = |&year: &i32| other.count_around(year, GENERATIONS) > 0;
        !self.years.is_empty() && !other.years.is_empty() && !self.years.keys().any(is_near)
    }

    /// How many are told of within so many years of one.
    pub fn count_around(&self, year: i32, reach: u32) -> usize {
        let years = year.saturating_sub_unsigned(reach)..=year.saturating_add_unsigned(reach);
        self.years.range(years).map(|(_, count)| count).sum()
    }
}

/// Some members in groups, none of which shares a document or a name with another. The largest comes first.
pub(super) fn circles(members: &[Member], bearers: &[usize]) -> Vec<Vec<usize>> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let (mut parents, mut firsts): (Vec<usize>, _) = ((0..bearers.len()).collect(), BTreeMap::new());
    for (at, member) in bearers.iter().map(|&at| &members[at]).enumerate() {
        for tie in member.clues.context.iter().map(Ok).chain([Err(member.document)]) {
            let (own, other) = (root(&mut parents, at), root(&mut parents, *firsts.entry(tie).or_insert(at)));
            parents[own.max(other)] = own.min(other);
        }
    }
    let mut circles = BTreeMap::<usize, Vec<usize>>::new();
    (0..bearers.len()).for_each(|at| circles.entry(root(&mut parents, at)).or_default().push(bearers[at]));
    let mut circles: Vec<Vec<usize>> = circles.into_values().collect();
    circles.sort_by_key(|circle| std::cmp::Reverse(circle.len()));
    circles
}
