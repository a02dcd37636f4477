//! Bringing the entities up to date with their appearances and the user's corrections.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rusqlite::{Connection, Row, params};
use rustc_hash::FxHashMap;
use taleweft_document::{EntityType, commonest};

use super::company::{Clues, Company, Member};
use super::likeness::FullName;
use super::names::{Handle, fold};
use super::{joining, location};
use crate::sql::{Fetched, Statements, decoded, parsed};
use crate::{DocumentKey, EntityKey, Library, Result, packing};

/// Other writers get their turn this often.
const TURN: Duration = Duration::from_secs(1);

/// An alias that fewer than one in so many of an entity's appearances have is a slip of coreference.
const RAREST_ALIAS: usize = 50;

pub(super) struct Stored {
    pub document: DocumentKey,
    pub id: String,
    number: usize,
    entity: EntityKey,
    pub handle: String,
    pub name: String,
    r#type: EntityType,
    pub mentions: usize,
    pub clues: Clues,
}

const STORED: &str = "SELECT document, d.id, number, entity, a.handle, a.name, a.type, a.mentions, clues";

impl Stored {
    fn of(row: &Row) -> Fetched<Self> {
        Ok(Self {
            document: row.get(0)?,
            id: row.get(1)?,
            number: row.get(2)?,
            entity: row.get(3)?,
            handle: row.get(4)?,
            name: row.get(5)?,
            r#type: parsed(row, 6)?,
            mentions: row.get(7)?,
            clues: decoded(row, 8, packing::from_bytes)?,
        })
    }

    pub fn member(&self, standing: isize) -> Member<'_> {
        let handle = Handle::parse(&self.handle);
        let handle = Handle { given: self.clues.title.as_deref().unwrap_or(handle.given), ..handle };
        Member { document: &self.id, handle, clues: &self.clues, standing }
    }

    pub fn all_of(connection: &Connection, entity: EntityKey) -> Result<Vec<Self>> {
        let query = format!("{STORED} FROM appearances a CROSS JOIN documents d ON d.key = document WHERE entity = ?1");
        connection.all(&query, [entity], Self::of)
    }
}

impl Library {
    /// Joins the entities of the documents that were put since the last call. Until then only equal names are joined,
    /// and counts lag. If this is cut short, the next call goes on.
    pub fn settle(&mut self) -> Result<()> {
        while self.connection.first("SELECT 1 FROM unsettled", [], |_| Ok(()))?.is_some() {
            self.revise(|connection| settle_for(connection, TURN))?;
        }
        Ok(())
    }
}

pub(crate) fn settle_for(connection: &Connection, time: Duration) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < time
        && let Some(block) = connection.first("SELECT block FROM unsettled", [], |row| row.get::<_, String>(0))?
    {
        settle_block(connection, &block)?;
    }
    Ok(())
}

pub(super) fn unsettle(connection: &Connection, handle: &str) -> Result<()> {
    connection.run("INSERT OR IGNORE INTO unsettled VALUES (?1)", [Handle::parse(handle).block]).map(drop)
}

pub(crate) fn unsettle_document(connection: &Connection, document: DocumentKey) -> Result<()> {
    let query = "SELECT e.handle FROM appearances JOIN entities e ON e.key = entity WHERE document = ?1";
    let handles: Vec<String> = connection.all(query, [document], |row| row.get(0))?;
    handles.iter().try_for_each(|handle| unsettle(connection, handle))
}

