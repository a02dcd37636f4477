//! The mentions in a passage whose names lie outside it, and those names in brackets.

use std::ops::Range;

use taleweft_document::{EntityType, Mention, Upos};
use taleweft_library::{EntityKey, without_titles};

use super::Source;

/// Nouns that say nothing without what came before.
const VAGUE: [&str; 8] = ["subject", "matter", "issue", "topic", "incident", "move", "idea", "project"];

/// A mention that leans on words outside a passage.
pub(super) struct Gap {
    /// The words that close it, and the offset at which they go.
    pub note: Option<(usize, String)>,
    /// How much it troubles a reader, with its note. At 1 the passage cannot be understood.
    pub trouble: f32,
}

impl Source {
    /// The run of proper nouns around a word.
    pub fn name_at(&self, word: usize) -> &str {
        let words = &self.document.words;
        let is_part = |at: &usize| words[*at].upos == Upos::Propn || words[*at].relation == "flat";
        let start = (0..word).rev().take_while(is_part).last().unwrap_or(word);
        let end = (word + 1..words.len()).take_while(is_part).last().unwrap_or(word);
        self.document.text_of(start..end + 1)
    }

    fn is_main_subject(&self, word: usize) -> bool {
        let words = &self.document.words;
        words[word].base_relation() == "nsubj" && words[word].head.is_some_and(|verb| words[verb].head.is_none())
    }

    /// Whether a mention has a part of its entity's name, and not only a title.
    fn is_called_by_name(&self, mention: Mention, entity: usize) -> bool {
        let has_part = |name: &str| self.name_at(mention.head).split(' ').any(|part| name.contains(part));
        self.document.words[mention.head].upos == Upos::Propn && self.name(entity).is_none_or(has_part)
    }

    /// What the text last called an entity, at most `reach` sentences before a mention. The name of a whole entity may
    /// come from one wrong link far away, so it only serves to complete that.
    fn recent_name(&self, mention: Mention, entity: usize, reach: usize) -> Option<String> {
        let (document, full) = (&self.document, self.name(entity)?);
        let is_titled = self.title().is_some_and(|title| super::is_title_of(title, full));
        if is_titled && (self.subject.is_some() || reach > 1) {
            return Some(full.into());
        }
        let mut earlier = document.entities[entity].mentions.iter().rev().filter(|other| other.head < mention.head);
        let last = earlier.find(|other| document.words[other.head].upos == Upos::Propn)?;
        let is_person = document.entities[entity].r#type == EntityType::Person;
        let called = if is_person { without_titles(self.name_at(last.head)) } else { self.name_at(last.head).into() };
        let is_plain =
            full.starts_with(char::is_uppercase) && full.split(' ').count() <= 4 && !full.contains(['"', '[']);
        if is_person && without_titles(&format!("{called} Orwin")) == "Orwin" {
            // It is only a title, like "General".
            return None;
        }
        let name = if is_plain && full.contains(&called) { full.into() } else { called };
        (document.sentence_of(mention.head) <= document.sentence_of(last.head) + reach).then_some(name)
    }

