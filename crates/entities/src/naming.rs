//! What to call an entity.

use std::ops::Range;

use taleweft_document::{Document, Entity, EntityType, Tree, Upos, on_one_line, ranked};

use crate::agreement::set_agreement;
use crate::names::Name;
use crate::phrase::counted;

/// A group's name lists no more members than this.
const LISTED: usize = 8;
/// Nor is it longer than this, in bytes: the names of groups within groups would double at each level.
const LONGEST_LIST: usize = 1000;

/// A name or noun of more words is likelier to be an accident of the parse.
const LONGEST: usize = 4;
/// Among so many names, a form that occurs once is an accident too, unless it introduces the entity.
const MANY: usize = 10;

/// Gives each of a document's entities that has no name its names, its gender and its number.
pub(crate) fn complete(document: &mut Document) {
    let (tree, mut entities) = (Tree::new(&document.words), std::mem::take(&mut document.entities));
    for entity in name(document, &tree, &mut entities) {
        set_agreement(document, &tree, &mut entities[entity]);
    }
    document.entities = entities;
}

/// Names each entity that has no name: by its fullest proper name, else its most frequent noun, else its pronoun.
/// Gives the indexes of those that it named.
pub(crate) fn name(document: &Document, tree: &Tree, entities: &mut [Entity]) -> Vec<usize> {
    let unnamed: Vec<usize> = (0..entities.len()).filter(|&entity| entities[entity].name.is_empty()).collect();
    for &entity in &unnamed {
        let mut names = proper_names(document, tree, &entities[entity]).into_iter();
        entities[entity].name = names.next().unwrap_or_else(|| common_name(document, tree, &entities[entity]));
        entities[entity].aliases = names.collect();
    }
    for &entity in &unnamed {
        let members = &entities[entity].members;
        let names: Vec<&str> = members.iter().take(LISTED).map(|&member| &*entities[member].name).collect();
        entities[entity].name = match &names[..] {
            _ if names.iter().map(|name| name.len()).sum::<usize>() > LONGEST_LIST => continue,
            _ if members.len() > LISTED => format!("{} and others", names.join(", ")),
            [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => continue,
        };
    }
    unnamed
}

/// An entity's proper names: the best, and then the others, the commonest first.
fn proper_names(document: &Document, tree: &Tree, entity: &Entity) -> Vec<String> {
    let names = entity.mentions.iter().filter_map(|mention| Name::new(document, tree, mention.head, entity.r#type));
    let mut names: Vec<(String, Name)> = names.map(|name| (written(document, name.words.clone()), name)).collect();
    let (total, first) = (names.len(), names.first().map(|(text, _)| text.clone()));
    let mut forms = ranked(names.iter().map(|(text, _)| text.clone()));
    names.sort_by(|a, b| a.0.cmp(&b.0));
    let parsed = |text: &String| &names[names.partition_point(|(other, _)| other < text)].1;
    let Some((usual, most)) = forms.first().map(|(text, count)| (parsed(text), *count)) else { return Vec::new() };
    let merit = |(text, count): &(String, usize)| {
        let name = parsed(text);
        let is_usual =
            name.parts.contains(usual.last()) || name.acronyms().contains(usual.last()) || usual.shortens(name);
        let is_attested = *count > 1 || total < MANY || first.as_ref() == Some(text);
        let longest = if entity.r#type == EntityType::Person { LONGEST } else { 2 * LONGEST };
        let fullness = if name.parts.len() > longest { 0 } else { name.parts.len() };
        let is_shouted = text.len() > 5 && !text.contains(char::is_lowercase);
        let has_title = name.title.is_some() && count * 4 >= most;
        (is_usual && is_attested && !is_shouted, fullness, has_title, *count)
    };
    let best = (0..forms.len()).rev().max_by_key(|&at| merit(&forms[at])).unwrap_or(0);
    forms[..=best].rotate_right(1);
    forms.into_iter().map(|(text, _)| text).collect()
}

fn common_name(document: &Document, tree: &Tree, entity: &Entity) -> String {
    let commonest = |is_chosen: &dyn Fn(usize) -> bool| {
        let heads = entity.mentions.iter().map(|mention| counted(document, tree, mention.head).unwrap_or(mention.head));
        let heads = heads.filter(|&head| is_chosen(head));
        let names = heads.map(|head| {
            let words = tree.compound(head);
            written(document, words.start.max((head + 1).saturating_sub(LONGEST))..words.end.min(head + LONGEST))
        });
        ranked(names).into_iter().next().map(|(name, _)| name)
    };
    let word = |head: usize| &document.words[head];
    let is_noun = |head: usize| matches!(word(head).upos, Upos::Noun | Upos::Propn);
    // What someone is called to their face ("sir", "my dear") is no name, nor is a stray noun among many an "I".
    let count =
        |is_counted: &dyn Fn(usize) -> bool| entity.mentions.iter().filter(|each| is_counted(each.head)).count();
    let is_narrator = count(&|head| document.form(head) == "I") > MANY * count(&is_noun);
    commonest(&|head| is_noun(head) && word(head).relation != "vocative" && !is_narrator)
        .or_else(|| commonest(&|head| word(head).upos == Upos::Pron && word(head).base_relation() == "nsubj"))
        .or_else(|| commonest(&|head| is_noun(head) || word(head).upos == Upos::Pron))
        .unwrap_or_else(|| written(document, document.words_in(entity.mentions[0].span())))
}

/// Some words as the text has them, on one line.
pub(crate) fn written(document: &Document, words: Range<usize>) -> String {
    on_one_line(document.text_of(words))
}
