//! An entity's profile in words: what it does, undergoes, has and is called.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use taleweft_lexicon::words::{COURTESY_TITLES, OFFICE_PREFIXES};

use crate::{Document, Event, Mention, Role, Tree, Upos};

/// A word of a profile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trait {
    /// Its lemma, with any particle or compound.
    pub word: SmolStr,
    /// How often it is used of the entity.
    pub count: usize,
}

/// What the texts tell of an entity, each list with its commonest word first. What they deny or only suppose is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Traits {
    /// The verbs whose deep subject it is.
    pub does: Vec<Trait>,
    /// The verbs whose deep object it is, direct or indirect.
    pub undergoes: Vec<Trait>,
    /// The nouns that it owns: "her boat", "she has a boat".
    pub has: Vec<Trait>,
    /// The nouns and adjectives that describe it: "the old pilot", "Ada, a pilot", "she was tired".
    pub called: Vec<Trait>,
}

impl Traits {
    /// Adds the words of another profile. Call [`Traits::ranked`] after the last.
    pub fn extend(&mut self, mut other: Self) {
        self.lists().into_iter().zip(other.lists()).for_each(|(own, other)| own.append(other));
    }

    /// The same with each word once, and no more than `top` in a list.
    #[must_use]
    pub fn ranked(mut self, top: usize) -> Self {
        for list in self.lists().into_iter().filter(|list| list.len() > 1) {
            let mut counts = BTreeMap::<SmolStr, usize>::new();
            list.drain(..).for_each(|Trait { word, count }| *counts.entry(word).or_default() += count);
            list.extend(counts.into_iter().map(|(word, count)| Trait { word, count }));
            list.sort_by_key(|it| Reverse(it.count));
            list.truncate(top);
        }
        self
    }

    fn lists(&mut self) -> [&mut Vec<Trait>; 4] {
        [&mut self.does, &mut self.undergoes, &mut self.has, &mut self.called]
    }
}

impl Document {
    /// Each entity's profile, from the mentions that count.
    pub fn traits(&self, counts: impl Fn(&Mention) -> bool) -> Vec<Traits> {
        let tree = Tree::new(&self.words);
        let (mut all, mut owners) = (vec![Traits::default(); self.entities.len()], vec![None; self.words.len()]);
        for (number, entity) in self.entities.iter().enumerate() {
            for mention in entity.mentions.iter().filter(|mention| counts(mention)) {
                owners[mention.head] = Some(number);
                self.note_mention(&tree, mention.head, &mut all[number]);
            }
            all[number].called.retain(|it| !it.word.eq_ignore_ascii_case(&entity.name));
        }
        for event in self.events.iter().filter(|event| event.happened && !event.negated && !event.nominal) {
            for argument in &event.arguments {
                if let Some(entity) = owners[argument.word] {
                    self.note_event(event, &argument.role, &mut all[entity]);
                }
            }
        }
        all.into_iter().map(|traits| traits.ranked(usize::MAX)).collect()
    }

    fn note_mention(&self, tree: &Tree, head: usize, traits: &mut Traits) {
        let (words, word) = (&self.words, &self.words[head]);
        let owned = word.head.filter(|&noun| word.relation == "nmod:poss" && words[noun].upos == Upos::Noun);
        traits.has.extend(owned.map(|noun| self.noun(noun)));
        // A predicate counts with its event, which knows whether it is denied.
        if tree.child_by(head, "cop").is_some() {
            return;
        }
        traits.called.extend((word.upos == Upos::Noun).then(|| self.noun(head)));
        let is_name = word.upos == Upos::Propn;
        for &child in tree.children(head) {
            let is_title = words[child].relation == "nmod:desc"
                || is_name && words[child].relation == "compound" && words[child].upos == Upos::Noun;
            if is_title && !self.is_courtesy(child) {
                traits.called.push(self.noun(child));
            } else if words[child].relation == "amod" && words[child].upos == Upos::Adj && words[child].xpos != "NNP" {
                traits.called.push(once(&words[child].lemma));
            }
        }
    }

    fn note_event(&self, event: &Event, role: &Role, traits: &mut Traits) {
        let filling = |role: Role| event.arguments.iter().filter(move |it| it.role == role).map(|it| it.word);
        let is_noun = |&word: &usize| self.words[word].upos == Upos::Noun;
        let verb = || {
            once(&[Some(&*event.verb), event.particle.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(" "))
        };
        match (role, &*event.verb) {
            (Role::Subj, "have") => traits.has.extend(filling(Role::Dobj).filter(is_noun).map(|it| self.noun(it))),
            (Role::Subj, "be" | "become" | "remain") => {
                let describes = |word: &usize| is_noun(word) || self.words[*word].upos == Upos::Adj;
                traits.called.extend(filling(Role::Complement).filter(describes).map(|it| self.noun(it)));
            }
            (Role::Subj, _) => traits.does.push(verb()),
            (Role::Dobj | Role::Iobj, _) => traits.undergoes.push(verb()),
            _ => {}
        }
    }

    /// A word's lemma with a compound just before it: "harbour pilot", "prime minister".
    fn noun(&self, word: usize) -> Trait {
        let is_part = |&before: &usize| {
            let it = &self.words[before];
            let is_compound = it.relation == "compound" && it.upos == Upos::Noun;
            it.head == Some(word) && (is_compound || OFFICE_PREFIXES.has(&it.lemma.to_lowercase()))
        };
        let lemma = &self.words[word].lemma;
        word.checked_sub(1)
            .filter(is_part)
            .map_or_else(|| once(lemma), |it| once(&format!("{} {lemma}", self.form(it))))
    }

    fn is_courtesy(&self, word: usize) -> bool {
        COURTESY_TITLES.has(self.form(word).trim_end_matches('.').to_lowercase().as_str())
    }
}

fn once(word: &str) -> Trait {
    Trait { word: word.to_lowercase().into(), count: 1 }
}
