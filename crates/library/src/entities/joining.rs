//! Which of the appearances that share a last name, or a spelling of it, are one entity.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use taleweft_lexicon::words::{FIRST_NAME_TITLES, GIVEN_NAMES, PEERS};

use super::company::{Company, Member, circles};
use super::corrections::split_mark;
use super::likeness::{FullName, Likeness};
use super::names::Handle;

/// A type that a name has this many times less often than another is the reader's slip.
const SLIP: usize = 4;

/// A name that fits two people goes to the one who is this many times commoner, where nothing else decides.
const FAR_COMMONER: usize = 5;

/// A single name in so many documents may be well known as it is.
const ESTABLISHED: usize = 20;

/// So many of the commonest names are compared with every other, whatever its initials.
const BEST_KNOWN: usize = 32;

/// A short name goes to the bearer who is in the news within so many years.
const SAME_TIME: u32 = 2;

/// The handle of each member's entity. The members must be sorted by their documents.
pub(super) fn join(members: &[Member]) -> Vec<String> {
    let mut counts = FxHashMap::<Handle, usize>::default();
    members.iter().for_each(|member| *counts.entry(member.handle).or_default() += 1);
    let mut handles = vec![String::new(); members.len()];
    let mut by_name = BTreeMap::<Handle, Vec<usize>>::new();
    for (at, &Member { handle, clues, document, .. }) in members.iter().enumerate() {
        let other = Handle { is_person: !handle.is_person, ..handle };
        let is_slip = handle.is_full() && counts.get(&other).is_some_and(|&count| count >= SLIP * counts[&handle]);
        if clues.is_local {
            handles[at] = Handle { mark: document, ..handle }.to_string();
        } else {
            by_name.entry(if is_slip { other } else { handle }).or_default().push(at);
        }
    }
    let mut names: Vec<(Handle, Vec<usize>)> = by_name.into_iter().collect();
    names.sort_by_key(|(name, bearers)| {
        (!name.is_full(), FullName::is_surname(*name), Reverse(bearers.len()), name.given.len())
    });

    let mut people = People { members, owners: vec![None; members.len()], ..People::default() };
    for (name, bearers) in names {
        if !name.is_person {
            bearers.into_iter().for_each(|at| handles[at] = name.to_string());
        } else if people.is_shared(name, bearers.len()) {
            bearers.into_iter().for_each(|at| people.with_one_name(name, at));
        } else {
            for (nth, group) in namesakes(members, name, &bearers).into_iter().enumerate() {
                let mark = if nth == 0 { String::new() } else { split_mark(members[group[0]].document) };
                people.with_name(name, &mark, &group);
            }
        }
    }
    people.sort_out_short_names();
    for (handle, owner) in handles.iter_mut().zip(&people.owners) {
        owner.iter().for_each(|&person| handle.clone_from(&people.all[person].handle));
    }
    handles
}

/// The bearers of one name as one group, or as several if they keep other company and also differ in their line of
/// work, or as rulers or peers in their time. The first group keeps the name's plain handle.
fn namesakes(members: &[Member], name: Handle, bearers: &[usize]) -> Vec<Vec<usize>> {
    if bearers.len() == 1 {
        return vec![bearers.to_vec()];
    }
    let is_ruler = name.block.contains(' ') || FIRST_NAME_TITLES.has(name.given);
    let is_peer = name.given.split(' ').next().is_some_and(|it| PEERS.has(it)) || FIRST_NAME_TITLES.has(name.given);
    let mut groups: Vec<(Company, Vec<usize>)> = Vec::new();
    for circle in circles(members, bearers) {
        let own = Company::of(circle.iter().map(|&at| &members[at]));
        let is_other = |other: &Company| {
            own.works_far_apart(other)
                || own.differs_in_time(other) && (is_peer || is_ruler && !own.shares_a_land(other))
        };
        match groups.iter_mut().find(|(other, _)| !is_other(other)) {
            Some((company, group)) => {
                circle.iter().for_each(|&at| company.add(&members[at]));
                group.extend(circle);
            }
            None => groups.push((own, circle)),
        }
    }
    // A correction of the name must not pass to a namesake who has become better known.
    groups.sort_by_key(|(_, group)| Reverse(group.iter().map(|&at| members[at].standing).sum::<isize>()));
    groups.into_iter().map(|(_, group)| group).collect()
}

