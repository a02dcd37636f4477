//! Which of the appearances that share a last name are one entity.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::location::Location;
use super::names::Handle;
use super::portrait::Sitting;

/// A type that a name has this many times less often than another is the reader's slip.
const SLIP: usize = 4;

/// A name in this many documents is known well enough to stand alone, unless a document calls it by another.
const ESTABLISHED: usize = 3;

/// What a document tells of an entity beside its name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Clues {
    /// The other names that the document has for it, folded.
    pub aliases: Vec<String>,
    /// Hashes of the names that stand nearest to a person.
    pub context: Vec<u32>,
    pub location: Option<Location>,
    /// What an earlier release stored has none.
    #[serde(default)]
    pub sitting: Option<Sitting>,
}

/// An appearance, as far as joining looks at it.
pub(super) struct Member<'a> {
    /// Its document's id.
    pub document: &'a str,
    pub handle: Handle<'a>,
    pub clues: &'a Clues,
}

/// The handle of each member's entity. The members must be sorted by their documents.
pub(super) fn join(members: &[Member]) -> Vec<String> {
    let mut counts = FxHashMap::<Handle, usize>::default();
    members.iter().for_each(|member| *counts.entry(member.handle).or_default() += 1);
    let mut by_name = BTreeMap::<Handle, Vec<usize>>::new();
    for (at, Member { handle, .. }) in members.iter().enumerate() {
        let other = Handle { is_person: !handle.is_person, ..*handle };
        let is_slip = handle.is_full() && counts.get(&other).is_some_and(|&count| count >= SLIP * counts[handle]);
        by_name.entry(if is_slip { other } else { *handle }).or_default().push(at);
    }
    let mut names: Vec<(Handle, Vec<usize>)> = by_name.into_iter().collect();
    names.sort_by_key(|(name, bearers)| (!name.is_full(), Reverse(bearers.len())));

    let mut people = People { members, ..People::default() };
    let mut handles = vec![String::new(); members.len()];
    for (name, bearers) in names {
        let is_surname = name.is_person && !name.is_full() && people.has_full_names;
        let person = (name.is_person && name.is_full()).then(|| people.with_full_name(name, &bearers));
        for at in bearers {
            let person = person.or_else(|| is_surname.then(|| people.with_surname(name, at)));
            handles[at] = person.map_or_else(|| name.to_string(), |person| people.all[person].handle.clone());
        }
    }
    handles
}

#[derive(Default)]
struct People<'a> {
    members: &'a [Member<'a>],
    all: Vec<Person<'a>>,
    has_full_names: bool,
    by_name: FxHashMap<String, usize>,
    by_alias: FxHashMap<&'a str, Vec<usize>>,
    by_initial: FxHashMap<Option<char>, Vec<usize>>,
    by_document: FxHashMap<&'a str, BTreeSet<usize>>,
    by_context: FxHashMap<u32, FxHashSet<usize>>,
}

struct Person<'a> {
    handle: String,
    names: Vec<Handle<'a>>,
}

