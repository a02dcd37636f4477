//! Reads CorefUD's brackets, ours or another tool's, as entities and quotations.

use std::collections::HashMap;
use std::ops::Range;

use taleweft_lexicon::words::{
    FEMININE_PRONOUNS, FIRST_PERSON_PLURAL, FIRST_PERSON_SINGULAR, MASCULINE_PRONOUNS, SECOND_PERSON,
};

use super::escape::unescape_name;
use crate::{Document, Entity, EntityType, Mention, Quote, Tree, Upos};

struct Bracket<'a> {
    id: &'a str,
    words: Range<usize>,
    r#type: Option<EntityType>,
    head: Option<usize>,
    attributes: &'a str,
}

impl<'a> Bracket<'a> {
    /// The values of `other` that follow a label such as `name:`.
    fn others(&self, label: &'static str) -> impl Iterator<Item = &'a str> {
        self.attributes.split(['-', ',']).filter_map(move |attribute| attribute.strip_prefix(label))
    }
}

/// The brackets of a document that is being read.
#[derive(Default)]
pub(super) struct Brackets<'a> {
    head_attribute: Option<usize>,
    all: Vec<Bracket<'a>>,
    /// For each id, those of `all` that are still open.
    open: HashMap<&'a str, Vec<usize>>,
    /// Members with their groups.
    members: Vec<(&'a str, &'a str)>,
    /// Each quotation's words and the ids of its speaker and its addressee.
    quotes: Vec<(Range<usize>, [Option<&'a str>; 2])>,
}

impl<'a> Brackets<'a> {
    /// Takes note of a `global.Entity` comment.
    pub(super) fn declare(&mut self, attributes: &str) {
        self.head_attribute = attributes.split('-').position(|name| name == "head");
    }

    /// Takes the attributes of the line that holds `words`.
    pub(super) fn read(&mut self, entity: Option<&'a str>, split_ante: Option<&'a str>, words: Range<usize>) {
        self.members.extend(split_ante.unwrap_or_default().split(',').filter_map(|pair| pair.split_once('<')));
        for piece in entity.unwrap_or_default().split_inclusive(')') {
            let mut parts = piece.trim_end_matches(')').split('(');
            let mut last = parts.next().unwrap_or_default();
            for attributes in parts {
                last = self.open(attributes, words.start);
            }
            if piece.ends_with(')')
                && let Some(bracket) = self.open.get_mut(last).and_then(Vec::pop)
            {
                self.all[bracket].words.end = words.end;
            }
        }
    }

    /// Takes a quotation of so many words that starts at the word `first`.
    pub(super) fn read_quote(&mut self, first: usize, count: Option<&str>, parties: [Option<&'a str>; 2]) {
        let end = count.and_then(|count| first.checked_add(count.parse().ok()?));
        self.quotes.extend(end.map(|end| (first..end, parties)));
    }

    fn open(&mut self, attributes: &'a str, start: usize) -> &'a str {
        let attribute = |at: usize| attributes.split('-').nth(at);
        let id = attribute(0).unwrap_or_default();
        let head = self.head_attribute.and_then(|at| attribute(at)?.parse::<usize>().ok()?.checked_sub(1));
        self.open.entry(id).or_default().push(self.all.len());
        self.all.push(Bracket {
            id,
            words: start..start,
            r#type: attribute(1).and_then(entity_type),
            head: head.and_then(|head| head.checked_add(start)),
            attributes,
        });
        id
    }

    /// Shorter mentions choose first, so "Ada and Bo" leaves "Ada" to Ada. One that finds no free word has no head.
    fn choose_heads(&mut self, document: &Document, tree: &Tree) {
        self.all.sort_by_key(|bracket| bracket.words.len());
        let mut is_taken = vec![false; document.words.len()];
        for bracket in &mut self.all {
            let given = bracket.head.filter(|head| bracket.words.contains(head));
            let head = given.unwrap_or_else(|| head_of(document, &bracket.words));
            let mut conjunctions = tree.children_by(head, "conj").filter_map(|conjunct| tree.child_by(conjunct, "cc"));
            let conjunction = conjunctions.rfind(|word| bracket.words.contains(word));
            bracket.head = given.into_iter().chain(conjunction).chain([head]).find(|&word| !is_taken[word]);
            bracket.head.into_iter().for_each(|head| is_taken[head] = true);
        }
    }

    /// The entities and quotations of a document whose words are in place. Brackets that never close are left out.
    pub(super) fn into_entities(mut self, document: &Document) -> (Vec<Entity>, Vec<Quote>) {
        let tree = Tree::new(&document.words);
        self.all.retain(|bracket| !bracket.words.is_empty());
        for bracket in &mut self.all {
            let cut = |side| bracket.others(side).find_map(|count| count.parse().ok()).unwrap_or(0);
            let end = bracket.words.end.saturating_add(cut("after:")).min(document.words.len());
            bracket.words = bracket.words.start.saturating_sub(cut("before:"))..end;
        }
        self.choose_heads(document, &tree);
        // Our own ids end in the entity's index, which events and chains rely on.
        let index = |id: &str| id.rsplit_once(".e")?.1.split('[').next()?.parse::<usize>().ok();
        self.all.sort_by_cached_key(|bracket| (bracket.id.starts_with('d').then(|| index(bracket.id)), bracket.head));

        let (mut numbers, mut groups) = (HashMap::new(), Vec::<Vec<&Bracket>>::new());
        for bracket in self.all.iter().filter(|bracket| bracket.head.is_some()) {
            // The parts of a broken mention are `e1[1/2]` and `e1[2/2]`.
            let id = bracket.id.split('[').next().unwrap_or_default();
            let number = *numbers.entry(id).or_insert(groups.len());
            groups.resize_with(groups.len().max(number + 1), Vec::new);
            groups[number].push(bracket);
        }
        let mut entities: Vec<Entity> = groups.iter().map(|brackets| entity(document, brackets)).collect();
        for (member, group) in self.members.iter().filter(|(member, group)| member != group) {
            if let (Some(&member), Some(&group)) = (numbers.get(member), numbers.get(group)) {
                entities[group].members.push(member);
            }
        }
        add_conjuncts(document, &tree, &mut entities);
        self.quotes.retain(|(words, _)| !words.is_empty() && words.end <= document.words.len());
        let quotes = self.quotes.into_iter().map(|(words, parties)| {
            let span = document.span_of(words);
            let [speaker, addressee] = parties.map(|id| numbers.get(id?).copied());
            Quote { start: span.start, end: span.end, speaker, addressee }
        });
        (entities, quotes.collect())
    }
}

fn entity(document: &Document, brackets: &[&Bracket]) -> Entity {
    let mention = |bracket: &&Bracket| {
        let span = document.span_of(bracket.words.clone());
        let confidence = bracket.others("confidence:").find_map(|value| value.parse().ok());
        let confidence = confidence.filter(|value| (0.0..=1.0).contains(value)).unwrap_or(1.0);
        Some(Mention { start: span.start, end: span.end, head: bracket.head?, confidence })
    };
    let mentions: Vec<Mention> = brackets.iter().filter_map(mention).collect();
    let is_personal = |mention: &Mention| {
        let word = &document.words[mention.head];
        let lists =
            [&FIRST_PERSON_SINGULAR, &FIRST_PERSON_PLURAL, &SECOND_PERSON, &MASCULINE_PRONOUNS, &FEMININE_PRONOUNS];
        word.upos == Upos::Pron && lists.iter().any(|list| list.has(&word.lemma.to_lowercase()))
    };
    let guess = || if mentions.iter().any(is_personal) { EntityType::Person } else { EntityType::Abstract };
    Entity {
        name: brackets.iter().find_map(|bracket| bracket.others("name:").next()).map(unescape_name).unwrap_or_default(),
        renamed: brackets.iter().any(|bracket| bracket.others("renamed:").next().is_some()),
        aliases: brackets.iter().flat_map(|bracket| bracket.others("alias:")).map(unescape_name).collect(),
        r#type: brackets.iter().find_map(|bracket| bracket.r#type).unwrap_or_else(guess),
        gender: brackets.iter().find_map(|bracket| bracket.others("gender:").next()?.parse().ok()),
        number: brackets.iter().find_map(|bracket| bracket.others("number:").next()?.parse().ok()),
        members: Vec::new(),
        mentions,
    }
}

/// Gives a group that another tool has marked as "Ada and Bo" its members. Our own entities have names, and theirs.
fn add_conjuncts(document: &Document, tree: &Tree, entities: &mut [Entity]) {
    let mut by_word = HashMap::new();
    for (number, entity) in entities.iter().enumerate() {
        by_word.extend(entity.mentions.iter().map(|mention| (mention.head, number)));
    }
    let first_conjunct = |mention: &Mention| {
        let conjunction = Some(&document.words[mention.head]).filter(|word| word.relation == "cc")?;
        document.words[conjunction.head?].head
    };
    for (number, entity) in entities.iter_mut().enumerate() {
        let is_open = entity.name.is_empty() && entity.members.is_empty();
        if let Some(first) = entity.mentions.iter().find_map(first_conjunct).filter(|_| is_open) {
            let conjuncts = std::iter::once(first).chain(tree.children_by(first, "conj"));
            entity.members.extend(conjuncts.filter_map(|word| by_word.get(&word)).filter(|&&member| member != number));
        }
    }
}

/// The word that links a phrase to the rest of its sentence.
fn head_of(document: &Document, words: &Range<usize>) -> usize {
    let is_top = |&word: &usize| document.words[word].head.is_none_or(|head| !words.contains(&head));
    let rank = |&word: &usize| match document.words[word].upos {
        Upos::Noun | Upos::Propn | Upos::Pron => 0,
        Upos::Punct | Upos::Det | Upos::Adp | Upos::Part => 2,
        _ => 1,
    };
    words.clone().filter(is_top).min_by_key(rank).unwrap_or(words.start)
}

fn entity_type(name: &str) -> Option<EntityType> {
    match name.to_lowercase().as_str() {
        "per" => Some(EntityType::Person),
        "loc" | "gpe" | "fac" | "location" => Some(EntityType::Place),
        "org" => Some(EntityType::Organization),
        "veh" => Some(EntityType::Object),
        name => name.parse().ok(),
    }
}