/// The entity with a handle, which is made if there is none.
pub(super) fn entity_with(connection: &Connection, handle: &str, name: &str, r#type: EntityType) -> Result<EntityKey> {
    if let Some(key) = connection.first("SELECT key FROM entities WHERE handle = ?1", [handle], |row| row.get(0))? {
        return Ok(key);
    }
    let insert = "INSERT INTO entities (handle, name, type, documents, mentions) VALUES (?, ?, ?, 1, 1)";
    connection.run(insert, [handle, name, r#type.as_str()])?;
    Ok(EntityKey(connection.last_insert_rowid()))
}

/// Aliases that no name folds to, by which the other spellings of a full name find its entity.
pub(super) fn spelling_aliases(handle: Handle) -> [String; 2] {
    FullName::of(handle).blocking_keys().map(|key| format!("~{key}"))
}

/// One by which a block finds the entities of other blocks that have some of its appearances.
fn block_alias(block: &str) -> String {
    format!("~|{block}")
}

type Family = (BTreeSet<String>, BTreeMap<String, EntityKey>, Vec<Stored>);

/// A block with all that share an entity or a spelling of a name with it, their entities, and the appearances of those.
fn family(connection: &Connection, block: &str) -> Result<Family> {
    let (mut blocks, mut keys, mut stored) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
    let mut waiting = vec![block.to_owned()];
    while let Some(block) = waiting.pop() {
        if !blocks.insert(block.clone()) {
            continue;
        }
        let (query, start) = ("SELECT handle, key FROM entities WHERE handle >= ?1 AND handle < ?2", stored.len());
        let bounds = [format!("{block}|"), format!("{block}}}")];
        for (handle, key) in connection.all(query, bounds, |row| Ok((row.get::<_, String>(0)?, row.get(1)?)))? {
            stored.extend(Stored::all_of(connection, key)?);
            keys.insert(handle, key);
        }
        let handles: BTreeSet<Handle> = stored[start..].iter().map(|it| Handle::parse(&it.handle)).collect();
        waiting.extend(handles.iter().filter(|it| it.block != block).map(|it| it.block.to_owned()));
        let spellings = handles.into_iter().filter(|it| it.is_person && it.is_full()).flat_map(spelling_aliases);
        for alias in spellings.chain([block_alias(&block)]) {
            let query = "SELECT handle FROM aliases JOIN entities ON key = entity WHERE alias = ?1";
            waiting.extend(
                connection.all(query, [alias], |row| Ok(Handle::parse(row.get_ref(0)?.as_str()?).block.to_owned()))?,
            );
        }
        connection.run("DELETE FROM unsettled WHERE block = ?1", [&block])?;
    }
    Ok((blocks, keys, stored))
}

fn settle_block(connection: &Connection, block: &str) -> Result<()> {
    let (blocks, mut keys, mut stored) = family(connection, block)?;
    stored.sort_unstable_by(|a, b| (&a.id, a.number).cmp(&(&b.id, b.number)));

    let mut groups: BTreeMap<String, Vec<&Stored>> = keys.keys().map(|handle| (handle.clone(), Vec::new())).collect();
    for (appearance, target) in stored.iter().zip(targets(connection, &stored)?) {
        if !keys.contains_key(&target) {
            keys.insert(target.clone(), entity_with(connection, &target, &appearance.name, appearance.r#type)?);
        }
        if keys[&target] != appearance.entity {
            let values = params![appearance.document, appearance.number, keys[&target]];
            connection.run("UPDATE appearances SET entity = ?3 WHERE document = ?1 AND number = ?2", values)?;
        }
        groups.entry(target).or_default().push(appearance);
    }
    for (handle, group) in groups {
        if blocks.contains(Handle::parse(&handle).block) {
            describe(connection, keys[&handle], &handle, &group)?;
        } else {
            unsettle(connection, &handle)?;
        }
    }
    Ok(())
}

/// The handle of the entity that each appearance belongs to.
fn targets(connection: &Connection, stored: &[Stored]) -> Result<Vec<String>> {
    let mut rules = FxHashMap::<String, FxHashMap<String, String>>::default();
    let fetch = |rules: &mut FxHashMap<String, FxHashMap<String, String>>, handle: &String| -> Result<()> {
        if !rules.contains_key(handle) {
            let query = "SELECT document, target FROM corrections WHERE handle = ?1";
            let rows = connection.all(query, [handle], |row| Ok((row.get(0)?, row.get(1)?)))?;
            rules.insert(handle.clone(), rows.into_iter().collect());
        }
        Ok(())
    };
    stored.iter().try_for_each(|it| fetch(&mut rules, &it.handle))?;
    let standing = |it: &Stored| {
        let own = &rules[&it.handle];
        own.get(&it.id).map_or(0, |target| if target == own.get("").unwrap_or(&it.handle) { 1 } else { -1 })
    };
    let members: Vec<Member> = stored.iter().map(|it| it.member(standing(it))).collect();
    let joined = joining::join(&members);
    joined.iter().try_for_each(|handle| fetch(&mut rules, handle))?;

    // Where a user has parted the bearers of one name, each side is known by the company of its documents.
    let mut sides = FxHashMap::<&String, BTreeMap<&String, Company>>::default();
    for (appearance, member) in stored.iter().zip(&members) {
        if let Some(target) = rules[&appearance.handle].get(&appearance.id) {
            sides.entry(&appearance.handle).or_default().entry(target).or_default().add(member);
        }
    }
    let target = |((appearance, member), joined): ((&Stored, &Member), &String)| {
        let own = &rules[&appearance.handle];
        let by_company = || closest_side(sides.get(&appearance.handle)?, member);
        let is_namesake = Handle::parse(joined).mark.starts_with("split ");
        let by_name = || own.get("").filter(|_| !is_namesake).or(rules[joined].get(""));
        own.get(&appearance.id).or_else(by_company).or_else(by_name).unwrap_or(joined).clone()
    };
    Ok(stored.iter().zip(&members).zip(&joined).map(target).collect())
}

fn closest_side<'a>(sides: &BTreeMap<&'a String, Company>, member: &Member) -> Option<&'a String> {
    let own = Company::of([member]);
    let mut ranked: Vec<(usize, &String)> = sides.iter().map(|(&side, it)| (it.closeness(&own), side)).collect();
    ranked.sort_unstable();
    let [.., (second, _), (first, side)] = ranked[..] else { return None };
    (first > second).then_some(side)
}

/// Gives an entity the name, type, place and counts of its appearances, or deletes it if it has none.
fn describe(connection: &Connection, key: EntityKey, handle: &str, group: &[&Stored]) -> Result<()> {
    connection.run("DELETE FROM aliases WHERE entity = ?1", [key])?;
    let Some(r#type) = commonest(group.iter().map(|it| it.r#type)) else {
        return connection.run("DELETE FROM entities WHERE key = ?1", [key]).map(drop);
    };
    let query = "SELECT name FROM corrections WHERE target = ?1";
    let chosen: Option<String> = connection.first(query, [handle], |row| row.get(0))?;
    let own_name = commonest(group.iter().filter(|it| it.handle == handle).map(|it| &it.name));
    let unmarked = Handle { mark: "", ..Handle::parse(handle) };
    let namesakes = group.iter().filter(|it| it.member(0).handle == unmarked).map(|it| &it.name);
    let name = chosen.as_ref().or(own_name).or_else(|| commonest(namesakes)).unwrap_or(&group[0].name);

    let handles: BTreeSet<&str> = group.iter().map(|it| &*it.handle).collect();
    let handles = handles.iter().map(|handle| Handle::parse(handle));
    let surnames = handles.clone().filter(|handle| handle.is_person).map(|handle| handle.block.to_owned());
    let mut aliases: BTreeSet<String> = handles.clone().map(|handle| handle.name()).chain(surnames).collect();
    aliases.extend(handles.clone().filter(|it| it.is_person && it.is_full()).flat_map(spelling_aliases));
    aliases.extend(handles.filter(|it| it.block != unmarked.block).map(|it| block_alias(it.block)));
    let mut uses = FxHashMap::<&String, usize>::default();
    group.iter().flat_map(|it| &it.clues.aliases).for_each(|alias| *uses.entry(alias).or_default() += 1);
    aliases.extend(uses.into_iter().filter(|(_, count)| count * RAREST_ALIAS >= group.len()).map(|it| it.0.clone()));
    let (own, folded) = (Handle::parse(handle), fold(name));
    let own_name = own.name();
    aliases.insert(folded.clone());
    aliases.retain(|alias| *alias != own_name && !(own.is_person && *alias == own.block));
    for alias in &aliases {
        connection.run("INSERT INTO aliases VALUES (?, ?)", params![alias, key])?;
    }

    // The reader may take "Checkpoint Charlie" for a person, but a person called "Alex" is not the square.
    let may_be_point = r#type != EntityType::Person || own.is_full();
    let points =
        [&folded, &own_name].into_iter().filter(|_| may_be_point).map(|it| location::point_named(connection, it));
    let point = points.filter_map(Result::transpose).next().transpose()?;
    let located = group.iter().filter(|it| it.handle == handle).find_map(|it| it.clues.location.as_ref());
    let location = point.as_ref().or(located);
    connection.run(
        "UPDATE entities SET name = ?2, type = ?3, documents = ?4, mentions = ?5, latitude = ?6, longitude = ?7,
         kind = ?8, country = ?9 WHERE key = ?1",
        params![
            key,
            name,
            r#type.as_str(),
            group.chunk_by(|a, b| a.document == b.document).count(),
            group.iter().map(|it| it.mentions).sum::<usize>(),
            location.map(|it| it.latitude),
            location.map(|it| it.longitude),
            location.map(|it| &it.kind),
            location.map(|it| &it.country),
        ],
    )?;
    Ok(())
}
