//! A user's corrections of the entities and speakers inside one document, kept so that they outlive a new reading.
//!
//! An edit is stored as its result: which mentions are one entity, and what that is called. A mention is known by its
//! sentence's words, so it is found again in a text that has changed elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft_document::{Document, Entity, Mention, Quote};

use crate::entities::is_named;
use crate::sql::{Statements, from_json};
use crate::{Library, LibraryError, Result, packing};

/// The mentions nearest to a quote by which its speaker is found again.
const SPEAKER_MENTIONS: usize = 9;

/// One change to a document's entities, which are named by their indexes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "edit", rename_all = "lowercase")]
pub enum Edit {
    /// Makes some entities part of another.
    Merge {
        /// The one whose name and type stay.
        entity: usize,
        /// Those that join it.
        others: Vec<usize>,
    },
    /// Makes some of an entity's mentions an entity of their own.
    Split {
        /// The entity.
        entity: usize,
        /// The head words of the mentions that leave it.
        heads: Vec<usize>,
        /// What to call the new one.
        name: String,
    },
    /// Gives an entity another name.
    Rename {
        /// The entity.
        entity: usize,
        /// Its new name.
        name: String,
    },
    /// Gives a quote another speaker.
    Speaker {
        /// Where the quote starts.
        quote: usize,
        /// Who speaks, or none if that is not known.
        entity: Option<usize>,
    },
}

/// The entities and speakers of one document that a user has vouched for, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits(Vec<Vouched>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Vouched {
    Actor(Actor),
    /// A quote by its first word, and some mentions of its speaker if it has one.
    Speech {
        quote: Anchor,
        speaker: Vec<Anchor>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Actor {
    /// It has no members and no mentions.
    entity: Entity,
    mentions: Vec<Anchor>,
    /// The names that the reader had for it, by which it is found if all its sentences have changed.
    formerly: Vec<String>,
}

/// A sentence's hash, how many equal sentences stand before it, and where a word starts in it.
type Anchor = (String, usize, usize);

fn anchoring(document: &Document) -> impl Fn(usize) -> Anchor {
    let mut counts = FxHashMap::<i64, usize>::default();
    let hashes = document.sentences.iter().map(|&span| packing::hash(document.text.slice(span).as_bytes()));
    let sentences: Vec<(i64, usize)> =
        hashes.map(|hash| (hash, *counts.entry(hash).and_modify(|n| *n += 1).or_default())).collect();
    move |word| {
        let sentence = document.sentence_of(word);
        let (hash, earlier) = sentences[sentence];
        (format!("{hash:x}"), earlier, document.words[word].start - document.sentences[sentence].start)
    }
}

impl Edits {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds an edit of a document to which the earlier ones are applied.
    pub fn add(&mut self, document: &Document, edit: &Edit) -> Result<()> {
        let invalid = |fault: &str| LibraryError::Invalid(fault.into());
        let get =
            |at: &usize| document.entities.get(*at).ok_or_else(|| LibraryError::unknown("entity in this document", at));
        let anchor = anchoring(document);
        let actor = |like: &Entity, name: &str, mentions: Vec<&Mention>, formerly: &[&Entity]| {
            let name =
                Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| invalid("a name cannot be empty"))?;
            let aliases = formerly.iter().flat_map(|entity| &entity.aliases).filter(|alias| *alias != name).cloned();
            let entity =
                Entity { name: name.into(), aliases: aliases.collect(), members: vec![], mentions: vec![], ..*like };
            let formerly = formerly.iter().map(|entity| entity.name.clone()).collect();
            Ok::<_, LibraryError>(Actor {
                entity,
                mentions: mentions.iter().map(|it| anchor(it.head)).collect(),
                formerly,
            })
        };
        let actors = match edit {
            Edit::Merge { entity, others } => {
                let all = [entity].into_iter().chain(others).map(get).collect::<Result<Vec<_>>>()?;
                vec![actor(all[0], &all[0].name, all.iter().flat_map(|entity| &entity.mentions).collect(), &all)?]
            }
            Edit::Rename { entity, name } => {
                let entity = get(entity)?;
                vec![actor(entity, name, entity.mentions.iter().collect(), &[entity])?]
            }
            Edit::Split { entity, heads, name } => {
                let entity = get(entity)?;
                let (leaving, staying): (Vec<_>, Vec<_>) =
                    entity.mentions.iter().partition(|it| heads.contains(&it.head));
                if leaving.is_empty() || staying.is_empty() {
                    return Err(invalid("a split must take some of the entity's mentions, and leave some"));
                }
                vec![actor(entity, &entity.name, staying, &[entity])?, actor(entity, name, leaving, &[])?]
            }
            &Edit::Speaker { quote: start, entity } => {
                let word = document.quotes.iter().find(|it| it.start == start).and_then(|it| first_word(document, it));
                let quote = anchor(word.ok_or_else(|| LibraryError::unknown("quote in this document", start))?);
                let speaker = entity.as_ref().map(get).transpose()?;
                let mut mentions: Vec<&Mention> = speaker.iter().flat_map(|it| &it.mentions).collect();
                mentions.sort_by_key(|it| it.start.abs_diff(start));
                let speaker = mentions.iter().take(SPEAKER_MENTIONS).map(|it| anchor(it.head)).collect();
                self.0.push(Vouched::Speech { quote, speaker });
                return Ok(());
            }
        };
        for mut actor in actors {
            let before = self.actors().filter(|old| actor.formerly.contains(&old.entity.name));
            let inherited: Vec<String> = before.flat_map(|old| &old.formerly).cloned().collect();
            actor.formerly.extend(inherited);
            actor.formerly.sort();
            actor.formerly.dedup();
            self.0.push(Vouched::Actor(actor));
        }
        Ok(())
    }

    /// Changes a document's entities and its quotes' speakers. Its events and chains must then be found again.
    pub fn apply(&self, document: &mut Document) {
        self.regroup(document);
        self.attribute(document);
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.0.iter().filter_map(|it| if let Vouched::Actor(actor) = it { Some(actor) } else { None })
    }

    fn regroup(&self, document: &mut Document) {
        let actors: Vec<&Actor> = self.actors().collect();
        let owners: FxHashMap<&Anchor, usize> =
            actors.iter().enumerate().flat_map(|(at, actor)| actor.mentions.iter().map(move |it| (it, at))).collect();
        let mut entities: Vec<Entity> = actors.iter().map(|actor| actor.entity.clone()).collect();
        let (anchor, mut homes) = (anchoring(document), Vec::new());
        let present: FxHashSet<Anchor> =
            document.entities.iter().flat_map(|it| &it.mentions).map(|it| anchor(it.head)).collect();
        // Only where the text has changed may a name stand in for the mentions. Elsewhere a namesake is someone else.
        let lost: Vec<usize> =
            (0..actors.len()).filter(|&at| actors[at].mentions.iter().any(|it| !present.contains(it))).collect();
        for entity in &document.entities {
            let owned: Vec<Option<usize>> =
                entity.mentions.iter().map(|it| owners.get(&anchor(it.head)).copied()).collect();
            let mut votes = BTreeMap::<usize, usize>::new();
            owned.iter().flatten().for_each(|&actor| *votes.entry(actor).or_default() += 1);
            // Mentions that the user never saw follow their name, or else most of their fellows.
            let by_votes = votes.iter().min_by_key(|&(_, count)| Reverse(count)).map(|(&actor, _)| actor);
            let mut near = votes.keys().chain(lost.iter().filter(|_| is_named(document, entity))).copied();
            let home = near.rfind(|&at| actors[at].formerly.contains(&entity.name)).or(by_votes);
            let home = home.unwrap_or_else(|| {
                entities.push(Entity { mentions: Vec::new(), ..entity.clone() });
                entities.len() - 1
            });
            entities[home].members.clone_from(&entity.members);
            for (mention, owner) in entity.mentions.iter().zip(owned) {
                let confidence = if owner.is_some() { 1.0 } else { mention.confidence };
                entities[owner.unwrap_or(home)].mentions.push(Mention { confidence, ..*mention });
            }
            homes.push(home);
        }
        drop(anchor);
        renumber(document, entities, &homes);
    }

    /// A speaker is whoever now has most of its mentions, so it follows later merges and splits.
    fn attribute(&self, document: &mut Document) {
        let anchor = anchoring(document);
        let mut owners = FxHashMap::default();
        for (at, entity) in document.entities.iter().enumerate() {
            owners.extend(entity.mentions.iter().map(|it| (anchor(it.head), at)));
        }
        let quotes: Vec<_> = document.quotes.iter().map(|it| first_word(document, it).map(&anchor)).collect();
        drop(anchor);
        for vouched in &self.0 {
            let Vouched::Speech { quote, speaker } = vouched else { continue };
            let Some(at) = quotes.iter().position(|own| own.as_ref() == Some(quote)) else { continue };
            let votes: Vec<usize> = speaker.iter().filter_map(|it| owners.get(it).copied()).collect();
            let count = |entity: usize| votes.iter().filter(|&&vote| vote == entity).count();
            document.quotes[at].speaker = votes.iter().copied().min_by_key(|&entity| Reverse(count(entity)));
        }
    }
}

