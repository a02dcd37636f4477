//! The joins that are likeliest to be wrong or missing, for a user to look over.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;
use rustc_hash::FxHashSet;
use taleweft_document::{EntityType, counted};
use taleweft_lexicon::words::GIVEN_NAMES;

use super::company::{Company, Member, circles};
use super::corrections::handle_of;
use super::likeness::{FullName, Likeness};
use super::names::{Handle, fold};
use super::settling::{Stored, spelling_aliases};
use crate::sql::Statements;
use crate::{DocumentKey, EntityKey, Filter, Library, LibraryEntity, Result};

/// So many of the best known entities are looked at.
const REVIEWED: usize = 600;
/// An acronym that so many documents use for a name may come from another language.
const ATTESTED: usize = 4;
/// What a doubt about an organization weighs beside one about a person.
const ORGANIZATION: f32 = 0.4;

/// That two entities may be one, or that part of one may be another.
#[derive(Clone, Debug, PartialEq)]
pub struct JoinDoubt {
    /// What names it for as long as it stands.
    pub subject: String,
    /// The better known, and the one to merge into it or to split off it. In a split both have the same key.
    pub sides: [JoinSide; 2],
    /// Whether the second side is all that go by its name.
    pub is_by_name: bool,
    /// Why it is raised.
    pub reason: String,
    /// Its rank: a rough chance that it is right, times the root of the number of documents that it would move.
    pub weight: f32,
}

/// Some appearances of one entity.
#[derive(Clone, Debug, PartialEq)]
pub struct JoinSide {
    /// The entity.
    pub entity: EntityKey,
    /// Their name.
    pub name: String,
    /// The number of their mentions.
    pub mentions: usize,
    /// Their documents, those with the most mentions first.
    pub documents: Vec<DocumentKey>,
}

fn side<'a>(entity: EntityKey, name: &str, stored: impl IntoIterator<Item = &'a Stored>) -> JoinSide {
    let mut stored: Vec<&Stored> = stored.into_iter().collect();
    stored.sort_by_key(|it| std::cmp::Reverse(it.mentions));
    let mut met = FxHashSet::default();
    let documents = stored.iter().map(|it| it.document).filter(|&it| met.insert(it)).collect();
    JoinSide { entity, name: name.into(), mentions: stored.iter().map(|it| it.mentions).sum(), documents }
}

/// An entity with its appearances.
struct Known {
    entity: LibraryEntity,
    handle: String,
    stored: Vec<Stored>,
}

impl Known {
    fn members(&self) -> Vec<Member<'_>> {
        self.stored.iter().map(|it| it.member(0)).collect()
    }

    fn side(&self) -> JoinSide {
        side(self.entity.key, &self.entity.name, &self.stored)
    }
}

impl Library {
    /// The doubts about the best known entities of the documents that pass a filter, the weightiest first.
    pub fn join_doubts(&self, filter: &Filter) -> Result<Vec<JoinDoubt>> {
        self.snapshot(|library| {
            let connection = &library.connection;
            let documents: FxHashSet<DocumentKey> = library.keys(filter)?.into_iter().collect();
            let corrected = connection.all("SELECT handle, document, target FROM corrections", [], |row| {
                Ok([row.get(0)?, row.get(1)?, row.get(2)?])
            })?;
            let known = |entity: LibraryEntity| -> Result<Known> {
                let (handle, stored) = (handle_of(connection, entity.key)?, Stored::all_of(connection, entity.key)?);
                Ok(Known { entity, handle, stored })
            };
            let (mut doubts, vouched) = (Vec::new(), Vouched::of(&corrected));
            for r#type in [EntityType::Person, EntityType::Organization] {
                let mut met = FxHashSet::default();
                for entity in library.entities(filter, "", Some(r#type), REVIEWED)? {
                    let own = known(library.entity(entity.key)?)?;
                    let members = own.members();
                    let company = Company::of(&members);
                    met.insert(entity.key);
                    for key in neighbours(connection, &own, &members)?.into_iter().filter(|key| !met.contains(key)) {
                        let other = library.entity(key)?;
                        let Some(reading) = compare(&own, &other, &handle_of(connection, key)?) else { continue };
                        let other = known(other)?;
                        if other.stored.iter().any(|it| documents.contains(&it.document))
                            && !vouched.parts(&own, &other)
                        {
                            doubts.extend(merging(&own, &company, &other, reading));
                        }
                    }
                    if r#type == EntityType::Person {
                        doubts.extend(splitting(&own, &members, &vouched));
                    }
                }
            }
            doubts.retain(|it: &JoinDoubt| it.sides[1].documents.iter().any(|key| documents.contains(key)));
            doubts.sort_by(|a, b| b.weight.total_cmp(&a.weight).then_with(|| a.subject.cmp(&b.subject)));
            Ok(doubts)
        })
    }
}

