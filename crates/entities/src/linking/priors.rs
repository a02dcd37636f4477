//! What the words say about a link, as log odds that the scorer starts from. They are for cases that the annotated
//! texts have too few of: everyday things, animals, offices, and labelled dialogue.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use taleweft_document::{EntityType, SmolStr, Upos};
use taleweft_lexicon::words::VAGUE_NOUNS;
use taleweft_lexicon::{Ancestry, Pos, Sense, senses};

use super::Linking;
use super::antecedents::Choice;
use crate::kind::Kind;
use crate::names::Name;
use crate::phrase::Phrase;

/// A noun repeats another within so many mentions.
const NEAR: usize = 96;

/// The commonest senses of a text's nouns, and what lies above them. Each is looked up once.
#[derive(Default)]
pub(super) struct Meanings<'a>(RefCell<FxHashMap<&'a str, (Vec<Sense>, Ancestry)>>);

impl<'a> Meanings<'a> {
    pub(super) fn is_kind_of(&self, lemma: &'a str, kind: &'a str) -> bool {
        let mut known = self.0.borrow_mut();
        for noun in [lemma, kind] {
            let own = || senses(noun, Pos::Noun).take(3);
            known.entry(noun).or_insert_with(|| (own().collect(), Ancestry::of(own())));
        }
        known[kind].0.iter().any(|&kind| known[lemma].1.contains(kind))
    }
}

