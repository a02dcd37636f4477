//! The mentions in a passage whose names lie outside it, and those names in brackets.

use std::ops::Range;

use taleweft_document::{EntityType, Mention, Upos};
use taleweft_lexicon::words::{NEUTER_PRONOUNS, THIRD_PERSON_PLURAL};
use taleweft_library::{EntityKey, without_titles};

use super::Source;

/// A mention that leans on words outside a passage.
pub struct Gap {
    /// What kind of words it has.
    pub kind: GapKind,
    /// Its head word.
    pub word: usize,
    /// Whether the text has spoken of its entity before the passage.
    pub is_known_before: bool,
    /// The words that close it, and the offset at which they go.
    pub note: Option<(usize, String)>,
}

/// How a mention leans on other words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapKind {
    /// A pronoun.
    Pronoun,
    /// "He" or "she" in a life, for the person whose life it is. A reader who knows that needs no note.
    Hero,
    /// One word of a person's name.
    Name,
    /// "The company", with nothing that says which.
    Noun,
}

/// A gap's kind, and the note that would close it.
type Opening = (GapKind, Option<(usize, String)>);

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
        let name = if is_plain && format!(" {full} ").contains(&format!(" {called} ")) { full.into() } else { called };
        (document.sentence_of(mention.head) <= document.sentence_of(last.head) + reach).then_some(name)
    }

    /// What some sentences leave open to a reader who knows only those who are `familiar`.
    pub fn gaps(&self, sentences: Range<usize>, familiar: &[EntityKey]) -> Vec<Gap> {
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
            let is_familiar = self.library_entity(entity).is_some_and(|key| familiar.contains(&key));
            let gap = match word.upos {
                Upos::Propn if is_familiar => None,
                Upos::Propn if word.head.is_some_and(|head| document.words[head].upos == Upos::Propn) => None,
                Upos::Propn => self.name_gap(mention, entity, is_known_before),
                _ if !self.is_main_subject(mention.head) && is_told_nearby() => continue,
                // With someone else named just before, the reader takes the pronoun for them, and may be right.
                Upos::Pron if has_rival() => Some((GapKind::Pronoun, None)),
                Upos::Pron => self.pronoun_gap(mention, entity, is_familiar),
                Upos::Noun if start > document.sentences[0].start => self.noun_gap(mention, entity),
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
            gaps.extend(gap.map(|(kind, note)| {
                // A note among a quotation's words would put our guess in the speaker's mouth.
                let note = note.filter(|_| mention.is_sure() && !self.is_quoted(mention.head));
                Gap { kind, word: mention.head, is_known_before, note }
            }));
        }
        gaps
    }

    fn pronoun_gap(&self, mention: Mention, entity: usize, is_familiar: bool) -> Option<Opening> {
        let (word, own) = (&self.document.words[mention.head], &self.document.entities[entity]);
        let (form, is_group) =
            (self.document.form(mention.head).to_lowercase(), !own.members.is_empty() && self.name(entity).is_none());
        let is_personal = self.pronoun_gender(mention.head).is_some();
        let fits = match form.as_str() {
            _ if word.feature("Reflex").is_some() => return None,
            _ if is_personal => {
                matches!(own.r#type, EntityType::Person | EntityType::Animal) && self.is_unrivalled(mention, entity)
            }
            form if NEUTER_PRONOUNS.has(form) && word.relation != "expl" => own.r#type != EntityType::Person,
            form if THIRD_PERSON_PLURAL.has(form) => is_group || own.r#type == EntityType::Organization,
            _ => return None,
        };
        let group = || own.members.iter().map(|&member| self.name(member)).collect::<Option<Vec<_>>>();
        let name = match is_group {
            true => group().map(|names| names.join(" and ")),
            false => self.recent_name(mention, entity, if is_personal { 5 } else { 2 }),
        };
        let owning = if word.feature("Poss").is_some() { "’s" } else { "" };
        let is_hero = fits && is_personal && is_familiar && self.library_entity(entity) == self.subject;
        let kind = if is_hero { GapKind::Hero } else { GapKind::Pronoun };
        Some((kind, name.filter(|_| fits).map(|name| (word.end, format!(" [{name}{owning}]")))))
    }

    /// "Orwin" becomes "[Ada] Orwin", unless the text has another Orwin.
    fn name_gap(&self, mention: Mention, entity: usize, is_known_before: bool) -> Option<Opening> {
        let (document, written) = (&self.document, self.name_at(mention.head));
        let surname = without_titles(written);
        let is_bare =
            !surname.contains(' ') && document.words_in(mention.span()).len() <= written.split(' ').count() + 3;
        let is_later = is_known_before || document.sentence_of(mention.head) > 2 && self.is_main_subject(mention.head);
        if !(is_bare && is_later && document.entities[entity].r#type == EntityType::Person) {
            return None;
        }
        let (name, ending) = (self.name(entity)?, format!(" {surname}"));
        let given = name.strip_suffix(&ending);
        let given = given.filter(|given| given.starts_with(char::is_uppercase) && given.split(' ').count() <= 2);
        // "The Invisible Man" is whole, though only its last word is a proper noun.
        if given.is_some_and(|given| document.text.slice(mention.span()).contains(&format!("{given} "))) {
            return None;
        }
        let mut people = (0..document.entities.len()).filter(|&it| document.entities[it].r#type == EntityType::Person);
        let is_namesake = |other: usize| self.name(other).is_some_and(|own| own != name && own.ends_with(&ending));
        let given = given.filter(|_| written == surname && !people.any(is_namesake));
        Some((GapKind::Name, given.map(|given| (document.words[mention.head].start, format!("[{given}] ")))))
    }

    fn noun_gap(&self, mention: Mention, entity: usize) -> Option<Opening> {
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
        let says_more = |name: &String| !name.eq_ignore_ascii_case(&head.lemma);
        let fits = |name: &String| self.is_main_subject(mention.head) || name.to_lowercase().contains(&*head.lemma);
        let name = self.recent_name(mention, entity, 1).filter(says_more).filter(fits);
        let name = name.filter(|_| range.end == mention.head + 1);
        Some((GapKind::Noun, name.map(|name| (head.end, format!(" [{name}]")))))
    }
}