/// What a user has settled already.
struct Vouched<'a>(FxHashSet<[&'a str; 2]>, FxHashSet<&'a str>);

impl<'a> Vouched<'a> {
    fn of(rules: &'a [[String; 3]]) -> Self {
        let placed = rules.iter().map(|[handle, document, _]| [&**handle, &**document]);
        Self(placed.collect(), rules.iter().map(|[.., target]| &**target).collect())
    }

    fn has(&self, appearance: &Stored) -> bool {
        [&*appearance.id, ""].into_iter().any(|document| self.0.contains(&[&*appearance.handle, document]))
    }

    /// Whether the smaller is there because a user split it off.
    fn parts(&self, own: &Known, other: &Known) -> bool {
        let shares_a_name = other.stored.iter().any(|it| own.stored.iter().any(|own| own.handle == it.handle));
        self.1.contains(&*other.handle) && (shares_a_name || other.stored.iter().all(|it| self.has(it)))
    }
}

/// The entities with one's last name, its first name alone, the sound of its name, or one of its aliases.
fn neighbours(connection: &Connection, own: &Known, members: &[Member]) -> Result<BTreeSet<EntityKey>> {
    let handle = Handle::parse(&own.handle);
    let aliases: BTreeSet<&String> = members.iter().flat_map(|it| &it.clues.aliases).collect();
    let mut starts: Vec<String> = aliases.iter().map(|alias| Handle::of(alias, handle.is_person, "")).collect();
    let mut keys = BTreeSet::new();
    if handle.is_person && handle.is_full() {
        let first = handle.given.split(' ').next().unwrap_or_default();
        starts.extend([format!("{}|person|", handle.block), format!("{first}|person||")]);
        let query = "SELECT entity FROM aliases WHERE alias = ?1";
        for alias in spelling_aliases(handle) {
            keys.extend(connection.all(query, [alias], |row| row.get::<_, EntityKey>(0))?);
        }
    }
    for start in starts {
        let query = "SELECT key FROM entities WHERE handle >= ?1 AND handle < ?1 || char(1114111)";
        keys.extend(connection.all(query, [start], |row| row.get::<_, EntityKey>(0))?);
    }
    Ok(keys)
}

/// The chance by their names alone that another entity is the same, and the reason.
fn compare(own: &Known, other: &LibraryEntity, handle: &str) -> Option<(f32, String)> {
    let (name, other_name) = (Handle::parse(&own.handle), Handle::parse(handle));
    let (folded, is_person) = (other_name.name(), name.is_person);
    let uses = own.stored.iter().filter(|it| it.clues.aliases.contains(&folded)).count();
    let likeness = (is_person && name.is_full() && other_name.is_full())
        .then(|| FullName::of(name).likeness(&FullName::of(other_name)));
    let is_part = is_person && other_name.given.is_empty() && name.name().split(' ').any(|word| word == folded);
    match likeness.flatten() {
        _ if other.r#type != own.entity.r#type => None,
        Some(_) if name.name() == folded => Some((0.4, "They have the same name".into())),
        Some(Likeness::Remote) => Some((0.5, "Their names are alike".into())),
        Some(_) => Some((0.8, "Their names may be forms of one".into())),
        None if is_part => {
            Some((if GIVEN_NAMES.has(&folded) { 0.15 } else { 0.5 }, "One's name is part of the other's".into()))
        }
        None if uses > 0
            && if is_person {
                uses > 1 || other_name.is_full()
            } else {
                may_stand_for(&own.entity.name, &other.name, uses)
            } =>
        {
            let share = uses as f32 / own.stored.len().min(other.documents) as f32;
            let chance = (uses as f32 / (uses as f32 + 2.0)) * (3.0 * share).min(1.0);
            Some((chance, format!("Both names stand for one entity in {}", counted(uses, "document"))))
        }
        None => None,
    }
}

/// Whether one name of an organization is the other's acronym, or the end of it. Coreference also joins rivals.
fn may_stand_for(one: &str, other: &str, uses: usize) -> bool {
    let [short, long] = if one.len() < other.len() { [one, other] } else { [other, one] };
    let letters: Vec<char> = short.chars().filter(|it| it.is_alphabetic()).collect();
    let is_acronym = !short.contains(' ') && 2 * letters.iter().filter(|it| it.is_uppercase()).count() > letters.len();
    let mut rest = long.chars();
    let is_spelt_out = letters.iter().filter(|it| it.is_uppercase()).all(|&letter| rest.any(|it| it == letter));
    let is_end = short.contains(' ') && fold(long).ends_with(&fold(short));
    long.contains(' ') && (is_acronym && (is_spelt_out || uses >= ATTESTED) || is_end)
}