#[derive(Default)]
struct People<'a> {
    members: &'a [Member<'a>],
    /// Each member's person.
    owners: Vec<Option<usize>>,
    all: Vec<Person<'a>>,
    /// How often each last name comes with a first name.
    blocks: FxHashMap<&'a str, usize>,
    by_name: FxHashMap<String, usize>,
    by_alias: FxHashMap<&'a str, Vec<usize>>,
    by_initial: FxHashMap<Option<char>, BTreeSet<usize>>,
    by_sound: FxHashMap<String, BTreeSet<usize>>,
    by_document: FxHashMap<&'a str, BTreeSet<usize>>,
    by_context: FxHashMap<u32, BTreeSet<usize>>,
}

struct Person<'a> {
    handle: String,
    /// Whether a first name is known.
    is_full: bool,
    /// The commonest first.
    names: Vec<FullName<'a>>,
    /// That of the appearances that have a full name, or else of the first.
    company: Company<'a>,
}

impl Person<'_> {
    /// Whether a surname, with any particles, ends one of this person's names.
    fn is_called(&self, surname: Handle) -> bool {
        let particles = format!(" {}", surname.given);
        let has =
            |own: Handle| own.block == surname.block && (surname.given.is_empty() || own.given.ends_with(&particles));
        self.names.iter().any(|own| has(own.handle))
    }

    /// How a name is like one of this person's, if it clashes with none.
    fn likeness(&self, name: &FullName) -> Option<Likeness> {
        // An initial would let in every name that starts with it.
        let telling = self.names.iter().enumerate().filter(|(nth, own)| *nth == 0 || own.given[0].len() > 1);
        telling
            .filter_map(|(_, own)| own.likeness(name))
            .min()
            .filter(|&it| it == Likeness::Prefixed || !self.names[0].clashes(name))
    }
}

impl<'a> People<'a> {
    /// Whether a name is only part of one, which several may have.
    fn is_shared(&self, name: Handle, uses: usize) -> bool {
        if name.is_full() {
            let bearers = || self.all.iter().filter(|person| person.is_full && person.is_called(name));
            return FullName::is_surname(name) && bearers().count() > 1;
        }
        // A name that nearly always stands alone is no surname, though someone has it as one.
        let in_full = self.blocks.get(name.block).copied().unwrap_or(0);
        GIVEN_NAMES.has(name.block) || in_full > 0 && uses < ESTABLISHED.max(FAR_COMMONER * in_full)
    }

    /// Some who share a name are one person, who may be known under a commoner form of it.
    fn with_name(&mut self, handle: Handle<'a>, mark: &str, bearers: &[usize]) {
        let (members, name) = (self.members, FullName::of(handle));
        let company = Company::of(bearers.iter().map(|&at| &members[at]));
        let aliases: Vec<&str> = bearers.iter().flat_map(|&at| &members[at].clues.aliases).map(|it| &**it).collect();
        let may_join = handle.is_full() && mark.is_empty();
        let found = may_join.then(|| self.linked(&name, &company, &aliases).or_else(|| self.alike(&name, &company)));
        let person = found.flatten().unwrap_or_else(|| self.add(Handle { mark, ..handle }, handle.is_full()));
        if handle.is_full() {
            *self.blocks.entry(handle.block).or_default() += bearers.len();
            self.by_name.entry(handle.name()).or_insert(person);
            self.by_sound.entry(name.sound.clone()).or_default().insert(person);
            for word in &name.given {
                self.by_initial.entry(word.chars().next()).or_default().insert(person);
            }
            aliases.into_iter().for_each(|alias| self.by_alias.entry(alias).or_default().push(person));
        }
        self.all[person].names.push(name);
        bearers.iter().for_each(|&at| self.note(person, at));
    }