    pub(super) fn gaps(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> Vec<Gap> {
        let (document, mentions) = (&self.document, self.mentions_in(sentences.clone()));
        let (start, mut met, mut gaps) = (self.span(sentences).start, Vec::new(), Vec::new());
        for &(mention, entity) in mentions {
            let word = &document.words[mention.head];
            let is_told_nearby = || {
                let sentence = document.sentence_of(mention.head);
                let mut own = self.mentions_in(sentence..sentence + 1).iter().filter(|(_, other)| *other == entity);
                // "In her youth, Ada" and "the poet Ada Orwin" give the name a little later.
                own.any(|(other, _)| self.is_called_by_name(*other, entity))
            };
            let members = &document.entities[entity].members;
            if met.contains(&entity)
                || self.name(entity).is_none()
                    && !members.is_empty()
                    && members.iter().all(|member| met.contains(member))
            {
                continue;
            }
            let is_known_before = document.entities[entity].mentions[0].start < start;
            let is_person = |entity: usize| document.entities[entity].r#type == EntityType::Person;
            let has_rival = || {
                let is_subject = self.subject.is_some() && self.library_entity(entity) == self.subject;
                let is_rival = |&other: &usize| {
                    is_person(other) && self.name(other).is_some() && self.library_entity(other) != self.subject
                };
                is_person(entity) && !is_subject && met.iter().any(is_rival)
            };
            let gap = match word.upos {
                Upos::Propn if self.library_entity(entity).is_some_and(|key| familiar.contains(&key)) => None,
                Upos::Propn if word.head.is_some_and(|head| document.words[head].upos == Upos::Propn) => None,
                Upos::Propn => self.surname_gap(mention, entity, is_known_before),
                _ if !self.is_main_subject(mention.head) && is_told_nearby() => continue,
                // With someone else named just before, the reader takes the pronoun for them, and may be right.
                Upos::Pron if has_rival() => Some(Gap { note: None, trouble: 0.5 }),
                Upos::Pron => self.pronoun_gap(mention, entity),
                Upos::Noun if start > document.sentences[0].start => self.noun_gap(mention, entity, is_known_before),
                _ => None,
            };
            // "As a child, she" has not yet said who she is.
            let is_argument = matches!(word.base_relation(), "nsubj" | "obj");
            if word.upos == Upos::Pron
                || is_argument
                || self.name(entity).is_none()
                || self.is_called_by_name(mention, entity)
            {
                met.push(entity);
            }
            gaps.extend(gap);
        }
        gaps
    }

    fn pronoun_gap(&self, mention: Mention, entity: usize) -> Option<Gap> {
        let (word, kind) = (&self.document.words[mention.head], self.document.entities[entity].r#type);
        let is_group = !self.document.entities[entity].members.is_empty() && self.name(entity).is_none();
        let (fits, trouble) = match self.document.form(mention.head).to_lowercase().as_str() {
            "he" | "him" | "his" | "she" | "her" | "hers" => {
                (matches!(kind, EntityType::Person | EntityType::Animal), 0.08)
            }
            "it" | "its" if word.relation != "expl" => (kind != EntityType::Person, 0.45),
            "they" | "them" | "their" | "theirs" => (is_group || kind == EntityType::Organization, 0.55),
            _ => return None,
        };
        let members = &self.document.entities[entity].members;
        let group = || {
            members.iter().map(|&member| self.name(member)).collect::<Option<Vec<_>>>().map(|names| names.join(" and "))
        };
        let name =
            if is_group { group() } else { self.recent_name(mention, entity, if trouble < 0.1 { 5 } else { 2 }) };
        Some(match name.filter(|_| fits && mention.is_sure()) {
            Some(name) => {
                let owning = if word.feature("Poss").is_some() { "’s" } else { "" };
                Gap {
                    note: Some((word.end, format!(" [{name}{owning}]"))),
                    trouble: trouble + 1.0 - mention.confidence,
                }
            }
            None => Gap { note: None, trouble: 1.0 },
        })
    }

    /// "Orwin" becomes "[Ada] Orwin".
    fn surname_gap(&self, mention: Mention, entity: usize, is_known_before: bool) -> Option<Gap> {
        let (document, written) = (&self.document, self.name_at(mention.head));
        let surname = without_titles(written);
        let is_bare =
            !surname.contains(' ') && document.words_in(mention.span()).len() <= written.split(' ').count() + 3;
        let is_later = is_known_before || document.sentence_of(mention.head) > 2 && self.is_main_subject(mention.head);
        if !(is_bare && is_later && document.entities[entity].r#type == EntityType::Person) {
            return None;
        }
        let given = self.name(entity)?.strip_suffix(&surname).and_then(|rest| rest.strip_suffix(' '));
        let given = given.filter(|given| given.starts_with(char::is_uppercase) && given.split(' ').count() <= 2);
        // "The Invisible Man" is whole, though only its last word is a proper noun.
        if given.is_some_and(|given| document.text.slice(mention.span()).contains(&format!("{given} "))) {
            return None;
        }
        let is_actor = matches!(document.words[mention.head].base_relation(), "nsubj" | "conj");
        let note = given
            .filter(|_| written == surname)
            .map(|given| (document.words[mention.head].start, format!("[{given}] ")));
        let trouble = match (&note, is_actor) {
            (None, true) => 0.45,
            (_, true) | (None, _) => 0.25,
            _ => 0.15,
        };
        Some(Gap { note, trouble })
    }

    /// "The company" with nothing that says which.
    fn noun_gap(&self, mention: Mention, entity: usize, is_known_before: bool) -> Option<Gap> {
        let (document, range) = (&self.document, self.document.words_in(mention.span()));
        let (head, words) = (&document.words[mention.head], &document.words[range.clone()]);
        let is_specified = words.iter().any(|word| {
            matches!(word.upos, Upos::Propn | Upos::Adp)
                || word.upos == Upos::Verb && word.start > head.start
                || word.xpos == "JJS"
        }) || document.text.slice(mention.span()).chars().skip(1).any(char::is_uppercase);
        let is_definite = words.first().is_some_and(|first| first.lemma.eq_ignore_ascii_case("the"));
        if !is_definite || is_specified || document.entities[entity].r#type == EntityType::Time {
            return None;
        }
        let is_main = head.head.is_some_and(|verb| document.words[verb].head.is_none());
        let trouble: f32 = match head.base_relation() {
            "nsubj" if is_main && (is_known_before || document.entities[entity].r#type != EntityType::Person) => 0.65,
            "nsubj" | "obj" => 0.33,
            _ if is_known_before || VAGUE.contains(&&*head.lemma) => 0.42,
            _ => 0.22,
        } * if is_known_before { 1.3 } else { 1.0 };
        let says_more = |name: &String| !name.eq_ignore_ascii_case(&head.lemma);
        let is_sure =
            |name: &String| is_main && head.base_relation() == "nsubj" || name.to_lowercase().contains(&*head.lemma);
        let name = self.recent_name(mention, entity, 1).filter(says_more).filter(is_sure).filter(|_| mention.is_sure());
        Some(match name.filter(|_| range.end == mention.head + 1) {
            Some(name) => Gap { note: Some((head.end, format!(" [{name}]"))), trouble: trouble.min(0.35) },
            None => Gap { note: None, trouble },
        })
    }
}