fn merging(
    own: &Known,
    company: &Company,
    other: &Known,
    (mut chance, mut reason): (f32, String),
) -> Option<JoinDoubt> {
    let members = other.members();
    let theirs = Company::of(&members);
    if own.entity.r#type == EntityType::Person {
        let (shared, closeness) = (company.shared_names(&theirs), company.closeness(&theirs) as f32);
        let is_other = company.differs_in_gender(&theirs) || company.differs_in_time(&theirs);
        chance *= if is_other { 0.0 } else { (closeness + 1.0) / (closeness + 4.0) };
        chance *= if company.works_apart(&theirs) { 0.5 } else { 1.0 };
        reason.extend((shared > 0).then(|| format!(", and they stand near {} in common", counted(shared, "name"))));
    }
    let size = theirs.documents.len().min(company.documents.len()) as f32;
    chance *= 1.0 - 0.8 * company.meetings(&theirs) as f32 / size;
    (chance >= 0.1).then(|| JoinDoubt {
        subject: format!("{}\n{}", own.handle, other.handle),
        sides: [own.side(), other.side()],
        is_by_name: true,
        reason,
        weight: chance * size.sqrt() * if own.entity.r#type == EntityType::Person { 1.0 } else { ORGANIZATION },
    })
}

/// Forms of a person's name, and circles of documents, that have little in common with the rest.
fn splitting(own: &Known, members: &[Member], vouched: &Vouched) -> Vec<JoinDoubt> {
    let all: Vec<usize> = (0..members.len()).collect();
    let mut forms = BTreeMap::<String, Vec<usize>>::new();
    all.iter().for_each(|&at| forms.entry(fold(&own.stored[at].name)).or_default().push(at));
    forms.remove(&fold(&own.entity.name));
    let circles = circles(members, &all);
    // Where most documents share nothing, one more that does not is no sign.
    let is_tight = 3 * circles[0].len() >= 2 * members.len();
    let name = FullName::of(Handle::parse(&own.handle));
    let parts = forms.into_values().map(|part| (part, true)).chain(circles.into_iter().skip(1).map(|it| (it, false)));
    let (mut doubts, mut raised) = (Vec::new(), BTreeSet::new());
    for (part, is_by_name) in parts {
        let (first, inside) = (&own.stored[part[0]], BTreeSet::from_iter(part.iter().copied()));
        if part.len() == members.len() || part.iter().any(|&at| vouched.has(&own.stored[at]) || raised.contains(&at)) {
            continue;
        }
        let rest = || all.iter().copied().filter(|at| !inside.contains(at));
        let (theirs, company) =
            (Company::of(part.iter().map(|&at| &members[at])), Company::of(rest().map(|at| &members[at])));
        let handle = members[part[0]].handle;
        let is_short = format!(" {}", name.handle.name()).ends_with(&format!(" {}", handle.name()));
        let likeness = (handle.is_full() && !is_short).then(|| name.likeness(&FullName::of(handle)));
        let (chance, reason) = match (likeness, company.shared_names(&theirs)) {
            (_, 0) if company.differs_in_gender(&theirs) => (0.2, "One is a man and the other a woman"),
            // Authors are cited in all times.
            (_, 0) if company.differs_in_time(&theirs) && handle.name().contains(' ') => {
                (0.25, "They are told of in different times")
            }
            (_, 0) if company.works_apart(&theirs) => (0.3, "They have different lines of work"),
            (Some(None), _) if is_by_name => (0.3, "The names have little in common"),
            (Some(Some(Likeness::Remote)), 0..=3) if is_by_name => (0.2, "The names are only alike"),
            (_, 0) if company.lives_apart(&theirs) && is_tight => {
                (0.25, "They stand near other names, in other countries")
            }
            _ => continue,
        };
        raised.extend(part.iter().copied());
        let key = own.entity.key;
        doubts.push(JoinDoubt {
            subject: format!("{}\n{}\n{}", own.handle, first.handle, if is_by_name { "" } else { &first.id }),
            sides: [
                side(key, &own.entity.name, rest().map(|at| &own.stored[at])),
                side(key, &first.name, part.iter().map(|&at| &own.stored[at])),
            ],
            is_by_name,
            reason: reason.into(),
            weight: chance * (theirs.documents.len() as f32).sqrt(),
        });
    }
    doubts
}
