//! A user's corrections of the entities and speakers inside one document, kept so that they outlive a new reading.
//!
//! An edit is stored as its result: which mentions are one entity, and what that is called. A mention is known by its
//! sentence's words, so it is found again in a text that has changed elsewhere.

mod applying;
mod speech;
mod storing;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use speech::{Voices, first_word};
use taleweft_document::{Document, Entity, Mention, Upos, counted};
use taleweft_lexicon::words::PERSONAL_PRONOUNS;

use crate::entities::is_named;
use crate::sql::to_json;
use crate::{LibraryError, Result, packing};

/// The mentions nearest to a quote by which its speaker is found again.
const SPEAKER_MENTIONS: usize = 9;
/// The most words of a quote in the description of an edit.
const QUOTED: usize = 8;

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
    /// Gives some mentions to an entity, or confirms that they are its own. They are then sure.
    Link {
        /// The entity.
        entity: usize,
        /// The head words of the mentions.
        heads: Vec<usize>,
    },
    /// Gives an entity another name.
    Rename {
        /// The entity.
        entity: usize,
        /// Its new name.
        name: String,
    },
    /// Gives a quote another speaker, and its "I" with it.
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
    /// The mentions that the user picked. The others keep their confidence, since nobody has looked at each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sure: Vec<Anchor>,
}

impl Vouched {
    fn hash(&self) -> i64 {
        packing::hash(to_json(self).as_bytes())
    }

    fn anchors(&self) -> &[Anchor] {
        match self {
            Self::Actor(actor) => &actor.mentions,
            Self::Speech { quote, .. } => std::slice::from_ref(quote),
        }
    }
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

    /// Adds an edit of a document to which the earlier ones are applied, and tells in a few words what it does.
    pub fn add(&mut self, document: &Document, edit: &Edit) -> Result<String> {
        let view = View { document, anchor: &anchoring(document) };
        let (actors, description) = match edit {
            Edit::Merge { entity, others } => view.merge(*entity, others)?,
            Edit::Split { entity, heads, name } => view.split(*entity, heads, name)?,
            Edit::Link { entity, heads } => view.link(*entity, heads)?,
            Edit::Rename { entity, name } => {
                let (entity, name) = (view.entity(*entity)?, checked(name)?);
                let mut actor = view.actor(entity, &entity.mentions);
                actor.entity.call(name);
                (vec![actor], format!("Rename {} to {name}", entity.name))
            }
            &Edit::Speaker { quote, entity } => {
                let (speech, description) = view.speech(quote, entity)?;
                self.0.push(speech);
                return Ok(description);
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
        Ok(description)
    }

    /// Whether a user has merged an entity of this name, or of one that it is part of, with another.
    pub fn has_joined(&self, name: &str) -> bool {
        let has = |actor: &Actor| actor.formerly.iter().any(|own| own.contains(name));
        self.actors().any(|actor| actor.formerly.len() > 1 && has(actor))
    }

    /// Whether a user has split one of these names off the other.
    pub fn has_parted(&self, one: &str, other: &str) -> bool {
        self.actors().zip(self.actors().skip(1)).any(|(stayed, left)| {
            let names = [&*stayed.entity.name, &*left.entity.name];
            left.formerly.is_empty() && (names == [one, other] || names == [other, one])
        })
    }

    /// The same without those of some hashes. It fails with the hash of a later one that tells of their mentions.
    pub(crate) fn without(mut self, hashes: &[i64]) -> Result<Self, i64> {
        let own: Vec<i64> = self.0.iter().map(Vouched::hash).collect();
        let Some(start) = own.windows(hashes.len().max(1)).rposition(|run| run == hashes) else { return Ok(self) };
        let gone: Vec<Vouched> = self.0.drain(start..start + hashes.len()).collect();
        let anchors: FxHashSet<&Anchor> = gone.iter().flat_map(Vouched::anchors).collect();
        let later = self.0[start..].iter().rfind(|it| it.anchors().iter().any(|anchor| anchors.contains(anchor)));
        later.map(Vouched::hash).map_or(Ok(self), Err)
    }

    fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.0.iter().filter_map(|it| if let Vouched::Actor(actor) = it { Some(actor) } else { None })
    }
}

fn checked(name: &str) -> Result<&str> {
    Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| invalid("a name cannot be empty"))
}

fn invalid(fault: &str) -> LibraryError {
    LibraryError::Invalid(fault.into())
}

/// The document that a user looks at. Each edit gives the actors that come of it, and its description.
struct View<'a> {
    document: &'a Document,
    anchor: &'a dyn Fn(usize) -> Anchor,
}