    fn add(&mut self, handle: Handle, is_full: bool) -> usize {
        self.all.push(Person { handle: handle.to_string(), is_full, names: Vec::new(), company: Company::default() });
        self.all.len() - 1
    }

    /// A document that uses both names for one entity speaks for joining, and one that has two entities against it.
    fn linked(&self, name: &FullName, company: &Company, aliases: &[&str]) -> Option<usize> {
        let mut links = BTreeMap::<usize, usize>::new();
        let linked = aliases.iter().filter_map(|&alias| self.by_name.get(alias));
        for &person in linked.chain(self.by_alias.get(&*name.handle.name()).into_iter().flatten()) {
            *links.entry(person).or_default() += 1;
        }
        // Coreference joins relatives now and then, so names that share nothing need more than one document's word.
        let is_linked = |&(&person, &count): &(&usize, &usize)| {
            let person = &self.all[person];
            let shares_a_word = person.names.iter().flat_map(|it| &it.given).any(|word| name.given.contains(word));
            count > person.company.meetings(company)
                && count * 10 >= company.documents.len()
                && (count > 1 || shares_a_word || person.likeness(name).is_some())
                && (person.names[0].handle.block == name.handle.block
                    || person.likeness(name).is_some()
                    || count > 1 && !name.handle.block.contains(' '))
                && !person.names[0].clashes(name)
                && !person.company.differs_in_gender(company)
        };
        links.iter().filter(is_linked).max_by_key(|&(&person, &count)| (count, Reverse(person))).map(|it| *it.0)
    }

    /// Those with a name that may be a form of this one.
    fn with_names_like(&self, name: &FullName) -> Vec<(usize, Likeness)> {
        // "Bill" and "William" do not start alike.
        let initials = name.given.iter().filter_map(|word| self.by_initial.get(&word.chars().next()));
        let mut near: BTreeSet<usize> = initials.chain(self.by_sound.get(&name.sound)).flatten().copied().collect();
        near.extend((0..self.all.len().min(BEST_KNOWN)).filter(|&person| self.all[person].is_full));
        near.into_iter().filter_map(|person| Some((person, self.all[person].likeness(name)?))).collect()
    }

    /// The one person whose name is so like this, and whose company so close, that nobody else comes near.
    fn alike(&self, name: &FullName, company: &Company) -> Option<usize> {
        let mut fitting: Vec<(Likeness, Reverse<usize>, usize)> = Vec::new();
        for (number, likeness) in self.with_names_like(name) {
            let other = &self.all[number].company;
            let (closeness, meetings) = (other.closeness(company), other.meetings(company));
            // The reader leaves two forms of a name apart now and then, which counts for little against much else.
            let rarity = if likeness == Likeness::Shortened && closeness >= Likeness::Remote.needs() { 2 } else { 10 };
            // One text may well spell a name in two ways, but it does not shorten it for a second entity.
            let is_other = other.differs_in_gender(company)
                || other.works_apart(company) && other.shared_names(company) < 2
                || likeness > Likeness::Prefixed && meetings * rarity >= company.documents.len();
            if closeness >= likeness.needs() && (likeness == Likeness::Written || !is_other) {
                fitting.push((likeness, Reverse(closeness), number));
            }
        }
        fitting.sort_unstable();
        let &(likeness, Reverse(closeness), person) = fitting.first()?;
        let size = |person: usize| self.all[person].company.documents.len();
        let is_rival = |&(own, Reverse(close), other): &(Likeness, Reverse<usize>, usize)| {
            own == likeness && closeness < 2 * close && size(person) < FAR_COMMONER * size(other)
        };
        (!fitting[1..].iter().any(is_rival)).then_some(person)
    }