fn first_word(document: &Document, quote: &Quote) -> Option<usize> {
    document.words_in(quote.span()).next()
}

/// Gives a document those of `entities` that have mentions, in order. `homes` has where each of its own went.
fn renumber(document: &mut Document, entities: Vec<Entity>, homes: &[usize]) {
    let mut numbers = vec![0; entities.len()];
    let mut kept: Vec<(usize, Entity)> =
        entities.into_iter().enumerate().filter(|(_, it)| !it.mentions.is_empty()).collect();
    let order = |mention: &Mention| (mention.start, Reverse(mention.end), mention.head);
    kept.iter_mut().for_each(|(_, entity)| entity.mentions.sort_by_key(order));
    kept.sort_by_key(|(_, entity)| order(&entity.mentions[0]));
    kept.iter().enumerate().for_each(|(number, (at, _))| numbers[*at] = number);
    for (number, (_, entity)) in kept.iter_mut().enumerate() {
        let mut members: Vec<usize> = Vec::new();
        for member in entity.members.iter().map(|&member| numbers[homes[member]]) {
            members.extend((member != number && !members.contains(&member)).then_some(member));
        }
        entity.members = members;
    }
    document.entities = kept.into_iter().map(|(_, entity)| entity).collect();
    for quote in &mut document.quotes {
        quote.renumber(|entity| Some(numbers[homes[entity]]));
    }
}

impl Library {
    /// The edits of the document with an id.
    pub fn edits(&self, id: &str) -> Result<Edits> {
        let found =
            self.connection.first("SELECT edits FROM edits WHERE document = ?1", [id], |row| from_json(row, 0))?;
        Ok(found.unwrap_or_default())
    }
}