impl View<'_> {
    fn entity(&self, number: usize) -> Result<&Entity> {
        self.document.entities.get(number).ok_or_else(|| LibraryError::unknown("entity in this document", number))
    }

    fn anchors<'m>(&self, mentions: impl IntoIterator<Item = &'m Mention>) -> Vec<Anchor> {
        mentions.into_iter().map(|mention| (self.anchor)(mention.head)).collect()
    }

    fn actor<'m>(&self, like: &Entity, mentions: impl IntoIterator<Item = &'m Mention>) -> Actor {
        let (name, aliases) = (like.name.clone(), like.aliases.clone());
        let entity = Entity { name, aliases, members: vec![], mentions: vec![], ..*like };
        Actor { entity, mentions: self.anchors(mentions), formerly: vec![like.name.clone()], sure: Vec::new() }
    }

    /// What remains of an entity. It keeps only those other names that its mentions still have.
    fn remainder(&self, entity: &Entity, staying: &[&Mention]) -> Actor {
        let mut actor = self.actor(entity, staying.iter().copied());
        let phrases: FxHashSet<String> = staying.iter().map(|it| self.document.on_one_line(it.span())).collect();
        actor.entity.aliases.retain(|alias| phrases.iter().any(|phrase| phrase.contains(alias)));
        actor
    }

    fn merge(&self, entity: usize, others: &[usize]) -> Result<(Vec<Actor>, String)> {
        let (kept, others) = (self.entity(entity)?, others.iter().map(|&it| self.entity(it)));
        let others = others.collect::<Result<Vec<_>>>()?;
        let mut actor = self.actor(kept, others.iter().chain([&kept]).flat_map(|it| &it.mentions));
        for other in &others {
            let own = is_named(self.document, other).then_some(&other.name);
            for name in own.into_iter().chain(&other.aliases).filter(|name| **name != kept.name) {
                actor.entity.aliases.extend((!actor.entity.aliases.contains(name)).then(|| name.clone()));
            }
            actor.entity.gender = actor.entity.gender.or(other.gender);
            actor.formerly.push(other.name.clone());
        }
        actor.entity.renamed |= is_named(self.document, kept);
        let names: Vec<&str> = others.iter().map(|it| &*it.name).collect();
        Ok((vec![actor], format!("Merge {} into {}", names.join(", "), kept.name)))
    }

    fn split(&self, entity: usize, heads: &[usize], name: &str) -> Result<(Vec<Actor>, String)> {
        let (entity, name, heads) = (self.entity(entity)?, checked(name)?, self.with_voices(heads));
        let (leaving, staying): (Vec<&Mention>, Vec<&Mention>) =
            entity.mentions.iter().partition(|it| heads.contains(&it.head));
        if leaving.is_empty() || staying.is_empty() {
            return Err(invalid("a split must take some of the entity's mentions, and leave some"));
        }
        let renamed = !PERSONAL_PRONOUNS.has(&name.to_lowercase());
        let new = Entity { name: name.into(), renamed, ..Entity::unnamed(entity.r#type, Vec::new()) };
        // Pronouns that go along with a name are no surer than they were.
        let nouns: Vec<&Mention> =
            leaving.iter().copied().filter(|it| self.document.words[it.head].upos != Upos::Pron).collect();
        let sure = self.anchors(if nouns.is_empty() { leaving.clone() } else { nouns });
        let description = format!("Split {name} ({}) from {}", counted(leaving.len(), "mention"), entity.name);
        let new = Actor { entity: new, mentions: self.anchors(leaving), formerly: Vec::new(), sure };
        Ok((vec![self.remainder(entity, &staying), new], description))
    }

    fn link(&self, number: usize, heads: &[usize]) -> Result<(Vec<Actor>, String)> {
        let (entity, all) = (self.entity(number)?, self.with_voices(heads));
        let (mut actors, mut moved) = (Vec::new(), Vec::<&Mention>::new());
        for (at, other) in self.document.entities.iter().enumerate() {
            let (leaving, staying): (Vec<&Mention>, Vec<&Mention>) =
                other.mentions.iter().partition(|it| all.contains(&it.head));
            if at != number && !leaving.is_empty() && !staying.is_empty() {
                actors.push(self.remainder(other, &staying));
            }
            moved.extend(leaving);
        }
        let picked: Vec<&Mention> = moved.iter().copied().filter(|it| heads.contains(&it.head)).collect();
        let first = picked.first().ok_or_else(|| invalid("none of these words heads a mention"))?;
        let more = if picked.len() > 1 { format!(" and {} more", picked.len() - 1) } else { String::new() };
        let description = format!("Take {:?}{more} for {}", self.document.form(first.head), entity.name);
        actors.push(Actor { sure: self.anchors(picked), ..self.actor(entity, entity.mentions.iter().chain(moved)) });
        Ok((actors, description))
    }

    /// Some heads, and each "I" of the quotes whose tags they are.
    fn with_voices(&self, heads: &[usize]) -> FxHashSet<usize> {
        let (voices, mut heads) = (Voices::of(self.document), FxHashSet::from_iter(heads.iter().copied()));
        for quote in &self.document.quotes {
            if voices.tag(quote).is_some_and(|tag| heads.contains(&tag)) {
                heads.extend(voices.first_person(quote));
            }
        }
        heads
    }

    fn speech(&self, start: usize, speaker: Option<usize>) -> Result<(Vouched, String)> {
        let document = self.document;
        let found = document.quotes.iter().find(|it| it.start == start);
        let found = found.and_then(|quote| Some((quote, first_word(document, quote)?)));
        let (quote, word) = found.ok_or_else(|| LibraryError::unknown("quote in this document", start))?;
        let speaker = speaker.map(|it| self.entity(it)).transpose()?;
        let mut mentions: Vec<&Mention> = speaker.iter().flat_map(|it| &it.mentions).collect();
        mentions.sort_by_key(|it| it.start.abs_diff(start));
        let words = document.span_of(word..document.words_in(quote.span()).end.min(word + QUOTED));
        let (words, rest) = (document.on_one_line(words), if words.end < quote.end { "…" } else { "" });
        let description = format!("Give {words}{rest} to {}", speaker.map_or("nobody", |it| &it.name));
        let speaker = self.anchors(mentions.into_iter().take(SPEAKER_MENTIONS));
        Ok((Vouched::Speech { quote: (self.anchor)(word), speaker }, description))
    }
}