impl<'a> Linking<'a> {
    /// None if the words rule the link out.
    pub(super) fn prior(&self, mention: usize, option: &Choice) -> Option<f32> {
        let (mentions, phrase) = (self.mentions, &self.mentions.phrases[mention]);
        let is_in_group = |&other: &usize| self.clusters.root(other) == option.root;
        if let Some(exchange) = self.exchange(mention).filter(|_| self.is_addressing(mention)) {
            let is_labelled = mentions.quote(mention).is_some_and(|quote| mentions.layout.label(quote).is_some());
            let weight = if is_labelled { 8.0 } else { 3.0 };
            return Some(if exchange.addressee().as_ref().is_some_and(is_in_group) { weight } else { 0.0 });
        }
        let [likely, unlikely] =
            self.turns_around(mention).unwrap_or_default().map(|around| around.iter().flatten().any(is_in_group));
        let called = self.turn_of_tag.get(&mention).and_then(|&turn| self.turns[turn].called);
        if called.as_ref().is_some_and(is_in_group) {
            return None;
        }
        if likely || unlikely {
            return Some(if unlikely { -3.0 } else { 1.0 });
        }
        if let Some((own, theirs)) = phrase.name.as_ref().zip(self.clusters.profile(option.root).name) {
            // "Mrs. Whitby" is seldom the Clara Whitby whom the text calls Clara.
            let forms = || self.name_of.get(&theirs.1).into_iter().flat_map(|&cluster| &self.names[cluster].mentions);
            let is_first_name = |&(at, _): &(usize, f32)| {
                mentions.phrases[at].name.as_ref().is_some_and(|it| it.parts == theirs.0.parts[..1])
            };
            let is_elder = own.title == Some("mrs")
                && theirs.0.title.is_none()
                && own.parts.len() < theirs.0.parts.len()
                && forms().any(is_first_name);
            return Some(if is_elder { -6.0 } else { prior_of_name(phrase, own, theirs.0) });
        }
        // The annotated texts have few animals that are "he" or "she", while tales are full of them.
        let is_best = mentions.candidates[mention].links.first().is_some_and(|link| is_in_group(&link.antecedent));
        if phrase.kind == Kind::HeOrShe && is_best && mentions.phrases[option.antecedent].r#type == EntityType::Animal {
            return Some(4.0);
        }
        if !phrase.kind.is_noun() || mentions.word(mention).relation == "compound" {
            return Some(0.0);
        }
        if let Some(holder) = self.holders(mention).find(is_in_group) {
            return self.prior_of_holder(mention, holder);
        }
        let mut repeated =
            std::iter::successors(self.repeats[mention], |&other| self.repeats[other]).take(3).enumerate();
        match repeated.find(|(_, other)| is_in_group(other)) {
            Some((_, other)) if self.are_told_apart(mention, other) => None,
            Some((0, other)) if mention - other <= NEAR => Some(self.prior_of_repeat(mention, other)),
            Some(_) => Some(0.0),
            None => {
                let linked = mentions.candidates[mention].links.iter().map(|link| link.antecedent);
                let noun = linked.filter(is_in_group).find(|&other| mentions.phrases[other].kind.is_noun());
                self.prior_of_other(phrase, &mentions.phrases[noun.unwrap_or(option.antecedent)])
            }
        }
    }

    /// "The doctor" is Dr. Reed, and "the Canadian prime minister" is not the Norwegian one.
    fn prior_of_holder(&self, mention: usize, holder: usize) -> Option<f32> {
        let phrase = &self.mentions.phrases[mention];
        let (own, theirs) = (self.proper_modifiers(mention), self.proper_modifiers(holder));
        let is_shared = own.iter().any(|word| theirs.contains(word));
        if !own.is_empty() && !theirs.is_empty() && !is_shared {
            return None;
        }
        let is_sole = self.holders(mention).all(|other| self.clusters.are_one(other, holder)) && own.is_empty();
        // "The lady" and "the father" may be anyone.
        let is_office = phrase.gender.is_none() && phrase.kind == Kind::Definite && !self.traits[mention].is_contrasted;
        // The former Canadian prime minister is not today's.
        let is_former = |at: usize| {
            let mut words = self.mentions.phrases[at].words.clone().take(8);
            words.any(|word| self.mentions.layout.document.words[word].lemma.eq_ignore_ascii_case("former"))
        };
        Some(match is_office && mention - holder <= 2 * NEAR {
            true if is_shared && is_former(mention) == is_former(holder) => 8.0,
            true if is_sole => 4.0,
            _ => 0.0,
        })
    }

    /// The names and nationalities that say whose or where something is.
    fn proper_modifiers(&self, mention: usize) -> Vec<&'a SmolStr> {
        let (document, phrase) = (self.mentions.layout.document, &self.mentions.phrases[mention]);
        let end = phrase.name.as_ref().map_or(phrase.words.end, |name| name.words.start);
        let is_proper = |&word: &usize| {
            let its = &document.words[word];
            word != phrase.head
                && its.lemma.starts_with(char::is_uppercase)
                && matches!(its.upos, Upos::Propn | Upos::Adj)
                && !matches!(&*its.lemma, "Prime" | "Vice" | "Chief" | "Former")
        };
        (phrase.words.start..end).take(8).filter(is_proper).map(|word| &document.words[word].lemma).collect()
    }

    /// "His car" is not "her car", nor the blue bike the red one, nor the mayor of Leeds that of York.
    fn are_told_apart(&self, mention: usize, other: usize) -> bool {
        let (mentions, tree, words) = (self.mentions, &self.mentions.layout.tree, &self.mentions.layout.document.words);
        let colour = |at: usize| {
            let mut adjectives = tree.children_by(mentions.phrases[at].head, "amod").map(|word| &*words[word].lemma);
            adjectives.find(|lemma| self.meanings.is_kind_of(lemma, "color"))
        };
        // A land and its adjective are one, so only words of one kind are compared.
        let proper = |at: usize, relation: &str| {
            let is_proper =
                |&word: &usize| words[word].lemma.starts_with(char::is_uppercase) && words[word].upos != Upos::Pron;
            tree.children_by(mentions.phrases[at].head, relation).find(is_proper).map(|word| &*words[word].lemma)
        };
        let differ = |a: Option<&str>, b: &dyn Fn() -> Option<&'a str>| a.is_some_and(|a| b().is_some_and(|b| a != b));
        let are_unlike_names = |relation: &str| {
            let places = mentions.dependent(mention, relation).zip(mentions.dependent(other, relation));
            differ(proper(mention, relation), &|| proper(other, relation))
                && places.is_none_or(|(a, b)| !self.clusters.are_one(a, b))
        };
        let owners = self.traits[mention].owner.zip(self.traits[other].owner);
        owners.is_some_and(|(a, b)| !self.clusters.may_join(a, b))
            || mentions.phrases[mention].is_thing() && differ(colour(mention), &|| colour(other))
            || mentions.phrases[mention].is_one_person()
                && ["nmod", "amod", "compound"].into_iter().any(are_unlike_names)
    }

    /// "The pan" is nearly always the last pan.
    fn prior_of_repeat(&self, mention: usize, repeated: usize) -> f32 {
        let (phrase, other) = (&self.mentions.phrases[mention], &self.mentions.phrases[repeated]);
        let owners = self.traits[mention].owner.zip(self.traits[repeated].owner);
        let differs = phrase.is_plural != other.is_plural
            || owners.is_some_and(|(a, b)| !self.clusters.are_one(a, b))
            || self.traits[mention].is_contrasted;
        match (phrase.is_thing(), matches!(phrase.kind, Kind::Definite | Kind::Possessed)) {
            _ if differs || phrase.r#type == EntityType::Person => 0.0,
            (true, true) => 4.0,
            (true, false) => 2.5,
            (false, true) => 1.0,
            (false, false) => 0.0,
        }
    }

    /// "The tools" may be the hammers, but "the bags" are not the tickets.
    fn prior_of_other(&self, phrase: &'a Phrase, other: &'a Phrase) -> Option<f32> {
        let is_kind = |a: &'a Phrase, b: &'a Phrase| self.meanings.is_kind_of(&a.lemma, &b.lemma);
        let are_things =
            [phrase, other].iter().all(|it| it.kind.is_noun() && it.is_thing() && !VAGUE_NOUNS.has(&it.lemma));
        if are_things && phrase.lemma != other.lemma && !is_kind(phrase, other) && !is_kind(other, phrase) {
            return (!phrase.is_plural && !other.is_plural).then_some(-2.0);
        }
        Some(0.0)
    }
}

/// A bare surname is that of someone who was named in full, "Jonas" is seldom Marta, and a firm has one full name.
fn prior_of_name(phrase: &Phrase, own: &Name, theirs: &Name) -> f32 {
    let fits = own.shortens(theirs) || theirs.shortens(own);
    let are_unlike = own.parts.iter().all(|part| part == "&" || !theirs.parts.contains(part));
    match phrase.is_one_person() {
        true if fits && own.title.is_none() && own.parts.len() < theirs.parts.len() && !own.is_only_similar(theirs) => {
            2.0
        }
        true if !fits && are_unlike => -3.0,
        false
            if are_unlike
                && phrase.r#type == EntityType::Organization
                && own.parts.len().min(theirs.parts.len()) > 1 =>
        {
            -3.0
        }
        _ => 0.0,
    }
}
