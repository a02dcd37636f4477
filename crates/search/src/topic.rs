//! A topic as the words, names and meaning to look for.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use taleweft_document::{Document, Upos, Vector};
use taleweft_library::{EntityKey, LibraryEntity, fold};

use crate::Engine;
use crate::error::Result;
use crate::words::{irregular_forms, is_empty_word, other_land_form};

/// The most terms that are looked up. A longer topic keeps its most telling ones.
const MOST_TERMS: usize = 24;
/// The most words in a name.
const LONGEST_NAME: usize = 6;
/// Up to so many terms, a topic is a keyword, a name, a claim or a question, and not a passage.
const SHORT: usize = 10;

/// What a search looks for.
pub struct Topic {
    /// Its text, as it was read.
    pub document: Document,
    /// Its meaning.
    pub vector: Vector,
    pub(crate) terms: Vec<Term>,
    pub(crate) names: Vec<Name>,
}

pub(crate) struct Term {
    /// Any of these counts. The first is the topic's own.
    pub forms: Vec<String>,
    /// The topic's words that are this term.
    words: Vec<usize>,
    pub is_proper: bool,
}

/// Some words of a topic that name one of the library's entities.
pub(crate) struct Name {
    /// The likeliest entity, and its namesakes.
    pub entities: Vec<LibraryEntity>,
    /// A bit for each of its terms.
    pub terms: u32,
}

impl Term {
    /// How much its repeats in the topic add.
    pub fn stress(&self) -> f32 {
        1.0 + (self.words.len() as f32).ln()
    }
}

impl Topic {
    /// Whether it is a keyword, a name, a claim or a question, and not a passage.
    pub fn is_short(&self) -> bool {
        self.terms.len() <= SHORT
    }

    /// Whether it is a name and no more, so that part of it means something else.
    pub fn is_name(&self) -> bool {
        self.terms.len() <= 3 && self.terms.iter().all(|term| term.is_proper)
    }

    /// A bit for each term that is a proper noun.
    pub fn proper_terms(&self) -> u32 {
        self.terms.iter().enumerate().map(|(at, term)| u32::from(term.is_proper) << at).sum()
    }

    /// The entities that any of its words name.
    pub fn named(&self) -> Vec<EntityKey> {
        self.names.iter().flat_map(|name| &name.entities).map(|entity| entity.key).collect()
    }

    /// The entities that the whole topic names.
    pub fn entities(&self) -> &[LibraryEntity] {
        let whole = self.names.iter().find(|name| name.terms.count_ones() as usize == self.terms.len());
        whole.map_or(&[], |name| &name.entities)
    }
}

impl Engine<'_> {
    /// The topic of a document that has been read.
    pub(crate) fn topic(&self, document: Document) -> Result<Topic> {
        let mut terms = terms(&document, false);
        if terms.is_empty() {
            terms = self::terms(&document, true);
        }
        if terms.len() > MOST_TERMS {
            terms = self.most_telling(terms)?;
        }
        let names = self.names(&document, &terms)?;
        Ok(Topic { vector: Vector::mean(&document.vectors), document, terms, names })
    }

    fn most_telling(&self, mut terms: Vec<Term>) -> Result<Vec<Term>> {
        terms.sort_by_key(|term| Reverse(term.words.len() * if term.is_proper { 2 } else { 1 }));
        let mut weighed = Vec::new();
        for term in terms.into_iter().take(3 * MOST_TERMS) {
            let documents = self.library.documents_with(&term.forms[0])?;
            if documents > 0 {
                weighed.push((term.stress() * self.catalog.idf(documents), term));
            }
        }
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(weighed.into_iter().take(MOST_TERMS).map(|(_, term)| term).collect())
    }

    /// The longest runs of words that the library knows as names. In a long topic only the opening is looked at.
    fn names(&self, document: &Document, terms: &[Term]) -> Result<Vec<Name>> {
        let bit = |word: usize| terms.iter().position(|term| term.words.contains(&word)).map_or(0, |at| 1_u32 << at);
        let (count, mut names, mut start) = (document.words.len().min(60), Vec::<Name>::new(), 0);
        let has_capitals = document.text.as_str().contains(char::is_uppercase);
        // Someone who types no capitals may still mean a name.
        let may_bound = |word: usize| {
            bit(word) != 0 && (document.words[word].upos == Upos::Propn || !has_capitals && count <= LONGEST_NAME)
        };
        while start < count {
            let mut next = start + 1;
            for end in (start + 1..=count.min(start + LONGEST_NAME)).rev() {
                let is_whole = start <= 1 && end == count && bit(start) != 0 && (start == 0 || bit(0) == 0);
                if !(is_whole || may_bound(start) && may_bound(end - 1)) {
                    continue;
                }
                let mut entities = self.library.entities_named(document.text_of(start..end))?;
                let Some(first) = entities.first().map(|entity| fold(&entity.name)) else { continue };
                entities.retain(|entity| fold(&entity.name) == first);
                let terms = (start..end).fold(0, |bits, word| bits | bit(word));
                if names.len() < 6 && names.iter().all(|name| name.terms != terms) {
                    names.push(Name { entities, terms });
                }
                next = end;
                break;
            }
            start = next;
        }
        Ok(names)
    }
}

/// A document's distinct words that say something, or with `all` any words.
fn terms(document: &Document, all: bool) -> Vec<Term> {
    let (mut terms, mut places) = (Vec::<Term>::new(), FxHashMap::default());
    for (at, word) in document.words.iter().enumerate() {
        let (written, lemma) = (document.form(at), word.lemma.to_lowercase());
        let form = written.to_lowercase();
        let is_name = word.upos == Upos::Propn && written.starts_with(char::is_uppercase) && written.len() > 1;
        let is_empty = is_empty_word(&form) || matches!(word.upos, Upos::Aux | Upos::Part | Upos::Punct);
        if !form.contains(char::is_alphanumeric) || is_empty && !is_name && !all {
            continue;
        }
        let place = *places.entry(lemma.clone()).or_insert_with(|| {
            // A land's name alone asks for the land, and not for all that comes from there.
            let land =
                other_land_form(&form).filter(|_| document.words.len() > 1 && written.starts_with(char::is_uppercase));
            let mut forms: Vec<String> = [form].into_iter().chain(land.map(String::from)).collect();
            if matches!(word.upos, Upos::Verb | Upos::Noun) {
                forms.extend(irregular_forms(if word.upos == Upos::Verb { &lemma } else { "" }).map(String::from));
                forms.extend(Some(lemma).filter(|lemma| !forms[0].starts_with(lemma)));
            }
            terms.push(Term { forms, words: Vec::new(), is_proper: is_name });
            terms.len() - 1
        });
        terms[place].words.push(at);
    }
    terms
}