    /// "George Bush" is mostly the better known of two, but in the years of the other it is he.
    fn sort_out_short_names(&mut self) {
        let mut years = FxHashMap::<Handle, Company>::default();
        let people = self.members.iter().filter(|member| member.handle.is_person);
        people.for_each(|member| years.entry(member.handle).or_default().add(member));
        let mut rivals = FxHashMap::<(Handle, usize), Vec<usize>>::default();
        for (at, member) in self.members.iter().enumerate().filter(|(_, member)| member.handle.is_full()) {
            let (Some(owner), Some(year)) = (self.owners[at], member.clues.year) else { continue };
            let rivals = rivals.entry((member.handle, owner)).or_insert_with(|| {
                let name = FullName::of(member.handle);
                let is_longer = |&person: &usize| self.all[person].names[0].given.len() > name.given.len();
                let alike = if is_longer(&owner) { self.with_names_like(&name) } else { Vec::new() };
                alike.into_iter().map(|it| it.0).filter(is_longer).collect()
            });
            let bearers = |person: usize| {
                years.get(&self.all[person].names[0].handle).map_or(0, |it| it.count_around(year, SAME_TIME))
            };
            let best = rivals.iter().copied().chain([owner]).max_by_key(|&it| (bearers(it), it == owner, Reverse(it)));
            self.owners[at] = best;
        }
    }

    /// A surname or a first name alone goes to its one bearer in the same document, or else to the one whose company it
    /// keeps.
    fn with_one_name(&mut self, name: Handle<'a>, at: usize) {
        let member = &self.members[at];
        let own = Company::of([member]);
        // "Mrs. Orwin" is not the Tom Orwin beside her.
        let is_fit = |&person: &usize| {
            let person = &self.all[person];
            let is_bearer = person.is_full && (name.given.is_empty() || name.is_full()) && person.is_called(name);
            (is_bearer || person.names[0].handle == name) && !person.company.differs_in_gender(&own)
        };
        let here: Vec<usize> =
            self.by_document.get(member.document).into_iter().flatten().copied().filter(is_fit).collect();
        let found = match here[..] {
            [only] => Some(only),
            [] => {
                let near = member.clues.context.iter().filter_map(|name| self.by_context.get(name)).flatten();
                let near: BTreeSet<usize> = near.copied().collect();
                // The more bearers a name has, the more are unknown.
                let is_common = self.by_name.len() > 2 || GIVEN_NAMES.has(name.block);
                let is_of_its_time = |&person: &usize| !own.differs_in_time(&self.all[person].company);
                self.closest(
                    &own,
                    near.into_iter().filter(is_fit).filter(is_of_its_time),
                    if is_common { 4 } else { 2 },
                )
            }
            _ => self.closest(&own, here.into_iter(), 2),
        };
        // What is only guessed must not draw further guesses after it.
        self.owners[at] = found;
        if found.is_none() {
            let person = self.add(Handle { mark: member.document, ..name }, false);
            self.all[person].names.push(FullName::of(name));
            self.note(person, at);
        }
    }

    /// The one who is at least so close, and clearly closer than any other with a full name.
    fn closest(&self, own: &Company, among: impl Iterator<Item = usize>, least: usize) -> Option<usize> {
        let mut ranked: Vec<(usize, usize)> = among.map(|it| (it, self.all[it].company.closeness(own))).collect();
        ranked.sort_unstable_by_key(|&(person, closeness)| (Reverse(closeness), person));
        let &(person, closeness) = ranked.first()?;
        let rival = ranked[1..].iter().find(|it| self.all[it.0].is_full).map_or(0, |it| it.1);
        (closeness >= least && (closeness >= 2 * rival || closeness >= rival + 4)).then_some(person)
    }

    fn note(&mut self, person: usize, at: usize) {
        let member = &self.members[at];
        self.owners[at] = Some(person);
        self.all[person].company.add(member);
        self.by_document.entry(member.document).or_default().insert(person);
        member.clues.context.iter().for_each(|&name| _ = self.by_context.entry(name).or_default().insert(person));
    }
}
