//! Merges, splits and renames a document's entities. Entities are numbered anew, so events must be made again.

use taleweft_document::{Document, Entity, Mention};

use crate::kind::pronoun;
use crate::naming;

/// Why a document's entities cannot be changed so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// No entity has this index.
    #[error("the document has no entity {0}")]
    NoEntity(usize),
    /// The entity has no mention with this index.
    #[error("the entity has no mention {0}")]
    NoMention(usize),
    /// One side of a split would be empty.
    #[error("a split must move some of an entity's mentions, and leave some")]
    EmptySide,
    /// A name of nothing but spaces.
    #[error("an entity's name cannot be empty")]
    EmptyName,
}

fn entity(document: &mut Document, entity: usize) -> Result<&mut Entity, EditError> {
    document.entities.get_mut(entity).ok_or(EditError::NoEntity(entity))
}

fn is_proper(name: &str) -> bool {
    name.contains(char::is_uppercase) && pronoun(&name.to_lowercase()).is_none()
}

/// Makes `others` one with `kept`, whose name stays unless it is no proper name and theirs is. Gives the new index.
pub fn merge(document: &mut Document, kept: usize, others: &[usize]) -> Result<usize, EditError> {
    others.iter().try_for_each(|&other| entity(document, other).map(drop))?;
    let head = entity(document, kept)?.mentions[0].head;
    let chosen = document.entities[kept].name.clone();

    absorb(document, kept, others);
    let merged = settle(document, head);
    if is_proper(&chosen) {
        rename(document, merged, &chosen)?;
    }
    Ok(merged)
}

/// Moves some of an entity's mentions, by their indexes in it, to a new entity, whose index it gives.
pub fn split(document: &mut Document, from: usize, mentions: &[usize]) -> Result<usize, EditError> {
    let own = &entity(document, from)?.mentions;
    let mut moves = vec![false; own.len()];
    for &mention in mentions {
        *moves.get_mut(mention).ok_or(EditError::NoMention(mention))? = true;
    }
    let head = own[*mentions.first().filter(|_| moves.contains(&false)).ok_or(EditError::EmptySide)?].head;
    detach(document, from, &moves);
    Ok(settle(document, head))
}

/// Gives an entity a name. An earlier proper name becomes an alias.
pub fn rename(document: &mut Document, which: usize, name: &str) -> Result<(), EditError> {
    let name = Some(name.trim()).filter(|name| !name.is_empty()).ok_or(EditError::EmptyName)?;
    let entity = entity(document, which)?;
    let old = std::mem::replace(&mut entity.name, name.into());
    if is_proper(&old) {
        entity.aliases.insert(0, old);
    }
    entity.aliases.retain(|alias| alias != name);
    Ok(())
}

/// Leaves `others` without mentions, and `kept` without a name.
pub(crate) fn absorb(document: &mut Document, kept: usize, others: &[usize]) {
    for &other in others.iter().filter(|&&other| other != kept) {
        let mentions = std::mem::take(&mut document.entities[other].mentions);
        let members = std::mem::take(&mut document.entities[other].members);
        document.entities[kept].mentions.extend(mentions);
        document.entities[kept].members.extend(members);
    }
    document.entities[kept].mentions.sort_by_key(|mention| mention.head);
    document.entities[kept].name.clear();
    let parties = document.quotes.iter_mut().flat_map(|quote| quote.speaker.iter_mut().chain(&mut quote.addressee));
    let members = document.entities.iter_mut().flat_map(|entity| &mut entity.members);
    parties.chain(members).filter(|entity| others.contains(entity)).for_each(|entity| *entity = kept);
}

/// Moves the marked mentions to a new last entity. A quote goes with the mention that is nearest to it.
pub(crate) fn detach(document: &mut Document, from: usize, moves: &[bool]) {
    let (new, own) = (document.entities.len(), &mut document.entities[from]);
    for quote in document.quotes.iter_mut().filter(|quote| [quote.speaker, quote.addressee].contains(&Some(from))) {
        let [before, after] =
            [quote.start, quote.end].map(|at| own.mentions.partition_point(|mention| mention.start < at));
        let near = before.checked_sub(1).into_iter().chain((after < moves.len()).then_some(after));
        let distance = |&at: &usize| {
            quote.start.saturating_sub(own.mentions[at].end) + own.mentions[at].start.saturating_sub(quote.end)
        };
        let is_moved = near.min_by_key(distance).is_some_and(|at| moves[at]);
        quote.renumber(|entity| Some(if entity == from && is_moved { new } else { entity }));
    }
    let side = |moved: bool| -> Vec<Mention> {
        own.mentions.iter().zip(moves).filter(|&(_, &moves)| moves == moved).map(|(&mention, _)| mention).collect()
    };
    let (mentions, staying) = (side(true), side(false));
    (own.mentions, own.name) = (staying, String::new());
    let r#type = own.r#type;
    document.entities.push(Entity::unnamed(r#type, mentions));
}

fn settle(document: &mut Document, head: usize) -> usize {
    renumber(document);
    document.entities_by_word()[head].unwrap_or_default()
}

/// Drops the entities without mentions, puts the others in order, and names those that need it.
pub(crate) fn renumber(document: &mut Document) {
    let mut numbers = vec![0; document.entities.len()];
    let mut kept: Vec<_> =
        document.entities.drain(..).enumerate().filter(|(_, own)| !own.mentions.is_empty()).collect();
    kept.sort_by_key(|(_, entity)| entity.mentions[0].head);
    kept.iter().enumerate().for_each(|(new, &(old, _))| numbers[old] = new);
    for (old, mut entity) in kept {
        let members = std::mem::take(&mut entity.members).into_iter().filter(|&member| member != old);
        for member in members.map(|member| numbers[member]) {
            entity.members.extend((!entity.members.contains(&member)).then_some(member));
        }
        document.entities.push(entity);
    }
    document.quotes.iter_mut().for_each(|quote| quote.renumber(|entity| Some(numbers[entity])));
    naming::complete(document);
}