impl<'a> People<'a> {
    /// Everyone with one full name is one person, who may be known under a commoner form of it.
    fn with_full_name(&mut self, name: Handle<'a>, bearers: &[usize]) -> usize {
        let members: Vec<&Member> = bearers.iter().map(|&at| &self.members[at]).collect();
        let aliases = || members.iter().flat_map(|member| &member.clues.aliases);
        // A document that uses both names for one entity speaks for joining, and one that has two entities against it.
        let mut links = BTreeMap::<usize, usize>::new();
        let linked = aliases().filter_map(|alias| self.by_name.get(alias));
        for &person in linked.chain(self.by_alias.get(&*name.name()).into_iter().flatten()) {
            *links.entry(person).or_default() += 1;
        }
        let apart = |person: usize| {
            members.iter().filter(|it| self.by_document.get(it.document).is_some_and(|it| it.contains(&person))).count()
        };
        let initial = name.given.chars().next();
        let fits = |&&person: &&usize| self.all[person].names.iter().all(|other| name.fits(other));
        let fitting: Vec<usize> = self.by_initial.get(&initial).into_iter().flatten().filter(fits).copied().collect();
        let shares_a_word = |person: usize| {
            let words = self.all[person].names.iter().flat_map(|other| other.given.split(' '));
            words.into_iter().any(|word| name.given.split(' ').any(|own| own == word))
        };
        // Coreference joins relatives now and then, so names that share nothing need more than one document's word.
        let is_linked = |&(&person, &count): &(&usize, &usize)| {
            count > apart(person)
                && (fitting.contains(&person) || count > 1 || shares_a_word(person))
                && count * 10 >= members.len()
        };
        let by_context = || {
            let context: BTreeSet<u32> = members.iter().flat_map(|it| &it.clues.context).copied().collect();
            let is_rare = members.len() < ESTABLISHED || name.given.split(' ').any(|word| word.len() == 1);
            // "George Bush" may be short for "George W. Bush", but a middle name in full is often there to tell two apart.
            let is_short = !name.given.contains(' ');
            let is_fit =
                |person| (is_rare || is_short) && fitting.contains(&person) && apart(person) * 10 < members.len();
            self.by_shared_names(context, is_fit, if is_rare { 1 } else { ESTABLISHED })
        };
        let found = links.iter().filter(is_linked).max_by_key(|&(&person, &count)| (count, Reverse(person)));
        let person = found.map(|(&person, _)| person).or_else(by_context).unwrap_or_else(|| {
            self.all.push(Person { handle: name.to_string(), names: Vec::new() });
            self.by_initial.entry(initial).or_default().push(self.all.len() - 1);
            self.all.len() - 1
        });
        self.has_full_names = true;
        self.all[person].names.push(name);
        self.by_name.insert(name.name(), person);
        aliases().for_each(|alias| self.by_alias.entry(alias).or_default().push(person));
        bearers.iter().for_each(|&at| self.note(person, at));
        person
    }

    /// A bare surname goes to its one bearer in the same document, or else to the one whose company it keeps.
    fn with_surname(&mut self, name: Handle<'a>, at: usize) -> usize {
        let Member { document, clues, .. } = self.members[at];
        // "Mrs. Orwin" is not the Tom Orwin beside her.
        let is_fit = |person: usize| match self.all[person].names[0] {
            first if first.is_full() => name.given.is_empty(),
            first => first == name,
        };
        let here: Vec<usize> =
            self.by_document.get(document).into_iter().flatten().copied().filter(|&it| is_fit(it)).collect();
        let context = clues.context.iter().copied();
        let found = match here[..] {
            [only] => Some(only),
            [] => self.by_shared_names(context, is_fit, if self.by_name.len() > 2 { 2 } else { 1 }),
            _ => self.by_shared_names(context, |person| here.contains(&person), 1),
        };
        // What is only guessed must not draw further guesses after it.
        found.unwrap_or_else(|| {
            self.all.push(Person { handle: Handle { mark: document, ..name }.to_string(), names: vec![name] });
            self.note(self.all.len() - 1, at);
            self.all.len() - 1
        })
    }

    /// The one person who was seen near `least` of these names or more, and near clearly more than any other.
    fn by_shared_names(
        &self,
        context: impl IntoIterator<Item = u32>,
        is_fit: impl Fn(usize) -> bool,
        least: usize,
    ) -> Option<usize> {
        let mut shared = FxHashMap::<usize, usize>::default();
        for &person in context.into_iter().filter_map(|name| self.by_context.get(&name)).flatten() {
            *shared.entry(person).or_default() += 1;
        }
        let mut ranked: Vec<(usize, usize)> = shared.into_iter().filter(|&(person, _)| is_fit(person)).collect();
        ranked.sort_unstable_by_key(|&(person, count)| (Reverse(count), person));
        let &(person, count) = ranked.first()?;
        let is_full = |person: usize| self.all[person].names[0].is_full();
        let rival = ranked[1..].iter().find(|&&(other, _)| is_full(other)).map_or(0, |&(_, count)| count);
        (count >= least && (count >= 2 * rival || count >= rival + 2)).then_some(person)
    }

    fn note(&mut self, person: usize, at: usize) {
        let Member { document, clues, .. } = self.members[at];
        self.by_document.entry(document).or_default().insert(person);
        clues.context.iter().for_each(|&name| _ = self.by_context.entry(name).or_default().insert(person));
    }
}
